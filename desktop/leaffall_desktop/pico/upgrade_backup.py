"""Keeps a Pico's files on this computer while its MicroPython is replaced.

An image for the same board preserves the file system. An image for another board, such as the
Pico's on a clone that ran its vendor's build, expects it at another address and formats a new one.
"""

import os
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path
from rich.console import Console

from . import backup
from .archive import read_backup
from .pico import Pico

# Has a file for each unfinished upgrade, named by the board's id, that holds its backup's path.
JOURNAL_DIRECTORY = user_state_path("leaffall") / "upgrades"


def begin_upgrade(pico: Pico, console: Console) -> Path:
    """Back up the Pico's files, and return the backup's path."""
    backup_path = backup.create_backup(pico, console)
    console.print("It is kept until the upgrade is verified.")
    journal_path = _get_journal_path(pico)
    with suppress(OSError):  # with a read-only home directory, the line above has to suffice
        JOURNAL_DIRECTORY.mkdir(parents=True, exist_ok=True)
        journal_path.write_bytes(bytes(backup_path))
    return backup_path


def finish_upgrade(pico: Pico, backup_path: Path, console: Console) -> None:
    """Verify or restore every file, and only then delete the backup."""
    backup.restore_entries(pico, read_backup(backup_path)[0], console)
    _get_journal_path(pico).unlink(missing_ok=True)
    backup_path.unlink()


def recover_interrupted_upgrade(pico: Pico, console: Console) -> None:
    """Restore the files that an unfinished upgrade of this Pico lost.

    The board may have been used since, so no file is overwritten, and the backup is kept.
    """
    journal_path = _get_journal_path(pico)
    if not journal_path.exists():
        return
    backup_path = Path(os.fsdecode(journal_path.read_bytes()))
    console.print(f"This Pico's last upgrade was interrupted. Its backup is {backup_path}.")
    if backup_path.exists():
        existing_paths = dict(pico.walk_tree())
        entries, _ = read_backup(backup_path)
        missing = {path: data for path, data in entries.items() if path not in existing_paths}
        backup.restore_entries(pico, missing, console)
    else:
        console.print("That file is gone. If you moved it: leaffall backup --restore FILE")
    journal_path.unlink()


def _get_journal_path(pico: Pico) -> Path:
    return JOURNAL_DIRECTORY / bytes(pico.evaluate_expression("machine.unique_id()")).hex()

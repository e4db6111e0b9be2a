"""Copies a Pico's files to a ZIP file on this computer, and back."""

import itertools
import time
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import typer
from rich.console import Console

from ..build import Files
from ..errors import UserError
from . import connection
from .archive import BACKUP_COMMENT, list_parents, read_backup
from .free_space import check_free_space, count_minimum_blocks
from .pico import FileError, Pico
from .transaction import Transaction, show_progress


class IncompleteBackupError(UserError):
    """The backup was written, without the entries that the Pico cannot read."""


def back_up_board(port_name: str | None, backup_path: Path | None, console: Console) -> None:
    """`leaffall backup`."""
    if backup_path and backup_path.exists():
        raise UserError(f"{backup_path} exists already: use another name.")
    with connection.connect_pico(port_name) as pico:
        create_backup(pico, console, backup_path)


def restore_board(port_name: str | None, backup_path: Path, console: Console) -> None:
    """`leaffall backup --restore`."""
    entries, is_recognized = read_backup(backup_path)
    if not (paths := [path for path in entries if not path.endswith("/")]):
        raise UserError(f"{backup_path} holds no files, so nothing was restored.")
    if not is_recognized:
        console.print(f"{backup_path} does not look like a Pico's backup. It starts: {paths[:5]}")
        typer.confirm("Write its files to the Pico anyway?", abort=True)
    with connection.connect_pico(port_name) as pico:
        restore_entries(pico, entries, console)


def create_backup(pico: Pico, console: Console, backup_path: Path | None = None) -> Path:
    """Write all of the Pico's files to a new ZIP file, by default in the current directory."""
    errors: dict[str, FileError] = {}
    sizes, entries = dict(pico.walk_tree(errors=errors)), {}
    console.print(f"Backing up the Pico's files: {sum(sizes.values())} bytes.")
    with show_progress(console, "Backup", sum(sizes.values())) as on_progress:
        for path, size in sizes.items():
            try:
                entries[path] = pico.read_file(path, on_progress) if size else b""
            except FileError as error:
                errors[path] = error
    backup_path = (backup_path or _find_unused_path()).resolve()
    try:
        with ZipFile(backup_path, "x", ZIP_DEFLATED) as archive:
            archive.comment = BACKUP_COMMENT
            for path, data in entries.items():
                archive.writestr(path, data)
    except OSError as error:  # connect_pico() would report an OSError as a lost connection
        raise UserError(f"{backup_path}: {error.strerror}; use another directory.") from None
    console.print(f"Wrote {backup_path}.")
    if causes := ", ".join(f"{path} ({error})" for path, error in errors.items()):
        raise IncompleteBackupError(f"The backup lacks what the Pico cannot read: {causes}.")
    return backup_path


def restore_entries(pico: Pico, entries: Files, console: Console) -> None:
    """Write all missing or different entries, or none. Back the Pico up before overwriting any."""
    # A ZIP file need not list the directories that have files.
    entries = {parent: b"" for path in entries for parent in list_parents(path)} | entries
    sizes = dict(pico.walk_tree())
    all_paths = sizes.keys() | entries.keys()
    if conflict := next((path for path in all_paths if f"{path}/" in all_paths), None):
        raise UserError(f"{conflict} would be both a file and a directory: rename one of them.")
    files = {path: data for path, data in entries.items() if not path.endswith("/")}
    new_directories = sorted(entries.keys() - files.keys() - sizes.keys())
    changes = {path: data for path, data in files.items() if not pico.has_file_content(path, data)}
    required_count = count_minimum_blocks(changes, len(new_directories))
    check_free_space(pico, "The backup's new and changed files", required_count)
    if any(sizes.get(path) for path in changes):
        try:
            create_backup(pico, console)
        except IncompleteBackupError as error:  # restoring is the repair for such a file
            console.print(str(error))
    with Transaction(console).attach_pico(pico) as transaction:
        for directory in new_directories:
            transaction.create_directory(directory)
        for path, data in changes.items():
            transaction.stage_file(path, data)
        transaction.commit()
    console.print(f"Backed-up files verified on the Pico: {len(files)}.")


def _find_unused_path() -> Path:
    stem = time.strftime("pico-backup-%Y%m%d-%H%M%S")
    suffixes = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    return next(path for suffix in suffixes if not (path := Path(f"{stem}{suffix}.zip")).exists())

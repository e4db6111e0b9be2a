"""Changes to the files on a Pico, which take effect together or are undone."""

import itertools
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Self

from rich.console import Console
from rich.markup import escape
from rich.progress import Progress

from ..errors import UserError
from .pico import CONNECTION_ERRORS, FileError, Pico, ProgressCallback, ScriptError

STAGING_PREFIX = "incoming_leaffall_"  # an identifier, so that a staged bundle can be imported
# One command, so that the board completes it without the host. Running it twice is harmless.
COMMIT_SCRIPT_TEMPLATE = """
for staged_path, path in {renames!r}:
    try:
        os.rename(staged_path, path)
    except OSError as error:
        if error.args[0] != 2:  # ENOENT
            raise
"""
MAX_RENAMES_PER_COMMAND = 32  # a longer command may not fit the heap


def _get_staged_path(path: str) -> str:
    # In the same directory: a power cut in a move between directories can hide another file.
    directory, slash, name = path.rpartition("/")
    return directory + slash + STAGING_PREFIX + name


def is_staged_path(path: str) -> bool:
    return path.rpartition("/")[2].startswith(STAGING_PREFIX)


@contextmanager
def show_progress(console: Console, label: str, total_size: int) -> Iterator[ProgressCallback]:
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(label, total=total_size)
        yield lambda size: progress.advance(task, size)


class Transaction:
    """Stages verified files under temporary names, and renames conflicting ones to backup names."""

    pico: Pico

    def __init__(self, console: Console) -> None:
        self.console = console
        self._backup_names: dict[str, str] = {}  # by original name
        self._commit_messages: dict[str, str] = {}  # by the staged file's final name
        self._new_directories: list[str] = []
        self._has_commit_begun = False

    @contextmanager
    def attach_pico(self, pico: Pico) -> Iterator[Self]:
        """Operate on the session `pico`.

        After any exception, if it still responds, finish a commit that has begun or else roll back.
        """
        self.pico = pico
        try:
            self._remove_staged_files()
            yield self
        except BaseException:
            with suppress(ScriptError, *CONNECTION_ERRORS):
                pico.interrupt_program()  # Ctrl-C on the host can leave a command unfinished
                if self._has_commit_begun:
                    self.commit()
                else:
                    self._roll_back()
            raise

    def rename_to_backup(self, name: str, reason: str) -> None:
        backup_name = self._find_backup_name(name)
        self.pico.rename_entry(name, backup_name)
        self._backup_names[name] = backup_name
        self.console.print(f"{reason}: kept as {backup_name}.")

    def copy_to_backup(self, name: str, reason: str) -> None:
        """Unlike a rename, this leaves `name` in place until a staged file replaces it."""
        backup_name = self._find_backup_name(name)
        self.stage_file(backup_name, self.pico.read_file(name), f"{reason}: kept as {backup_name}.")

    def create_directory(self, path: str) -> None:
        self.pico.execute_code(f"os.mkdir({path.rstrip('/')!r})")
        self._new_directories.append(path.rstrip("/"))

    def stage_file(self, path: str, data: bytes, commit_message: str = "") -> None:
        try:
            with show_progress(self.console, escape(path), len(data)) as on_progress:
                self.pico.write_file(_get_staged_path(path), data, on_progress)
        except FileError as error:
            if not str(error).endswith((" 28", "ENOSPC")):  # MicroPython may give only the number
                raise
            message = f"The Pico has no room for {path} ({len(data)} bytes): delete some files."
            raise UserError(message) from None
        self._commit_messages[path] = commit_message or f"Copied and verified {path}."

    def commit(self) -> None:
        """Give the staged files their final names, in the order in which they were staged."""
        self._has_commit_begun = True
        while paths := list(self._commit_messages)[:MAX_RENAMES_PER_COMMAND]:
            renames = [(_get_staged_path(path), path) for path in paths]
            self.pico.execute_code(COMMIT_SCRIPT_TEMPLATE.format(renames=renames))
            for path in paths:
                self.console.print(self._commit_messages.pop(path))

    def _remove_staged_files(self) -> None:
        """Remove this transaction's staged files, and any that an interrupted one left."""
        for path, _ in self.pico.walk_tree():
            if is_staged_path(path):
                self.pico.execute_code(f"os.remove({path!r})")

    def _find_backup_name(self, name: str) -> str:
        entries = self.pico.list_directory()
        candidates = (f"kept{number}-{name}" for number in itertools.count(1))
        return next(candidate for candidate in candidates if candidate not in entries)

    def _roll_back(self) -> None:
        self._remove_staged_files()
        for path in reversed(self._new_directories):
            self.pico.execute_code(f"os.rmdir({path!r})")
        for name, backup_name in self._backup_names.items():
            self.pico.rename_entry(backup_name, name)
            self.console.print(f"Renamed {backup_name} back to {name}.")

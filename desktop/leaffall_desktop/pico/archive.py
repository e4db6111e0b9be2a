"""Reads a backup's ZIP file, also after a desktop has unpacked it and compressed it again."""

import io
import re
import struct
import unicodedata
from contextlib import suppress
from pathlib import Path, PurePosixPath
from zipfile import ZipFile

from ..build import Files
from ..errors import UserError, read_limited_bytes
from .transaction import STAGING_PREFIX, is_staged_path

MAX_BACKUP_BYTES = 16 * 2**20  # the largest flash that an RP2040 addresses
MAX_ENTRY_COUNT = 10_000
MAX_PATH_BYTES = 255 - len(STAGING_PREFIX)  # littlefs's limit for a name
BACKUP_COMMENT = b"Leaffall backup"  # marks a ZIP file whose names are a Pico's exact paths
DESKTOP_METADATA_PATTERN = re.compile(r"(^|/)(__MACOSX/|\._|(\.DS_Store|Thumbs\.db|desktop\.ini)$)")
ROOT_NAME_PATTERN = re.compile(r"(main\.py|boot\.py|leaffall\.mpy|settings\.json)$|saves/|lib/")


def read_backup(backup_path: Path) -> tuple[Files, bool]:
    """Return the data by path, and whether the file is recognised as a Pico's backup.

    A directory's path ends in "/".
    """
    data = read_limited_bytes(backup_path, 2 * MAX_BACKUP_BYTES)  # with the ZIP format's headers
    entries: Files = {}
    try:
        archive = ZipFile(io.BytesIO(data))
        is_exact, infos = archive.comment == BACKUP_COMMENT, archive.infolist()
        if len(infos) > MAX_ENTRY_COUNT or sum(info.file_size for info in infos) > MAX_BACKUP_BYTES:
            raise ValueError(f"it is over {MAX_ENTRY_COUNT} entries or {MAX_BACKUP_BYTES} bytes")
        # zipfile ignores the end record's count, which shows a damaged index. ZIP64 writes 0xFFFF.
        (declared_count,) = struct.unpack_from("<10xH", data, data.rindex(b"PK\5\6"))
        if declared_count not in (len(infos), 0xFFFF):
            raise ValueError("its index is damaged")
        for info in infos:
            path = info.filename if is_exact else _normalize_path(info.filename)
            is_metadata = not is_exact and DESKTOP_METADATA_PATTERN.search(path)
            if path == "/" or is_metadata or is_staged_path(path):
                continue
            parts = path.removesuffix("/").split("/")
            if {"", ".", ".."} & set(parts) or len(path.encode()) > MAX_PATH_BYTES:
                raise ValueError(f"{info.filename!r} is invalid, or over {MAX_PATH_BYTES} bytes")
            if entries.setdefault(path, content := archive.read(info)) != content:
                raise ValueError(f"it has two versions of {path!r}")
    except Exception as error:  # zipfile and each decompressor raise their own types
        raise UserError(f"{backup_path} is not a usable backup: {error}.") from None
    return (entries, True) if is_exact else _strip_wrapper(entries, backup_path.stem)


def list_parents(path: str) -> list[str]:
    """Return ["a/b/", "a/"] for "a/b/c"."""
    return [f"{parent}/" for parent in PurePosixPath(path).parents[:-1]]


def _normalize_path(name: str) -> str:
    with suppress(UnicodeError):  # Finder writes UTF-8 without the flag that declares it
        name = name.encode("cp437").decode()
    name = unicodedata.normalize("NFC", name).replace("\\", "/")
    path = "/".join(part for part in name.split("/") if part not in ("", "."))
    return f"{path}/" if name.endswith("/") else path


def _strip_wrapper(entries: Files, archive_stem: str) -> tuple[Files, bool]:
    """Remove the enclosing directories that compressing an unpacked backup adds to each path."""
    parent_lists = [list_parents(path) for path in entries if not path.endswith("/")] or [[]]
    # The innermost is first, because a wrapper can itself be named "saves".
    prefixes = [p for p in parent_lists[0] if all(p in parents for parents in parent_lists)] + [""]
    roots = [p for p in prefixes if any(ROOT_NAME_PATTERN.match(path, len(p)) for path in entries)]
    # A desktop names the unpacked directory after the ZIP file, and the reverse.
    named = [p for p in prefixes if p == f"{archive_stem}/" or p.startswith("pico-backup-")]
    root = [*roots, *named, ""][0]
    inner_paths = [path for path in entries if path.startswith(root) and path != root]
    return {path.removeprefix(root): entries[path] for path in inner_paths}, bool(roots)

"""A read-only file system over the compiled modules that the build appends to this module's .mpy.

A littlefs lookup takes about 6 ms, so a file for each module would slow the boot. A single bundle
file also makes an update atomic.
"""

import sys

# An empty sys.path selects the built-in modules, even if another project left an io.py.
_original_path, sys.path[:] = sys.path[:], []
try:
    import errno
    import io

    import vfs
finally:
    sys.path[:] = _original_path

S_IFDIR, S_IFREG = 0x4000, 0x8000
SEEK_END = 2
GET_BUFFER_SIZE, READ_BUFFER_SIZE = 11, 255  # an ioctl, and the largest answer that is used
ST_RDONLY = 1
MAX_NAME_LENGTH = 255


class ModuleReader(io.IOBase):
    """Reads on from the bundle's position. A copy of a module may not fit a fragmented heap."""

    def __init__(self, file: io.BufferedReader) -> None:
        self.readinto = file.readinto

    def ioctl(self, request: int, argument: int) -> int:
        return READ_BUFFER_SIZE if request == GET_BUFFER_SIZE else 0


class BundleFileSystem:
    def __init__(self, module_sizes: tuple[tuple[str, int], ...]) -> None:
        self._file = open(__file__, "rb")  # noqa: SIM115
        # For each module: its offset from the end of the file, which is negative, and its size.
        self._extents: dict[str, tuple[int, int]] = {}
        offset = 0
        for path, size in reversed(module_sizes):
            offset -= size
            self._extents[path] = offset, size

    def mount(self, read_only: bool, mkfs: bool) -> None:
        pass

    def stat(self, path: str) -> tuple[int, ...]:
        if path in self._extents:
            _, size = self._extents[path]
            return (S_IFREG, 0, 0, 0, 0, 0, size, 0, 0, 0)
        if path == "/" or path + "/__init__.mpy" in self._extents:
            return (S_IFDIR, 0, 0, 0, 0, 0, 0, 0, 0, 0)
        raise OSError(errno.ENOENT)

    def statvfs(self, path: str) -> tuple[int, ...]:
        """Report zero blocks of one byte, because littlefs already counts the bundle file."""
        return (1, 1, 0, 0, 0, 0, 0, 0, ST_RDONLY, MAX_NAME_LENGTH)

    def open(self, path: str, mode: str) -> ModuleReader:
        offset, _ = self._extents[path]
        self._file.seek(offset, SEEK_END)
        return ModuleReader(self._file)

    def ilistdir(self, path: str) -> object:
        return iter(())  # empty, so that file browsers and backups skip the modules

    def umount(self) -> None:
        pass


def mount_bundle(module_sizes: tuple[tuple[str, int], ...]) -> str:
    """Mount the modules, given as (path, size in bytes) in file order. Return the mount point."""
    mount_point = "/." + __name__
    vfs.mount(BundleFileSystem(module_sizes), mount_point)
    return mount_point

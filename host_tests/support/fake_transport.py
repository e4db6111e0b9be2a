"""A fake of mpremote's serial transport and of the Pico that it connects to.

CPython executes the transmitted code against a dict of files. Three kinds of old program are
recognised by their first line; the emulated tests check their real behaviour on MicroPython.
"""

import builtins
import errno
import io
import re
import sys
from contextlib import nullcontext
from pathlib import PurePosixPath
from stat import S_IFDIR, S_IFREG
from types import SimpleNamespace

from mpremote.transport import TransportError

from leaffall_desktop.build import build_board_files
from leaffall_desktop.pico.boards import BOARDS, identify_board
from leaffall_desktop.pico.filesystem import BLOCK_SIZE
from leaffall_desktop.pico.free_space import count_file_blocks

from .releases import RELEASE_FILES
from .synthetic_images import extract_payload, get_machine_name

BLOCKING_PROGRAM = b"# blocks forever\n"
SLEEPING_PROGRAM = b"# sleeps soon after its port appears\n"
UNINTERRUPTIBLE_PROGRAM = b"# catches KeyboardInterrupt\n"
BOOT_MODULE = SimpleNamespace(IsolatedImportPath=nullcontext)


class FakePico:
    def __init__(self, files=(), version="1.29.0", machine=None):
        self.files = dict(files)
        self.directories = {
            str(parent) for path in self.files for parent in PurePosixPath(path).parents[:-1]
        }
        self.unique_id = b"\xe6\x61"
        self.banner = f"3.4.0; MicroPython v{version}"
        self.machine = machine or get_machine_name("pico")
        self.implementation_name = "micropython"
        self.platform = "rp2"
        self.block_count = BOARDS[identify_board(self.machine)].block_count
        self.in_bootsel = False
        self.runs_startup_files = True
        self.in_raw_repl = False
        self.reset_count = 0
        self.registers = {}
        self.on_command = lambda code: None
        self.on_rename = lambda path, new_path: None  # called before the rename
        self.filter_written_data = lambda data: data
        self.unreadable_paths = set()  # a directory's ends in "/"
        self.module_overrides = {}  # name -> a fake module, or the exception that its import raises
        self.serial = SimpleNamespace(write=lambda data: None, close=lambda: None)
        self._globals = None
        self._is_bundle_mounted = False

    @property
    def port(self):
        return None if self.in_bootsel or self._is_running("boot.py", BLOCKING_PROGRAM) else "fake"

    def open_port(self, port):
        if self._is_running("main.py", SLEEPING_PROGRAM):
            raise TransportError(f"failed to access {port}")
        return self

    def hold_bootsel(self):
        self.in_bootsel = True

    def boot(self, uf2):
        payload = extract_payload(uf2.read_bytes())
        self.banner, machine = re.search(
            r"(3\.4\.0; .*?)\0(.*?)\0", payload.decode("latin-1")
        ).groups()
        if machine != self.machine:  # its file system is at another address
            self.files, self.directories, self.machine = {}, set(), machine
        self.runs_startup_files = b"boot.py\0" in payload or b"main.py\0" in payload
        self.in_bootsel, self._globals = False, None

    def enter_raw_repl(self, soft_reset):
        if self._is_running("main.py", UNINTERRUPTIBLE_PROGRAM):
            raise TransportError("could not enter raw repl")
        if soft_reset or self._globals is None:
            overrides = {"__import__": self._import, "open": self._open, "print": self._print}
            self._globals, self._is_bundle_mounted = (
                {"__builtins__": vars(builtins) | overrides},
                False,
            )
        self.in_raw_repl = True

    def exit_raw_repl(self):
        self.in_raw_repl = False

    def exec_raw(self, command, timeout=None, data_consumer=None):
        self.on_command(command)
        self._stdout, stderr = io.StringIO(), ""
        try:
            exec(command, self._globals)
        except Exception as error:
            is_os_error = isinstance(error, OSError)
            cause = f"OSError: {error.errno}" if is_os_error else f"{type(error).__name__}: {error}"
            stderr = f"Traceback:\n{cause}\n"
        stdout = self._stdout.getvalue().encode()
        if data_consumer:
            data_consumer(stdout)
        return stdout, stderr.encode()

    exec_raw_no_follow = exec_raw

    def _is_running(self, name, program):
        return self.runs_startup_files and self.files.get(name, b"").startswith(program)

    def _print(self, *values, **options):
        print(*values, **options, file=self._stdout)

    def _import(self, name, *arguments):
        package, dot, submodule = name.partition(".")
        if package.endswith("leaffall"):  # the bundle, which may have a staging prefix
            name = f"leaffall{dot}{submodule}"
        if name in self.module_overrides:
            if isinstance(self.module_overrides[name], Exception):
                raise self.module_overrides[name]
            return self.module_overrides[name]
        if name.startswith("leaffall"):
            bundle = self.files[f"{package}.mpy"]
            if match := re.fullmatch(rb"Leaffall (.*)", bundle):
                return SimpleNamespace(VERSION=match[1].decode())
            if bundle != build_board_files()["leaffall.mpy"]:
                for version, files in RELEASE_FILES.items():
                    if bundle == files["leaffall.mpy"]:
                        return SimpleNamespace(VERSION=version)
                raise ValueError("incompatible .mpy file")
            self._is_bundle_mounted = True
            # Return only modules that are already imported: others may need `machine`.
            return BOOT_MODULE if name == "leaffall.hardware.boot" else sys.modules.get(name)
        return self._create_builtin_modules().get(name) or __import__(name, *arguments)

    def _create_builtin_modules(self):
        version = tuple(map(int, self.banner.rpartition("v")[2].split(".")))
        return {
            "builtins": SimpleNamespace(),
            "machine": SimpleNamespace(
                mem32=self.registers,
                reset=self._reset,
                bootloader=self.hold_bootsel,
                unique_id=lambda: self.unique_id,
            ),
            "os": SimpleNamespace(
                chdir=lambda path: None,
                ilistdir=self._list_directory,
                mkdir=self.directories.add,
                remove=self.files.pop,
                rmdir=self.directories.remove,
                rename=self._rename,
                statvfs=self._get_filesystem_status,
                uname=lambda: SimpleNamespace(machine=self.machine),
            ),
            "sys": SimpleNamespace(
                implementation=SimpleNamespace(name=self.implementation_name, version=version),
                path=[],
                platform=self.platform,
                stdout=self._stdout,
                version=self.banner,
            ),
            "time": SimpleNamespace(sleep_ms=lambda ms: None),
        }

    def _reset(self):
        self.reset_count += 1
        self._globals = None

    def _get_filesystem_status(self, path):
        used_count = sum(count_file_blocks(len(data)) for data in self.files.values())
        used_count += 4 * len(self.directories)  # statvfs counts each metadata pair twice
        return BLOCK_SIZE, BLOCK_SIZE, self.block_count, self.block_count - used_count

    def _list_directory(self, directory):
        if directory in self.unreadable_paths:
            raise OSError(errno.EIO, directory)
        if not directory and self._is_bundle_mounted:
            yield ".leaffall", S_IFDIR, 0
        for path in [*self.directories, *self.files]:
            parent, _, name = path.rpartition("/")
            if parent == directory.rstrip("/"):
                yield (
                    name,
                    S_IFREG if path in self.files else S_IFDIR,
                    0,
                    len(self.files.get(path, "")),
                )

    def _rename(self, path, new_path):
        if path not in {*self.files, *self.directories}:
            raise OSError(errno.ENOENT, path)
        self.on_rename(path, new_path)
        for name in [name for name in self.directories if f"{name}/".startswith(f"{path}/")]:
            self.directories.remove(name)
            self.directories.add(new_path + name.removeprefix(path))
        for name in [name for name in self.files if f"{name}/".startswith(f"{path}/")]:
            self.files[new_path + name.removeprefix(path)] = self.files.pop(name)

    def _open(self, path, mode):
        if "w" not in mode:
            if path not in self.files:
                raise OSError(errno.ENOENT, path)
            if path in self.unreadable_paths:
                raise OSError(errno.EIO, path)
            return io.BytesIO(self.files[path])
        if path.rpartition("/")[0] not in {"", *self.directories}:
            raise OSError(errno.ENOENT, path)
        self.files[path] = b""
        file = io.BytesIO()

        def write(data):
            file.write(self.filter_written_data(data))
            self.files[path] = file.getvalue()

        return SimpleNamespace(write=write, seek=file.seek, close=lambda: None)

import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from .support import fake_board

INSTALLED = Path(sys.executable).with_name("leaffall")
ROOT = Path(__file__).parents[1]
SLOW_DIRECTORIES = [ROOT / "host_tests" / name for name in ("page", "emulated")]

posix_only = pytest.mark.skipif(os.name != "posix", reason="NOT RUN: requires sh, make or a pty")

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin beside the other workers

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)  # before `-m` deselects by marker
def pytest_collection_modifyitems(items):
    for item in items:
        if any(item.path.is_relative_to(directory) for directory in SLOW_DIRECTORIES):
            item.add_marker(pytest.mark.slow)


@pytest.fixture
def boot_board(monkeypatch, tmp_path):
    """Return a function that boots a `FakeBoard`. Files persist between boots."""
    monkeypatch.chdir(tmp_path)
    fake_board.install_fake_modules(monkeypatch)

    def boot_board(**options):
        board = fake_board.FakeBoard(**options)
        board.run(1)
        return board

    return boot_board


@pytest.fixture
def leaffall(tmp_path):
    """Return a function that runs the CLI in an empty directory, with `typed` as stdin."""

    def run_command(*arguments, command=INSTALLED, typed=""):
        result = subprocess.run(
            [command, *map(str, arguments)],
            input=typed,
            cwd=tmp_path,
            capture_output=True,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            encoding="utf-8",
            timeout=900,
        )
        assert "Traceback" not in result.stderr, result.stderr
        return result

    return run_command

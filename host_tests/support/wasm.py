"""Runs the compiled firmware on MicroPython's WebAssembly build under Node."""

import subprocess
import tempfile
from pathlib import Path

from leaffall_desktop.build import build_portable_files
from leaffall_desktop.output import write_files


def run_on_micropython(program, files=None, timeout=600):
    """Run the source `program` with the extra `files` and return its stdout."""
    with tempfile.TemporaryDirectory() as directory:
        extra_files = {"program.py": program.encode()} | (files or {})
        write_files(Path(directory), build_portable_files() | extra_files)
        command = ["node", Path(__file__).with_suffix(".mjs"), directory]
        result = subprocess.run(command, capture_output=True, text=True, timeout=timeout)
    assert result.returncode == 0, result.stdout[-2000:] + result.stderr[-1500:]
    return result.stdout

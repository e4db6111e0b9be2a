"""Reads the page's scripts and styles, as desktop/bundle_page.js writes them."""

import subprocess
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from tempfile import TemporaryDirectory

from ..build import Files
from ..errors import UserError

BUNDLER_PATH = Path(__file__).parents[2] / "bundle_page.js"


@cache
def read_bundle() -> Files:
    """A wheel holds the bundle. A clone makes it on each run, so that it is never stale."""
    try:
        if not BUNDLER_PATH.exists():
            return _read_directory(files("leaffall_assets") / "page")
        with TemporaryDirectory() as directory:
            subprocess.run(["node", BUNDLER_PATH, directory], check=True, capture_output=True)
            return _read_directory(Path(directory))
    except FileNotFoundError:
        raise UserError(
            "This copy of Leaffall lacks the page, which is built with Node.js and npm: "
            "install them, then install Leaffall again (in a clone, delete .venv)."
        ) from None
    except subprocess.CalledProcessError as error:
        message = "Cannot bundle the page. If it lacks a package, run `npm ci`.\n"
        raise UserError(message + error.stderr.decode(errors="replace")) from None


def _read_directory(directory: Traversable) -> Files:
    return dict(sorted((path.name, path.read_bytes()) for path in directory.iterdir()))

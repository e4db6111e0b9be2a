"""The board's files as each earlier release compiled them."""

from pathlib import Path

from leaffall_desktop.pico.archive import read_backup

FIXTURE_DIRECTORY = Path(__file__).parents[1] / "fixtures"
RELEASE_FILES = {
    version: read_backup(FIXTURE_DIRECTORY / f"board-files-{version}.zip")[0]
    for version in ("1.0.0", "2.0.0", "3.0.0", "4.0.0")
}

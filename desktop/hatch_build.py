"""Adds the page's bundle to the wheel, so that `play` needs no Node.js."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PageAssetsHook(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        npm = shutil.which("npm")
        if npm is None:  # flashing must work without Node.js
            self.app.display_warning("No npm: this copy of Leaffall will lack the browser page.")
            return
        # `npm ci` empties node_modules, so it has to put back a developer's tools.
        is_developer = Path(self.root, "node_modules/eslint").exists()
        dev_option = "--include=dev" if is_developer else "--omit=dev"
        subprocess.run([npm, "ci", dev_option], cwd=self.root, check=True)
        if version != "editable":
            output_directory = str(Path(self.root, "build/bundle"))
            command = ["node", "desktop/bundle_page.js", output_directory]
            subprocess.run(command, cwd=self.root, check=True)
            build_data["force_include"][output_directory] = "leaffall_assets/page"

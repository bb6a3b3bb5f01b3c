"""Puts the built page and the Python runtime into the wheel."""

from __future__ import annotations

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

ASSETS = "py/fencepost/site/assets"


class BuildAssets(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        node, npm = shutil.which("node"), shutil.which("npm")
        if node and npm:
            if not (root / "node_modules/pyodide").is_dir():
                subprocess.run([npm, "ci", "--loglevel=error"], cwd=root, check=True)
            # Even when there are assets, as they may be stale. Unchanged steps come from a cache.
            subprocess.run([node, "web/build/main.mjs", sys.executable], cwd=root, check=True)
        elif not (root / ASSETS / "manifest.json").is_file():
            sys.exit("Building Fencepost from source needs Node 20 or newer, with npm, on PATH.")
        build_data["artifacts"] += [f"/{ASSETS}/assets/", f"/{ASSETS}/manifest.json"]

"""Prints where the Python packages that the page carries are installed, and their licences."""

import json
import runpy
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

# While a wheel is built, Fencepost itself is not installed.
PYTEST = runpy.run_path(str(Path(__file__).parents[2] / "py/fencepost/runner/pytest_files.py"))


def located(name: str) -> dict[str, Any]:
    package = distribution(name)
    licences = [file for file in package.files or () if file.name.startswith(("LICENS", "LICENC"))]
    text = "\n".join(file.read_text(encoding="utf-8") for file in licences)
    return {"folder": str(package.locate_file(name)), "licence": text}


names = ("charset_normalizer", "openpyxl", "et_xmlfile", *PYTEST["DISTRIBUTIONS"])
packages = {name: located(name) for name in names}
packages["pytest"]["modules"] = PYTEST["installed_files"]()
print(json.dumps(packages, default=str))

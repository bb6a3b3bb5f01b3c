"""Where pytest comes from. The sandbox has it already, and the page fetches it on first use."""

from __future__ import annotations

import sys
from importlib.util import find_spec
from pathlib import Path

IN_THE_PAGE = "/lib/pytest.zip"
SETTINGS_FILES = {
    *("conftest.py", "pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini"),
    *("pyproject.toml", "tox.ini", "setup.cfg"),
}
"""Those that pytest reads unasked."""
DISTRIBUTIONS = {
    "pytest": ["pytest/*.py", "_pytest/**/*.py", "py.py"],
    "pluggy": ["pluggy/*.py"],
    "iniconfig": ["iniconfig/*.py"],
    "packaging": ["packaging/__init__.py", "packaging/_structures.py", "packaging/version.py"],
    "pygments": [
        *("pygments/*.py", "pygments/*/__init__.py", "pygments/*/_mapping.py"),
        *("pygments/formatters/terminal.py", "pygments/lexers/diff.py"),
        "pygments/lexers/python.py",
    ],
}


def installed_files() -> dict[str, Path]:
    """What both hosts borrow from the Python in which Fencepost is installed."""
    found: dict[str, Path] = {}
    for name, patterns in DISTRIBUTIONS.items():
        spec = find_spec(name)
        if spec is None or spec.origin is None:
            raise ModuleNotFoundError(name)
        packages = Path(spec.origin).parent.parent
        paths = sorted(path for pattern in patterns for path in packages.glob(pattern))
        found |= {path.relative_to(packages).as_posix(): path for path in paths}
    return found


def make_importable() -> None:
    if sys.platform == "emscripten" and IN_THE_PAGE not in sys.path:
        sys.path.append(IN_THE_PAGE)

import shutil
import subprocess
import sys

from support import ROOT


def test_building_from_source_with_no_node_says_what_is_missing(tmp_path):
    (tmp_path / "py/fencepost").mkdir(parents=True)
    for name in ("pyproject.toml", "hatch_build.py", "README.md", "py/fencepost/__init__.py"):
        shutil.copy(ROOT / name, tmp_path / name)
    command = [sys.executable, "-m", "hatchling", "build", "--target", "wheel"]
    built = subprocess.run(command, cwd=tmp_path, env={"PATH": ""}, capture_output=True, text=True)
    assert built.returncode != 0
    assert built.stderr.splitlines() == [
        "Building Fencepost from source needs Node 20 or newer, with npm, on PATH."
    ]

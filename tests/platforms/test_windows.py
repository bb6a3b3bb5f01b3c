"""The command on Python for Windows, under Wine, gives what it gives here."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from platforms.programs import needed
from support import ROOT, SAMPLES, contents, fencepost

PYTHON_VERSION = "3.11"  # 3.12 crashes Wine 8
SHELL_HABITS = str.maketrans("\\", "/", '"')
"""Windows separates folders in its own way, and quotes the words of a suggested command."""


def run(*command, **options):
    """Wine's Python needs pipes, not files, for its standard streams."""
    options = {"input": "", "timeout": 1200, "capture_output": True, "encoding": "utf-8"} | options
    return subprocess.run(list(map(str, command)), **options)


def succeed(*command, **options):
    result = run(*command, **options)
    assert result.returncode == 0, result.stdout + result.stderr


def set_up_wine(environment):
    succeed(needed("wine"), "winecfg", "-v", "win10", env=environment)
    library = Path(environment["WINEPREFIX"], "drive_c/windows/system32/bcryptprimitives.dll")
    source = Path(__file__).with_name("bcryptprimitives.c")
    succeed(needed("x86_64-w64-mingw32-gcc"), "-shared", "-o", library, source, "-ladvapi32")


def install_python(folder):
    micromamba = (needed("micromamba"), "create", "--yes", "--platform", "win-64")
    succeed(*micromamba, "-p", folder, "-c", "conda-forge", f"python={PYTHON_VERSION}")
    shutil.rmtree(folder / "lib", ignore_errors=True)  # Wine would take it for Lib


def install_wheel(folder):
    pip = (sys.executable, "-m", "pip")
    succeed(*pip, "wheel", ROOT, "--no-deps", "--no-build-isolation", "--wheel-dir", folder)
    locked = re.findall(r"(?m)^[\w.-]+==\S+", (ROOT / "requirements.lock").read_text())
    (pins := folder / "pins.txt").write_text("\n".join(locked))
    install = (*pip, "install", "--only-binary=:all:", "-c", pins, "--target", folder)
    target = ("--platform", "win_amd64", "--python-version", PYTHON_VERSION)
    # pip reads "only on Windows" for this machine, and so would leave out colorama.
    succeed(*install, *target, *folder.glob("*.whl"), "colorama")


@pytest.fixture(scope="module")
def on_windows(tmp_path_factory):
    # Never inside the project: Wine's folder links to `/`, and linters follow links.
    home = tmp_path_factory.mktemp("windows")
    environment = os.environ | {
        "WINEPREFIX": str(home / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",
        "PYTHONPATH": f"Z:{home / 'packages'}",
        "FENCEPOST_CACHE": f"Z:{home / 'cache'}",
    }
    set_up_wine(environment)
    install_python(home / "python")
    install_wheel(home / "packages")
    main = "from fencepost.cli.main import main; main()"
    python = (needed("wine"), home / "python/python.exe", "-P", "-c", main)
    yield lambda *arguments, cwd: run(*python, *arguments, cwd=cwd, env=environment)
    run(needed("wineserver"), "--wait", env=environment)
    shutil.rmtree(home)


@pytest.fixture
def alike(on_windows, tmp_path):
    """Runs a command on both systems, each in a folder of its own, and compares what it did."""
    linux, windows = tmp_path / "linux", tmp_path / "windows"
    for folder in (linux, windows):
        shutil.copytree(SAMPLES / "submissions/consume/wrong", folder / "학급")
        for name in ("endless-loop.py", "memory-hog.py", "cached-recursion.py", "guarded-main.py"):
            shutil.copy(SAMPLES / "trouble" / name, folder / "학급")
        shutil.copy(SAMPLES / "data/excel-korean.csv", folder / "data.csv")

    def compare(*arguments, status=0):
        here, there = fencepost(*arguments, cwd=linux), on_windows(*arguments, cwd=windows)
        assert (here.returncode, there.returncode) == (status, status), here.stderr + there.stderr
        assert there.stdout.translate(SHELL_HABITS) == here.stdout.translate(SHELL_HABITS)
        assert contents(windows) == contents(linux)

    return compare


def test_a_class_gets_the_same_grades(alike):
    alike(
        "grade",
        "consume",
        "학급",
        "--jobs",
        "2",
        "--format",
        "csv",
        "--out",
        "grades.csv",
        status=1,
    )
    alike("grade", "consume", "학급/s002.py", "--lang", "ko", status=1)


def test_a_course_is_made_checked_built_and_exported_alike(alike):
    limits = ("--limits", "calls=9,tokens=5000,seconds=60")
    alike("init", "course")
    alike("run", "consume", "data.csv", *limits)
    alike("check", "consume", "--course", "course")
    alike("build", "--course", "course", "--out", "site")
    alike("export", "gradescope", "consume", "--course", "course", "--out", "autograder.zip")

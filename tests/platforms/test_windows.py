"""The command on Python for Windows, under Wine, gives what it gives here."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from platforms.programs import needed
from support import ROOT, SAMPLES, contents, fencepost

PYTHON_VERSION = "3.11"  # 3.12 crashes Wine 8
KEPT = ROOT / ".venv/windows"
"""Python, Wine's folder and the prepared sandbox, which take minutes to make."""
WINE = {
    "WINEPREFIX": str(KEPT / "wine"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree,mshtml=",
}
SHELL_HABITS = str.maketrans("\\", "/", '"')
"""Windows separates folders in its own way, and quotes the words of a suggested command."""


def run(*command, **options):
    """Wine's Python needs pipes, not files, for its standard streams."""
    options = {"env": os.environ | WINE, "input": "", "timeout": 1200} | options
    return subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)


def succeed(*command):
    result = run(*command)
    assert result.returncode == 0, result.stdout + result.stderr


def install_python():
    micromamba = (needed("micromamba"), "create", "--yes", "--platform", "win-64")
    succeed(*micromamba, "-p", KEPT / "python", "-c", "conda-forge", f"python={PYTHON_VERSION}")
    shutil.rmtree(KEPT / "python/lib", ignore_errors=True)  # Wine would take it for Lib
    succeed(needed("wine"), "winecfg", "-v", "win10")
    library = KEPT / "wine/drive_c/windows/system32/bcryptprimitives.dll"
    source = Path(__file__).with_name("bcryptprimitives.c")
    succeed(needed("x86_64-w64-mingw32-gcc"), "-shared", "-o", library, source, "-ladvapi32")


def install_packages(wheels):
    pip = (sys.executable, "-m", "pip")
    succeed(*pip, "wheel", ROOT, "--no-deps", "--no-build-isolation", "--wheel-dir", wheels)
    (pins := KEPT / "pins.txt").write_text(
        "\n".join(
            line.split()[0]
            for line in (ROOT / "requirements.lock").read_text().splitlines()
            if "==" in line and line[0].isalnum()
        )
    )
    install = (*pip, "install", "--only-binary=:all:", "-c", pins, "--target", KEPT / "packages")
    shutil.rmtree(KEPT / "packages", ignore_errors=True)
    target = ("--platform", "win_amd64", "--python-version", PYTHON_VERSION)
    # pip reads "only on Windows" for this machine, and so would leave out colorama.
    succeed(*install, *target, *wheels.glob("*.whl"), "colorama")


@pytest.fixture(scope="module")
def on_windows(tmp_path_factory):
    if not (KEPT / "pins.txt").exists():
        shutil.rmtree(KEPT, ignore_errors=True)
        (KEPT / "wine").mkdir(parents=True)
        install_python()
    install_packages(tmp_path_factory.mktemp("wheels"))
    paths = {"PYTHONPATH": f"Z:{KEPT / 'packages'}"}
    environment = os.environ | WINE | paths | {"FENCEPOST_CACHE": f"Z:{KEPT / 'cache'}"}
    main = "from fencepost.cli.main import main; main()"
    python = (needed("wine"), KEPT / "python/python.exe", "-P", "-c", main)
    yield lambda *arguments, cwd: run(*python, *arguments, cwd=cwd, env=environment)
    run(needed("wineserver"), "--wait")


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

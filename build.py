"""Set up, serve, test or benchmark a checkout. Needs only Python 3.11+ and Node 20+."""

from __future__ import annotations

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / "python"
LOCK = ROOT / "requirements.lock"
ASSETS = ROOT / "py/fencepost/site/assets"


def run(*command: str | Path) -> None:
    status = subprocess.call([str(word) for word in command], cwd=ROOT)
    if status:
        sys.exit(status)


def program(name: str) -> str:
    return shutil.which(name) or sys.exit(
        f"Fencepost needs Node 20 or newer, with npm: `{name}` is not on PATH."
    )


def check_prerequisites() -> None:
    if tuple(sys.version_info) < (3, 11):
        sys.exit(f"Fencepost needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    node = subprocess.check_output([program("node"), "--version"], text=True).strip()
    if int(node.lstrip("v").split(".")[0]) < 20:
        sys.exit(f"Fencepost needs Node 20 or newer; this is {node}.")
    program("npm")


def when_changed(inputs: Iterable[Path], stamp: Path, step: Callable[[], None]) -> None:
    digest = hashlib.sha256(str(ROOT).encode())
    for path in sorted(inputs):
        digest.update(str(path).encode() + path.read_bytes())
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        step()
        stamp.write_text(digest.hexdigest())


def install_python_packages() -> None:
    print("Installing Python packages...", file=sys.stderr)
    if not shutil.which("pip", path=BIN) and subprocess.call([sys.executable, "-m", "venv", VENV]):
        sys.exit("Fencepost needs Python's venv module (on Debian or Ubuntu: python3-venv).")
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    run(*pip, "--require-hashes", "-r", LOCK)
    run(*pip, "--no-deps", "--no-build-isolation", "--editable", ".")


def page_sources() -> Iterable[Path]:
    yield from (ROOT / "package-lock.json", LOCK)
    yield from (path for path in (ROOT / "web").rglob("*") if path.is_file())
    yield from (path for path in (ROOT / "py").rglob("*.py") if ASSETS not in path.parents)


def build() -> None:
    run(program("node"), "web/build/main.mjs", PYTHON)
    # As installing a wheel would; Python itself may be set to write no bytecode.
    run(PYTHON, "-m", "compileall", "-q", "py")


def setup() -> None:
    when_changed([LOCK, ROOT / "pyproject.toml"], VENV / ".stamp", install_python_packages)
    when_changed(
        [ROOT / "package-lock.json"],
        ROOT / "node_modules/.stamp",
        lambda: run(program("npm"), "ci", "--loglevel=error"),
    )
    when_changed(page_sources(), ASSETS / ".stamp", build)


def get_browser() -> None:
    """Leave a Chromium in FENCEPOST_CHROMIUM, or that unset when Playwright has its own."""
    found = (
        os.environ.get("FENCEPOST_CHROMIUM")
        or shutil.which("chromium")
        or shutil.which("chromium-browser")
    )
    if not found:
        if subprocess.call([PYTHON, "-m", "playwright", "install", "chromium"]) == 0:
            return
        if not (shutil.which("apt-get") and os.geteuid() == 0):
            sys.exit("The tests need Chromium: put it on PATH, or its path in FENCEPOST_CHROMIUM.")
        run("apt-get", "update", "-qq")
        run("apt-get", "install", "-y", "-qq", "chromium")
    os.environ["FENCEPOST_CHROMIUM"] = found or program("chromium")


def lint() -> None:
    run(BIN / "ruff", "check")
    run(BIN / "ruff", "format", "--check")
    run(BIN / "mypy")
    run(BIN / "lint-imports", "--no-cache")
    run(program("npx"), "biome", "ci")
    run(program("npx"), "tsc")


def lock() -> None:
    run(
        *(BIN / "uv", "pip", "compile", "pyproject.toml", "--group", "dev", "--universal"),
        *("--python-version", "3.11", "--generate-hashes", "--no-header", "--quiet", "-o", LOCK),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = ["setup", "serve", "test", "platforms", "lint", "bench", "lock"]
    parser.add_argument("command", choices=commands)
    parser.add_argument("rest", nargs=argparse.REMAINDER, help="for serve, pytest or the benchmark")
    options = parser.parse_args()
    check_prerequisites()
    if options.command == "lock":
        lock()
        return
    setup()
    if options.command == "serve":
        run(BIN / "fencepost", "serve", *options.rest)
    elif options.command == "lint":
        lint()
    elif options.command == "test":
        get_browser()
        lint()
        run(BIN / "fencepost", "check")
        # A file's tests share costly fixtures, so they stay in one process.
        run(
            PYTHON,
            "-m",
            "pytest",
            "-n",
            "logical",
            "--maxprocesses",
            "4",
            "--dist",
            "loadfile",
            *options.rest,
        )
    elif options.command == "platforms":
        run(PYTHON, "-m", "pytest", "tests/platforms", *options.rest)
    elif options.command == "bench":
        get_browser()
        run(PYTHON, "-m", "bench", *options.rest)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)

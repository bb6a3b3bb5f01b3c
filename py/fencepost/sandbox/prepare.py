"""Builds the guest and compiles it. Run as a process of its own, which takes its memory with it."""

from __future__ import annotations

import shutil
from pathlib import Path

import componentize_py  # type: ignore[import-untyped]
import wasmtime
from wasmtime.component import Component

from ..files import write_atomically
from ..runner.pytest_files import installed_files
from .cache import COMPILED, GUEST, RUNNER
from .engine import make_engine
from .ipython import transformer_files
from .redirect import redirect

COMPONENT = "guest.wasm"


def build(folder: Path) -> None:
    sources = folder / "sources"
    sources.mkdir()  # fails if the parent was interrupted and has cleared up, which ends us too
    shutil.copytree(RUNNER, sources / "runner", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copytree(GUEST, sources / "guest", ignore=shutil.ignore_patterns("__pycache__"))
    (sources / "guest/app.py").rename(sources / "app.py")
    of_pytest = {name: path.read_bytes() for name, path in installed_files().items()}
    for name, data in (transformer_files() | of_pytest).items():
        write_atomically(sources / name, data)
    for library in GUEST.glob("*.wat"):
        (sources / f"_{library.stem}.cpython-314-wasm32-wasi.so").write_bytes(
            wasmtime.wat2wasm(library.read_text(encoding="utf-8"))
        )
    componentize_py.componentize(
        wit_path=[GUEST / "world.wit"],
        worlds=[],
        features=[],
        all_features=False,
        world_module=None,
        python_path=[str(sources)],
        module_worlds=[],
        app_name="app",
        output_path=folder / COMPONENT,
        stub_wasi=False,
        import_interface_names=[],
        export_interface_names=[],
        full_names=False,
        intersect_world=None,
    )
    replacements = (GUEST / "libc.py").read_text(encoding="utf-8")
    (folder / COMPONENT).write_bytes(redirect((folder / COMPONENT).read_bytes(), replacements))


def main(step: str, place: str) -> None:
    folder = Path(place)
    if step == "build":
        build(folder)
    else:
        compiled = Component.from_file(make_engine(), folder / COMPONENT).serialize()
        write_atomically(folder / COMPILED, bytes(compiled))

"""The guest's main module. It runs once, and every instance starts from the memory it leaves.

An instance has no files, so whatever a learner may import has to be imported here.
"""

import contextlib
import gc
import importlib
import os
import pkgutil
import random
import sys
import warnings

from runner.entry import handle  # type: ignore[import-not-found]

# These act when imported, need a screen or a network, or are of no use without files.
LEFT_OUT = {
    *("__main__", "__hello__", "__phello__", "antigravity", "this", "test", "idlelib", "tkinter"),
    *("turtle", "turtledemo", "ensurepip", "venv", "pydoc_data", "_pyrepl", "curses"),
}
OUT_OF_MEMORY = "\N{EMPTY SET}"  # the host knows it; no reply can be mistaken for it
RESERVE = bytearray(100_000)


def import_with_submodules(name: str) -> None:
    if name.rpartition(".")[2] in LEFT_OUT:
        return
    with contextlib.suppress(Exception):  # much of the library does not exist under WASI
        module = importlib.import_module(name)
        for child in pkgutil.iter_modules(getattr(module, "__path__", [])):
            import_with_submodules(f"{name}.{child.name}")


def keep_seed() -> None:
    """componentize-py reseeds `random` when an instance starts; let that one call do nothing."""
    seed = random.seed
    seed(0)
    vars(random)["seed"] = lambda: vars(random).update(seed=seed)


class WitWorld:
    def answer(self, requests: str) -> str:
        try:
            return "\n".join(map(handle, requests.split("\n")))
        except MemoryError:  # so full that the runner could not say so itself
            RESERVE.clear()
            return OUT_OF_MEMORY


with warnings.catch_warnings(action="ignore"):
    for library in sorted(sys.stdlib_module_names):
        import_with_submodules(library)
if sys.flags.hash_randomization:
    raise RuntimeError("hash_seed.wat had no effect")
os.environ.clear()
keep_seed()
gc.collect()
# A collection would otherwise write to every page of the library, and so copy it.
gc.freeze()

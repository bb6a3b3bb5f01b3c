"""Imports all that a learner may import, since an instance has none of the library's files."""

import contextlib
import importlib
import pkgutil
import sys
import types
import warnings

# These act when imported, need a screen or a network, or are of no use without files.
LEFT_OUT = {
    *("__main__", "__hello__", "__phello__", "antigravity", "this", "test", "idlelib", "tkinter"),
    *("turtle", "turtledemo", "ensurepip", "venv", "pydoc_data", "_pyrepl", "curses"),
}
# Pyodide has these and WASI does not. An editor's stray import must not pass there and fail here.
ONLY_IN_THE_BROWSER = ("bz2", "ctypes", "fcntl", "lzma", "mmap", "pty", "ssl", "termios", "tty")


class Unavailable(types.ModuleType):
    """Importing it, or from it, works. Calling anything in it does not."""

    def __getattr__(self, name: str) -> "Unavailable":
        if name.startswith("__"):
            raise AttributeError(name)
        return Unavailable(f"{self.__name__}.{name}")

    def __call__(self, *_: object, **__: object) -> None:
        raise ModuleNotFoundError(f"{self.__name__} is not available")


def import_all() -> None:
    with warnings.catch_warnings(action="ignore"):
        for name in (*sorted(sys.stdlib_module_names), "_pytest", "packaging"):
            _import_with_submodules(name)


def settle_modules() -> None:
    """After the last import."""
    sys.modules.update({name: Unavailable(name) for name in ONLY_IN_THE_BROWSER})
    for part in [name for name in sys.modules if name.partition(".")[0] == "IPython"]:
        del sys.modules[part]  # only its transformer is here, which is not for learners to import


def _import_with_submodules(name: str) -> None:
    if name.rpartition(".")[2] in LEFT_OUT:
        return
    with contextlib.suppress(Exception):  # much of the library does not exist under WASI
        module = importlib.import_module(name)
        for child in pkgutil.iter_modules(getattr(module, "__path__", [])):
            _import_with_submodules(f"{name}.{child.name}")

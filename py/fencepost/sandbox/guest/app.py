"""The guest's main module. It runs once, and every instance starts from the memory it leaves.

The library's files are gone by then, so whatever a learner may import has to be imported here.
"""

import contextlib
import gc
import importlib
import pkgutil
import random
import sys
import types
import warnings
from unittest import mock

import _deep_stack  # type: ignore[import-not-found]
import _immortal  # type: ignore[import-not-found]
import runner.console  # type: ignore[import-not-found]
import runner.notebook  # type: ignore[import-not-found]
import runner.record  # type: ignore[import-not-found]  # noqa: F401  (the runner imports them late)
from guest import libc  # type: ignore[import-not-found]
from runner import folder
from runner.cases import precompiled  # type: ignore[import-not-found]
from runner.entry import handle  # type: ignore[import-not-found]
from runner.requests import ARGUMENTS, Load, Run, as_sent, pack  # type: ignore[import-not-found]

# These act when imported, need a screen or a network, or are of no use without files.
LEFT_OUT = {
    *("__main__", "__hello__", "__phello__", "antigravity", "this", "test", "idlelib", "tkinter"),
    *("turtle", "turtledemo", "ensurepip", "venv", "pydoc_data", "_pyrepl", "curses"),
}
# Pyodide has these and WASI does not. An editor's stray import must not pass there and fail here.
ONLY_IN_THE_BROWSER = ("bz2", "ctypes", "fcntl", "lzma", "mmap", "pty", "ssl", "termios", "tty")
OUT_OF_MEMORY = "\N{EMPTY SET}"  # the host knows it; no reply can be mistaken for it
RESERVE = bytearray(100_000)


def import_with_submodules(name: str) -> None:
    if name.rpartition(".")[2] in LEFT_OUT:
        return
    with contextlib.suppress(Exception):  # much of the library does not exist under WASI
        module = importlib.import_module(name)
        for child in pkgutil.iter_modules(getattr(module, "__path__", [])):
            import_with_submodules(f"{name}.{child.name}")


class Unavailable(types.ModuleType):
    """Importing it, or from it, works. Calling anything in it does not."""

    def __getattr__(self, name: str) -> "Unavailable":
        if name.startswith("__"):
            raise AttributeError(name)
        return Unavailable(f"{self.__name__}.{name}")

    def __call__(self, *_: object, **__: object) -> None:
        raise ModuleNotFoundError(f"{self.__name__} is not available")


def take_over_the_start() -> None:
    """componentize-py reseeds `random` when an instance starts. We use that one call ourselves."""
    seed = random.seed
    seed(0)

    def start() -> None:
        vars(random)["seed"] = seed
        folder.count_as_unused()  # the files that were opened after this module ran were not in it

    vars(random)["seed"] = start


def warm_up() -> None:
    """Have the interpreter specialise the runner now, and not again in every instance."""
    source = "def f(items, totals):\n    return 'done', len(items), totals\nprint(input())"
    text_case = "f([1], (2, 'a'))"
    arguments = pack([[{"key": ""}], {"key": 1}])
    load = as_sent(Load(source, ["f"], typed="text", steps=1000))
    runs = [
        Run(1000, False, [f"f(*{ARGUMENTS})"], False, arguments=arguments),
        Run(1000, True, [text_case]),
        Run(1000, True, [precompiled(text_case)]),
    ]
    calls = [*map(as_sent, runs)]
    for _ in range(20):
        WitWorld().answer("\n".join([load, *calls, *calls]))
    del sys.modules["solution"]


def make_all_immortal() -> None:
    """Or else counting a reference to one of the library's objects would copy its page."""
    objects = gc.get_objects()
    gc.freeze()
    while objects:
        found: list[object] = []
        for each in objects:
            _immortal.make(each)
            found += each.co_consts if type(each) is types.CodeType else gc.get_referents(each)
        objects = [each for each in found if not sys._is_immortal(each)]  # type: ignore[attr-defined]


def plug_holes() -> list[object]:
    """Fill the heap's gaps, so that an instance allocates from a few new pages.

    It has to copy every old page that it writes to, and the gaps are spread over all of them.
    """
    plugs: list[object] = [None] * 100_000
    end = id(bytes(1_000_000))
    count = 0
    for size in (32_768, 4096, 512, 128, 64, 32, 16, 2, 0):
        while count < len(plugs) and id(plug := bytes(size) if size else object()) < end:
            plugs[count] = plug
            count += 1
    return plugs


class WitWorld:
    def answer(self, requests: str) -> str:
        try:
            return str(_deep_stack.call(lambda: "\n".join(map(handle, requests.split("\n")))))
        except MemoryError:  # so full that the runner could not say so itself
            RESERVE.clear()
            return OUT_OF_MEMORY


with warnings.catch_warnings(action="ignore"):
    for library in sorted(sys.stdlib_module_names):
        import_with_submodules(library)
    for library in ("_pytest", "packaging"):
        import_with_submodules(library)
    importlib.import_module("runner.survey")
    importlib.import_module("runner.unittest_run")
    importlib.import_module("runner.learners_tests")
    importlib.import_module("runner.pytest_run").prepare()
sys.modules.update({name: Unavailable(name) for name in ONLY_IN_THE_BROWSER})
for part in [name for name in sys.modules if name.partition(".")[0] == "IPython"]:
    del sys.modules[part]  # only its transformer is here, which is not for learners to import
if sys.flags.hash_randomization:
    raise RuntimeError("hash_seed.wat had no effect")
vars(sys)["_answer_libc"] = libc.answer
# The folder exists only after preparation, when ../redirect.py has done its work.
with mock.patch("os.chdir"), mock.patch("os.scandir", return_value=[]):
    warm_up()
take_over_the_start()
gc.collect()
make_all_immortal()
PLUGS = plug_holes()
# A collection would otherwise write to every page of the library, and so copy it.
gc.freeze()

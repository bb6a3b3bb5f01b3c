"""The guest's main module. It runs once, and every instance starts from the memory it leaves."""

# The order of the imports decides what lies where in the memory.
# ruff: noqa: E402
# mypy: disable-error-code="import-not-found"
from guest import library, pages

library.import_all()
pages.plug_holes()

import gc
import importlib
import random
import sys
from unittest import mock

import _deep_stack
from guest import libc
from runner import folder
from runner.cases import precompiled
from runner.entry import handle
from runner.requests import ARGUMENTS, Load, Run, as_sent, pack

IMPORTED_LATE = ("console", "notebook", "record", "survey", "unittest_run", "learners_tests")
"""By the runner, when it first needs them."""
OUT_OF_MEMORY = "\N{EMPTY SET}"  # the host knows it; no reply can be mistaken for it
RESERVE = bytearray(100_000)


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


class WitWorld:
    def answer(self, requests: str) -> str:
        try:
            return str(_deep_stack.call(lambda: "\n".join(map(handle, requests.split("\n")))))
        except MemoryError:  # so full that the runner could not say so itself
            RESERVE.clear()
            return OUT_OF_MEMORY


for name in IMPORTED_LATE:
    importlib.import_module(f"runner.{name}")
importlib.import_module("runner.pytest_run").prepare()
library.settle_modules()
if sys.flags.hash_randomization:
    raise RuntimeError("hash_seed.wat had no effect")
vars(sys)["_answer_libc"] = libc.answer
# To replace an entry of the cache of methods is to touch the page of its name.
sys._clear_internal_caches()  # type: ignore[attr-defined]
# The folder exists only after preparation, when ../redirect.py has done its work.
with mock.patch("os.chdir"), mock.patch("os.scandir", return_value=[]):
    warm_up()
take_over_the_start()
gc.collect()
pages.make_all_immortal()
pages.plug_holes()
gc.freeze()  # a collection would write to every page

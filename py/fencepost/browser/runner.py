"""The page's side of the Runner protocol, and the judge worker's entry points.

There is no event loop. A call runs until the judge asks for a runner; the ask goes to the page
as {"ask": ...}, and the call goes on when the page hands the replies to `resume`.
"""

from __future__ import annotations

import json
import random
import sys
from array import array
from collections.abc import Coroutine, Generator, Sequence
from types import CellType, FrameType, GeneratorType, ModuleType, TracebackType, coroutine
from typing import Any
from zipimport import zipimporter

from ..model.protocol import Replies, RunnerFault
from ..runner import world
from . import deep_cache
from .api import Api


@coroutine
def _from_page(ask: dict[str, Any]) -> Generator[dict[str, Any], Any, Any]:
    return (yield ask)


class PageRunner:
    async def ask(
        self, requests: Sequence[str], *, fresh: bool, each: float, total: float
    ) -> Replies:
        ask = {"requests": list(requests), "fresh": fresh, "each": each, "total": total}
        answer = await _from_page(ask)
        if "fault" in answer:
            raise RunnerFault(answer["fault"])
        return Replies(**answer)


class _Session:
    _call: Coroutine[Any, Any, str]

    def __init__(self) -> None:
        self._api = Api(PageRunner())

    def begin(self, request: str, payload: bytes = b"") -> str:
        self._call = self._api.handle(request, payload)
        return self._advance(None)

    def resume(self, answer: str) -> str:
        return self._advance(json.loads(answer))

    def _advance(self, answer: Any) -> str:
        try:
            return json.dumps({"ask": self._call.send(answer)})
        except StopIteration as finished:
            return str(finished.value)
        except Exception as error:
            return json.dumps({"fault": f"{type(error).__name__}: {error}"})


_importing = array("i", [0])
"""Set while a module of the library is being imported. The worker's meter reads it."""
_exec_module = zipimporter.exec_module


def _exec_module_unmetered(importer: zipimporter, module: ModuleType) -> None:
    """The command's sandbox has imported the whole library already, so there it costs nothing."""
    outer, _importing[0] = _importing[0], 1
    try:
        _exec_module(importer, module)
        world.adapt(module)
    finally:
        _importing[0] = outer


_CONTAINERS = (PageRunner, list, tuple, dict, CellType, GeneratorType, FrameType, TracebackType)
"""What long chains are made of (see web/runtime/python/stack.ts). One class stands for all."""


def prepare(_: str) -> str:
    """Start as the command's sandbox does, so that both give the same report.

    Returns the addresses of what the worker reads: `_importing`, the clock's day and `_CONTAINERS`.
    """
    zipimporter.exec_module = _exec_module_unmetered  # type: ignore[method-assign,assignment]
    world.prepare()
    deep_cache.install()
    random.seed(0)
    # None makes an import fail. These are Pyodide's bridges to JavaScript.
    bridges = ("js", "pyodide_js", "pyodide", "_pyodide", "_pyodide_core")
    loaded = [name for name in sys.modules if name.partition(".")[0] in bridges]
    modules: dict[str, Any] = sys.modules
    modules.update(dict.fromkeys([*bridges, *loaded]))
    numbers = [shared.buffer_info()[0] for shared in (_importing, world.clock_day)]
    return json.dumps([*numbers, *map(id, _CONTAINERS)])


_session = _Session()
begin, resume = _session.begin, _session.resume

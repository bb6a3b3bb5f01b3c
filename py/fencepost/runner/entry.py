"""The one entry point of an interpreter that runs learner code."""

from __future__ import annotations

from .interpreter import Interpreter
from .world import World

_interpreter = Interpreter()
_world = World()


def handle(request: str) -> str:
    _world.level()
    return _interpreter.handle(request)

"""The one entry point of an interpreter that runs learner code."""

from __future__ import annotations

from . import world
from .interpreter import Interpreter

_interpreter = Interpreter()


def handle(request: str) -> str:
    world.before_request()
    return _interpreter.handle(request)

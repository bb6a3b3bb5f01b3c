"""The one entry point of an interpreter that runs learner code."""

from __future__ import annotations

from .interpreter import Interpreter

handle = Interpreter().handle

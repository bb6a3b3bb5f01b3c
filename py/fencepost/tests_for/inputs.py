"""What a learner's test fed the solution, and whether the exercise rules that out."""

from __future__ import annotations

import ast
import json
from contextlib import suppress
from typing import Any, NamedTuple

from ..exercise.validity import why_invalid
from ..judge.oracle import Oracle
from ..judge.trial import Probe
from ..model.exercise import Exercise
from ..model.snippet import Args, Snippet, parse_snippet
from ..problems import InputError
from ..text import Text

OUTSIDE_THE_CONTRACT = Text(
    "The exercise does not say what such input gives.",
    "이런 입력의 결과는 문제에서 정하지 않았습니다.",
)


class PlainCall(NamedTuple):
    code: str
    function: str
    arguments: list[Any]
    named: dict[str, Any]


def plain_call(exercise: Exercise, code: str) -> PlainCall | None:
    """None unless it only passes literals to a function that is set. So it is safe to run."""
    with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        match ast.parse(code, mode="eval").body:
            case ast.Call(ast.Name(name), given, keywords) if name in exercise.subjects:
                named = {k.arg: ast.literal_eval(k.value) for k in keywords if k.arg}
                if len(named) == len(keywords):
                    return PlainCall(code, name, [*map(ast.literal_eval, given)], named)
    return None


def why_ruled_out(exercise: Exercise, call: PlainCall) -> Text | None:
    """By inputs.py."""
    return next(iter(why_invalid(exercise, _as_json(exercise, call))), None)


def probe_of(oracle: Oracle, call: PlainCall) -> Probe | None:
    """None if the reference does not take it."""
    with suppress(InputError, SyntaxError):
        return oracle.probe(_snippet(oracle.exercise, call))
    return None


def _snippet(exercise: Exercise, call: PlainCall) -> Snippet:
    args = _as_json(exercise, call)
    is_same = args is not None and repr([*args.values()]) == repr(call.arguments)
    return exercise.call(args) if args and is_same else parse_snippet(call.code)


def _as_json(exercise: Exercise, call: PlainCall) -> Args | None:
    args = dict(zip(exercise.parameters, call.arguments, strict=False)) | call.named
    if not exercise.takes_json or call.function != exercise.function:
        return None
    plain: Args = json.loads(json.dumps(args, default=list, skipkeys=True))
    return plain if plain.keys() == {*exercise.parameters} else None

"""What a learner's test fed the solution, and whether the exercise rules that out."""

from __future__ import annotations

import ast
import json
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

from ..exercise.validity import why_invalid
from ..model.exercise import Exercise
from ..model.snippet import Args, Snippet, parse_snippet
from ..text import Text

OUTSIDE_THE_CONTRACT = Text(
    "The exercise does not say what such input gives.",
    "이런 입력의 결과는 문제에서 정하지 않았습니다.",
)


class Made(NamedTuple):
    """An object of one of the solution's classes."""

    kind: str
    attributes: Any


class PlainCall(NamedTuple):
    code: str
    function: str
    arguments: list[Any]
    named: dict[str, Any]


def plain_call(code: str, callees: Collection[str]) -> PlainCall | None:
    """None unless it only passes literals and objects to one of those. So it is safe to run."""
    with suppress(SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        match ast.parse(code, mode="eval").body:
            case ast.Call(callee, given, keywords) if ast.unparse(callee) in callees:
                named = {k.arg: ast.literal_eval(k.value) for k in keywords if k.arg}
                if len(named) == len(keywords):
                    arguments = [_argument(node, callees) for node in given]
                    return PlainCall(code, ast.unparse(callee), arguments, named)
    return None


def _argument(node: ast.expr, callees: Collection[str]) -> Any:
    match node:
        case ast.Call(ast.Name(kind), [ast.Dict() as attributes], []):
            if any(callee.startswith(f"{kind}.") for callee in callees):
                return Made(kind, ast.literal_eval(attributes))
    return ast.literal_eval(node)


def why_ruled_out(exercise: Exercise, call: PlainCall) -> Text | None:
    """By inputs.py."""
    return next(iter(why_invalid(exercise, _as_json(exercise, call))), None)


def as_one_line(exercise: Exercise, call: PlainCall) -> Snippet:
    args = _as_json(exercise, call)
    is_same = args is not None and repr([*args.values()]) == repr(call.arguments)
    return exercise.call(args) if args and is_same else parse_snippet(call.code)


def with_arguments_after(call: PlainCall) -> Snippet:
    """The call is the line before the last, which looks at what has become of its arguments."""
    lines, variables, looks = [], [], []
    for number, argument in enumerate(call.arguments):
        variables.append(name := f"_{number}")
        if type(argument) is Made:
            lines.append(f"{name} = object.__new__({argument.kind})")
            lines.append(f"vars({name}).update({argument.attributes!r})")
        else:
            lines.append(f"{name} = {argument!r}")
        looks.append(f"vars({name})" if type(argument) is Made else name)
    variables += [f"{key}={value!r}" for key, value in call.named.items()]
    lines += [f"{call.function}({', '.join(variables)})", f"[{', '.join(looks)}]"]
    return parse_snippet("\n".join(["inf = 1e999", *lines]))  # as `repr` writes it


def _as_json(exercise: Exercise, call: PlainCall) -> Args | None:
    args = dict(zip(exercise.parameters, call.arguments, strict=False)) | call.named
    if not exercise.takes_json or call.function != exercise.function:
        return None
    plain: Args = json.loads(json.dumps(args, default=list, skipkeys=True))
    return plain if plain.keys() == {*exercise.parameters} else None

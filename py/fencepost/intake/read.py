"""The one way in for data: the page, `fencepost run` and `fencepost case add` all call `read`."""

from __future__ import annotations

import csv
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..blocks import Table
from ..model.exercise import Exercise
from ..model.snippet import Args
from ..problems import InputError, Problem
from ..text import Text
from .declared import Declared, declared, option_name
from .diagnostics import Diagnostics
from .examples import Example, Field, examples, fields
from .json_syntax import load
from .json_text import Checker
from .limits import MAX_SIZE, require_readable
from .options import Options
from .preview import json_preview, table_preview
from .quoting import listed, misspelling
from .shapes import Record
from .table import read_table

__all__ = ["Example", "Field", "Intake", "examples", "fields", "read", "uses_fields"]

# A bracket alone is not enough: a title above a header may well be "[Week 3] agent run".
# A comment in front does not make it a table, though JSON will refuse the comment.
_JSON_START = re.compile(r"\s*(?:(?:/[/*]|#).*\n\s*){0,5}(?:\{|\[\s*(?:[\[\]{\"]|\Z))")
_CODE_FENCE = re.compile(r"(\s*)```\w*[ \t]*(?=[\r\n])")


@dataclass(frozen=True)
class Intake:
    args: Args
    preview: Table
    notes: tuple[Text, ...]
    """What was left out or assumed."""
    places: Sequence[Text] | None = None
    """Where each row of the table stands in the user's file. None for JSON."""


def read(
    exercise: Exercise, text: str, options: Mapping[str, str], *, command_line: bool = False
) -> Intake:
    """`options` holds the fields by name.

    The page's fields keep old values, so JSON that has a parameter wins over them. An option on
    the command line is deliberate, and wins over the JSON.
    """
    require_readable(text)
    csv.field_size_limit(MAX_SIZE)  # for the reference too, which may read the text as CSV
    inputs = declared(exercise)
    text = _unwrapped(text)
    if not text.strip():
        raise _empty(inputs)
    diagnostics = Diagnostics()
    beside = Options(
        options, command_line, inputs.table[1].columns if inputs.table else (), diagnostics
    )
    if inputs.table is None or _JSON_START.match(text):
        args = _from_json(text, inputs, beside)
        diagnostics.raise_problems()
        return Intake(args, json_preview(inputs, args), tuple(diagnostics.notes))
    name, shape = inputs.table
    values = {name: beside.value(name, shape) for name, shape in inputs.beside.items()}
    table = read_table(text, shape, diagnostics)
    diagnostics.raise_problems()
    args = {key: table.value if key == name else values[key] for key in inputs.shapes}
    preview = table_preview(shape.columns, table.rows, table.places)
    return Intake(args, preview, tuple(diagnostics.notes), table.places)


def uses_fields(exercise: Exercise, text: str) -> bool:
    """Does the text leave a parameter to the fields? It need not be valid: it may be half typed."""
    names = declared(exercise).beside
    if _JSON_START.match(_unwrapped(text)):
        return any(not re.search(rf'"{name}"\s*:', text) for name in names)
    return bool(names)


def _unwrapped(text: str) -> str:
    """Without a byte-order mark, or the code fence that a chat puts around data. Lines stay put."""
    text = text.lstrip("\ufeff")
    fence = _CODE_FENCE.match(text)
    return fence[1] + text[fence.end() :].rstrip().removesuffix("```") if fence else text


def _from_json(text: str, inputs: Declared, beside: Options) -> Args:
    given, diagnostics = load(text), beside.diagnostics
    if isinstance(given, list) and inputs.table:
        given = {inputs.table[0]: given}
    if not isinstance(given, dict):
        raise _empty(inputs, Text("This JSON is not an object.", "이 JSON은 객체가 아닙니다."))
    stated = {
        name: shape
        for name, shape in inputs.shapes.items()
        if name in given or name not in inputs.beside or _seems_misspelt(name, given, inputs)
    }
    checker = Checker(diagnostics)
    args = checker.check(given, Record(stated), ())
    for name, shape in inputs.beside.items():
        if name not in stated:
            args[name] = beside.value(name, shape)
        elif beside.command_line and beside.given(name, shape):
            args[name] = beside.value(name, shape, args.get(name))
            diagnostics.note(
                f"{option_name(name)} takes the place of what the JSON says.",
                f"JSON에 적힌 값 대신 {option_name(name)} 옵션의 값을 썼습니다.",
            )
    if checker.ignored:
        keys = listed(checker.ignored)
        diagnostics.note(f"Keys not used: {keys}.", f"쓰지 않은 키: {keys}.")
    return {name: args.get(name) for name in inputs.shapes}


def _seems_misspelt(name: str, given: Args, inputs: Declared) -> bool:
    return misspelling(name, given.keys() - inputs.shapes.keys()) is not None


def _empty(inputs: Declared, fault: Text | None = None) -> InputError:
    shape = "{" + ", ".join(f'"{name}": …' for name in inputs.shapes) + "}"
    advice = Text(f"Give JSON such as {shape}.", f"{shape} 꼴의 JSON을 넣으세요.")
    if inputs.table:
        header = ",".join(inputs.table[1].columns)
        advice = Text(
            f"Give JSON such as {shape}, or a CSV with the header {header}.",
            f"{shape} 꼴의 JSON이나, 헤더가 {header}인 CSV를 넣으세요.",
        )
    fault = fault or Text("The data is empty.", "데이터가 비어 있습니다.")
    return InputError(Problem(None, Text.join([fault, advice])))

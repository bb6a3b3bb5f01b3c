"""The one way in for data: the page, `fencepost run` and `fencepost case add` all call `read`."""

from __future__ import annotations

import csv
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from .. import blocks
from ..model.exercise import Exercise
from ..model.snippet import GIVEN_FILE, Args, Snippet
from ..problems import InputError, Problem
from ..text import Text
from . import shapes
from .csv_text import read_csv_text
from .declared import AS_WRITTEN, Declared, declared, option_name
from .diagnostics import Diagnostics
from .document import Document
from .forms import is_json, is_table, load_document, unwrapped, without_labels
from .json_text import Checker
from .limits import MAX_SIZE, require_readable
from .lists import list_header
from .options import Options
from .preview import document_preview, lines_preview, list_previews
from .python_case import read_python_case
from .quoting import listed, misspelling
from .row_reader import Reading
from .rows import note_titles, require_header, whole_header, with_plain_line_ends
from .table import read_table

_EMPTY = Text("The data is empty.", "데이터가 비어 있습니다.")


@dataclass(frozen=True)
class Intake:
    snippet: Snippet
    previews: Sequence[blocks.Table] = ()
    notes: tuple[Text, ...] = ()
    """What was left out or assumed."""
    places: Sequence[Text] | None = None
    """Where each row of the table stands in the user's file. None for JSON and Python."""
    uses_fields: bool = True
    tidied: Text | None = None
    """What was changed in a table that the function takes as text."""

    @property
    def args(self) -> Args:
        """Empty for a Python case."""
        return self.snippet.args or {}


def read(
    exercise: Exercise, text: str, options: Mapping[str, str], *, command_line: bool = False
) -> Intake:
    """`options` holds the fields by name.

    The page's fields keep old values, so data that has a parameter wins over them. An option on
    the command line is deliberate, and wins over the data.
    """
    require_readable(text)
    csv.field_size_limit(MAX_SIZE)  # for the reference too, which may read the text as CSV
    inputs, text = declared(exercise), unwrapped(text)
    if not text or text.isspace():
        raise (
            _with_advice(_EMPTY, inputs) if exercise.function else InputError(Problem(None, _EMPTY))
        )
    columns = inputs.table[1].columns if inputs.table else ()
    text = without_labels(text, columns)
    if _is_python_case(exercise, inputs, text):
        snippet = exercise.in_own_form(read_python_case(exercise, text))
        if snippet.args is None:
            return Intake(snippet, uses_fields=False)
    beside = Options(options, command_line, text, columns, Diagnostics())
    if inputs.table and is_table(text, columns):
        name, shape = inputs.table
        document, text = _assignments_above(text, inputs)
        args = _values(document, inputs.beside, inputs, beside)
        args[name], preview, places, tidied = _table(text, name, shape, beside)
        beside.diagnostics.raise_problems()
    else:
        document = _by_parameter(
            load_document(text, exercise.function, exercise.parameters), inputs
        )
        args = _values(document, inputs.shapes, inputs, beside)
        beside.diagnostics.raise_problems()
        preview, places, tidied = document_preview(inputs, args, document), None, None
    if tidied and command_line:
        beside.diagnostics.note(
            f"The table was tidied. {tidied.en} To use it as written, add --{AS_WRITTEN}.",
            f"표를 정리해서 읽었습니다. {tidied.ko} 적힌 그대로 쓰려면 --{AS_WRITTEN} 옵션을 붙이세요.",
        )
    return Intake(
        exercise.call(args),
        previews=[*list_previews(inputs, args), preview],
        notes=tuple(beside.diagnostics.notes),
        places=places,
        uses_fields=bool(inputs.beside.keys() - document.value),
        tidied=tidied,
    )


def _is_python_case(exercise: Exercise, inputs: Declared, text: str) -> bool:
    """Where cases are Python, so is the input, unless it is JSON or a table for one function."""
    if exercise.files and text.lstrip().startswith(f"{GIVEN_FILE}("):
        return True
    if all(case.args is not None for case in exercise.cases):
        return False
    if not exercise.function or exercise.is_program or f"{exercise.function}(" in text:
        return True
    return not (is_json(text) or inputs.table or re.search(r"^\w+ *=", text, re.MULTILINE))


def can_run_as_written(exercise: Exercise, text: str) -> bool:
    """Is the text a table, for a function that takes its table as text?"""
    _, shape = declared(exercise).table or (None, None)
    return isinstance(shape, shapes.CsvText) and is_table(unwrapped(text), shape.columns)


def sheet_test(exercise: Exercise, field: str = "") -> Callable[[str], bool]:
    """Tells the sheet of a workbook that holds the table, or the list of a field, by its header."""
    inputs = declared(exercise)

    def suits(sheet: str) -> bool:
        text, shape = with_plain_line_ends(sheet), inputs.beside.get(field)
        has_table = bool(inputs.table and whole_header(text, inputs.table[1].columns))
        if isinstance(shape, shapes.ListOf):
            return not has_table and list_header(text, shape) is not None
        return has_table

    return suits


def _table(text: str, name: str, shape: shapes.Table | shapes.CsvText, beside: Options) -> Reading:
    if isinstance(shape, shapes.CsvText) and beside.typed.get(AS_WRITTEN):
        had_assignments = text != beside.data
        text = text.lstrip("\r\n") if had_assignments else text
        return Reading(text, lines_preview(name, text))
    text = with_plain_line_ends(text)
    header = require_header(text, shape.columns)
    note_titles(text, header, beside.diagnostics)
    if isinstance(shape, shapes.Table):
        return read_table(text, header, shape, beside.diagnostics)
    return read_csv_text(text, header, shape, beside.diagnostics)


def _assignments_above(text: str, inputs: Declared) -> tuple[Document, str]:
    """Lines such as `limits = {…}` at the top, and the text with those lines emptied."""
    names = "|".join(inputs.beside)
    value = r"(?:\[[^\]]*\]|\{[^}]*\}|\([^)]*\))?[^\r\n]*"
    lines = re.match(rf"(?:\s*(?:{names}) *= *{value})+", text) if names else None
    if not lines:
        return Document({}, lambda path: (1, 1)), text
    return load_document(lines[0]), re.sub(r"[^\r\n]+", "", lines[0]) + text[lines.end() :]


def _by_parameter(document: Document, inputs: Declared) -> Document:
    """A bare list is the table's rows."""
    if isinstance(document.value, dict):
        return document
    if isinstance(document.value, list) and inputs.table:
        return document.under(inputs.table[0])
    unnamed = Text(
        "This value does not say which parameter it is.", "어느 매개변수의 값인지 알 수 없습니다."
    )
    raise _with_advice(unnamed, inputs)


def _values(
    document: Document, wanted: Mapping[str, shapes.Shape], inputs: Declared, beside: Options
) -> Args:
    """Each from the document, or else from beside it."""
    given, diagnostics = document.value, beside.diagnostics
    others = given.keys() - inputs.shapes.keys()
    stated = {
        name: shape
        for name, shape in wanted.items()
        if name in given or name not in inputs.beside or (others and misspelling(name, others))
    }
    checker = Checker(diagnostics, document.place)
    args = checker.check(given, shapes.Record(stated), ())
    for name, shape in inputs.beside.items():
        if name not in stated:
            args[name] = beside.value(name, shape)
        elif beside.command_line and beside.given(name, shape):
            args[name] = beside.value(name, shape, args.get(name))
            diagnostics.note(
                f"{option_name(name)} takes the place of what the data says.",
                f"데이터에 적힌 값 대신 {option_name(name)} 옵션의 값을 썼습니다.",
            )
    if checker.ignored:
        keys = listed(checker.ignored)
        diagnostics.note(f"Keys not used: {keys}.", f"쓰지 않은 키: {keys}.")
    return {name: args.get(name) for name in wanted}


def _with_advice(fault: Text, inputs: Declared) -> InputError:
    shape = "{" + ", ".join(f'"{name}": …' for name in inputs.shapes) + "}"
    advice = Text(
        f"Give a call of the function, or JSON such as {shape}.",
        f"함수 호출이나 {shape} 꼴의 JSON을 넣으세요.",
    )
    if inputs.table:
        header = ",".join(inputs.table[1].columns)
        advice = Text(
            f"Give a call of the function, JSON such as {shape}, or a CSV with the header {header}.",
            f"함수 호출, {shape} 꼴의 JSON, 또는 헤더가 {header}인 CSV를 넣으세요.",
        )
    return InputError(Problem(None, Text.join([fault, advice])))

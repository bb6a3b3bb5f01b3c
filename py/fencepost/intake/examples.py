"""What the data pane offers before anything is typed: its fields, and examples to start from."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..model.exercise import Exercise
from ..model.program_run import ProgramRun
from ..model.snippet import Args, Snippet
from ..text import Text
from .cells import cell_text
from .csv_text import write_csv
from .declared import Declared, declared, field_shapes
from .reference_view import show
from .shapes import ListOf, Table


@dataclass(frozen=True)
class Field:
    name: str
    label: Text
    multiline: bool
    placeholder: str


@dataclass(frozen=True)
class Example:
    name: Text
    text: str
    options: Mapping[str, str]


def fields(exercise: Exercise) -> list[Field]:
    inputs = declared(exercise)
    sample = _sample(exercise, inputs)
    return [
        Field(
            name=field,
            label=part.label or Text.same(field),
            multiline=isinstance(part, ListOf),
            placeholder=sample.options[field] if sample else "",
        )
        for name, shape in inputs.beside.items()
        for field, part in field_shapes(name, shape).items()
    ]


def data_hint(exercise: Exercise) -> Text:
    """What the empty box says."""
    if exercise.is_program:
        return Text(
            "Type the program's input here: one line for each input().",
            "프로그램에 넣을 입력을 여기에 적으세요. input()마다 한 줄입니다.",
        )
    if any(case.args is not None for case in exercise.cases):
        return Text(
            "Paste or type data or a call here, or drop a file.",
            "여기에 데이터나 함수 호출을 붙여 넣거나 입력하세요. 파일을 끌어다 놓아도 됩니다.",
        )
    return Text(
        "Type a call or a few lines of Python here, as in the examples.",
        "예제처럼 함수 호출이나 파이썬 몇 줄을 여기에 입력하세요.",
    )


def examples(exercise: Exercise) -> list[Example]:
    cases = enumerate(exercise.cases_of("example"), 1)
    written = [_written(exercise, number, case.snippet) for number, case in cases]
    sample = _sample(exercise, declared(exercise))
    return [*written, sample] if sample else written


def _written(exercise: Exercise, number: int, snippet: Snippet) -> Example:
    name = Text(f"Example {number}", f"예제 {number}")
    if snippet.args is not None:
        return Example(Text.join([name, Text.same("(JSON)")]), _json(snippet.args), {})
    run = ProgramRun.of_code(snippet.code)
    return Example(name, run.text(exercise.runs_as) if run else snippet.code + "\n", {})


def _sample(exercise: Exercise, inputs: Declared) -> Example | None:
    """The longest example that keeps to the contract, as a CSV with its fields."""
    given = [case.args for case in exercise.cases_of("example") if case.args and inputs.table]
    sound = [args for args in given if not show(exercise, args).problems]
    if inputs.table is None or not sound:
        return None
    name, shape = inputs.table
    args = max(sound, key=lambda args: len(args[name]))
    text = args[name]
    if isinstance(shape, Table):
        rows = [[cell_text(item[column]) for column in shape.columns] for item in args[name]]
        text = write_csv([list(shape.columns), *rows])
    options = {}
    for name, part in inputs.beside.items():
        for field in field_shapes(name, part):
            key = field.partition(".")[2]
            options[field] = _typed(args[name][key] if key else args[name])
    return Example(Text("Example table (CSV)", "예제 표 (CSV)"), text, options)


def _typed(value: Any) -> str:
    if isinstance(value, list):
        return write_csv([[cell_text(item)] for item in value]).removesuffix("\n")
    return cell_text(value)


def _json(args: Args) -> str:
    """One line for each parameter, and for each record of a list."""

    def compact(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False)

    def spread(value: Any) -> str:
        if isinstance(value, list) and any(isinstance(item, dict) for item in value):
            return "[\n" + ",\n".join(f"    {compact(item)}" for item in value) + "\n  ]"
        return compact(value)

    members = (f"  {compact(name)}: {spread(value)}" for name, value in args.items())
    return "{\n" + ",\n".join(members) + "\n}\n"

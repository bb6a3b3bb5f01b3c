"""Data on the command line: a file or standard input, and options named after parameters."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from typer.core import TyperCommand

from ..decoding import decode
from ..exercise.course import load_course
from ..intake.cells import cell_text
from ..intake.declared import AS_WRITTEN, declared, option_name, option_usage
from ..intake.diagnostics import Diagnostics
from ..intake.forms import load_document
from ..intake.json_text import Checker
from ..intake.limits import MAX_SIZE
from ..intake.quoting import quoted
from ..intake.read import Intake, read, sheet_test
from ..intake.shapes import ListOf, Record, Shape
from ..intake.table_file import file_text
from ..model.exercise import Exercise
from ..problems import InputError
from ..terminal import printable
from ..text import Lang
from .help import helped

_STDIN = "-"


class DataCommand(TyperCommand):
    """A command that also takes the options that an exercise declares for its data."""

    ignore_unknown_options = True
    allow_extra_args = True

    def format_help(self, ctx: Any, formatter: Any) -> None:
        forms = [f"{each.id}: {form}" for each in load_course(None) for form in _usage(each)]
        heading = helped(
            "Data options go beside a table. They are named after the function's parameters:",
            "표와 함께 쓰는 데이터 옵션입니다. 이름은 함수의 매개변수를 따릅니다.",
        )
        self.epilog = "\n\n".join([heading, *forms])
        super().format_help(ctx, formatter)


def read_data(exercise: Exercise, text: str, options: dict[str, str], lang: Lang) -> Intake:
    """Says on standard error what was left out or assumed."""
    intake = read(exercise, text, options, command_line=True)
    for note in intake.notes:
        print(printable(note[lang]), file=sys.stderr)
    return intake


def data_text(exercise: Exercise, words: list[str]) -> tuple[str, dict[str, str]]:
    """From the words that Typer left over: the data's text, and its options by field name."""
    files, options = _split(exercise, words)
    if len(files) > 1:
        names = ", ".join(map(quoted, files))
        raise InputError.of(
            f"Give one file, not {len(files)}: {names}. Put quotes around a value that has spaces.",
            f"파일은 하나만 지정하세요: {names}. 공백이 든 값은 따옴표로 감싸세요.",
        )
    return _text_of(files[0] if files else _STDIN, sheet_test(exercise)), options


def _usage(exercise: Exercise) -> list[str]:
    inputs = declared(exercise)
    forms = [option_usage(name, shape) for name, shape in inputs.beside.items()]
    return forms + [f"--{AS_WRITTEN}"] * inputs.takes_csv_text


def _text_of(name: str, suits: Callable[[str], bool]) -> str:
    if name != _STDIN:
        with Path(name).open("rb") as file:
            data = file.read(MAX_SIZE + 1)
    elif sys.stdin is None or sys.stdin.isatty():
        raise InputError.of(
            "No data was given. Name a file, or send one to standard input with `<` or `|`.",
            "데이터가 없습니다. 파일 이름을 적거나, `<` 또는 `|`로 표준 입력에 넣으세요.",
        )
    else:
        data = sys.stdin.buffer.read(MAX_SIZE + 1)
    return file_text(data, place=None if name == _STDIN else name, suits=suits)


def _split(exercise: Exercise, words: list[str]) -> tuple[list[str], dict[str, str]]:
    """File names, and the options as the fields that the page would send."""
    files: list[str] = []
    fields: dict[str, str] = {}
    rest = iter(words)
    for word in rest:
        if word == _STDIN or not word.startswith("-"):
            files.append(word)
        elif word == f"--{AS_WRITTEN}" and declared(exercise).takes_csv_text:
            fields[AS_WRITTEN] = "yes"
        else:
            option, equals, attached = word.partition("=")
            for field, text in _fields(exercise, option, attached if equals else next(rest, "")):
                if field in fields:
                    raise InputError.of(
                        f"{field} is given twice. Give it once.",
                        f"{field} 값이 중복됩니다. 한 번만 지정하세요.",
                        place=option,
                    )
                fields[field] = text
    return files, fields


def _fields(exercise: Exercise, option: str, value: str) -> list[tuple[str, str]]:
    """What one option gives: a parameter, or some keys of a record."""
    name, shape = _parameter(exercise, option)
    if not value.strip():
        form = option_usage(name, shape)
        raise InputError.of(f"It needs a value: {form}", f"값이 필요합니다: {form}", place=option)
    is_a_file = option != option_name(name)
    text = _text_of(value, sheet_test(exercise, name)) if is_a_file else _as_typed(value)
    if not text.strip():
        raise InputError.of(
            "The file is empty. Write one item on each line.",
            "파일이 비어 있습니다. 한 줄에 하나씩 적으세요.",
            place=option,
        )
    return _pairs(name, shape, text) if isinstance(shape, Record) else [(name, text)]


def _parameter(exercise: Exercise, option: str) -> tuple[str, Shape]:
    beside = declared(exercise).beside
    known = {
        f"{option_name(name)}-file": name for name in beside if isinstance(beside[name], ListOf)
    }
    known |= {option_name(name): name for name in beside}
    if name := known.get(option):
        return name, beside[name]
    forms = "; ".join(_usage(exercise)) or "-"
    raise InputError.of(
        f"There is no such option. The data options of {exercise.id} are: {forms}",
        f"없는 옵션입니다. {exercise.id}의 데이터 옵션: {forms}",
        place=option,
    )


def _as_typed(value: str) -> str:
    """Under the C locale, Python may hand over the bytes of an argument undecoded."""
    return decode(os.fsencode(value)) if re.search("[\udc80-\udcff]", value) else value


def _pairs(name: str, shape: Record, value: str) -> list[tuple[str, str]]:
    """Split only before `key=`, so that a value may be 1,200."""
    if literal := re.fullmatch(rf"\s*(?:{name}\s*=\s*)?(\{{.*\}})\s*", value, re.DOTALL):
        return _members(name, shape, literal[1])
    before, *parts = re.split(r"(?:^|[,;\s])\s*([^\W\d]\w*)\s*=", value)
    keys = {key.casefold(): key for key in shape.fields}
    pairs = [(key, text.strip(" ,;")) for key, text in zip(parts[::2], parts[1::2], strict=True)]
    wrong = [before] if before.strip() else []
    wrong += [f"{key}={text}" for key, text in pairs if key.casefold() not in keys or not text]
    if wrong:
        found, form = ", ".join(map(quoted, wrong)), option_usage(name, shape)
        raise InputError.of(
            f"{found} is not understood. Write {form}",
            f"{found} 부분을 읽을 수 없습니다. 다음과 같이 적으세요: {form}",
            place=option_name(name),
        )
    return [(f"{name}.{keys[key.casefold()]}", text) for key, text in pairs]


def _members(name: str, shape: Record, literal: str) -> list[tuple[str, str]]:
    """The record as a lesson writes it: {"calls": 3}."""
    diagnostics = Diagnostics()
    checker = Checker(diagnostics)
    record = checker.check(load_document(literal).value, shape, (option_name(name),))
    diagnostics.raise_problems()
    return [(f"{name}.{key}", cell_text(value)) for key, value in record.items()]

"""What an exercise says about its inputs, and the fields and options that follow from it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from ..model.exercise import Exercise
from ..problems import InputError
from .shapes import Anything, CsvText, Integer, ListOf, Number, Record, Shape, Table

AS_WRITTEN = "as-written"
"""The option that hands a CsvText to the function untouched."""


@dataclass(frozen=True)
class Declared:
    shapes: Mapping[str, Shape]
    """Every parameter, in the function's order."""
    table: tuple[str, Table | CsvText] | None
    beside: Mapping[str, Shape]
    """The parameters that fields or options give when the data is only the table."""

    @property
    def takes_csv_text(self) -> bool:
        return self.table is not None and isinstance(self.table[1], CsvText)


def declared(exercise: Exercise) -> Declared:
    place = f"{exercise.id}/inputs.py"
    stated = exercise.code.find("inputs", "PARAMETERS")
    if "inputs" not in exercise.sources:
        stated = dict.fromkeys(exercise.parameters, Anything())
    names = ", ".join(exercise.parameters)
    if not (
        isinstance(stated, Mapping)
        and set(stated) == set(exercise.parameters)
        and all(map(_is_shape, stated.values()))
    ):
        raise InputError.of(
            f"PARAMETERS must be a dict that gives a shape, such as Integer(), for each of: {names}.",
            f"PARAMETERS는 매개변수({names})마다 Integer() 같은 형태를 정한 딕셔너리여야 합니다.",
            place=place,
        )
    shapes = {name: stated[name] for name in exercise.parameters}
    tables = [(name, shape) for name, shape in shapes.items() if isinstance(shape, Table | CsvText)]
    if not tables:
        return Declared(shapes, None, {})
    if len(tables) > 1 or any(
        isinstance(part, ListOf | Record | Table | CsvText)
        for shape in shapes.values()
        for part in _parts(shape)
    ):
        raise InputError.of(
            "Only one parameter can be a table, and then no shape may hold a list or a record. For nested data, use ListOf(Record(...)) in place of Table.",
            "표는 매개변수 하나에만 쓸 수 있고, 이때 다른 형태 안에 리스트나 레코드를 넣을 수 없습니다. 중첩된 데이터에는 Table 대신 ListOf(Record(...))를 쓰세요.",
            place=place,
        )
    beside = {name: shape for name, shape in shapes.items() if name != tables[0][0]}
    return Declared(shapes, tables[0], beside)


def _parts(shape: Shape) -> list[Shape]:
    if isinstance(shape, ListOf):
        return [shape.item]
    if isinstance(shape, Record):
        return list(shape.fields.values())
    return list(shape.columns.values()) if isinstance(shape, Table | CsvText) else []


def _is_shape(shape: object) -> bool:
    named = getattr(shape, "fields", getattr(shape, "columns", None))
    if isinstance(shape, Record | Table | CsvText) and not (isinstance(named, Mapping) and named):
        return False
    return isinstance(shape, Shape) and all(map(_is_shape, _parts(shape)))


def field_shapes(name: str, shape: Shape) -> dict[str, Shape]:
    """A record has a field for each key, named parameter.key. Anything else has one."""
    if isinstance(shape, Record):
        return {f"{name}.{key}": part for key, part in shape.fields.items()}
    return {name: shape}


def option_name(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def option_usage(name: str, shape: Shape) -> str:
    option = option_name(name)
    if isinstance(shape, Record):
        pairs = (f"{key}={_stand_in(part)}" for key, part in shape.fields.items())
        return f"{option} {','.join(pairs)}"
    if isinstance(shape, ListOf):
        return f"{option} A,B | {option}-file FILE"
    return f"{option} {_stand_in(shape)}"


def _stand_in(shape: Shape) -> str:
    return "N" if isinstance(shape, Integer | Number) else "VALUE"

"""The lines that are typed to a program."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from .clues import Clues, Parameter
from .containers import Collection
from .domain import Domain, Draw
from .records import FixedFields, Parts, as_row

DomainOf = Callable[..., Domain]
Values = Sequence[Any]


class TypedLines(Domain):
    """A count above them, or a last line that ends them, is kept true."""

    def __init__(self, samples: Sequence[list[Any]], domain: DomainOf, clues: Clues) -> None:
        fixed = len({*map(len, samples)}) == 1
        self._counted, self._end = False, []
        self._lists = {
            number
            for sample in samples
            for number, line in enumerate(sample)
            if fixed and type(_line_value(str(line))) is list
        }
        """The lines that hold several numbers in some case, and so are a list in every case."""
        read = [self._read(sample) for sample in samples]
        self._counted = all(values[0] == len(values) - 1 for values in read) and not fixed
        if not (fixed or self._counted) and len({repr(sample[-1]) for sample in samples}) == 1:
            self._end = samples[0][-1:]
        read = [self._read(sample) for sample in samples]
        items = [value for values in read for value in values]
        self._forms: list[Domain] = []
        if fixed:
            rows = [as_row(values) for values in read]
            lines = {key: domain([row[key] for row in rows], top=True) for key in rows[0]}
            self._forms.append(FixedFields(read, Parts(rows, lines)))
        elif self._counted or self._end or (clues.reads_to_the_end and _are_alike(items)):
            self._forms.append(Collection(read, domain(items) if items else None, Parameter()))
            if len(clues.choices & {*map(str, items)}) > 1:  # a menu, with amounts between
                self._forms.append(_LineByLine(read, domain, lambda v: str(v[0]) in clues.choices))
        else:
            self._forms.append(_LineByLine(read, domain, _may_count))

    def allows(self, value: Any) -> bool:
        values = self._read(value)
        ends_early = self._end and self._end[0] in self._written(values)[:-1]
        return any(form.allows(values) for form in self._forms) and not ends_early

    def make(self, draw: Draw) -> list[str]:
        return self._written(draw.rng.choice(self._forms).make(draw))

    def simpler(self, value: Any) -> Iterator[list[str]]:
        values = self._read(value)
        return (self._written(each) for form in self._forms for each in form.simpler(values))

    def _read(self, lines: Values) -> list[Any]:
        body = lines[self._counted : len(lines) - len(self._end)]
        values = (_line_value(str(line)) for line in body)
        return [
            [value] if number in self._lists and type(value) in (int, float) else value
            for number, value in enumerate(values)
        ]

    def _written(self, values: Values) -> list[str]:
        count = [str(len(values))] if self._counted else []
        lines = (" ".join(map(str, v)) if type(v) is list else str(v) for v in values)
        return [*count, *lines, *self._end]


class _LineByLine(Domain):
    """One case's lines, each of which stays or gives way to a line of the same shape."""

    def __init__(
        self, samples: Sequence[Values], domain: DomainOf, stays: Callable[[Values], bool]
    ) -> None:
        """`stays` is asked about a line together with those after it."""
        super().__init__(samples)
        self._stays = stays
        alike = defaultdict[object, list[Any]](list)
        for sample in samples:
            for number, line in enumerate(sample):
                if not stays(sample[number:]):
                    alike[_shape(line)].append(line)
        self._domains = {shape: domain(lines) for shape, lines in alike.items()}

    def allows(self, value: Any) -> bool:
        return any(
            all(
                line == old if own is None else _shape(line) == _shape(old) and own.allows(line)
                for line, (old, own) in zip(value, self._places(sample), strict=True)
            )
            for sample in self.samples
            if len(sample) == len(value)
        )

    def make(self, draw: Draw) -> list[Any]:
        lines = []
        for old, own in self._places(draw.rng.choice(self.samples)):
            line = own.make(draw) if own else old
            lines.append(line if _shape(line) == _shape(old) else old)
        return lines

    def simpler(self, value: Any) -> Iterator[list[Any]]:
        for number, line in enumerate(value):
            own = self._domains.get(_shape(line))
            for simpler in own.simpler(line) if own else ():
                yield [*value[:number], simpler, *value[number + 1 :]]

    def _places(self, sample: Values) -> Iterator[tuple[Any, Domain | None]]:
        for number, line in enumerate(sample):
            yield line, None if self._stays(sample[number:]) else self._domains[_shape(line)]


def _may_count(lines: Values) -> bool:
    """Whether the first may say how many lines follow, or how many numbers are in the next."""
    first, *rest = (line if type(line) is list else [line] for line in lines)
    width = len(rest[0]) if rest else None
    return any(type(n) is int and (0 <= n <= len(rest) or n == width) for n in first)


def _shape(line: Any) -> tuple[type, int]:
    return type(line), len(line if type(line) is list else str(line).split())


def _are_alike(lines: Values) -> bool:
    return len({*map(_shape, lines)}) == 1 or all(type(line) is str for line in lines)


def _line_value(line: str) -> Any:
    """A number, several numbers, or else the text."""
    words = line.split(" ")
    if not all(re.fullmatch(r"0|-?[1-9]\d{0,30}|-?\d{1,15}\.\d{1,15}", word) for word in words):
        return line
    numbers = [float(word) if "." in word else int(word) for word in words]
    return numbers if numbers[1:] else numbers[0]

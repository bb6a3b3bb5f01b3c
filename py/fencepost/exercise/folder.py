"""The files of one exercise folder. One that cannot be read becomes a problem, and reads as empty."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import tomli

from ..decoding import decode, decode_source
from ..intake.json_text import parse
from ..problems import InputError, Problem
from ..text import Text
from .fields import Fields

BUILT_IN = Path(__file__).parent.parent / "exercises"
MAX_FILE_BYTES = 20_000_000


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.problems: list[Problem] = []

    def at(self, name: str, table: dict[str, Any] | None = None) -> Fields:
        return Fields(table or {}, f"{self.path.name}/{name}", self.problems)

    def text(self, name: str) -> str | None:
        try:
            return _read(self.path / name)
        except InputError as error:
            self._adopt(name, error)
            return None

    def table(self, name: str) -> Fields:
        """Of a JSON or TOML file."""
        try:
            text = _read(self.path / name)
            if text is None:
                return self.at(name)
            fields = self.at(name, _json(text) if name.endswith(".json") else _toml(text))
        except InputError as error:
            self._adopt(name, error)
            return self.at(name)
        fields.check_format()
        return fields

    def _adopt(self, name: str, error: InputError) -> None:
        file = Text.same(self.at(name).place)
        self.problems += [
            Problem(Text.join([file, problem.place], ", "), problem.message)
            for problem in error.problems
        ]


def _read(path: Path) -> str | None:
    if not path.is_file():
        return None
    if path.stat().st_size > MAX_FILE_BYTES:
        limit = f"{MAX_FILE_BYTES // 10**6} MB"
        raise InputError.of(f"Keep it under {limit}.", f"{limit} 이하로 줄이세요.")
    read = decode_source if path.suffix == ".py" else decode
    return read(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")


def _json(text: str) -> dict[str, Any]:
    if isinstance(table := parse(text), dict):
        return table
    shape = '{"format": 1, "cases": [...]}'
    raise InputError.of(f"Write it as {shape}.", f"{shape} 모양으로 쓰세요.")


def _toml(text: str) -> dict[str, Any]:
    try:
        return tomli.loads(text)
    except (tomli.TOMLDecodeError, RecursionError) as error:
        raise InputError.of(
            f"Correct the TOML: {error}.", f"TOML 문법을 고치세요: {error}."
        ) from None

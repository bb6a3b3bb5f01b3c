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
        path = self.path / name
        if not path.is_file():
            return None
        if path.stat().st_size > MAX_FILE_BYTES:
            limit = f"{MAX_FILE_BYTES // 10**6} MB"
            self.at(name).complain(f"Keep it under {limit}.", f"{limit} 이하로 줄이세요.")
            return None
        try:
            read = decode_source if name.endswith(".py") else decode
            return read(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")
        except InputError as error:
            self._adopt(name, error)
            return None

    def table(self, name: str) -> Fields:
        text = self.text(name)
        if text is None:
            return self.at(name)
        try:
            table = parse(text) if name.endswith(".json") else tomli.loads(text)
        except InputError as error:
            self._adopt(name, error)
            return self.at(name)
        except (tomli.TOMLDecodeError, RecursionError) as error:
            self.at(name).complain(f"Correct the TOML: {error}.", f"TOML 문법을 고치세요: {error}.")
            return self.at(name)
        if not isinstance(table, dict):
            shape = '{"format": 1, "cases": [...]}'
            self.at(name).complain(f"Write it as {shape}.", f"{shape} 모양으로 쓰세요.")
            return self.at(name)
        fields = self.at(name, table)
        fields.check_format()
        return fields

    def _adopt(self, name: str, error: InputError) -> None:
        file = Text.same(self.at(name).place)
        self.problems += [
            Problem(Text.join([file, problem.place], ", "), problem.message)
            for problem in error.problems
        ]

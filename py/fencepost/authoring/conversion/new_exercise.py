"""The exercise that `new` is making, on whose reference cases can be tried."""

from __future__ import annotations

import json
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from ...exercise.case_text import cases_text
from ...exercise.load import load_exercise
from ...judge.oracle import Oracle
from ...judge.trial import Probe
from ...model.exercise import Case, Exercise
from ...problems import InputError
from ...sandbox.host import Sandbox


@dataclass
class NewExercise:
    name: str
    sandbox: Sandbox
    files: dict[str, bytes]
    settings: dict[str, object]

    def all_files(self) -> dict[str, bytes]:
        lines = (f"{key} = {_as_toml(value)}\n" for key, value in self.settings.items())
        return self.files | {"exercise.toml": "".join(lines).encode()}

    def probes(self, cases: Sequence[Case]) -> dict[str, Probe | None]:
        """By name. If the exercise is refused, None for just those cases that are the cause."""
        exercise = None
        try:
            files = self.all_files() | {"cases/hidden.txt": cases_text(cases).encode()}
            exercise = _loaded(self.name, files)
            oracle = Oracle(exercise, self.sandbox.runner())
            return {case.name: probe for case, probe in oracle.cases}
        except InputError as error:
            places = {problem.place for problem in error.problems}
            blamed = [case for case in cases if exercise and exercise.place_of(case) in places]
            return {case.name: None for case in blamed or cases}


def _as_toml(value: object) -> str:
    return str(value) if isinstance(value, date) else json.dumps(value, ensure_ascii=False)


def _loaded(name: str, files: Mapping[str, bytes]) -> Exercise:
    with tempfile.TemporaryDirectory() as temporary:
        for path, data in {"starter.py": b"", "lesson.en.md": b"-", **files}.items():
            file = Path(temporary, name, path)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
        return load_exercise(Path(temporary, name))

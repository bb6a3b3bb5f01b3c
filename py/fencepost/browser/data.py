"""The data pane's side in Python: the input that was last read, and what can be done with it."""

from __future__ import annotations

import ast
import gc
import json
import marshal
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..blocks import Block, Grid, Note, Table, View
from ..exercise.case_file import case_download
from ..exercise.validity import unfit_to_add, why_invalid
from ..feedback.case_view import case_view
from ..feedback.experiments import Tried, try_input
from ..intake.declared import AS_WRITTEN
from ..intake.read import Intake, can_run_as_written, read
from ..intake.reference_view import can_show, show
from ..judge.exposures import exposures, pasted_exposures
from ..judge.oracle import Oracle
from ..judge.pasted import run_reference
from ..judge.trial import Probe
from ..model.exercise import Case, Exercise, Tier
from ..model.protocol import Runner
from ..model.snippet import Snippet
from ..problems import InputError, Problem, raise_any
from ..text import Text, jsonable
from .given_files import with_files
from .sent_blocks import sent, window
from .work_limit import limited

MAX_STEPS = 2_000_000
"""For a Python case, which runs in a runner."""
MAX_SCORED = 100_000

_DETAILS = ("table", "grid", "chart")
_TOO_LARGE = Text(
    "This data is too large to try against the known mistakes. Good boundary cases are small.",
    "데이터가 너무 커서 알려진 실수와 비교하지 않았습니다. 좋은 경계값 테스트는 작습니다.",
)


class DataPane:
    def __init__(self, exercise: Exercise, oracle: Callable[[], Oracle], runner: Runner) -> None:
        """The oracle is asked for only when something needs it, as plain data does not."""
        self._exercise, self._oracle, self._runner = exercise, oracle, runner
        self._blocks: list[Block] = []
        self._input: bytes | Probe | None = None
        """Arguments, packed so that no view can change them, or a Python case that has been run."""
        self._given = {_identity(case.snippet) for case in exercise.cases_of("example")}

    @property
    def snippet(self) -> Snippet:
        """Only if the last read was understood, so that stale data is never run."""
        if self._input is None:
            raise InputError.of("Enter valid data first.", "먼저 올바른 데이터를 입력하세요.")
        if isinstance(self._input, Probe):
            return self._input.snippet
        return self._exercise.call(marshal.loads(self._input))

    async def read(
        self,
        text: str,
        options: Mapping[str, str],
        *,
        files: Mapping[str, str] | None = None,
        own: bool = True,
        as_written: bool = False,
        starts: Mapping[str, int] | None = None,
    ) -> dict[str, Any]:
        self._input, self._blocks = None, []
        reply: dict[str, Any] = {"blocks": [], "problems": [], "uses_fields": True, "tidied": None}
        gc.disable()  # a long table makes many objects and no cycles; collecting only costs time
        try:
            reply["can_run_as_written"] = can_run_as_written(self._exercise, text)
            intake = read(self._exercise, text, {**options, AS_WRITTEN: "yes" * as_written})
            if files:
                intake = replace(intake, snippet=with_files(intake.snippet, files))
            taken, view = await self._view(intake, len(text))
            self._blocks = _arranged(view, intake)
            reply["blocks"] = [sent(block, starts or {}) for block in self._blocks]
        except InputError as error:
            return reply | {"problems": jsonable(error.problems)}
        finally:
            gc.enable()
        self._input = taken
        if not own:
            self._given.add(_identity(self.snippet))
        return reply | {"uses_fields": intake.uses_fields, "tidied": jsonable(intake.tidied)}

    async def _view(self, intake: Intake, characters: int) -> tuple[bytes | Probe | None, View]:
        if not can_show(self._exercise, intake.snippet):
            run = await run_reference(self._oracle(), intake.snippet, self._runner, MAX_STEPS)
            return run.probe, case_view(intake.snippet, run, self._exercise.runs_as)
        packed = marshal.dumps(intake.args, 2)  # in this version, no part is shared with another
        with limited(characters):
            return packed, show(self._exercise, intake.args, intake.places)

    def rows(self, block: int, start: int = 0, number: int | None = None) -> dict[str, Any] | None:
        """None when the data has changed since the page asked, and there is no such table."""
        table = self._blocks[block] if block < len(self._blocks) else None
        return window(table, start, number) if isinstance(table, Table | Grid) else None

    async def try_code(self, source: str) -> Tried:
        probe = self._probe()
        return await try_input(self._oracle(), source, self._runner, probe)

    async def expose(self, in_verdicts: Iterable[str]) -> dict[str, Any]:
        """`in_verdicts` are the inputs that feedback has shown, which are no one's own find."""
        snippet = self.snippet
        reply = {"named": bool(self._exercise.mistakes), "not_tried": None, "own": True}
        too_large = [_TOO_LARGE] * (len(snippet.key) > MAX_SCORED)
        if reasons := too_large or why_invalid(self._exercise, snippet.args):
            return reply | {"mistakes": [], "not_tried": reasons[0]}
        for text in in_verdicts:
            with suppress(InputError):
                self._given.add(_identity(read(self._exercise, text, {}).snippet))
        if isinstance(self._input, Probe):
            found = await pasted_exposures(self._oracle(), self._input, self._runner)
        else:
            found = exposures(self._oracle(), snippet)
        return reply | {"mistakes": found, "own": _identity(snippet) not in self._given}

    def case_problems(self, name: str = "") -> list[Problem]:
        """Why `fencepost case add` would refuse the input, as far as the public cases tell."""
        if problems := unfit_to_add(self._exercise, Case(name, "hidden", "", self.snippet)):
            return [Problem(None, problem.message) for problem in problems]
        try:
            self._probe()
        except InputError as error:
            return list(error.problems)
        return []

    def case_file(self, name: str, tier: Tier, concept: str) -> dict[str, str]:
        raise_any(self.case_problems(name.strip()))
        return case_download(self._exercise.id, Case(name, tier, concept, self.snippet))

    def _probe(self) -> Probe:
        snippet = self.snippet
        return self._input if isinstance(self._input, Probe) else self._oracle().probe(snippet)


def _arranged(view: View, intake: Intake) -> list[Block]:
    """What was assumed stands with the result, and not below its long tables."""
    title = Text("How the data was read", "이렇게 읽었습니다")
    notes = [Note(title, Text.join(intake.notes))] if intake.notes else []
    details = (at for at, block in enumerate(view.blocks) if block.kind in _DETAILS)
    at = next(details, len(view.blocks))
    return [*view.blocks[:at], *notes, *view.blocks[at:], *intake.previews]


def _identity(snippet: Snippet) -> str:
    """Equal for equal values, whatever their spacing, quotes or order of keys."""
    if snippet.args is not None:
        return json.dumps(snippet.args, sort_keys=True)
    return ast.dump(ast.parse(snippet.key))

"""One submission's conversation with its runner: loading, calls, budgets and restarts."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from ..model.protocol import Runner, RunnerFault
from .answers import ANY, Raises
from .oracle import Oracle, Probe
from .outcome import Outcome, parse_reply
from .trial import Trial, judged

SECONDS_PER_CALL = 1.5
RUNAWAY_HALTS = ("time", "memory", "crash")
_RELOAD = '["reload"]'


@dataclass
class Budget:
    seconds: float
    runaways: int
    """How many more calls may have to be killed."""
    seconds_per_call: float = SECONDS_PER_CALL

    @property
    def open(self) -> bool:
        return self.seconds > 0 and self.runaways > 0


class Session:
    def __init__(self, oracle: Oracle, source: str, runner: Runner) -> None:
        self.oracle = oracle
        self.source = source.removeprefix("\ufeff")
        self.as_program = False
        self.stopped = False
        self._runner = runner
        self._alive = False
        self._line = oracle.exercise.code.find("reference", "line")
        examples = oracle.exercise.cases_of("example")
        self._stdin = json.dumps(examples[0].args) if examples else ""
        self._load = json.dumps(["load", self.source, oracle.exercise.function, self._stdin])

    async def load(self) -> Outcome:
        """`found` in the result says that there is something to grade."""
        loaded = await self._first(self._load)
        if loaded.found or loaded.raised or loaded.runaway or not self._line or self.stopped:
            return loaded
        ran = await self._first(json.dumps(["program", self._stdin]))
        self.as_program = ran.read_stdin and bool(ran.last_line)
        if self.as_program:
            return Outcome(found=True)
        return replace(ran, names=loaded.names, found=False)

    def restart(self) -> None:
        """Go on in an interpreter that has seen nothing."""
        self._alive = False

    async def run(
        self, probes: Sequence[Probe], budget: Budget, *, to_show: bool = False
    ) -> list[Trial]:
        """Call after call, as a user of the function would. Fewer trials: the budget ran out.

        Prints, messages and frames come back only for calls that are `to_show`.
        """
        scripts = [[self._request(probe, "call" if to_show else "answer")] for probe in probes]
        return await self._trials(probes, scripts, budget)

    async def run_apart(self, sequences: Sequence[Sequence[Probe]], budget: Budget) -> list[Trial]:
        """Each sequence on a newly loaded file; the trial is of its last call."""
        reload = [] if self.as_program else [_RELOAD]
        scripts = [[*reload, *map(self._request, sequence)] for sequence in sequences]
        return await self._trials([sequence[-1] for sequence in sequences], scripts, budget)

    def as_graded(self, answer: Any) -> Any:
        """A program is graded by the words of its line."""
        if not self.as_program or type(answer) is Raises or answer == ANY:
            return answer
        try:
            words = self._line(answer).split()
        except Exception:  # a known mistake's answer need not have the right shape
            return answer
        return [ANY if word == repr(ANY) else word for word in words]

    def _request(self, probe: Probe, operation: str = "call") -> str:
        if self.as_program:
            return json.dumps(["program", json.dumps(probe.args)])
        return f'["{operation}",{probe.text}]'

    async def _trials(
        self, probes: Sequence[Probe], scripts: list[list[str]], budget: Budget
    ) -> list[Trial]:
        replies = await self._replies(scripts, budget)
        return [self._trial(probe, reply) for probe, reply in zip(probes, replies, strict=False)]

    def _trial(self, probe: Probe, reply: str) -> Trial:
        if not self.as_program:
            return judged(self.oracle, probe, reply)
        outcome = parse_reply(reply)
        if not (outcome.raised or outcome.runaway):
            outcome = replace(outcome, answer=outcome.last_line.split())
        expected = self.as_graded(probe.expected)
        return Trial(probe, expected, outcome, self.oracle.difference(expected, outcome.answer))

    async def _first(self, request: str) -> Outcome:
        budget = Budget(2 * SECONDS_PER_CALL, runaways=1)
        replies = await self._replies([[request]], budget)
        return parse_reply(replies[0]) if replies else Outcome()

    async def _replies(self, scripts: list[list[str]], budget: Budget) -> list[str]:
        """The reply to each script's last request."""
        texts: list[str] = []
        while len(texts) < len(scripts) and budget.open and not self.stopped:
            pending = scripts[len(texts) :]
            setup = [] if self._alive or pending[0] == [self._load] else [self._load]
            requests = [*setup, *(request for script in pending for request in script)]
            replies = await self._runner.ask(
                requests, fresh=not self._alive, each=budget.seconds_per_call, total=budget.seconds
            )
            if replies.halt is None and len(replies.texts) != len(requests):
                raise RunnerFault("The runner left requests unanswered.")
            end = len(setup)
            for script in pending:
                end += len(script)
                if end <= len(replies.texts):
                    texts.append(replies.texts[end - 1])
            budget.seconds -= replies.seconds
            self._alive = replies.halt is None
            self.stopped = replies.halt == "stopped"
            if replies.halt in RUNAWAY_HALTS:
                texts.append(json.dumps({"runaway": replies.halt}))
                budget.runaways -= 1
            elif replies.halt:
                budget.seconds = 0
        return texts[: len(scripts)]

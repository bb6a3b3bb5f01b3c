"""Which wrong programs an input tells from the reference: the score of "Break it"."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from ..exercise.wrong_programs import WrongProgram, wrong_programs
from ..model.protocol import Runner
from ..model.snippet import Snippet
from ..text import Text
from .oracle import Oracle
from .pasted import run_each
from .trial import Probe
from .variants import wrong_version_request


@dataclass(frozen=True)
class Exposure:
    id: str
    title: Text
    exposed: bool


def exposures(oracle: Oracle, snippet: Snippet) -> list[Exposure]:
    """For data only, as it goes to the trusted interpreter."""
    probe, wrong = oracle.probe(snippet), wrong_programs(oracle.exercise)
    request = [wrong_version_request(probe)]
    replies = (oracle.trusted.replies(program.source, request)[0] for program in wrong)
    return _judged(probe, wrong, replies)


async def pasted_exposures(oracle: Oracle, probe: Probe, runner: Runner) -> list[Exposure]:
    wrong = wrong_programs(oracle.exercise)
    sources = [program.source for program in wrong]
    replies = await run_each(oracle.exercise, sources, [wrong_version_request(probe)], runner)
    return _judged(probe, wrong, (reply for [reply] in replies))


def _judged(probe: Probe, wrong: list[WrongProgram], replies: Iterable[str]) -> list[Exposure]:
    return [
        Exposure(program.id, program.title, probe.judge(reply).failed)
        for program, reply in zip(wrong, replies, strict=True)
    ]

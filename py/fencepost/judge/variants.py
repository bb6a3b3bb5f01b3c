"""The forms of an exercise's known mistakes, and what each does on an input."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from ..exercise.patch import apply_patch
from ..model.exercise import Mistake, Patch
from ..runner.requests import Run
from .runaways import steps_beside
from .trial import Probe
from .trusted import Trusted

BASE_STEPS = 20_000


@dataclass(frozen=True, eq=False)
class Variant:
    mistake: Mistake
    patch: Patch
    reference: str
    trusted: Trusted

    @cached_property
    def source(self) -> str:
        return apply_patch(self.reference, self.patch)

    @cached_property
    def may_be_loose(self) -> bool:
        """Whether its results can hold ANY, which a patch writes as `...`."""
        return any("..." in new for _, new in self.patch)

    def replies(self, probes: Sequence[Probe]) -> list[str]:
        run_variants([self], probes)
        return [probe.mistaken[self] for probe in probes]

    def exposed_by(self, probes: Sequence[Probe]) -> list[Probe]:
        """Those that tell it from the reference."""
        replies = zip(probes, self.replies(probes), strict=True)
        return [probe for probe, reply in replies if probe.judge(reply).failed]


def run_variants(variants: Sequence[Variant], probes: Sequence[Probe]) -> None:
    """In one batch. Each probe keeps the replies."""
    new = [(each, probe) for each in variants for probe in probes if each not in probe.mistaken]
    if not new:
        return
    asks = [(variant.source, wrong_version_request(probe)) for variant, probe in new]
    for (variant, probe), reply in zip(new, variants[0].trusted.each_reply(asks), strict=True):
        probe.mistaken[variant] = reply


def wrong_version_request(probe: Probe) -> Run:
    """For a known mistake or a mutant, which is about as fast as the reference or never ends."""
    return probe.request._replace(steps=steps_beside(probe.steps, BASE_STEPS), watch=None)

"""Tells slow code from a loop that is stuck, by the sizes of the cases that did finish."""

from __future__ import annotations

from collections.abc import Sequence

from ...judge.oracle import Oracle
from ...judge.runaways import SMALL
from ...judge.trial import Trial
from ...model.report import Finding
from ...text import Text


def out_of_time(oracle: Oracle, trials: Sequence[Trial]) -> Finding | None:
    """None if no case used up its time, or if the others say nothing about why."""
    pairs = zip(oracle.cases, trials, strict=False)
    public = [trial for (case, _), trial in pairs if case.tier != "private"]
    late = [trial.probe for trial in public if trial.outcome.runaway == "time"]
    if not late:
        return None
    first = min(late, key=lambda probe: probe.snippet.magnitude)
    finished = (t.probe for t in public if not (t.outcome.runaway or t.outcome.raised))
    sizes = [probe.snippet.magnitude for probe in finished if probe.functions == first.functions]
    if not sizes:
        return None
    seconds, managed = f"{oracle.exercise.seconds:g}", f"{_rounded_down(max(sizes)):,}"
    if max(sizes) >= first.snippet.magnitude or first.snippet.magnitude < SMALL:
        message = Text(
            f"Your code ran too long: over {seconds} s on one input, though it finishes others of a like size or larger. Look for a loop that never ends for some values.",
            f"코드가 너무 오래 실행되었습니다. 크기가 비슷하거나 더 큰 입력은 끝내는데 어떤 입력에서는 {seconds}초를 넘겼습니다. 특정 값에서 끝나지 않는 반복문이 있는지 살펴보세요.",
        )
    else:
        message = Text(
            f"Your code is too slow for the larger inputs. It managed sizes up to about {managed}, and did not finish a larger one within {seconds} s. Look for work that it repeats or can skip.",
            f"큰 입력에서 코드가 너무 느립니다. 크기가 약 {managed} 이하인 입력은 끝냈지만 더 큰 입력은 {seconds}초 안에 끝내지 못했습니다. 되풀이하거나 건너뛰어도 되는 계산이 있는지 살펴보세요.",
        )
    return Finding("time", message)


def _rounded_down(size: int) -> int:
    """To two digits, since the input is hidden."""
    unit: int = 10 ** max(0, len(str(size)) - 2)
    return size // unit * unit

"""What a report says about the submission as a whole."""

from __future__ import annotations

import builtins
from collections.abc import Iterator, Sequence

from ..judge.trial import Trial
from ..model.report import CaseResult, Finding
from ..text import Text

_EXCEPTIONS = {
    name for name in vars(builtins) if name.endswith(("Error", "Exception", "Iteration"))
}
STOPPED = Finding(
    "stopped",
    Text(
        "You stopped the run. Cases that had finished keep their results.",
        "실행을 중지했습니다. 이미 끝난 케이스의 결과는 남아 있습니다.",
    ),
)
TOO_LARGE_TO_TELL = Finding(
    "large-input",
    Text(
        "Your code did not finish on this data. It is larger than any graded input, so correct code can be too slow or too deeply recursive for it. Try a part of it.",
        "이 데이터에서는 코드가 끝나지 않았습니다. 채점에 쓰는 어떤 입력보다도 커서, 맞는 코드라도 시간이나 재귀 깊이가 모자랄 수 있습니다. 일부만 넣어 보세요.",
    ),
)
_WHERE_STATE_HIDES = Text(
    "Look for a global variable, a class attribute or a default argument that keeps its value: each call must start afresh.",
    "값이 남아 있는 전역 변수, 클래스 속성, 기본 인자가 있는지 살펴보세요. 호출할 때마다 처음부터 시작해야 합니다.",
)
STATE_KEPT = Finding(
    "state",
    Text(
        f"Your function keeps state between calls: it gets this call right alone, but wrong after an earlier call. {_WHERE_STATE_HIDES.en}",
        f"함수가 이전 호출의 상태를 기억합니다. 이 호출만 하면 맞지만 다른 호출 뒤에 하면 틀립니다. {_WHERE_STATE_HIDES.ko}",
    ),
)
UNSTEADY = Finding(
    "state",
    Text(
        f"The same call gave different results at different times, through chance or state kept between calls. {_WHERE_STATE_HIDES.en}",
        f"같은 호출인데 할 때마다 결과가 다릅니다. 난수를 쓰거나 이전 호출의 상태가 남은 탓입니다. {_WHERE_STATE_HIDES.ko}",
    ),
)


def passed(cases: int, searched: int) -> Text:
    if searched:
        return Text(
            f"All {cases} cases pass, and so do {searched} generated inputs.",
            f"케이스 {cases}개와 자동으로 만든 입력 {searched}개를 모두 통과했습니다.",
        )
    every = f"All {cases} cases pass" if cases > 1 else "The case passes"
    return Text(f"{every}.", f"케이스 {cases}개를 모두 통과했습니다.")


def cases_failed(cases: Sequence[CaseResult]) -> Text:
    failed = [case for case in cases if not case.passed]
    first = failed[0].label
    return Text(
        f"{len(failed)} of {len(cases)} cases did not pass. Start with “{first.en}”.",
        f"케이스 {len(cases)}개 중 {len(failed)}개를 통과하지 못했습니다. “{first.ko}”부터 살펴보세요.",
    )


def unjudged(cases: Sequence[CaseResult], trials: Sequence[Trial]) -> Finding:
    pairs = zip(cases, trials, strict=False)
    names = Text.join([case.label for case, t in pairs if t.outcome.runaway == "unable"][:5], "; ")
    message = Text(
        f"This browser could not judge: {names.en}. The calls go deeper than it allows. That is no verdict on your code, and `fencepost grade` has no such limit.",
        f"이 브라우저에서는 채점할 수 없는 케이스입니다: {names.ko}. 호출이 브라우저가 허용하는 것보다 깊습니다. 코드가 틀렸다는 뜻은 아니며, `fencepost grade`에는 이 제한이 없습니다.",
    )
    return Finding("unable", message)


def unfinished(cases: Sequence[CaseResult], ran: int) -> Iterator[Finding]:
    if slow := [case.label for case in cases if case.state == "runaway"]:
        names = Text.join(slow[:5], "; ")
        message = Text(f"Did not finish: {names.en}.", f"끝나지 않은 케이스: {names.ko}.")
        yield Finding("unfinished", message)
    if skipped := len(cases) - ran:
        message = Text(
            f"Cases not run, because grading had to end early: {skipped}.",
            f"채점을 일찍 끝내야 해서 케이스 {skipped}개는 실행하지 못했습니다.",
        )
        yield Finding("not-run", message)


def hidden_crash(
    cases: Sequence[CaseResult], trials: Sequence[Trial], missing: frozenset[str]
) -> Iterator[Finding]:
    """By a built-in exception's name alone: a message, or a class's own name, could hold the input."""
    for case, trial in zip(cases, trials, strict=False):
        names = [name for name in trial.outcome.raised if name in _EXCEPTIONS]
        crashed = names and trial.failed and not missing & trial.probe.snippet.needs
        if crashed and not trial.outcome.failed_check and case.tier != "example":
            message = Text(
                f"On “{case.label.en}”, your code raised `{names[0]}`.",
                f"“{case.label.ko}”에서 `{names[0]}` 예외가 났습니다.",
            )
            yield Finding("hidden-crash", message)
            return

"""The failing input that a report shows, and the sentence that says what happened on it."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from ..judge.display import brief, cut
from ..judge.failure_search import FailingInput
from ..judge.session import Session
from ..judge.trial import Trial
from ..model.program_run import ProgramRun
from ..model.report import Comparison, Counterexample
from ..model.values import MISSING, TOO_BIG, AnyOrder, Output, Raises
from ..problems import InputError
from ..text import Text
from .calls import name_of_part, readable
from .comparison import compare
from .kept import test_failure

_LONG_RESULT = 30
"""In characters. Past it, the part that differs says more than the whole result would."""


def counterexample(session: Session, failure: FailingInput) -> Counterexample:
    trial = failure.trial
    earlier = tuple(readable(probe.snippet, probe.snippet.code) for probe in failure.earlier)
    comparison = compare(session, trial, earlier)
    if comparison.test:
        sentence = test_failure(trial)
    else:
        given = _from_hook(session, trial, "generator", "describe") or _given(comparison.code)
        sentence = Text.join([given, _what_happened(session, trial, comparison)], ", ")
    return Counterexample(
        **vars(comparison),
        args=trial.probe.args,
        sentence=sentence,
        steps=_from_hook(session, trial, "views", "steps"),
        departs_at=failure.departs_at,
        earlier_calls=earlier,
    )


def _from_hook(session: Session, trial: Trial, stem: str, name: str) -> Any:
    """None if it fails: a missing ornament is no reason to withhold a grade."""
    with suppress(InputError):
        hook = session.oracle.exercise.code.hook(stem, name)
        if hook and trial.probe.args is not None:
            return hook(**trial.probe.args)
    return None


def _given(code: str) -> Text:
    if run := ProgramRun.of_code(code):
        return _run_with(run)
    if "\n" in code or len(code) > 80 or "`" in code:
        return Text("With this input", "입력이 아래와 같을 때")
    return Text(f"For `{code}`", f"`{code}`에서")


def _run_with(run: ProgramRun) -> Text:
    typed = ", ".join(f"`{line}`" for line in run.typed)
    if not (typed or run.args):
        return Text("When it runs", "프로그램을 실행하면")
    if run.args or len(typed) > 60 or any("`" in line or not line.strip() for line in run.typed):
        return Text("In the run below", "아래와 같이 실행하면")
    return Text(f"With {typed} typed", f"입력이 {typed}일 때")


def _what_happened(session: Session, trial: Trial, comparison: Comparison) -> Text:
    outcome, found = trial.outcome, trial.difference
    if trial.file:
        return _miswritten(trial)
    if type(trial.expected) is type(trial.actual) is Output:
        return _misprinted(trial)
    if outcome.failed_check:
        why = f" (`{cut(outcome.message, 120)}`)" if outcome.message else ""
        return Text(
            f"the case's own check fails{why}.", f"케이스의 검사를 통과하지 못했습니다{why}."
        )
    is_long = not (trial.at or session.as_program) and len(comparison.expected) > _LONG_RESULT
    has_both = found and found.expected is not MISSING and found.actual not in (MISSING, TOO_BIG)
    if is_long and found and found.path and has_both:
        part, got = name_of_part(session.oracle.exercise, found.path), brief(found.actual)
        did = Text(f"you returned `{got}` for `{part}`", f"반환한 `{part}` 값은 `{got}`입니다")
        return _but(did, _should(trial, brief(found.expected)))
    did = _did(session, trial, cut(comparison.actual, 120))
    return _but(did, _should(trial, cut(comparison.expected, 120)))


def _but(did: Text, should: Text) -> Text:
    return Text(f"{did.en}; {should.en}.", f"{did.ko}. {should.ko}.")


def _did(session: Session, trial: Trial, actual: str) -> Text:
    outcome, line = trial.outcome, trial.probe.snippet.lines[trial.at]
    if outcome.runaway:
        return Text("your code did not finish", "코드가 끝나지 않았습니다")
    if outcome.raised:
        has_wrong_words = trial.refused_in_another_way and trial.expected.message
        what = actual.removeprefix("raise ") if has_wrong_words else outcome.raised[0]
        return Text(f"your code raised `{what}`", f"`{what}` 예외가 났습니다")
    if session.as_program:
        return Text(f"you printed `{actual}`", f"출력한 줄은 `{actual}`입니다")
    if trial.difference and trial.difference.actual is TOO_BIG:
        return Text("your result is too large to compare", "결과가 너무 커서 비교할 수 없습니다")
    if not line.is_expression:
        return Text("your code raised nothing", "예외가 나지 않았습니다")
    if trial.at:
        code = cut(line.code, 80)
        return Text(f"`{code}` gives `{actual}`", f"`{code}`의 결과는 `{actual}`입니다")
    if line.calls and line.subject in session.oracle.exercise.subjects:
        return Text(f"you returned `{actual}`", f"반환한 값은 `{actual}`입니다")
    return Text(f"your result is `{actual}`", f"결과는 `{actual}`입니다")


def _should(trial: Trial, expected: str) -> Text:
    failed = trial.outcome.raised or trial.outcome.runaway
    if type(trial.expected) is Raises:
        name = expected.removeprefix("raise ")
        return Text(f"it should raise `{name}`", f"`{name}` 예외를 내야 합니다")
    if failed and (trial.expected is None or type(trial.expected) is Output):
        return Text("it should run to the end", "끝까지 실행되어야 합니다")
    if trial.probe.wanted[trial.at].checker:
        return Text(f"one right result is `{expected}`", f"올바른 값의 한 예는 `{expected}`입니다")
    subject = "the result" if failed else "it"
    if type(trial.expected) is AnyOrder:
        return Text(
            f"{subject} should be `{expected}`, in any order",
            f"올바른 값은 `{expected}`이며 순서는 상관없습니다",
        )
    return Text(f"{subject} should be `{expected}`", f"올바른 값은 `{expected}`입니다")


def _misprinted(trial: Trial) -> Text:
    expected, actual = trial.expected, trial.actual
    if not (wrong := trial.probe.rules.output.first_wrong_line(expected, actual)):
        return Text(
            f"your program ends with exit status {actual.status}; it should be {expected.status}.",
            f"프로그램의 종료 코드가 {actual.status}입니다. 올바른 종료 코드는 {expected.status}입니다.",
        )
    return _wrong_line(*wrong, of=Text("your output", "출력"))


def _miswritten(trial: Trial) -> Text:
    name = f"`{cut(trial.file, 120)}`"
    wanted, got = trial.probe.written.get(trial.file), trial.outcome.written.get(trial.file)
    if wanted is None:
        return Text(
            f"your code changes {name}; it should stay as it is given.",
            f"{name} 파일을 바꿨습니다. 이 파일은 주어진 그대로 두어야 합니다.",
        )
    if not wanted.exists:
        return Text(
            f"{name} is still there; it should be removed.",
            f"{name} 파일이 남아 있습니다. 지워야 합니다.",
        )
    if got is None and wanted.was_given:
        return Text(
            f"your code does not change {name}; it should.",
            f"{name} 파일을 바꿔야 하는데 그대로입니다.",
        )
    if got is None or not got.exists:
        return Text(
            f"there is no file {name}; your code should write it.",
            f"{name} 파일을 만들어야 하는데 없습니다.",
        )
    if not (wrong := trial.probe.rules.output.first_wrong_line(trial.expected, trial.actual)):
        shown = len(trial.actual.lines)
        return Text(
            f"{name} differs somewhere after its first {shown} lines.",
            f"{name} 파일이 처음 {shown}줄 뒤의 어딘가에서 다릅니다.",
        )
    return _wrong_line(*wrong, of=Text(name, f"{name} 파일"))


def _wrong_line(number: int, wanted: str | None, got: str | None, *, of: Text) -> Text:
    right, yours = (f"`{cut(line, 120)}`" if line else None for line in (wanted, got))
    did = Text(
        f"line {number} of {of.en} is {yours or ('missing' if got is None else 'empty')}",
        f"{of.ko}의 {number}번째 줄이 "
        + (f"{yours}입니다" if yours else "없습니다" if got is None else "빈 줄입니다"),
    )
    if wanted is None:
        should = Text("there should be no such line", "이 줄은 없어야 합니다")
    else:
        should = Text(f"it should be {right or 'empty'}", f"올바른 줄은 {right or '빈 줄'}입니다")
    return _but(did, should)

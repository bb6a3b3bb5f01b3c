"""A trial, made fit to show."""

from __future__ import annotations

import json
from contextlib import suppress
from typing import Any

from ..blocks import LinePair
from ..judge.display import brief, cut
from ..judge.failure_search import FailingInput
from ..judge.session import Session
from ..judge.trial import Trial
from ..model.observation import Outcome
from ..model.program_run import ProgramRun
from ..model.report import Comparison, Counterexample, Printed
from ..model.snippet import RUN_PROGRAM
from ..model.values import MISSING, NO_RESULT, TOO_BIG, AnyOrder, Output, Raises
from ..problems import InputError
from ..runner.streams import SHOWN_BYTES
from ..text import Text
from .calls import MAX_CALL, code_of, name_of_part, readable
from .explain.call import explain
from .files import miswritten, wrong_line
from .kept import compare_test, what_happened
from .screens import screen_pairs
from .spans import marked, marked_parts

_CUT = Text("The rest of the output was cut.", "나머지 출력은 생략했습니다.")
_THIS_INPUT = Text("With this input", "입력이 아래와 같을 때")


def printed_by(outcome: Outcome) -> Printed:
    text = outcome.printed[:SHOWN_BYTES] + outcome.logged[:SHOWN_BYTES]
    return Printed(text, _CUT if outcome.cut or len(outcome.printed) > SHOWN_BYTES else None)


def compare(session: Session, trial: Trial) -> Comparison:
    if trial.probe.snippet.test:
        return compare_test(session, trial, printed_by(trial.outcome))
    expected, actual, snippet = trial.expected, trial.actual, trial.probe.snippet
    if trial.failed and expected is None and not snippet.lines[trial.at].is_expression:
        expected = NO_RESULT  # such a line has only to run
    if session.as_program and type(expected) is type(actual) is list:
        spans = marked_parts(expected, actual, " ")
    else:
        spans = marked(trial.probe.rules, expected, actual)
    code = code_of(session.oracle.exercise, snippet, trial.at)
    run, main = ProgramRun.of_code(code), session.oracle.exercise.main
    if snippet.args is not None:
        data = json.dumps(snippet.args, ensure_ascii=False)
    else:
        data = run.text(main) if run else code
    return Comparison(
        passed=not trial.failed,
        call=cut(data, MAX_CALL) if session.as_program else readable(snippet, code),
        code=f"{RUN_PROGRAM}({data!r})" if session.as_program else code,
        data=data,
        expected="".join(span.text for span in spans[0]),
        actual="".join(span.text for span in spans[1]),
        expected_spans=spans[0],
        actual_spans=spans[1],
        is_output=type(expected) is type(actual) is Output,
        is_run=run is not None and not trial.file,
        screens=tuple(_screens(trial, run, main)),
        printed=Printed() if run or type(actual) is Output else printed_by(trial.outcome),
        finding=explain(session, trial),
        file=trial.file,
        written=trial.outcome.written,
    )


def _screens(trial: Trial, run: ProgramRun | None, main: str) -> list[LinePair]:
    if run and not trial.file:
        sides = trial.probe.observation[0], trial.outcome
    elif type(trial.expected) is type(trial.actual) is Output:
        sides = Outcome(trial.expected), Outcome(trial.actual)
    else:
        return []
    rules = trial.probe.rules.output if trial.failed else None
    return screen_pairs(*sides, None if trial.file else run, main, rules)


def counterexample(session: Session, failure: FailingInput) -> Counterexample:
    trial = failure.trial
    comparison = compare(session, trial)
    if comparison.test:
        sentence = what_happened(trial)
    else:
        given = _from_hook(session, trial, "generator", "describe") or _given(comparison.code)
        sentence = Text.join([given, _what_happened(session, trial, comparison)], ", ")
    return Counterexample(
        **vars(comparison),
        args=trial.probe.args,
        sentence=sentence,
        steps=_from_hook(session, trial, "views", "steps"),
        departs_at=failure.departs_at,
        earlier_calls=tuple(readable(p.snippet, p.snippet.code) for p in failure.earlier),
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
        return _THIS_INPUT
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
    actual, expected = cut(comparison.actual, 120), cut(comparison.expected, 120)
    line = trial.probe.snippet.lines[trial.at]
    if trial.file:
        return miswritten(trial)
    if type(trial.expected) is type(trial.actual) is Output:
        return _misprinted(trial)
    if outcome.failed_check:
        why = f" (`{cut(outcome.message, 120)}`)" if outcome.message else ""
        return Text(
            f"the case's own check fails{why}.", f"케이스의 검사를 통과하지 못했습니다{why}."
        )
    if outcome.runaway:
        did = Text("your code did not finish", "코드가 끝나지 않았습니다")
    elif outcome.raised:
        what = cut(repr(trial.actual), 120).removeprefix("raise ")
        what = (
            what if trial.refused_in_another_way and trial.expected.message else outcome.raised[0]
        )
        did = Text(f"your code raised `{what}`", f"`{what}` 예외가 났습니다")
    elif session.as_program:
        did = Text(f"you printed `{actual}`", f"출력한 줄은 `{actual}`입니다")
    elif found and found.actual is TOO_BIG:
        did = Text("your result is too large to compare", "결과가 너무 커서 비교할 수 없습니다")
    elif not line.is_expression:
        did = Text("your code raised nothing", "예외가 나지 않았습니다")
    elif (
        found
        and found.path
        and _is_long(trial, comparison)
        and MISSING not in (found.expected, found.actual)
    ):
        part = name_of_part(session.oracle.exercise, found.path)
        actual, expected = brief(found.actual), brief(found.expected)
        did = Text(
            f"you returned `{actual}` for `{part}`", f"반환한 `{part}` 값은 `{actual}`입니다"
        )
    elif trial.at:
        did = _is(line.code, actual)
    elif not line.calls or line.subject not in session.oracle.exercise.subjects:
        did = Text(f"your result is `{actual}`", f"결과는 `{actual}`입니다")
    else:
        did = Text(f"you returned `{actual}`", f"반환한 값은 `{actual}`입니다")
    should = _should(trial, expected)
    return Text(f"{did.en}; {should.en}.", f"{did.ko}. {should.ko}.")


def _is_long(trial: Trial, comparison: Comparison) -> bool:
    """Whether naming the part that differs says more than the whole result would."""
    return not trial.at and len(comparison.expected) > 30


def _is(code: str, actual: str) -> Text:
    code = cut(code, 80)
    return Text(f"`{code}` gives `{actual}`", f"`{code}`의 결과는 `{actual}`입니다")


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
    return wrong_line(*wrong, of=Text("your output", "출력"))

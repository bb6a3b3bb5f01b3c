"""A trial, made fit to show."""

from __future__ import annotations

import json

from ..model.report import Comparison, Counterexample, Printed
from ..text import Text
from .answers import Raises
from .display import MAX_CALL, brief, cut, marked, marked_words, name_of_part, show_call
from .explain import explain
from .outcome import Outcome
from .search import Witness
from .session import Session
from .trial import Trial

_CUT = Text("The rest of the output was cut.", "나머지 출력은 생략했습니다.")


def printed_by(outcome: Outcome) -> Printed:
    return Printed(outcome.printed, _CUT if outcome.cut else None)


def compare(session: Session, trial: Trial) -> Comparison:
    expected, actual, oracle = trial.expected, trial.outcome.answer, session.oracle
    if session.as_program and type(expected) is type(actual) is list:
        spans = marked_words(expected, actual), marked_words(actual, expected)
    else:
        spans = (
            marked(oracle, expected, actual, is_expected=True),
            marked(oracle, actual, expected, is_expected=False),
        )
    data = json.dumps(trial.probe.args, ensure_ascii=False)
    call = show_call(oracle.exercise, trial.probe.args)
    return Comparison(
        passed=not trial.failed,
        call=cut(data, MAX_CALL) if session.as_program else call,
        data=data,
        expected="".join(span.text for span in spans[0]),
        actual="".join(span.text for span in spans[1]),
        expected_spans=spans[0],
        actual_spans=spans[1],
        printed=printed_by(trial.outcome),
        finding=explain(session, trial),
    )


def counterexample(session: Session, witness: Witness) -> Counterexample:
    exercise, args = session.oracle.exercise, witness.trial.probe.args
    comparison = compare(session, witness.trial)
    describe = exercise.code.hook("generator", "describe")
    given = describe(**args) if describe else Text("With this input", "입력이 아래와 같을 때")
    steps = exercise.code.hook("views", "steps")
    return Counterexample(
        **vars(comparison),
        args=args,
        sentence=Text.join([given, _what_happened(session, witness.trial, comparison)], ", "),
        steps=steps(**args) if steps else None,
        departs_at=witness.departs_at,
        earlier_calls=tuple(show_call(exercise, probe.args) for probe in witness.earlier),
    )


def _what_happened(session: Session, trial: Trial, comparison: Comparison) -> Text:
    outcome, found = trial.outcome, trial.difference
    actual, expected = cut(comparison.actual, 120), cut(comparison.expected, 120)
    if outcome.runaway:
        did = Text("your code did not finish", "코드가 끝나지 않았습니다")
    elif outcome.raised:
        did = Text(
            f"your code raised `{outcome.raised[0]}`", f"`{outcome.raised[0]}` 예외가 났습니다"
        )
    elif session.as_program:
        did = Text(f"you printed `{actual}`", f"출력한 줄은 `{actual}`입니다")
    elif found and found.path:
        part = name_of_part(session.oracle.exercise, found.path)
        actual, expected = brief(found.actual), brief(found.expected)
        did = Text(
            f"you returned `{actual}` for `{part}`", f"반환한 `{part}` 값은 `{actual}`입니다"
        )
    else:
        did = Text(f"you returned `{actual}`", f"반환한 값은 `{actual}`입니다")
    if type(trial.expected) is Raises:
        name = trial.expected.types[0]
        return Text(
            f"{did.en}; it should raise `{name}`.", f"{did.ko}. `{name}` 예외를 내야 합니다."
        )
    subject = "the result" if outcome.raised or outcome.runaway else "it"
    return Text(
        f"{did.en}; {subject} should be `{expected}`.", f"{did.ko}. 올바른 값은 `{expected}`입니다."
    )

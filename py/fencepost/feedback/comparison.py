"""A trial, made fit to show: the input, and the right result beside the learner's."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence

from ..blocks import Detail, Entries, Entry, OutputLines, Part, Span
from ..judge.display import cut
from ..judge.session import Session
from ..judge.trial import Trial
from ..model.observation import Outcome, WrittenFile
from ..model.program_run import ProgramRun
from ..model.report import Comparison, Printed
from ..model.snippet import RUN_PROGRAM
from ..model.values import NO_RESULT, Output
from ..runner.streams import SHOWN_BYTES
from ..text import Text
from .calls import MAX_CALL, code_of, readable
from .explain.call import explain
from .kept import excerpt
from .screens import screen_pairs
from .spans import Spans, marked, marked_words

MAX_FILES = 10
MAX_TEXT = 4_000
_CUT = Text("The rest of the output was cut.", "나머지 출력은 생략했습니다.")
_EXPECTED, _YOURS = Text("Expected", "기대값"), Text("Yours", "내 결과")
_LAST_LINE = Text("The results below are those of the last line.", "아래는 마지막 줄의 결과입니다.")


def compare(session: Session, trial: Trial, earlier: Sequence[str] = ()) -> Comparison:
    """`earlier` are the calls that must come first."""
    snippet, exercise = trial.probe.snippet, session.oracle.exercise
    if snippet.test:
        return _compare_test(session, trial)
    code = code_of(exercise, snippet, trial.at)
    run = ProgramRun.of_code(code)
    if snippet.args is not None:
        data = json.dumps(snippet.args, ensure_ascii=False)
    else:
        data = run.text(exercise.runs_as) if run else code
    call = cut(data, MAX_CALL) if session.as_program else readable(snippet, code)

    inputs = [Entry("input", Text("Called first", "앞선 호출"), [Span(each)]) for each in earlier]
    if earlier or trial.file or not run:  # a run's screen shows its input
        notice = _LAST_LINE if "\n" in code and not trial.file else None
        inputs.append(Entry("input", Text("Input", "입력"), [Span(call)], notice))
    wanted, got = sides = marked_sides(session, trial)
    return Comparison(
        passed=not trial.failed,
        call=call,
        code=f"{RUN_PROGRAM}({data!r})" if session.as_program else code,
        data=data,
        expected="".join(span.text for span in wanted),
        actual="".join(span.text for span in got),
        printed=Printed() if run or type(trial.actual) is Output else printed_by(trial.outcome),
        finding=explain(session, trial),
        parts=results(session, trial, sides, inputs),
    )


def marked_sides(session: Session, trial: Trial) -> tuple[Spans, Spans]:
    """The right result and the learner's."""
    expected, actual = trial.expected, trial.actual
    if trial.failed and expected is None and not trial.probe.snippet.lines[trial.at].is_expression:
        expected = NO_RESULT  # such a line has only to run
    if session.as_program and type(expected) is type(actual) is list:
        return marked_words(expected, actual), marked_words(actual, expected)
    return marked(trial.probe.rules, expected, actual)


def results(
    session: Session, trial: Trial, sides: tuple[Spans, Spans], inputs: Sequence[Entry] = ()
) -> tuple[Part, ...]:
    """Expected beside or above actual, so that the marked differences line up."""
    outcome = trial.outcome
    files = written_parts({path: f for path, f in outcome.written.items() if path != trial.file})
    printed = printed_entry(printed_by(outcome))
    if screens := _screens(session, trial):
        before = [Entries(inputs)] if inputs else []
        after = [Entries(printed)] if printed and trial.file else []  # else the screens hold it
        return *before, screens, *after, *files
    values = Entry("expected", _EXPECTED, sides[0]), Entry("actual", _YOURS, sides[1])
    return Entries([*inputs, *values, *printed]), *files


def printed_by(outcome: Outcome) -> Printed:
    text = outcome.printed[:SHOWN_BYTES] + outcome.logged[:SHOWN_BYTES]
    return Printed(text, _CUT if outcome.cut or len(outcome.printed) > SHOWN_BYTES else None)


def printed_entry(printed: Printed) -> list[Entry]:
    """One, or none if there is nothing to show."""
    if not (printed.text or printed.notice):
        return []
    spans = [Span(printed.text.rstrip("\n"))]
    return [Entry("printed", Text("Printed", "출력"), spans, printed.notice)]


def written_parts(written: Mapping[str, WrittenFile]) -> list[Detail]:
    files = [(path, file) for path, file in sorted(written.items()) if file.exists][:MAX_FILES]
    return [
        Detail(Text(f"Written: {path}", f"기록한 파일: {path}"), cut(file.text, MAX_TEXT))
        for path, file in files
    ]


def _screens(session: Session, trial: Trial) -> OutputLines | None:
    """For a run of a program, for printed text, and for a written file."""
    exercise = session.oracle.exercise
    code = code_of(exercise, trial.probe.snippet, trial.at)
    run = None if trial.file else ProgramRun.of_code(code)
    if run:
        sides = trial.probe.observation[0], trial.outcome
    elif type(trial.expected) is type(trial.actual) is Output:
        sides = Outcome(trial.expected), Outcome(trial.actual)
    else:
        return None
    rules = trial.probe.rules.output if trial.failed else None
    file = Text.same(trial.file) if trial.file else None
    labels = Text.join([_EXPECTED, file], ": "), Text.join([_YOURS, file], ": ")
    return OutputLines(labels, screen_pairs(*sides, run, exercise.runs_as, rules))


def _compare_test(session: Session, trial: Trial) -> Comparison:
    snippet, is_private = trial.probe.snippet, bool(trial.probe.request.tests)
    line, message = trial.outcome.failed_test or (0, "")
    test = excerpt(session.oracle.exercise, snippet.test, private=is_private, failed_line=line)
    said = Entry("actual", Text("Its message", "테스트의 메시지"), [Span(message)])
    source = Entry("input", Text("Test", "테스트"), [Span(test.code)])
    printed = printed_by(trial.outcome)
    entries = [said, source] if message else [source]
    return Comparison(
        passed=not trial.failed,
        call=test.code,
        code=snippet.code,
        data=snippet.code,
        expected="",
        actual=message,
        printed=printed,
        finding=explain(session, trial),
        parts=(Entries([*entries, *printed_entry(printed)]),),
        test=snippet.test,
    )

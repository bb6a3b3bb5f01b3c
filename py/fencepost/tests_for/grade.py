"""The report on a learner's tests."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ..feedback.summaries import STOPPED
from ..judge.display import brief, cut
from ..judge.score import BEST_FAILING_SCORE, count
from ..judge.trial import Probe
from ..model.protocol import Runner
from ..model.report import (
    MAX_SCORE,
    CaseResult,
    CaseState,
    ConceptResult,
    Count,
    Finding,
    Printed,
    Report,
    Status,
    TestResult,
)
from ..model.solution import Solution, Source
from ..model.values import Raises
from ..runner.requests import MAX_TESTS
from ..text import Text
from .examine import Examination, Test
from .hints import advice, as_code
from .lineup import Lineup, Wrong
from .runs import Runs, Unfinished

_FAULTS = {
    "fails": Text("It fails on a right solution.", "올바른 풀이에서 실패합니다."),
    "too_narrow": Text(
        "It passes on one right solution and fails on another. Test only what the lesson promises.",
        "어떤 올바른 풀이에서는 통과하지만 다른 올바른 풀이에서는 실패합니다. 수업에서 약속한 것만 검사하세요.",
    ),
    "runaway": Text("It does not finish within the limits.", "제한 안에 끝나지 않습니다."),
    "unsteady": Text(
        "Its verdict changes from run to run. It must not depend on luck, or on what ran before.",
        "실행할 때마다 결과가 달라집니다. 운이나 앞서 실행한 것에 기대면 안 됩니다.",
    ),
    "ruled_out": Text(
        "It uses input that the exercise rules out, so it earns nothing.",
        "문제에서 허용하지 않는 입력을 쓰므로 점수가 없습니다.",
    ),
    "pries": Text(
        "It looks into the solution's code, so it earns nothing. Check results alone.",
        "풀이의 코드를 들여다보므로 점수가 없습니다. 결과만 검사하세요.",
    ),
}
_NO_TESTS = Text(
    "No test was found. Write a function whose name starts with `test_`, or an `assert` line.",
    "테스트를 찾지 못했습니다. 이름이 `test_`로 시작하는 함수나 `assert` 문을 쓰세요.",
)
_TOO_MANY = Text(
    f"There are more than {MAX_TESTS} tests. Keep those that are on a boundary.",
    f"테스트가 {MAX_TESTS}개를 넘습니다. 경계에 있는 것만 남기세요.",
)
_TOO_SLOW = Text(
    "Together, the tests take too long. Use fewer and smaller inputs.",
    "테스트 전체가 너무 오래 걸립니다. 입력의 수와 크기를 줄이세요.",
)
_SECRET = Text(
    "Your tests get their score when you hand them in, as this site does not hold the solutions. Here they are checked only on the few inputs whose results it knows.",
    "이 사이트에는 풀이가 들어 있지 않아 점수는 과제를 낸 뒤에 매겨집니다. 여기에서는 결과를 아는 몇몇 입력으로만 테스트를 확인합니다.",
)


async def grade_tests(lineup: Lineup, source: Source, runner: Runner) -> Report:
    text = Solution.of(source).text
    runs = Runs(lineup.oracle.exercise, text, runner)
    found = Examination(lineup, text, runs)
    try:
        await found.run()
    except Unfinished:
        why = STOPPED if runs.connection.stopped else Finding("time", _TOO_SLOW)
        return _report(lineup, "failed", [why])
    if why_not := _why_nothing_ran(found):
        return _report(lineup, "failed" if why_not.kind == "no-tests" else "error", [why_not])
    faults = [_fault(test, found) for test in found.shown_faults]
    first = found.first_to_catch()
    tests = tuple(_result(test, found) for test in found.tests)
    if lineup.oracle.exercise.stock:
        return replace(_report(lineup, "error", [Finding("unable", _SECRET), *faults]), tests=tests)

    unsound = sum(map(_is_unsound, found.tests))
    missed = [wrong for wrong in lineup.wrongs if wrong not in first]
    share = round(MAX_SCORE * len(first) / len(lineup.wrongs))
    summary = Finding("caught", _summary(len(missed), len(lineup.wrongs), unsound))
    return replace(
        _report(lineup, "failed" if missed or unsound else "passed", [summary, *faults], [*first]),
        score=min(share, BEST_FAILING_SCORE if unsound else MAX_SCORE - bool(missed)),
        advice=advice(missed, [*first]) if missed else None,
        tests=tests,
    )


def _is_unsound(test: Test) -> bool:
    """One that pries fails only because it was stopped."""
    return test.state == "unsteady" or (test.ran.failed and test.state != "pries")


def _why_nothing_ran(found: Examination) -> Finding | None:
    loading = found.loading
    if loading.pried or loading.failed:
        lead = Text("Your file does not load.", "파일을 불러올 수 없습니다.")
        why = _FAULTS.get("pries" if loading.pried else loading.state)
        message = Text.join([lead, why or _quoted(loading.message)])
        return Finding("while-loading-tests", message, loading.line or None)
    if loading.state != "passed" and found.lineup.oracle.exercise.stock:
        return Finding("unable", _SECRET)
    if not found.tests:
        return Finding("no-tests", _TOO_MANY if len(loading.tests) > MAX_TESTS else _NO_TESTS)
    return None


def _summary(missed: int, total: int, unsound: int) -> Text:
    caught = Text(
        f"{missed} of {total} wrong solutions got past your tests.",
        f"틀린 풀이 {total}개 중 {missed}개가 테스트를 빠져나갔습니다.",
    )
    every = Text(
        f"Your tests catch all {total} wrong solutions.", f"틀린 풀이 {total}개를 모두 잡았습니다."
    )
    failing = Text(
        f"Tests that fail on a right solution, and so catch nothing: {unsound}.",
        f"올바른 풀이에서 실패하는 테스트가 {unsound}개 있습니다. 이런 테스트는 아무것도 잡지 못합니다.",
    )
    return Text.join([caught if missed else every, failing if unsound else None])


def _fault(test: Test, found: Examination) -> Finding:
    message = test.ran.message if test.state in ("fails", "too_narrow") else ""
    truth = _quoted(message.partition("\n")[0])
    if test.state == "fails" and test.probes and len(test.probes[-1].snippet.lines) == 1:
        truth = _gives(test.probes[-1])
    name = _quoted(test.name, 100) if _is_of_a_function(test) else _name(test, found)
    sentence = Text.join([name, Text.join([_FAULTS[test.state], test.why, truth])], ": ")
    said = "\n".join(map(str.strip, message.splitlines()))
    return Finding("test", sentence, test.ran.line or None, said)


def _is_of_a_function(test: Test) -> bool:
    return bool(test.name) and not test.name.isdecimal()


def _name(test: Test, found: Examination) -> Text:
    if _is_of_a_function(test):
        return Text.same(cut(test.name, 100))
    if test.name:
        return Text(f"The check on line {test.name}", f"{test.name}번째 줄의 검사")
    number = found.tests.index(test) + 1
    return Text(f"Test {number}", f"테스트 {number}")


def _result(test: Test, found: Examination) -> TestResult:
    caught = [w for w in found.lineup.wrongs if w in test.catches and test.state == "sound"]
    first = found.first_to_catch()
    new = tuple(wrong.program.title for wrong in caught if first[wrong] is test)
    return TestResult(_name(test, found), test.state, tuple(w.program.id for w in caught), new)


def _gives(probe: Probe) -> Text | None:
    call, result = as_code(probe.snippet.code), probe.expected
    if type(result) is Raises:
        kind = as_code(result.types[0])
        return Text(f"{call} raises {kind}.", f"{call}에서는 {kind} 예외가 발생합니다.")
    shown = as_code(brief(result))
    return Text(f"The true result of {call} is {shown}.", f"{call}의 올바른 결과는 {shown}입니다.")


def _quoted(text: str, limit: int = 300) -> Text | None:
    return Text.same(as_code(text, limit)) if text else None


def _report(
    lineup: Lineup, status: Status, findings: Sequence[Finding], caught: Sequence[Wrong] = ()
) -> Report:
    """Each wrong solution stands as a case, which is passed if it is caught."""
    cases = tuple(_case(wrong, wrong in caught) for wrong in lineup.wrongs)
    totals, passed = (Counter(w.concept for w in each) for each in (lineup.wrongs, caught))
    concepts = tuple(
        ConceptResult(
            each.id,
            each.title,
            1,
            Count(0, 0),
            Count(passed[each.id], totals[each.id]),
            *(round(MAX_SCORE * n[each.id] / len(cases), 4) for n in (passed, totals)),
        )
        for each in lineup.oracle.exercise.concepts
        if totals[each.id]
    )
    return Report(
        status=status,
        score=0,
        max_score=MAX_SCORE,
        summary=findings[0].message,
        line=findings[0].line,
        file="",
        findings=tuple(findings),
        mistake=None,
        advice=None,
        counterexample=None,
        examples=Count(0, 0),
        hidden=count(cases, examples=False),
        searched=0,
        concepts=concepts,
        cases=cases,
        printed=Printed(),
        tests=(),
    )


def _case(wrong: Wrong, is_caught: bool) -> CaseResult:
    label = wrong.program.title
    if not wrong.program.concept and (probe := wrong.small_input):  # a mutant's title says little
        label = Text.join([label, Text.same(as_code(probe.snippet.code, 120))], ", ")
    state: CaseState = "passed" if is_caught else "failed"
    return CaseResult(wrong.program.id, label, "hidden", wrong.concept, is_caught, state, None)

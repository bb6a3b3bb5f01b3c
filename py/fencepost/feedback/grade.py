"""Grades one submission: turns what was observed into the report, and decides what may be shown."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

from ..judge.diagnose import evident_concept, name_mistake
from ..judge.examine import Evidence, examine
from ..judge.oracle import Oracle
from ..judge.score import by_concept, count, score
from ..judge.session import Session
from ..judge.trial import Trial
from ..model.protocol import Runner
from ..model.report import MAX_SCORE, CaseResult, CaseState, Counterexample, Finding, Report, Status
from ..model.solution import Source
from ..text import Text
from . import summaries
from .advice import advise
from .comparison import compare, counterexample, printed_by
from .explain.loading import forbidden, load_notes, not_done_yet, why_unloaded
from .explain.slowness import out_of_time
from .kept import first_failed_test


async def grade(oracle: Oracle, source: Source, runner: Runner, *, reveal: bool = False) -> Report:
    session = Session(oracle, source, runner)
    if uses := await session.forbidden_uses():
        return _report(session, "failed", _cases(session), [forbidden(session, uses)])
    if await session.load():
        return _judged(session, await examine(session), reveal)
    if session.stopped:
        return _report(session, "failed", _cases(session), [summaries.STOPPED])
    return _report(session, "error", _cases(session), why_unloaded(session))


def _judged(session: Session, evidence: Evidence, reveal: bool) -> Report:
    cases, failure = _cases(session, evidence.cases, reveal), evidence.failure
    notes = list(load_notes(session))
    if failure is None and all(case.passed for case in cases) and not session.stopped:
        headline = summaries.passed(len(cases), evidence.searched)
        report = _report(session, "passed", cases, notes, headline)
        return replace(report, searched=evidence.searched)

    if failure is None and _only_unjudged(evidence) and not session.stopped:
        return _report(session, "error", cases, [summaries.unjudged(cases, evidence.cases), *notes])

    example = counterexample(session, failure) if failure else None
    urgent = list(_urgent(session, evidence, example, cases))
    remarks = [not_done_yet(session)] if session.missing else []
    if not (example and example.test):
        remarks += first_failed_test(
            evidence.cases[: len(session.oracle.exercise.cases_of("example"))]
        )
    if any(trial.outcome.runaway == "unable" for trial in evidence.cases):
        remarks.append(summaries.unjudged(cases, evidence.cases))
    if not (example and example.finding and example.finding.traceback):
        remarks += summaries.hidden_crash(cases, evidence.cases, session.missing)
    if urgent or not example:
        summary = None if urgent or session.missing else summaries.cases_failed(cases)
    else:
        summary = example.sentence
    explained = [example.finding] if example and example.finding else []
    findings = [
        *urgent,
        *explained,
        *remarks,
        *summaries.unfinished(cases, len(evidence.cases)),
        *notes,
    ]
    report = _report(session, "failed", cases, findings, summary)
    report = replace(report, counterexample=example, searched=evidence.searched)
    if not session.oracle.search or session.stopped or (failure and failure.unsteady):
        return report

    exercise = session.oracle.exercise
    if mistake := name_mistake(session, evidence, report.concepts):
        return replace(
            report, mistake=mistake.id, advice=advise(exercise, mistake.concept, mistake)
        )
    # A wrong shape or a missing function fails concepts that the learner may well know.
    concept = None if urgent else evident_concept(session, evidence, report.concepts)
    return replace(report, advice=advise(exercise, concept) if concept else None)


def _only_unjudged(evidence: Evidence) -> bool:
    """Whether nothing is known against the code, as all that failed was the browser."""
    unable = {t.probe.functions for t in evidence.cases if t.outcome.runaway == "unable"}
    failed = (trial for trial in evidence.cases if trial.failed)
    return all(not trial.is_wrong and trial.probe.functions in unable for trial in failed)


def _urgent(
    session: Session,
    evidence: Evidence,
    example: Counterexample | None,
    cases: Sequence[CaseResult],
) -> Iterator[Finding]:
    """What comes before all else. Each is true of the one input that is shown beside it."""
    if session.stopped:
        yield summaries.STOPPED
    if evidence.failure and evidence.failure.unsteady:
        yield summaries.STATE_KEPT if evidence.failure.earlier else summaries.UNSTEADY
    is_about_time = not evidence.failure or evidence.failure.trial.outcome.runaway == "time"
    if is_about_time and (finding := out_of_time(session.oracle, evidence.cases)):
        yield (
            replace(finding, line=example.finding.line, file=example.finding.file)
            if example and example.finding
            else finding
        )
    if example:
        if example.finding and example.finding.kind != "refused":
            yield example.finding
        return
    for case in cases:
        finding = case.comparison.finding if case.comparison and case.tier == "example" else None
        if finding and finding.kind not in ("no-function", "misnamed"):
            yield replace(finding, message=Text.join([case.label, finding.message], " — "))
            return


def _cases(
    session: Session, trials: Sequence[Trial] = (), reveal: bool = False
) -> tuple[CaseResult, ...]:
    exercise = session.oracle.exercise
    titles = {concept.id: concept.title for concept in exercise.concepts}
    numbers = Counter[str]()
    results = []
    for case, trial in zip_longest(exercise.cases, trials):
        is_example, state = case.tier == "example", _state(trial)
        numbers[case.tier] += 1
        title = titles[case.concept] if titles.keys() != {"general"} else None
        label = summaries.case_label(numbers[case.tier], title, case.tier)
        is_shown = state != "not_run" and (is_example or reveal)
        comparison = compare(session, trial) if trial and is_shown else None
        results.append(
            CaseResult(
                case.name, label, case.tier, case.concept, state == "passed", state, comparison
            )
        )
    return tuple(results)


def _state(trial: Trial | None) -> CaseState:
    if trial is None or trial.outcome.runaway == "unable":
        return "not_run"
    return "runaway" if trial.outcome.runaway else "failed" if trial.failed else "passed"


def _report(
    session: Session,
    status: Status,
    cases: tuple[CaseResult, ...],
    findings: Sequence[Finding],
    headline: Text | None = None,
) -> Report:
    """With no headline, the first finding is the summary."""
    one_of_each: dict[str, Finding] = {}
    for finding in findings:
        one_of_each.setdefault(finding.kind, finding)
    about = next((first for first in findings[:1] if first.kind != "while-loading"), None)
    concepts = by_concept(session.oracle.exercise, cases)
    return Report(
        status=status,
        score=score(concepts, passed=status == "passed"),
        max_score=MAX_SCORE,
        summary=headline or findings[0].message,
        line=about.line if about else None,
        file=about.file if about else "",
        findings=tuple(one_of_each.values()),
        mistake=None,
        advice=None,
        counterexample=None,
        examples=count(cases, examples=True),
        hidden=count(cases, examples=False),
        searched=0,
        concepts=concepts,
        cases=cases,
        printed=printed_by(session.loaded.outcome),
    )

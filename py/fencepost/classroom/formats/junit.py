"""JUnit XML: a suite for each submission, with a test for each case and one for the verdict."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, tostring

from ...feedback.sections import case_section, explanation
from ...model.report import MAX_SCORE, Report
from ...terminal import printable
from ...text import Lang, Text
from ..model import Result, Run
from ..plain import plain
from ..words import headline


def render(run: Run) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    root = Element("testsuites", name=printable(run.exercise.id))
    yield tostring(root, "unicode", short_empty_elements=False).removesuffix("</testsuites>") + "\n"
    seen: Counter[str] = Counter()
    for result in run.results:
        suite = _suite(result, _unique(result.submission.name, seen), run.lang)
        yield tostring(suite, "unicode") + "\n"
    yield "</testsuites>\n"


def _suite(result: Result, name: str, lang: Lang) -> Element:
    suite, outcome = Element("testsuite", name=name), result.outcome()
    seen: Counter[str] = Counter()

    def test(title: str) -> Element:
        element = SubElement(suite, "testcase", name=_unique(title, seen), classname=name, time="0")
        element.tail = "\n"
        return element

    if result.score is not None:
        score = f"{result.score}/{MAX_SCORE}"
        SubElement(SubElement(suite, "properties"), "property", name="score", value=score)
    # This test also fails when every case passes and only a generated input does not.
    verdict = test(Text("Verdict", "판정")[lang])
    report = outcome if isinstance(outcome, Report) else None
    if result.status != "passed":
        message = printable(headline(outcome, lang))
        tag = "error" if result.status == "error" else "failure"
        kind = (report and report.mistake) or result.standing
        fault = SubElement(verdict, tag, message=message, type=printable(kind))
        fault.text = plain(explanation(report, lang) if report else [], message)
    if report and report.status != "error":
        for case in report.cases:
            element = test(f"{case.concept}: {case.label[lang]}")
            if not case.passed:
                section = case_section(case, report, lang)
                tag = "skipped" if case.state == "not_run" else "failure"
                SubElement(element, tag, message=printable(section.title)).text = plain([section])
    for total, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(total, str(sum(1 for _ in suite.iter(tag))))
    suite.set("tests", str(seen.total()))
    return suite


def _unique(name: str, seen: Counter[str]) -> str:
    """GitLab drops a test whose name it has already met."""
    name = printable(name)
    seen[name] += 1
    return name if seen[name] == 1 else f"{name} #{seen[name]}"

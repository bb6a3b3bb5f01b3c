"""JUnit XML: a suite for each submission and exercise, with a test for each case and one for the verdict."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, tostring

from ..block_text import plain
from ..feedback.outline import case_topic
from ..feedback.written import explanation
from ..model.report import MAX_SCORE
from ..submissions.model import Submission
from ..terminal import printable
from ..text import Lang, Text
from .labels import headline
from .learner_feedback import part_text
from .results import GradingRun, Part


def render(run: GradingRun) -> Iterator[str]:
    yield '<?xml version="1.0" encoding="UTF-8"?>\n'
    root = Element("testsuites", name=printable(run.homework.assignment.id))
    yield tostring(root, "unicode", short_empty_elements=False).removesuffix("</testsuites>") + "\n"
    suites: Counter[str] = Counter()
    classes: Counter[str] = Counter()
    for result in run.results:
        submission = result.submission
        for part in result.parts:
            name = submission.name + (f": {part.id}" if run.homework.is_assignment else "")
            # Jenkins takes what follows the last dot for the class, and the rest for its package.
            names = (re.sub(r"[./\\]", "_", each) for each in (part.id, submission.learner.name))
            classname = _unique(".".join(names), classes)
            suite = _suite(part, submission, _unique(name, suites), classname, run.lang)
            yield tostring(suite, "unicode") + "\n"
    yield "</testsuites>\n"


def _suite(part: Part, submission: Submission, name: str, classname: str, lang: Lang) -> Element:
    mark, report = part.mark, part.mark.report
    suite = Element("testsuite", name=name, time=f"{mark.seconds:.3f}")
    seen: Counter[str] = Counter()

    def test(title: str) -> Element:
        element = SubElement(
            suite, "testcase", name=_unique(title, seen), classname=classname, time="0"
        )
        element.tail = "\n"
        return element

    if mark.score is not None:
        properties = SubElement(suite, "properties")
        SubElement(properties, "property", name="score", value=f"{mark.score}/{MAX_SCORE}")
        for flag in ["late"] * submission.late + ["draft"] * submission.draft:
            SubElement(properties, "property", name=flag, value="true")
    # This test also fails when every case passes and only a generated input does not.
    verdict = test(Text("Verdict", "판정")[lang])
    verdict.set("time", suite.attrib["time"])
    if mark.standing != "passed":
        message = printable(headline(part)[lang])
        tag = "failure" if mark.standing == "failed" else "error"
        kind = (report and report.mistake) or mark.standing
        fault = SubElement(verdict, tag, message=message, type=printable(kind))
        fault.text = part_text(part, lang, explanation)
    if report and report.status != "error":
        for case in report.cases:
            element = test(f"{case.concept}: {case.label[lang]}")
            if not case.passed:
                topic = case_topic(case)
                tag = "skipped" if case.state == "not_run" else "failure"
                message = printable(topic.heading[lang])
                SubElement(element, tag, message=message).text = plain([topic], lang)
    for total, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        suite.set(total, str(sum(1 for _ in suite.iter(tag))))
    suite.set("tests", str(seen.total()))
    return suite


def _unique(name: str, seen: Counter[str]) -> str:
    """GitLab drops a test whose name it has already met."""
    name = printable(name)
    seen[name] += 1
    return name if seen[name] == 1 else f"{name} #{seen[name]}"

"""Gives each case its name and concept, and chooses the examples."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...exercise.case_file import DEFAULT_CONCEPT
from ...model.exercise import Case
from .exact import TRACEBACK, Line
from .given import Given
from .starter import is_exception
from .survey import Observed
from .syntax import bound, outer_names

FEWEST_EXAMPLES = 3
_SHORT = 400


def name_of(test: Observed, concept: str) -> str:
    """`test_one_over[3]` is "one over (3)"."""
    own, _, parameters = test.name.partition("[")
    own = own.rpartition("::")[2]
    if own.endswith(".txt") or not test.place:
        return concept if concept != DEFAULT_CONCEPT else "test"
    words = re.sub(r"^test_?", "", own).replace("_", " ").strip() or "test"
    return " ".join(
        f"{words} ({parameters[:-1][:60]})".removesuffix(" ()").replace(":", " ").split()
    )


def named_apart(cases: Sequence[Case]) -> Iterator[Case]:
    taken, uses = set[str](), Counter[str]()
    for case in cases:
        name = case.name
        while name in taken:
            uses[case.name] += 1
            name = f"{case.name} ({uses[case.name] + 1})"
        taken.add(name)
        yield replace(case, name=name)


def concept_of(given: Given, test: Observed, lines: Sequence[Line] = ()) -> str:
    """The function or class that a docstring describes, or whose result is looked at last."""
    candidates = {
        name
        for module in given.modules.values()
        for name in (
            *module.functions,
            *(c.name for c in module.classes if not is_exception(c, module)),
        )
    }
    called = [name.partition(".")[0] for name in test.called]
    names = [given.described.get(test.path, ""), *_origins([line.statement for line in lines])]
    return next((name for name in [*names, *called] if name in candidates), DEFAULT_CONCEPT)


def _origins(statements: Sequence[ast.stmt]) -> Iterator[str]:
    """The names in the last statement, each followed by those that its value came from."""
    *earlier, last = statements or [ast.Pass()]
    for name in (each.id for each in outer_names(last) if isinstance(each.ctx, ast.Load)):
        yield name
        sources = [at for at, statement in enumerate(earlier) if name in bound(statement)]
        yield from _origins(earlier[: sources[-1] + 1]) if sources else ()


def with_examples(cases: Sequence[Case], loosely_tested: Sequence[str]) -> list[Case]:
    """One for each function, method and exception, since a learner cannot guess those.

    No input is derived for what is loosely tested, so only an example can show its failure.
    """
    ordered = sorted(cases, key=lambda case: len(case.snippet.code + _stated(case)) > _SHORT)
    shown, chosen = set[str](), set[str]()
    for case in ordered:
        features = _features(case)
        if not features <= shown or case.snippet.needs.intersection(loosely_tested):
            shown |= features
            chosen.add(case.name)
    for case in ordered:
        if len(chosen) < min(FEWEST_EXAMPLES, len(cases) // 2):
            chosen.add(case.name)
    return [replace(case, tier="example") if case.name in chosen else case for case in cases]


def _features(case: Case) -> set[str]:
    raised = {text for text in case.authors_results["output"] if TRACEBACK in (text or "")}
    callees = {call.callee for line in case.snippet.lines for call in line.calls}
    returns = set() if case.authors_results["output"][-1] in raised else {f"{case.concept} returns"}
    return {case.concept, *raised, *callees, *returns}


def _stated(case: Case) -> str:
    return "".join(filter(None, case.authors_results["output"]))

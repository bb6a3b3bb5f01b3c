"""Gives each case its name and concept, and chooses the examples."""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...exercise.case_file import DEFAULT_CONCEPT
from ...model.exercise import Case
from .exact import TRACEBACK
from .given import Given
from .sources import parse
from .starter import is_exception
from .survey import Observed
from .syntax import bound, outer_names
from .to_cases import CaseOfTest

FEWEST_EXAMPLES = 3
_SHORT = 400


def arranged(given: Given, made: Sequence[CaseOfTest], loosely_tested: Sequence[str]) -> list[Case]:
    has_weights = any(test.weight is not None for test, _ in made)
    distinct: dict[object, Case] = {}
    for test, case in made:
        concept = _concept_of(given, test, case)
        tier = "private" if test.private else case.tier
        twin = distinct.get(case.snippet)
        # As on Gradescope, a test with no weight is worth nothing if others have one.
        weight = float(test.weight or 0) + ((twin and twin.weight) or 0) if has_weights else None
        case = replace(case, name=_name_of(test, concept), concept=concept, tier=tier)
        shown = twin if twin and twin.tier != "private" else case
        distinct[case.snippet] = replace(shown, weight=weight)
    cases = list(_named_apart(list(distinct.values())))
    concepts = [case.concept for case in cases]
    hidden = [case for case in cases if case.tier == "hidden"]
    hidden.sort(key=lambda case: concepts.index(case.concept))
    return _with_examples(hidden, loosely_tested) + [c for c in cases if c.tier != "hidden"]


def _name_of(test: Observed, concept: str) -> str:
    """`test_one_over[3]` is "one over (3)"."""
    own, _, parameters = test.name.partition("[")
    own = own.rpartition("::")[2]
    if own.endswith(".txt") or not test.place:
        return concept if concept != DEFAULT_CONCEPT else "test"
    words = re.sub(r"^test_?", "", own).replace("_", " ").strip() or "test"
    return " ".join(
        f"{words} ({parameters[:-1][:60]})".removesuffix(" ()").replace(":", " ").split()
    )


def _named_apart(cases: Sequence[Case]) -> Iterator[Case]:
    taken, uses = set[str](), Counter[str]()
    for case in cases:
        name = case.name
        while name in taken:
            uses[case.name] += 1
            name = f"{case.name} ({uses[case.name] + 1})"
        taken.add(name)
        yield replace(case, name=name)


def _concept_of(given: Given, test: Observed, case: Case) -> str:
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
    names = [given.described.get(test.path, ""), *_origins(parse(case.snippet.code).body)]
    return next((name for name in [*names, *called] if name in candidates), DEFAULT_CONCEPT)


def _origins(statements: Sequence[ast.stmt]) -> Iterator[str]:
    """The names in the last statement, each followed by those that its value came from."""
    *earlier, last = statements
    for name in (each.id for each in outer_names(last) if isinstance(each.ctx, ast.Load)):
        yield name
        sources = [at for at, statement in enumerate(earlier) if name in bound(statement)]
        yield from _origins(earlier[: sources[-1] + 1]) if sources else ()


def _with_examples(cases: Sequence[Case], loosely_tested: Sequence[str]) -> list[Case]:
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

"""The edits worth trying on one draft, cheapest first, costed by where its runs went wrong."""

from __future__ import annotations

import ast
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from ..edits import (
    additions,
    borrowed,
    calls,
    constants,
    expressions,
    moves,
    names,
    rewrites,
    slips,
    statements,
    together,
    wrappers,
)
from ..edits.edit import Edit
from ..edits.listing import Listing, Place
from ..edits.material import Material
from ..edits.reference import Reference
from .tester import Trace

Rule = Callable[[Place, Material], Iterable[Edit]]

BATCH = 24
DEAREST = 15
ECHO = 3
"""A slip is often made twice, so an edit like an earlier one costs this much less."""
_ROUNDS: tuple[tuple[float, tuple[Rule, ...]], ...] = (
    (
        0,
        (
            lambda place, _: slips.slips(place),
            names.other_names,
            calls.other_calls,
            constants.other_constants,
            expressions.reshaped,
            expressions.guarded,
            statements.restated,
            additions.endings,
            together.together,
        ),
    ),
    (2, (wrappers.wrapped, additions.steps)),
    (3.5, (expressions.replaced, borrowed.wrappers, borrowed.statements, borrowed.steps)),
)
"""Rules, by the cost from which they are needed. Most drafts never get to the later rounds."""


class Proposals:
    def __init__(
        self,
        listing: Listing,
        reference: Reference,
        *,
        failing: Sequence[Trace],
        passing: Sequence[Trace],
        earlier: Sequence[Edit],
        changed: Collection[int],
    ) -> None:
        """The first failing trace is of the input to mend. `earlier` has `changed` those lines."""
        self.made = 0
        self._changed = changed
        self._echoes = {edit.text.strip() for edit in earlier} - {""}
        self._surcharges = _surcharges(listing, failing, passing)
        self._materials = [
            Material(listing, scope, _shapes(scope.name, [*failing, *passing]), reference)
            for scope in listing.scopes
        ]
        self._rounds = list(_ROUNDS)
        self._waiting: list[Edit] = []
        """The cheapest last."""

    def next_cost(self) -> float | None:
        costs = [edit.cost for edit in self._waiting[-1:]] + [cost for cost, _ in self._rounds[:1]]
        return min(costs, default=None)

    def take(self, room: int) -> list[Edit]:
        """The next few that change at most `room` more lines. None, when a round was due first."""
        cost = self.next_cost() or 0
        if self._rounds and self._rounds[0][0] == cost:
            self._make_round(room)
            return []
        taken: list[Edit] = []
        while self._waiting and len(taken) < BATCH and self._waiting[-1].cost <= cost + 1:
            edit = self._waiting.pop()
            if (edit.size or edit.line not in self._changed) <= room:
                taken.append(edit)
        return taken

    def _make_round(self, room: int) -> None:
        is_first = len(self._rounds) == len(_ROUNDS)
        _, rules = self._rounds.pop(0)
        lines = {line for line in self._surcharges if room > 0 or line in self._changed}
        edits = [
            edit
            for material in self._materials
            for place in material.scope.places
            if place.line in lines
            for rule in rules
            for edit in rule(place, material)
        ]
        if is_first:
            edits += self._of_whole_functions()
            self._waiting += rewrites.missing_functions(self._materials[0])
        self.made += len(edits)
        for edit in edits:
            surcharge = self._surcharges.get(edit.line, DEAREST)
            is_echo = edit.text.strip() in self._echoes and edit.line not in self._changed
            cost = edit.cost + surcharge - ECHO * is_echo
            if cost < DEAREST:
                self._waiting.append(Edit(cost, *edit[1:]))
        self._waiting.sort(reverse=True, key=lambda edit: edit.cost)

    def _of_whole_functions(self) -> Iterator[Edit]:
        """These can also mend a line that did not run."""
        for material in self._materials:
            places = material.scope.places
            yield from names.other_parameters(material)
            if any(place.line in self._surcharges for place in places):
                yield from rewrites.rewrites(material)
                yield from (edit for place in places for edit in moves.moves(place))


def _shapes(scope: str, traces: Sequence[Trace]) -> dict[str, str]:
    """The most telling that each variable had: `list int` says more than `list` or `NoneType`."""
    seen = [pair for trace in traces[::-1] for pair in trace.shapes.get(scope, {}).items()]
    return dict(sorted(seen, key=lambda pair: (pair[1] != "NoneType", pair[1].count(" "))))


def _surcharges(
    listing: Listing, failing: Sequence[Trace], passing: Sequence[Trace]
) -> dict[int, float]:
    """For each statement that ran on the input to mend: least for the most suspect."""
    statement_of: dict[int | None, int] = {}
    for place in listing.places.values():
        if isinstance(place.node, ast.stmt):
            statement_of |= dict.fromkeys(
                range(place.line, (place.node.end_lineno or 0) + 1), place.line
            )
    target = failing[0]
    crash = statement_of.get(target.crashed_at)
    feeding = _lines_that_feed(listing, crash)
    found: dict[int, float] = {}
    for line in sorted(target.lines.intersection(statement_of)):
        statement = statement_of[line]
        surcharge = sum(line not in trace.lines for trace in failing) / len(failing)
        surcharge += sum(line in trace.lines for trace in passing) / max(len(passing), 1)
        if crash:
            surcharge = -1 if statement == crash else 0 if statement in feeding else surcharge + 0.5
        found[statement] = min(surcharge, found.get(statement, surcharge))
    return found


def _lines_that_feed(listing: Listing, line: int | None) -> set[int]:
    """Those that give a value to a variable that this line reads."""
    names = [(p, p.node) for p in listing.places.values() if isinstance(p.node, ast.Name)]
    read = {(place.scope, node.id) for place, node in names if place.line == line}
    stored = ((place, node) for place, node in names if isinstance(node.ctx, ast.Store))
    return {place.line for place, node in stored if (place.scope, node.id) in read}

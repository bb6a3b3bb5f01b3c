"""A learner's file with a few separate edits, and how promising it is to go on from there."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..edits.edit import COMMON, LIKELY, OBVIOUS, Edit, changed_tokens
from .tester import RunResult


@dataclass(eq=False)
class Candidate:
    source: str
    edits: tuple[Edit, ...] = ()
    """Each is of the learner's own text, so each can be left out, and each shows in the result."""
    results: list[RunResult] = field(default_factory=list)
    """On the tester's guides."""
    handicap: float = 0
    """Added to the cost of each further edit."""
    target: int = 0
    """The failing guide on which further edits are tried first."""
    untried: list[tuple[float, Edit]] | None = None
    """Further edits, the most promising last. None until it has been watched running."""
    replies_seen: Counter[str] = field(default_factory=Counter)

    @property
    def passes(self) -> bool:
        return all(result.is_right for result in self.results)


def size_of(edits: Sequence[Edit]) -> int:
    """In lines."""
    return sum(edit.size for edit in edits) + len({edit.line for edit in edits if not edit.size})


def cost_of(source: str, edits: Sequence[Edit]) -> float:
    return sum(next_cost(source, edits[:count], edit) for count, edit in enumerate(edits))


def next_cost(source: str, earlier: Sequence[Edit], edit: Edit) -> float:
    """A slip is often made twice, so the second costs little."""
    for other in earlier:
        if other.kind is edit.kind and _gist(source, other) == _gist(source, edit):
            return OBVIOUS
    return edit.cost


def _gist(source: str, edit: Edit) -> list[tuple[str, str]]:
    old = source[edit.start : edit.end]
    return [(old[start:end], text) for start, end, text in changed_tokens(old, edit.text)]


def helps(parent: Candidate, edit: Edit, result: RunResult) -> bool:
    """Whether an edit is worth going on from, given its result on the parent's target."""
    before = parent.results[parent.target]
    parent.replies_seen[result.reply] += 1
    if result.is_right:
        return True
    # Going on from these finds tricks.
    is_one_of_many = parent.replies_seen[result.reply] > 2 and edit.cost > LIKELY
    if result.reply == before.reply or is_one_of_many:
        return False
    if result.merit != before.merit:
        return result.merit > before.merit
    # It only changes how the input fails, as when it uncovers a second fault.
    return edit.cost <= (OBVIOUS if result.crashed_at == edit.line else COMMON)


def handicap(parent: Candidate, edit: Edit, results: Sequence[RunResult], lookalikes: int) -> float:
    """On the scale of an edit's cost. The search's results change little with these weights.

    `lookalikes` is how many earlier candidates gave just these results.
    """
    pairs = list(zip(parent.results, results, strict=False))
    missing = sum(1 - old.merit for old, _ in pairs)
    progress = sum(new.merit - old.merit for old, new in pairs) / missing
    still_right = [new.is_right for old, new in pairs if old.is_right]
    broken = still_right.count(False) / max(len(still_right), 1)
    before, after = pairs[parent.target]
    mends_cleanly = after.is_right and not broken
    ends_a_crash = bool(before.crashed_at) and edit.cost <= OBVIOUS

    price = 1.8 + 0.35 * edit.cost + 0.4 * edit.size + 3 * broken + min(lookalikes, 4)
    reward = 4 * max(progress, -0.75) + 1.5 * mends_cleanly + ends_a_crash
    return parent.handicap + price - reward

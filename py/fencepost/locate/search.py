"""A best-first search for the few edits that make a source pass.

Each edit is tried on one failing input. One that helps there is run on all the guides, and becomes
a draft that further edits start from. The more a draft has mended, the sooner its edits are tried.
"""

from __future__ import annotations

import ast
import heapq
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import count

from ..edits.edit import Edit, without
from ..edits.listing import Listing, read
from ..edits.moves import without_test
from ..edits.reference import Reference
from ..edits.size import differences, lines_changed
from ..edits.slips import removal
from .proposals import Proposals
from .tester import Result, Tester

MOST_LINES = 3
MOST_EDITS = 4
WORK_FOR_SMALLER = 250
"""Spent after a repair of several lines is found, on looking for one of fewer."""
FAR_FETCHED = 2.5
"""A repair of fewer lines that costs this much more is a trick, such as `if items or not items`."""
LIKELY = 3
"""An edit that costs no more is followed up even if it only changes how the input fails."""


@dataclass(eq=False)
class Draft:
    """The learner's source after some edits."""

    source: str
    edits: tuple[Edit, ...] = ()
    results: list[Result] = field(default_factory=list)
    """On the guides."""
    handicap: float = 0
    """Added to the cost of each edit that starts from it."""
    size: int = 0
    target: int = 0
    """The failing guide that its edits are tried on first."""
    proposals: Proposals | None = None
    replies_seen: Counter[str] = field(default_factory=Counter)

    @property
    def cost(self) -> float:
        return sum(edit.cost for edit in self.edits)

    @property
    def passes(self) -> bool:
        return all(result.is_right for result in self.results)


class Search:
    def __init__(self, listing: Listing, reference: Reference, tester: Tester, work: float) -> None:
        self.best: Draft | None = None
        """The smallest proved repair so far."""
        self._listing, self._reference, self._tester = listing, reference, tester
        self._queue: list[tuple[float, int, Draft]] = []
        self._order = count()
        self._tried = {listing.source}
        self._behaviours: Counter[tuple[str, ...]] = Counter()
        self._most_lines, self._most_work = MOST_LINES, work

    async def run(self, lead: Draft | None = None) -> None:
        """`lead` is a draft that is known to come close."""
        root = Draft(self._listing.source)
        await self._catch_up([root])
        if root.passes and await self._tester.proves(root.source):
            return
        self._count_repeats(root)
        self._enqueue(root)
        if lead:
            self._enqueue(Draft(lead.source, lead.edits, handicap=-1))
        while self._queue and self._most_lines and self._tester.work < self._most_work:
            *_, draft = heapq.heappop(self._queue)
            draft.proposals = draft.proposals or await self._proposals(draft)
            if draft.proposals:
                made = draft.proposals.made
                edits = draft.proposals.take(room=self._most_lines - draft.size)
                self._tester.work += (draft.proposals.made - made) / 25
                await self._try(draft, edits)
                self._enqueue(draft)
        if self.best:
            await self._prefer_removal(self.best)

    async def _prefer_removal(self, best: Draft) -> None:
        """An edit may work only by switching a statement or a test off. Then say that it must go."""
        listing = read(best.source)
        if listing is None or len(listing.lines) != len(self._listing.lines):
            return
        changed = {edit.line for edit in best.edits if not edit.size}
        edits: list[Edit] = []
        for place in listing.places.values():
            is_simple = isinstance(place.node, (ast.If, ast.Assign, ast.AugAssign, ast.Expr))
            if is_simple and place.line in changed and place.stands_alone:
                edits += [removal(place, 0)] * (len(place.block) > 1)
                edits += without_test(place)
        for edit in edits:
            others = (each for each in best.edits if each.line != edit.line)
            draft = Draft(edit.apply(best.source), (*others, edit))
            if 0 < self._size(draft) <= MOST_LINES and await self._is_proved(draft):
                self.best = draft
                return

    def _enqueue(self, draft: Draft) -> None:
        cost = draft.proposals.next_cost() if draft.proposals else 0
        if cost is not None:
            heapq.heappush(self._queue, (draft.handicap + cost, next(self._order), draft))

    async def _proposals(self, draft: Draft) -> Proposals | None:
        """Watch a draft run, to learn where it can usefully be changed."""
        listing = read(draft.source)
        if listing is None:
            return None
        self._tester.work += len(listing.places) / 10
        draft.size = lines_changed(self._listing.plain_lines, listing.plain_lines)
        await self._catch_up([draft])
        if draft.size > self._most_lines or draft.passes:
            return None
        guides = self._tester.guides
        results = dict(zip(guides, draft.results, strict=True))
        failing = [guide for guide in guides if not results[guide].is_right][:5]
        passing = [guide for guide in guides if results[guide].is_right][:3]
        traces = await self._tester.trace(draft.source, {g: results[g] for g in failing + passing})
        # The fewer lines run, the fewer places the fault can be in. A crash narrows it further.
        failing.sort(key=lambda g: len(traces[g].lines) - 2 * bool(traces[g].crashed_at))
        draft.target = guides.index(failing[0])
        runs = differences(self._listing.lines, listing.lines)
        return Proposals(
            listing,
            self._reference,
            failing=[traces[guide] for guide in failing],
            passing=[traces[guide] for guide in passing],
            earlier=draft.edits,
            changed={line + 1 for _, new in runs for line in new},
        )

    async def _try(self, parent: Draft, edits: Sequence[Edit]) -> None:
        fresh: dict[str, Edit] = {}
        for edit in edits:
            if (source := edit.apply(parent.source)) not in self._tried:
                fresh.setdefault(source, edit)
        if not fresh:
            return
        self._tried.update(fresh)
        before = parent.results[parent.target]
        results = await self._tester.run(list(fresh), [self._tester.guides[parent.target]])
        drafts = []
        for (source, edit), [result] in zip(fresh.items(), results, strict=True):
            parent.replies_seen[result.reply] += 1
            is_new = result.reply != before.reply and parent.replies_seen[result.reply] <= 2
            is_likely = edit.cost <= LIKELY and result.merit == before.merit
            if result.is_right or (is_new and (is_likely or result.merit > before.merit)):
                drafts.append(Draft(source, (*parent.edits, edit)))
        await self._catch_up(drafts)
        for draft in drafts:
            is_settled = draft.passes and await self._settle(draft)
            if not is_settled and len(draft.edits) < MOST_EDITS and self._most_lines:
                await self._catch_up([parent, draft] if draft.passes else [])
                draft.handicap = _handicap(parent, draft, self._count_repeats(draft))
                self._enqueue(draft)

    async def _catch_up(self, drafts: Sequence[Draft]) -> None:
        """Run them on the guides that they have not met."""
        guides = self._tester.guides
        for met in sorted({len(draft.results) for draft in drafts} - {len(guides)}):
            behind = [draft for draft in drafts if len(draft.results) == met]
            found = await self._tester.run([draft.source for draft in behind], guides[met:])
            for draft, results in zip(behind, found, strict=True):
                draft.results += results

    def _count_repeats(self, draft: Draft) -> int:
        """How many earlier drafts behaved just as this one does."""
        behaviour = tuple(result.reply for result in draft.results)
        self._behaviours[behaviour] += 1
        return self._behaviours[behaviour] - 1

    async def _settle(self, draft: Draft) -> bool:
        """Whether it is proved, or is too large or too unlikely to be worth a proof."""
        size = self._size(draft)
        is_tidier = self.best and size <= self.best.size and len(draft.edits) < len(self.best.edits)
        if not size or (size > self._most_lines and not is_tidier):
            return True
        if self.best and draft.cost > self.best.cost + FAR_FETCHED:
            return True
        if not await self._is_proved(draft):
            return False
        self.best, draft.size, self._most_lines = draft, size, size - 1
        self._most_work = min(self._most_work, self._tester.work + WORK_FOR_SMALLER)
        for index in range(len(draft.edits) - 1):
            if fewer := without(draft.edits, index):
                source = reduce(lambda text, edit: edit.apply(text), fewer, self._listing.source)
                await self._settle(Draft(source, fewer))
        return True

    def _size(self, draft: Draft) -> int:
        """0 for one that cannot be parsed."""
        listing = read(draft.source)
        return lines_changed(self._listing.plain_lines, listing.plain_lines) if listing else 0

    async def _is_proved(self, draft: Draft) -> bool:
        await self._catch_up([draft])
        return draft.passes and await self._tester.proves(draft.source)


def _handicap(parent: Draft, draft: Draft, repeats: int) -> float:
    """On the scale of an edit's cost. The search's results change little with these weights."""
    pairs = list(zip(parent.results, draft.results, strict=False))
    gained = sum(new.merit - old.merit for old, new in pairs) / sum(
        1 - old.merit for old, _ in pairs
    )
    kept = [new.is_right for old, new in pairs if old.is_right]
    broken = kept.count(False) / max(len(kept), 1)
    edit, (before, after) = draft.edits[-1], pairs[parent.target]
    mended_cleanly = after.is_right and not broken
    passed_a_crash = bool(before.crashed_at) and edit.cost < 1.5
    price: float = (
        1.8 + 0.35 * edit.cost + 0.4 * edit.size + 3 * broken + 1.5 * min(repeats, 4) ** 0.7
    )
    return parent.handicap + price - 4 * max(gained, -0.75) - 1.5 * mended_cleanly - passed_a_crash

"""A best-first search for the likeliest few edits that make a learner's file pass.

Each edit is tried on one failing input. One that helps there is run on all the guides, and becomes
a candidate that further edits are added to. The more it has mended, the sooner they are tried.
"""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations, count

from ..edits.edit import COMMON, Edit, apply_all
from ..edits.listing import Listing
from ..edits.repairs import PossibleEdits
from .candidate import Candidate, cost_of, handicap, helps, next_cost, size_of
from .lines import LineMap
from .review import Reviewer
from .suspects import surcharges
from .tester import OutOfTime, RunResult, Tester, Trace

MOST_LINES = 3
MOST_EDITS = 4
MOST_COST = 11
"""Edits that are less likely than this together, and still pass, are nearly always a trick."""
BATCH = 24
WORK = 3_500
EDITS_MADE_PER_WORK = 25
WORK_FOR_LIKELIER = 200
"""Spent after a repair is found, on looking for a cheaper one."""
WORK_FOR_STURDIER = 1_000
"""Spent when a repair fails a variation of the inputs, on looking for one that does not."""


class RepairSearch:
    def __init__(
        self, listing: Listing, edits: PossibleEdits, tester: Tester, reviewer: Reviewer
    ) -> None:
        self._listing, self._edits, self._tester, self._reviewer = listing, edits, tester, reviewer
        self._best: Candidate | None = None
        self._queue: list[tuple[float, int, Candidate]] = []
        self._order = count()
        self._tried = {listing.source}
        self._behaviours: Counter[tuple[str, ...]] = Counter()
        self._most_cost: float = MOST_COST
        self._most_work: float = WORK

    async def run(self) -> Candidate | None:
        with suppress(OutOfTime):
            root = Candidate(self._listing.source)
            await self._tester.choose_guides(root.source)
            if not await self._is_proved(root):
                self._count_lookalikes(root.results)
                self._enqueue(root)
            while self._queue and self._work < self._most_work:
                *_, candidate = heapq.heappop(self._queue)
                if candidate.untried is None:
                    candidate.untried = await self._further_edits(candidate)
                await self._try(candidate, self._next_batch(candidate))
                self._enqueue(candidate)
        return self._best

    def _enqueue(self, candidate: Candidate) -> None:
        if candidate.untried != []:
            cost = candidate.untried[-1][0] if candidate.untried else 0
            heapq.heappush(self._queue, (candidate.handicap + cost, next(self._order), candidate))

    async def _further_edits(self, candidate: Candidate) -> list[tuple[float, Edit]]:
        """Watch it run, to learn where it can usefully be changed."""
        await self._catch_up([candidate])
        if candidate.passes or not self._is_worth_trying(candidate.edits):
            return []
        numbers = range(len(candidate.results))
        failing = [n for n in numbers if not candidate.results[n].is_right][:5]
        passing = [n for n in numbers if candidate.results[n].is_right][:3]
        traces = await self._traces(candidate, failing + passing)
        # The fewer lines run, the fewer places the fault can be in. A crash narrows it further.
        failing.sort(key=lambda n: len(traces[n].lines) - 2 * bool(traces[n].crashed_at))
        candidate.target = failing[0]
        suspects = surcharges(
            self._listing, [traces[n] for n in failing], [traces[n] for n in passing]
        )
        source, earlier = self._listing.source, candidate.edits
        costed = [
            (next_cost(source, earlier, edit) + suspects.get(edit.line, 0), edit)
            for edit in self._edits.of_lines(suspects)
            if size_of([*earlier, edit]) <= MOST_LINES
        ]
        self._tester.work += len(costed) / 100
        return sorted(costed, key=lambda pair: pair[0])[::-1]

    async def _traces(self, candidate: Candidate, numbers: Sequence[int]) -> dict[int, Trace]:
        """On those guides, with the line numbers of the learner's own text."""
        lines = LineMap(self._listing.source, candidate.source)
        guides = [self._tester.guides[number] for number in numbers]
        found = {}
        for number, trace in zip(
            numbers, await self._tester.trace(candidate.source, guides), strict=True
        ):
            self._edits.learn(trace.shapes)
            crash = min(lines.original([candidate.results[number].crashed_at]), default=None)
            found[number] = Trace(lines.original(trace.lines), trace.shapes, crash)
        return found

    def _next_batch(self, parent: Candidate) -> list[Candidate]:
        batch: list[Candidate] = []
        untried = parent.untried or []
        dearest = untried[-1][0] + 1 if untried else 0
        while untried and len(batch) < BATCH and untried[-1][0] <= dearest:
            edits = (*parent.edits, untried.pop()[1])
            source = self._source_with(edits) if self._is_worth_trying(edits) else ""
            if source and source not in self._tried:
                self._tried.add(source)
                batch.append(Candidate(source, edits))
        return batch

    async def _try(self, parent: Candidate, children: Sequence[Candidate]) -> None:
        guide = self._tester.guides[parent.target]
        results = await self._tester.run([child.source for child in children], [guide])
        helpful = []
        for child, [result] in zip(children, results, strict=True):
            if not helps(parent, child.edits[-1], result):
                continue
            if result.merit > parent.results[parent.target].merit:
                helpful.append(child)
            else:  # it meets the other guides only if its turn comes
                likely = [*parent.results]
                likely[parent.target] = result
                self._go_on_from(parent, child, likely)
        await self._catch_up(helpful)
        for child in helpful:
            if not self._is_worth_trying(child.edits):
                continue
            if child.passes and not self._reviewer.reads_well(child.source):
                continue
            if await self._is_proved(child):
                await self._consider(await self._without_needless_edits(child))
                await self._catch_up([child])
            if not child.passes:
                self._go_on_from(parent, child, child.results)

    def _go_on_from(self, parent: Candidate, child: Candidate, results: list[RunResult]) -> None:
        if len(child.edits) < MOST_EDITS:
            lookalikes = self._count_lookalikes(results)
            child.handicap = handicap(parent, child.edits[-1], results, lookalikes)
            self._enqueue(child)

    async def _without_needless_edits(self, proved: Candidate) -> Candidate:
        for number in range(1, len(proved.edits)):
            for edits in combinations(proved.edits, number):
                fewer = Candidate(self._source_with(edits), edits)
                if await self._is_proved(fewer):
                    return fewer
        return proved

    async def _consider(self, proved: Candidate) -> None:
        """Keep it as the best so far, if it is natural."""
        partial_repairs = map(self._source_with, combinations(proved.edits, len(proved.edits) - 1))
        if not await self._reviewer.is_natural(proved.source, partial_repairs):
            return
        work = self._work
        if await self._tester.passes_variations(proved.source):
            self._best, self._most_cost = proved, cost_of(self._listing.source, proved.edits) - 0.1
            self._most_work = min(self._most_work, work + WORK_FOR_LIKELIER)
        else:
            self._most_work = work + WORK_FOR_STURDIER
            # A variation may be an invalid input, so a likely repair stands until one is sturdier.
            if all(edit.cost <= COMMON for edit in proved.edits):
                self._best = proved

    async def _is_proved(self, candidate: Candidate) -> bool:
        await self._catch_up([candidate])
        if candidate.passes and await self._tester.proves(candidate.source):
            return True
        await self._catch_up([candidate])  # the input that refuted it is now a guide
        return False

    async def _catch_up(self, candidates: Sequence[Candidate]) -> None:
        """Run them on the guides that they have not met."""
        guides = self._tester.guides
        for met in sorted({len(each.results) for each in candidates} - {len(guides)}):
            behind = [each for each in candidates if len(each.results) == met]
            found = await self._tester.run([each.source for each in behind], guides[met:])
            for candidate, results in zip(behind, found, strict=True):
                candidate.results += results

    def _count_lookalikes(self, results: Sequence[RunResult]) -> int:
        behaviour = tuple(result.reply for result in results)
        self._behaviours[behaviour] += 1
        return self._behaviours[behaviour] - 1

    def _is_worth_trying(self, edits: Sequence[Edit]) -> bool:
        return cost_of(self._listing.source, edits) <= self._most_cost

    def _source_with(self, edits: Sequence[Edit]) -> str:
        """Empty if they clash."""
        return apply_all(self._listing.source, edits) or ""

    @property
    def _work(self) -> float:
        return self._tester.work + self._edits.made / EDITS_MADE_PER_WORK

"""Which statements a fault is likely to be in, from where failing and passing runs went."""

from __future__ import annotations

from collections.abc import Sequence

from ..edits.listing import Listing
from .tester import Trace


def surcharges(
    listing: Listing, failing: Sequence[Trace], passing: Sequence[Trace]
) -> dict[int, float]:
    """For each statement that ran on the first failing input: least for the most suspect."""
    statement_of = listing.statement_of
    crash = statement_of.get(failing[0].crashed_at or 0)
    found: dict[int, float] = {}
    for line in sorted(failing[0].lines.intersection(statement_of), reverse=True):
        statement = statement_of[line]
        missed_failures = sum(line not in trace.lines for trace in failing) / len(failing)
        joined_passes = sum(line in trace.lines for trace in passing) / max(len(passing), 1)
        elsewhere = missed_failures + joined_passes + (0.5 if crash else 0)
        found[statement] = -1 if statement == crash else elsewhere
    return found

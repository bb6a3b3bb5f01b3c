"""Inputs just outside what the cases have in common, such as a list with one item twice.

They may be invalid, so they never count against a learner. They only choose between repairs.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..model.snippet import Snippet

_LONGEST = 4


def variations(snippets: Sequence[Snippet]) -> Iterator[Snippet]:
    """Each has one item of a short list repeated or left out. A sorted list stays sorted."""
    for snippet in snippets:
        for number, line in enumerate(snippet.lines):
            for position, items in enumerate(line.literals):
                is_list = type(items) in (list, tuple) and len({*map(type, items)}) == 1
                for at in range(len(items)) if is_list and len(items) <= _LONGEST else ():
                    for other in filter(
                        None, (items[: at + 1] + items[at:], items[:at] + items[at + 1 :])
                    ):
                        yield snippet.with_literals({(number, position): other})

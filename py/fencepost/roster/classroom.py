"""GitHub Classroom, where a repository is named `<assignment>-<github_username>`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from .matching import Listed


def repository_owners(names: Sequence[str], entries: Sequence[Listed]) -> list[Listed | None]:
    """`week1-jia-lee` could be `jia-lee`'s or `lee`'s, so the other names settle the assignment."""
    by_username = {entry.github.casefold(): entry for entry in entries if entry.github}
    readings = [dict(_readings(name.casefold(), by_username)) for name in names]
    votes = Counter(assignment for reading in readings for assignment in reading)
    assignment = max(votes, key=lambda each: (votes[each], -len(each)), default="")
    return [reading.get(assignment) for reading in readings]


def _readings(name: str, by_username: Mapping[str, Listed]) -> Iterator[tuple[str, Listed]]:
    words = name.split("-")
    for start in range(len(words)):
        if entry := by_username.get("-".join(words[start:])):
            yield "-".join(words[:start]), entry

"""A teacher's own tests, which cases run whole with `run_test`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class KeptFiles:
    """Each is by its path in the working folder."""

    public: Mapping[str, bytes] = field(default_factory=dict)
    private: Mapping[str, bytes] = field(default_factory=dict)
    """While a private test runs, these join the public ones, or take their place."""
    run_in: str = "."
    """The tests' current folder."""
    run_by: str = "pytest"
    """Or "unittest", which is quicker."""

    def seen_by(self, *, private: bool) -> dict[str, bytes]:
        return {**self.public, **(self.private if private else {})}

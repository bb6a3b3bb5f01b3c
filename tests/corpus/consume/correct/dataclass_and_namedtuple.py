from __future__ import annotations

from dataclasses import asdict, dataclass, fields
from typing import NamedTuple


@dataclass(frozen=True)
class Cost:
    calls: int = 0
    tokens: int = 0
    seconds: int = 0

    def __add__(self, other: Cost) -> Cost:
        return Cost(self.calls + other.calls, self.tokens + other.tokens, self.seconds + other.seconds)

    def first_over(self, cap: Cost) -> str | None:
        for f in fields(self):
            if getattr(self, f.name) > getattr(cap, f.name):
                return f.name
        return None


class Result(NamedTuple):
    reason: str
    accepted: int
    used: dict[str, int]


def consume(events: list[dict], limits: dict[str, int]) -> Result:
    cap = Cost(**limits)
    total = Cost()
    previous, run = None, 0
    for n, e in enumerate(events):
        wanted = total + Cost(e["calls"], e["tokens"], e["seconds"])
        if over := wanted.first_over(cap):
            return Result(over, n, asdict(total))
        total = wanted
        run = run + 1 if e["failure"] == previous else 1
        previous = e["failure"]
        if previous and run == 3:
            return Result("repeat", n + 1, asdict(total))
    return Result("ready", len(events), asdict(total))

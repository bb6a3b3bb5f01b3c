"""Inputs crowded around the contract's boundaries, and ways to make them smaller."""

from collections.abc import Iterator
from random import Random
from typing import Any

from fencepost.judge.display import brief
from fencepost.judge.smaller import lower, shorter
from fencepost.text import Text

from .reference import RESOURCES, Amounts, Events

Args = dict[str, Any]

LONGEST = 200
# Two letters or more: Python shares one-letter strings, which would hide a comparison with `is`.
PLAIN_IDS = ("aa", "bb", "cc")
NEARLY_EQUAL_IDS = [
    ("aa", "AA"),
    ("aa", "aa "),
    ("aa", " aa"),
    ("aa", "aab"),
    ("aa:1", "aa:2"),
    ("é", "e\u0301"),
    ("01", "1"),
    ("a a", "a  a"),
    ("aa", "aa\t"),
    ("baa", "aa"),
    ("a" * 300 + "1", "a" * 300 + "2"),
]
ODD_IDS = [" ", "0", "none", "None", "ok", "순서", "tokens", "false", "success", "ready"]
# One character to an event: a dot succeeds, and equal letters fail alike.
STORIES = [
    "aaa", "aa.a", "abbb", "aab", "....", "aaaa", "aba.a", "a.aaa", "abc", "aa", ".aaa.", "ababa",
    "a.bbb", "aabaa", "abccc", "aa.aa", "aabbb", "abbbb", "a.a.aaa",
]  # fmt: skip


def generate(rng: Random, index: int) -> Args:
    kind, turn = index % 8, index // 8
    ids = _failures(rng, kind, turn) if index % 400 != 398 else [""] * LONGEST
    unit = rng.choice([2**53, 2**64, 10**30]) if kind == 7 else 0
    events: Events = [
        {**{name: rng.choice([0, 1, 1, 2, 5]) for name in RESOURCES}, "failure": failure}
        for failure in ids
    ]
    if unit:
        rng.choice(events)[RESOURCES[turn % 3]] += unit
    limits = {name: sum(event[name] for event in events) + rng.randint(1, 9) for name in RESOURCES}
    if unit:
        _tighten(rng, events, limits, [RESOURCES[turn % 3]], len(events))
    elif kind in (0, 3, 5) or (kind == 4 and turn % 2):
        reached = len(events) if kind == 4 else rng.randint(0, len(events))
        _tighten(rng, events, limits, rng.sample(RESOURCES, rng.randint(1, 3)), reached)
    if kind == 5:  # JSON objects have no order
        events = [dict(reversed(event.items())) for event in events]
        limits = dict(reversed(limits.items()))
    return {"events": events, "limits": limits}


def _failures(rng: Random, kind: int, turn: int) -> list[str]:
    if kind == 2:
        lap, place = divmod(turn, len(NEARLY_EQUAL_IDS))
        first, second = NEARLY_EQUAL_IDS[place][:: -1 if lap % 2 else 1]
        return [first, second, second, first, first]
    if kind == 6 and turn % 2:
        return [ODD_IDS[turn // 2 % len(ODD_IDS)]] * 3
    if kind in (1, 4):
        story = STORIES[turn % len(STORIES)] if kind == 1 else rng.choice(["aaa", "aaa.", ".aaa"])
    elif kind == 6:
        story = "".join(rng.choice(["aa.", "ab", ".", "bb."]) for _ in range(turn % 10 + 1))
        story += rng.choice(STORIES)
    else:
        story = "".join(rng.choices("...aab", k=rng.randint(0 if kind == 0 else 1, 4)))
    return [dict(zip("abc", PLAIN_IDS, strict=True)).get(letter, "") for letter in story]


def _tighten(rng: Random, events: Events, limits: Amounts, names: list[str], reached: int) -> None:
    """Put limits on, or just under, the total of the first events."""
    for name in names:
        total = sum(event[name] for event in events[:reached])
        limits[name] = max(0, total - rng.choice([0, 0, 1, 1, 2]))


def smaller(events: Events, limits: Amounts) -> Iterator[Args]:
    """Fewer events, then smaller numbers. A limit of 1 counts as simpler than the special 0."""
    for fewer in shorter(events):
        yield {"events": fewer, "limits": limits}
        # Keep the room that was left, so the same event still meets the limit.
        freed = {name: _total(events, name) - _total(fewer, name) for name in limits}
        yield {"events": fewer, "limits": {n: max(0, v - freed[n]) for n, v in limits.items()}}
    for name in RESOURCES:
        for costs, limit in _smaller_numbers([event[name] for event in events], limits[name]):
            changed = [event | {name: cost} for event, cost in zip(events, costs, strict=True)]
            yield {"events": changed, "limits": limits | {name: limit}}
    for failure in dict.fromkeys(event["failure"] for event in events if event["failure"]):
        unused = [plain for plain in PLAIN_IDS if all(e["failure"] != plain for e in events)]
        for simpler in [""] if failure in PLAIN_IDS else ["", *unused[:1]]:
            renamed = [e | {"failure": simpler} if e["failure"] == failure else e for e in events]
            yield {"events": renamed, "limits": limits}
    if tuple(limits) != RESOURCES:
        ordered = [{key: event[key] for key in (*RESOURCES, "failure")} for event in events]
        yield {"events": ordered, "limits": {name: limits[name] for name in RESOURCES}}


def _total(events: Events, name: str) -> int:
    return sum(event[name] for event in events)


def _smaller_numbers(costs: list[int], limit: int) -> Iterator[tuple[list[int], int]]:
    if any(costs) or limit != 1:
        yield [0] * len(costs), 1
    if limit == 0:
        yield costs, 1
        for index, cost in enumerate(costs):
            yield [*costs[:index], cost + 1, *costs[index + 1 :]], 1
    for index, cost in enumerate(costs):
        for less in lower(cost):
            cheaper = [*costs[:index], less, *costs[index + 1 :]]
            if limit > cost - less:
                yield cheaper, limit - (cost - less)
            yield cheaper, limit
    for less in lower(limit, 1):
        yield costs, less


def describe(events: Events, limits: Amounts) -> Text:
    """The input in a few words, leaving out the resources that play no part."""
    names = [name for name in RESOURCES if _total(events, name) or not limits[name]]
    failures = [event["failure"] for event in events]
    if not events:
        return Text("With no events", "이벤트가 하나도 없을 때")
    if len(events) > 5:
        return Text(f"With these {len(events)} events", f"이벤트가 아래의 {len(events)}개일 때")
    count = "one event" if len(events) == 1 else f"{len(events)} events"
    en, ko = f"With {count}", f"이벤트가 {len(events)}개"
    if names:
        amounts = "/".join(str(limits[name]) for name in names)
        caps = f"{'/'.join(names)} limits" if names[1:] else f"a {names[0]} limit"
        costs = ", ".join("/".join(str(event[name]) for name in names) for event in events)
        en = f"With {caps} of {amounts} and {count} that cost{'s' * (len(events) == 1)} {costs}"
        ko = f"{'/'.join(names)} 한도가 {amounts}이고 비용이 {costs}인 {ko}"
    elif not any(failures):
        en, ko = f"{en} that cost{'s' * (len(events) == 1)} nothing", f"비용이 0인 {ko}"
    if any(failures):
        ids = ", ".join(f"`{brief(failure)}`" for failure in failures)
        en, ko = f"{en} (`failure`: {ids})", f"{ko}(`failure`: {ids})"
    return Text(en, f"{ko}일 때")

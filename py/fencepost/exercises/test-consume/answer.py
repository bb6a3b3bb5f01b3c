import pytest
from solution import consume


def event(calls=0, tokens=0, seconds=0, failure=""):
    return {"calls": calls, "tokens": tokens, "seconds": seconds, "failure": failure}


def amounts(calls=0, tokens=0, seconds=0):
    return {"calls": calls, "tokens": tokens, "seconds": seconds}


def test_no_events():
    assert consume([], amounts()) == ("ready", 0, amounts())


@pytest.mark.parametrize("name", ["calls", "tokens", "seconds"])
@pytest.mark.parametrize("limit", [0, 4, 10**20])
def test_on_the_limit_then_over_it(name, limit):
    limits = amounts(9, 9, 9) | {name: limit}
    events = [event(**{name: limit}), event(), event(**{name: 1}), event()]
    assert consume(events, limits) == (name, 2, amounts(**{name: limit}))


def test_two_limits_at_once():
    assert consume([event(2, 2, 2)], amounts(1, 1, 1))[0] == "calls"
    assert consume([event(1, 2, 2)], amounts(1, 1, 1))[0] == "tokens"


@pytest.mark.parametrize(
    ("failures", "reason", "accepted"),
    [
        (["a", "a"], "ready", 2),
        (["a", "a", "a"], "repeat", 3),
        (["a", "a", "a", ""], "repeat", 3),
        (["", "", "", ""], "ready", 4),
        (["a", "b", "a", "a"], "ready", 4),
        (["a", "a", "", "a"], "ready", 4),
        (["a", "b", "b", "b"], "repeat", 4),
        (["a", "A", "a"], "ready", 3),
    ],
)
def test_streaks(failures, reason, accepted):
    events = [event(calls=1, failure=failure) for failure in failures]
    assert consume(events, amounts(9)) == (reason, accepted, amounts(accepted))

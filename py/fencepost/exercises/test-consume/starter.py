from solution import consume


def event(calls=0, tokens=0, seconds=0, failure=""):
    return {"calls": calls, "tokens": tokens, "seconds": seconds, "failure": failure}


def amounts(calls=0, tokens=0, seconds=0):
    return {"calls": calls, "tokens": tokens, "seconds": seconds}


def test_well_inside_the_limits():
    result = consume([event(1, 2, 3)], amounts(9, 9, 9))
    assert result == ("ready", 1, amounts(1, 2, 3))

"""Oracles and submissions for the judge's tests."""

from functools import cache

from fencepost.exercise.course import find_exercise
from fencepost.exercise.patch import apply_patch
from fencepost.judge.oracle import Oracle

BUILT_IN = ("consume", "audit")


@cache
def oracle_of(name):
    return Oracle(find_exercise(None, name))


def reference(name="consume", *patch):
    return apply_patch(oracle_of(name).exercise.sources["reference"], patch)


def wrapped(body, name="consume"):
    """A submission whose function is `body`, with the reference at hand as `right`."""
    parameters = ", ".join(oracle_of(name).exercise.parameters)
    indented = body.replace("\n", "\n    ")
    return f"{reference(name)}\nright = {name}\ndef {name}({parameters}):\n    {indented}\n"


def is_small(args):
    if "events" in args:
        return len(args["events"]) <= 5
    return len(args["text"].splitlines()) <= 12

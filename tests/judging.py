"""Oracles and submissions for the judge's tests."""

from functools import cache

from fencepost.exercise.course import find_exercise
from fencepost.exercise.patch import apply_patch
from fencepost.judge.oracle import Oracle
from fencepost.sandbox.host import Sandbox

BUILT_IN = ("consume", "audit")


@cache
def exercise_of(name):
    return find_exercise(None, name)


@cache
def _sandbox():
    return Sandbox()


def new_oracle(exercise, **options):
    return Oracle(exercise, _sandbox().runner(), **options)


@cache
def oracle_of(name):
    return new_oracle(exercise_of(name))


def reference(name="consume", *patch):
    return apply_patch(exercise_of(name).sources["reference"], patch)


def wrapped(body, name="consume"):
    """A submission whose function is `body`, with the reference at hand as `right`."""
    parameters = ", ".join(exercise_of(name).parameters)
    indented = body.replace("\n", "\n    ")
    return f"{reference(name)}\nright = {name}\ndef {name}({parameters}):\n    {indented}\n"


def is_small(args):
    if "events" in args:
        return len(args["events"]) <= 5
    return len(args["text"].splitlines()) <= 12

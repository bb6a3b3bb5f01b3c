"""Oracles and submissions for the judge's tests."""

from functools import cache
from textwrap import dedent

from fencepost.exercise.course import find_exercise
from fencepost.exercise.patch import apply_patch
from fencepost.judge.oracle import Oracle
from fencepost.judge.requests import load_request, run_request
from fencepost.model.observation import read_observation
from fencepost.model.protocol import run_sync
from fencepost.model.snippet import parse_snippet
from fencepost.model.values import Output, show
from fencepost.runner.requests import as_sent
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


def write_exercise(folder, reference, hidden, example=None, settings="", **files):
    """With no `example`, the first of the hidden cases is the example."""
    if example is None:
        example, _, hidden = dedent(hidden).strip().partition("\n\n")
    suffix = "json" if example.startswith("{") else "txt"
    texts = {
        "reference.py": reference,
        "starter.py": "",
        "lesson.en.md": "# Title\n",
        "exercise.toml": f"format = 1\n{dedent(settings)}",
        f"cases/example.{suffix}": example,
        "cases/hidden.txt": hidden,
    } | {name.replace("_", "."): text for name, text in files.items()}
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(dedent(text), encoding="utf-8")
    return folder


def reference(name="consume", *patch):
    return apply_patch(exercise_of(name).sources["reference"], patch)


def wrapped(body, name="consume"):
    """A submission whose function is `body`, with the reference at hand as `right`."""
    parameters = ", ".join(exercise_of(name).parameters)
    indented = body.replace("\n", "\n    ")
    return f"{reference(name)}\nright = {name}\ndef {name}({parameters}):\n    {indented}\n"


def assert_reproduces(report, source, exercise):
    """The counterexample, typed under the learner's file in a new interpreter, gives what is shown."""
    example = report.counterexample
    if example is None or "—" in example.actual or "…" in example.actual:
        return
    exercise = exercise_of(exercise) if isinstance(exercise, str) else exercise
    snippets = [parse_snippet(code) for code in (*example.earlier_calls, example.code)]
    requests = [run_request(exercise, exercise.in_own_form(snippet), 0) for snippet in snippets]
    runner = _sandbox().runner()
    sent = [*map(as_sent, [load_request(exercise, source, 0), *requests])]
    asked = runner.ask(sent, fresh=True, each=5, total=9)
    outcome = read_observation(run_sync(asked).texts[-1])[-1]
    result = show(outcome.result)
    assert example.actual in (result, show(Output(outcome.printed)), result.split("\n")[-1])


def is_small(args):
    if "events" in args:
        return len(args["events"]) <= 5
    return len(args["text"].splitlines()) <= 12

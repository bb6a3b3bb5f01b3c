"""What Python sends fits the types that the page reads it by. TypeScript's compiler decides."""

import dataclasses
import json
import re
import subprocess
from collections.abc import Mapping, Sequence
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import pytest
from judging import BUILT_IN, oracle_of
from support import ROOT

from fencepost.blocks import Part, Tone, Topic
from fencepost.browser.data import DataPane
from fencepost.browser.line_hints import LineHints
from fencepost.feedback.console import Turn
from fencepost.feedback.experiments import Tried
from fencepost.feedback.replay import Replay
from fencepost.intake.examples import examples
from fencepost.model.protocol import run_sync
from fencepost.model.report import Report
from fencepost.problems import Problem
from fencepost.text import jsonable

PAGE = ROOT / "web/page"
SENT = (Problem, Report, Topic, Replay, Turn, LineHints, Tried)
ALIASES = {"Tone": Tone, "Part": Part}
SCALARS = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def typescript(hint, declared):
    """The type of `jsonable(value)`. Dataclasses go into `declared`, by name."""
    origin, arguments = get_origin(hint), get_args(hint)
    if hint in SCALARS or hint is Any:
        return SCALARS.get(hint, "unknown")
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    if dataclasses.is_dataclass(hint):
        if hint.__name__ not in declared:
            declared[hint.__name__] = ""
            hints = get_type_hints(hint).items()
            fields = "; ".join(f"{name}: {typescript(each, declared)}" for name, each in hints)
            declared[hint.__name__] = f"{{ {fields} }}"
        return hint.__name__
    inner = [typescript(each, declared) for each in arguments if each is not ...]
    if origin in (Union, UnionType):
        return " | ".join(inner)
    if issubclass(origin, Mapping):
        return f"Record<string, {inner[1]}>"
    assert issubclass(origin, Sequence), hint
    return f"[{', '.join(inner)}]" if len(inner) > 1 else f"({inner[0]})[]"


@pytest.fixture
def complaints(tmp_path):
    def of(*lines):
        imports = [
            f"import type * as {name} from {json.dumps((PAGE / path).as_posix())};"
            for name, path in (("wire", "wire"), ("replies", "data/replies"))
        ]
        (tmp_path / "sent.ts").write_text("\n".join([*imports, *lines]), encoding="utf-8")
        settings = {"extends": str(ROOT / "tsconfig.json"), "include": ["sent.ts"]}
        settings["compilerOptions"] = {"types": []}
        (tmp_path / "tsconfig.json").write_text(json.dumps(settings))
        command = ["node", ROOT / "node_modules/typescript/bin/tsc", "-p", tmp_path]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120)
        return done.stdout + done.stderr

    return of


def declarations():
    declared = {}
    for hint in SENT:
        typescript(hint, declared)
    declared |= {name: typescript(hint, declared) for name, hint in ALIASES.items()}
    declared["Report"] += " & { outline: Topic[] }"
    source = (PAGE / "wire.ts").read_text(encoding="utf-8")
    read = [f"wire.{name}" for name in re.findall(r"^export \w+ (\w+)", source, re.MULTILINE)]
    return [
        *(f"type {name} = {body};" for name, body in declared.items()),
        *(
            f"{{ const fits = (sent: {name.partition('.')[2]}): {name} => sent; }}"
            for name in [*read, "replies.Tried"]
        ),
    ]


def test_each_of_the_pages_types_accepts_the_python_type_of_its_name(complaints):
    assert complaints(*declarations()) == ""


def test_a_field_that_python_renames_is_caught(complaints):
    renamed = [line.replace("tally:", "count:") for line in declarations()]
    assert "tally" in complaints(*renamed)


def test_the_data_panes_replies_fit(complaints, sandbox):
    """These are built as dictionaries, so they are checked by value."""
    lines = []

    def check(kind, reply):
        sent = json.dumps(jsonable(reply))
        lines.append(f"(<const T extends replies.{kind}>(sent: T) => sent)({sent});")

    for oracle in map(oracle_of, BUILT_IN):
        pane = DataPane(oracle.exercise, lambda oracle=oracle: oracle, sandbox.runner())
        check("Reading", run_sync(pane.read("{]", {})))
        for example in examples(oracle.exercise):
            check("Reading", run_sync(pane.read(example.text, example.options)))
        check("Exposures", run_sync(pane.expose(set())))
    assert complaints(*lines) == ""

"""Exercises that the engine has never heard of."""

import re

import pytest
from support import ROOT

from fencepost.intake.examples import fields
from fencepost.intake.read import read
from fencepost.intake.reference_view import show
from fencepost.model.exercise import Exercise
from fencepost.text import Text

REFERENCE = """
def passing(students, pass_mark):
    if pass_mark > 100:
        raise ValueError("too high")
    return [each["name"] for each in students if each["score"] >= pass_mark]
"""
INPUTS, VIEWS = re.findall(
    r"```python\n(.*?)```", (ROOT / "docs/data.md").read_text(encoding="utf-8"), re.DOTALL
)
IMPORT = "from fencepost.intake.shapes import *\n"


def exercise(**sources):
    sources = {"reference": REFERENCE, **sources}
    parameters = ("students", "pass_mark")
    return Exercise(
        "passing",
        Text.same("Passing"),
        "passing",
        parameters,
        sources,
        {},
        (),
        (),
        raises=("ValueError",),
    )


def test_the_example_in_the_docs_works():
    documented = exercise(inputs=INPUTS, views=VIEWS)
    intake = read(documented, "Name;Score\nKim;60\nLee;59\n", {"pass_mark": "60"})
    view = show(documented, intake.args)
    assert [field.label.ko for field in fields(documented)] == ["합격 점수"]
    assert (view.blocks[0].text, view.json) == ("Kim", ["Kim"])
    assert [row.tone for row in view.blocks[1].rows] == ["good", "bad"]


def test_with_no_files_json_goes_in_and_the_result_comes_out():
    bare = exercise()
    args = read(bare, '{"pass_mark": 59.5, "students": [{"name": "Kim", "score": 60}]}', {}).args
    assert list(args) == ["students", "pass_mark"]
    assert (show(bare, args).blocks[0].text, fields(bare)) == ("['Kim']", [])
    assert "too high" in show(bare, args | {"pass_mark": 101}).problems[0].message.en


def test_with_no_inputs_file_a_missing_parameter_is_named(refusal):
    assert refusal(exercise(), '{"students": []}', {})[0].startswith("pass_mark: ")


def test_numbers_booleans_and_choices_come_from_cells(refusal):
    columns = '{"score": Number(), "late": Boolean(), "group": Choice(["a", "b"])}'
    mixed = exercise(
        inputs=f'{IMPORT}PARAMETERS = {{"students": Table({columns}), "pass_mark": Number()}}'
    )
    args = read(mixed, "score;late;group\n2,5;TRUE;B\n", {"pass_mark": "2"}).args
    assert args == {"students": [{"score": 2.5, "late": True, "group": "b"}], "pass_mark": 2}
    assert len(refusal(mixed, "score,late,group\nnan,maybe,c\n", {"pass_mark": "2"})) == 3


def test_a_total_of_fractions_is_no_student(refusal):
    table = 'Table({"name": String(), "score": Number()})'
    marks = exercise(inputs=f'{IMPORT}PARAMETERS = {{"students": {table}, "pass_mark": Number()}}')
    [message] = refusal(marks, "name,score\nKim,0.1\nLee,0.2\nTotal,0.3\n", {"pass_mark": "2"})
    assert message.startswith("row 4: This looks like a total")
    kept = read(marks, "name,score\nKim,0.1\nLee,0.2\nTotal,0.4\n", {"pass_mark": "2"})
    assert len(kept.args["students"]) == 3 and "that of a total" in kept.notes[0].en


@pytest.mark.parametrize(
    "parameters",
    [
        '{"students": Anything()}',
        '{"students": Anything(), "pass_mark": Integer}',
        '{"students": Table(["name"]), "pass_mark": Integer()}',
        '{"students": Table({"scores": ListOf(Integer())}), "pass_mark": Integer()}',
    ],
)
def test_a_wrong_declaration_is_the_fault_of_inputs_py(refusal, parameters):
    [message] = refusal(exercise(inputs=f"{IMPORT}PARAMETERS = {parameters}"), "{}", {})
    assert message.startswith("passing/inputs.py: ")

"""What the built-in lessons state is graded by a fixed case, so that no seed can miss it."""

import copy
import re

import pytest
from support import EXERCISES, read_json

from fencepost.exercises.audit.reference import HEADER, Row, problems, read_rows

OUTER_SPACE = "task != task.strip()"
ROWS = 'io.StringIO(text, newline="")'
SAME_ID = "failure == previous"
SLIPS = [
    ("audit", "len(tasks) == 0", "len(set(tasks)) == 0"),
    ("audit", OUTER_SPACE, 'task != task.strip(" ")'),
    ("audit", OUTER_SPACE, r'task != task.strip(" \t")'),
    ("audit", OUTER_SPACE, r'task != task.strip(" \t\r\n")'),
    ("audit", OUTER_SPACE, rf'{OUTER_SPACE} or "\t" in task'),
    ("audit", "evidence.strip()", 'evidence.strip(" ")'),
    ("audit", "evidence.strip()", r'evidence.strip(" \t")'),
    ("audit", "evidence.strip()", r'evidence.strip(" \t\r\n")'),
    ("audit", ROWS, "text.rstrip().splitlines()"),
    ("audit", ROWS, "text.lstrip().splitlines()"),
    ("audit", "int(cell)", "int(float(cell)) if float(cell).is_integer() else 0"),
    ("audit", "int(cell)", "int(cell or 1)"),
    ("audit", "rows[0] != HEADER", "set(rows[0]) != set(HEADER)"),
    ("audit", "rows[0] != HEADER", "sorted(rows[0]) != sorted(HEADER)"),
    ("audit", "row == []", "not any(row)"),
    ("audit", "row == []", 'row[:1] in ([], ["task_id"])'),
    ("audit", "rows[0] != HEADER", 'not ",".join(rows[0]).startswith(",".join(HEADER)) or rows[0][4:]'),
    ("audit", "= row\n", "= row; verdict = verdict[:4] if verdict[:4] == 'pass' else verdict\n"),
    ("audit", "= row\n", "= row; task = max([t for t in tasks if task.startswith(t)] or [task])\n"),
    ("audit", "= row\n", "= row; task = min([t for t in tasks if task in t] or [task], key=len)\n"),
    ("consume", SAME_ID, "previous and failure.startswith(previous)"),
    ("consume", SAME_ID, "previous and failure.endswith(previous)"),
    ("consume", SAME_ID, "previous.startswith(failure)"),
    ("consume", SAME_ID, "previous.endswith(failure)"),
    ("consume", SAME_ID, 'failure.split(":")[-1] == previous.split(":")[-1]'),
    ("consume", SAME_ID, r'failure.strip("\n") == previous.strip("\n")'),
    ("consume", SAME_ID, r'failure.replace("\t", " ") == previous.replace("\t", " ")'),
    ("consume", 'failure == ""', r'failure.strip("\t\n") == ""'),
]  # fmt: skip


def source(exercise, file="answer.py"):
    return (EXERCISES / exercise / file).read_text(encoding="utf-8")


def results(exercise, code):
    names = {"__name__": __name__}
    exec(code, names)
    found = []
    for file in sorted((EXERCISES / exercise / "cases").iterdir()):
        for case in read_json(file)["cases"]:
            try:
                found.append(names[exercise](**copy.deepcopy(case["args"])))
            except Exception as error:
                found.append(type(error))
    return found


@pytest.mark.parametrize(("exercise", "right", "wrong"), SLIPS)
def test_a_slip_at_a_stated_boundary_fails_a_case(exercise, right, wrong):
    answer = source(exercise)
    assert results(exercise, answer.replace(right, wrong)) != results(exercise, answer)


def broken_rules(tasks, text):
    """The rows under a wrong header are judged too: by position, and by name if they have one."""
    rows = read_rows(text)
    readings = [rows, [Row(1, HEADER), *rows[1:]]]
    if rows and sorted(names := rows[0].cells) == sorted(HEADER) and names != HEADER:
        readings.append(
            [Row(n, [cells[names.index(name)] for name in HEADER]) for n, cells in rows]
        )
    return {problem.kind for reading in readings for problem in problems(tasks, reading)}


def test_each_refusal_case_of_audit_breaks_one_rule_alone():
    files = (EXERCISES / "audit" / "cases").iterdir()
    broken = {c["name"]: broken_rules(**c["args"]) for f in files for c in read_json(f)["cases"]}
    assert sum(map(bool, broken.values())) == results("audit", source("audit")).count(ValueError)
    assert {name: rules for name, rules in broken.items() if len(rules) > 1} == {}


def test_splitting_the_log_into_lines_first_is_left_open():
    answer = source("audit")
    assert ROWS in answer
    assert results("audit", answer.replace(ROWS, "text.splitlines()")) == results("audit", answer)


@pytest.mark.parametrize("exercise", ["audit", "consume"])
@pytest.mark.parametrize("file", ["answer.py", "answer.ko.py"])
def test_a_model_answer_agrees_with_the_reference(exercise, file):
    expected = results(exercise, source(exercise, "reference.py"))
    assert results(exercise, source(exercise, file)) == expected


@pytest.mark.parametrize("exercise", ["audit", "consume"])
@pytest.mark.parametrize("stem", ["starter", "answer"])
def test_code_for_learners_is_in_one_language(exercise, stem):
    assert source(exercise, f"{stem}.py").isascii()
    comments = re.findall("#.*", source(exercise, f"{stem}.ko.py"))
    assert comments
    assert all(re.search("[가-힣]", comment) for comment in comments)

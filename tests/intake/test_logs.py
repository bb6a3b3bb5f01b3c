import json
import random
from unicodedata import normalize

import pytest

from fencepost.intake.declared import AS_WRITTEN
from fencepost.intake.read import read
from fencepost.intake.reference_view import show

HEADER = "task_id,attempt_no,verdict,evidence_ref\n"


def problems(audit, text, tasks="A,B"):
    intake = read(audit, text, {"tasks": tasks})
    return [problem.text().en for problem in show(audit, intake.args, intake.places).problems]


def test_every_problem_has_its_task_and_its_row_in_the_users_file(audit):
    body = "A,1,PASS,r\n\nA,2,fail,r\nB,2,maybe,r\nZ,1,fail, \nB,1.5,fail,r\nB,3,unknown\n"
    found = problems(audit, f"Week 3\n,,,\n{HEADER}{body}B,4,fail,run 1, line 7\n")
    expected = [
        ("row 6, task A", "after a pass"),
        ("row 7, task B", '"maybe"'),
        ("row 7, task B", "Attempt 1 is missing"),
        ("row 8, task Z", "not on the task list"),
        ("row 8, task Z", "no evidence_ref"),
        ("row 9, task B", '"1.5"'),
        ("row 10, task B", "too few cells"),
        ("row 11, task B", "too many cells"),
    ]
    for message, (place, cause) in zip(found, expected, strict=True):
        assert message.startswith(f"{place}: ")
        assert cause in message


def test_rows_are_still_found_after_a_quoted_line_break(audit):
    [message] = problems(audit, f'{HEADER}A,1,fail,"x\ny"\nA,1,fail,r\n')
    assert message.startswith("row 3 (line 4), task A: Duplicate")


def test_the_problems_of_a_log_have_no_cap(audit):
    assert len(problems(audit, HEADER + "Z,1,fail,r\n" * 500)) == 500


def test_a_log_inside_json_is_judged_as_it_is(audit):
    text = json.dumps({"tasks": ["A", 7, ""], "text": f"{HEADER}A,1,PASS,r\n"})
    places = [message.split(": ")[0] for message in problems(audit, text)]
    assert places == ["task list, task 7", 'task list, task ""', "row 2, task A"]


def test_pasted_cells_may_have_lost_their_last_tab(audit):
    assert problems(audit, f"{HEADER}A,1,unknown".replace(",", "\t")) == []


def test_hangul_from_a_mac_matches_hangul_from_a_keyboard(audit):
    assert problems(audit, normalize("NFD", f"{HEADER}작업,1,pass,r\n"), "작업") == []


@pytest.mark.parametrize(
    "tasks",
    [
        "007,a b,작업",
        "007, a b, 작업,\n",
        "007;a b;작업",
        "007\ta b\t작업",
        "007\r\n\r\na b\r\n작업\r\n",
        "007, a b,\n작업",
        "Task ID\n007\na b\n작업",
        "작업 목록\n007\na b\n작업",
        "Plan\n\nowner;task_id\nkim;007\nlee;a b\n;작업\n",
        '["007", "a b", "작업"]',
        "['007', 'a b', '작업']",
        'tasks = [\n    "007", "a b",\n    "작업",\n]',
        "'007', 'a b', '작업'",
        "'007'\n'a b'\n'작업'\n",
        '("007", "a b", "작업")',
        "Week 3\n\nTask\n007\na b\n작업",
        "Task list\nby Kim, March\nID\n007\na b\n작업",
        "3주 차 계획,\n작업명,담당\n007,김\na b,이\n작업,박",
        "Task name\n007\na b\n작업",
    ],
)
def test_a_task_list_is_read_as_people_write_it(audit, tasks):
    assert read(audit, HEADER, {"tasks": tasks}).args["tasks"] == ["007", "a b", "작업"]


def test_a_task_may_be_named_like_a_header_or_hold_a_quoted_comma(audit):
    assert read(audit, HEADER, {"tasks": 'id,"a,b"'}).args["tasks"] == ["id", "a,b"]


@pytest.mark.parametrize(
    ("tasks", "cause"),
    [
        ("", "Task list"),
        (f"{HEADER}A,1,pass,r\n", "never taken"),
        ("A,first\nB,second\n", "not clear"),
        ("task_id\nA,B\n", "not clear"),
        ('"A,B', "double quote"),
        ("[A, B]", "line 1"),
        ("“A”, “B”", "curly"),
        ("Planned tasks\nA\nB", "heading or an item"),
        ("Week 3 plan\n\nA\nB", 'line 1: "Week 3 plan" may be a heading'),
        ("계획:\nA\nB", "heading or an item"),
        ("Week 3\nPlanned tasks\nA\nB", 'line 1: "Week 3" may be a heading'),
        *[(f"{title}\nA\nB", "heading or an item") for title in ("Plan", "TODO", "계획", "W3")],
    ],
)
def test_a_task_list_is_never_guessed(audit, refusal, tasks, cause):
    [message] = refusal(audit, f"{HEADER}A,1,pass,r\n", {"tasks": tasks})
    assert cause in message


@pytest.mark.parametrize(
    ("tasks", "is_a_title"),
    [
        ("plan\nsearch\nlogin", False),
        ("plan\n\nsearch\nlogin", True),
        ("Plan\nsearch\nlogin", True),
        ("my_tasks\nsearch\nlogin", True),
        ("sign-up\nsearch\nlogin", False),
        ("plan\nT1\nT2", True),
        ("T0\nT1\nT2", False),
        ("Task 0\nTask 1", False),
        ("007\nT1", False),
    ],
)
def test_a_first_line_that_the_log_never_names_is_refused_if_it_is_unlike_the_rest(
    audit, refusal, tasks, is_a_title
):
    first, log = tasks.split("\n")[0], f"{HEADER}{tasks.splitlines()[-1]},1,pass,plan.md\n"
    if is_a_title:
        assert f'"{first}" may be a heading' in refusal(audit, log, {"tasks": tasks})[0]
    else:
        intake = read(audit, log, {"tasks": tasks})
        assert f'"{first}", was read as an item' in intake.notes[0].en
        assert [row.cells[1] for row in intake.previews[0].rows] == tasks.split("\n")
    assert read(audit, f"{log}{first},1,pass,r\n", {"tasks": tasks}).notes == ()


@pytest.mark.parametrize(
    ("text", "change"),
    [
        (f"{HEADER}A,1,fail,r\n\nA,2,pass,r\n", "Empty rows"),
        (f"{HEADER}A,1,fail,r\nA,2,PASS,r\n", 'row 3: "PASS" became "pass"'),
        (f"{HEADER.upper()}A,1,pass,r\n", "first line"),
        (f'{HEADER}"A",1,pass,r\n', "quotes"),
    ],
)
def test_tidying_is_said_and_can_be_turned_off(audit, text, change):
    assert change in read(audit, text, {"tasks": "A"}).tidied.en
    assert read(audit, text, {"tasks": "A", AS_WRITTEN: "yes"}).args["text"] == text


@pytest.mark.parametrize(
    "text", [f"{HEADER}A,1,pass,r", f"{HEADER}A,1,pass,r\n".replace("\n", "\r\n")]
)
def test_line_ends_alone_are_no_tidying(audit, text):
    assert read(audit, text, {"tasks": "A"}).tidied is None


@pytest.mark.parametrize("damage", [[], ["Z,1,fail,r", "T7,9,fail,", "T4000,1"]])
def test_a_long_log_gives_in_parts_what_the_reference_gives_for_the_whole(audit, damage):
    rng, tasks = random.Random(0), [f"T{number}" for number in range(9000)]
    last = ["pass", "fail", "unknown"]
    rows = [
        f"{task},{row}"
        for task in tasks[5:]
        for row in ["1,fail,r", f'2,{rng.choice(last)},"a\nb"']
    ]
    rows += damage
    rng.shuffle(rows)
    args = {"tasks": tasks + tasks[: len(damage)], "text": HEADER + "\n".join(rows)}
    view, reference = show(audit, args), lambda name: audit.code.find("reference", name)
    whole = reference("problems")(args["tasks"], reference("read_rows")(args["text"]))
    places = [f"{f'row {p.line}' if p.line else 'task list'}, task {p.task}" for p in whole]
    assert sorted(problem.place.en for problem in view.problems) == sorted(places)
    if not damage:
        counts = [{k: n for k, n in each.items() if k != "total"} for each in view.json.values()]
        assert tuple(counts) == reference("audit")(**args)
        assert [row.label for row in view.blocks[-1].rows] == tasks

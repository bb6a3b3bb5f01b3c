"""Exercises whose cases read and write files."""

import pytest
from judging import new_oracle, write_exercise

from fencepost.authoring.for_site import with_opponents
from fencepost.exercise.bundle import from_bundle, to_bundle
from fencepost.exercise.case_record import record_case_files
from fencepost.exercise.load import load_exercise
from fencepost.problems import InputError

REPORT = """
import csv
def report(source, target):
    with open(source, newline="") as file:
        rows = list(csv.DictReader(file))
    with open(target, "a", newline="") as file:
        csv.writer(file).writerows((row["name"], int(row["n"]) * 2) for row in rows)
"""
SALES = "name,n\n" + "".join(f"품목{n},{n % 9}\n" for n in range(1, 700))
CASES = ">>> report('sales.csv', 'out.csv')\n\n>>> report('sales.csv', 'log.csv')"
COUNT = "def count(day):\n    return len(open(f'day{day}.txt').readlines())"


def with_files(folder, reference, cases, files, **more):
    write_exercise(folder, reference, cases, **more)
    for path, text in files.items():
        (folder / "files" / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "files" / path).write_bytes(text.encode())
    return folder


@pytest.fixture(scope="module")
def reporting(tmp_path_factory):
    files = {"sales.csv": SALES.replace("\n", "\r\n"), "log.csv": "old,0\n", ".DS_Store": ""}
    folder = with_files(tmp_path_factory.mktemp("files") / "report", REPORT, CASES, files)
    return new_oracle(load_exercise(folder), search=24)


@pytest.mark.parametrize(
    "source",
    [
        REPORT.replace('"a", newline=""', '"a"').replace(
            "writer(file)", "writer(file, lineterminator='\\n')"
        ),
        REPORT + "    open('debug.log', 'w').write('x' * 300_000)",
        REPORT + "report('sales.csv', 'log.csv')\nreport('sales.csv', 'out.csv')",
        "import os\nassert sorted(os.listdir()) == ['log.csv', 'sales.csv', 'solution.py']\n"
        + REPORT,
    ],
)
def test_right_files_pass_whatever_else_is_written(judge, reporting, source):
    report = judge(source, reporting)
    assert (report.score, report.findings) == (100, ())


@pytest.mark.parametrize(
    ("old", "new", "score", "words"),
    [
        ("for row in rows)", "for row in rows if row['n'] != '8')", 0, "line 1 of `out.csv` is missing"),
        ('"a"', '"w"', 50, "changes `log.csv`"),
        ("open(target", "open('mine.csv'", 0, "there is no file `out.csv`"),
        ("for row in rows)", "for row in rows)\n    open(source, 'w')", 0, "changes `sales.csv`"),
    ],
)  # fmt: skip
def test_a_wrong_file_is_named_on_a_small_input(judge, reporting, old, new, score, words):
    report = judge(REPORT.replace(old, new), reporting)
    assert (report.score, words in report.summary.en) == (score, True), report.summary.en
    assert report.counterexample.code.count("\\n") <= 2


@pytest.mark.parametrize(
    ("result", "shown"),
    [("text.count('\\n')", "'a'"), ("len(text.rstrip('\\n').split('\\n'))", "''")],
)
def test_the_empty_file_and_no_last_line_end_are_tried(tmp_path, judge, result, shown):
    reference = "def count(path):\n    return len(open(path).readlines())"
    folder = with_files(
        tmp_path / "f",
        reference,
        ">>> count('a.txt')",
        {"a.txt": "a\nb\nc\n"},
        settings="graded_search = true",
    )
    source = f"def count(path):\n    text = open(path).read()\n    return {result}"
    report = judge(source, new_oracle(load_exercise(folder)))
    assert report.counterexample.code == f"given_file('a.txt', {shown})\ncount('a.txt')"


def test_a_file_that_only_private_cases_use_is_private(tmp_path, judge, sandbox):
    files = {"day1.txt": "a\n", "day2.txt": "a\nb\n", "day7.txt": "SECRET\n", "spare.txt": ""}
    folder = with_files(tmp_path / "f", COUNT, ">>> count(1)\n\n>>> count(2)", files)
    (folder / "cases/private.txt").write_text(">>> count(7)")
    record_case_files(folder)

    def published():
        return sorted(from_bundle(to_bundle(with_opponents(load_exercise(folder), sandbox))).files)

    assert published() == ["day1.txt", "day2.txt", "spare.txt"]
    oracle = new_oracle(load_exercise(folder))
    assert judge(COUNT, oracle).score == 100
    snooping = judge("import os\ndef count(day):\n    return os.listdir()", oracle)
    assert "day2.txt" in repr(snooping) and "day7" not in repr(snooping)
    (folder / "cases/private.txt").unlink()
    assert published() == ["day1.txt", "day2.txt"]


def test_a_database_is_compared_by_its_rows(tmp_path, judge):
    save = "import sqlite3\ndef save(names):\n    with sqlite3.connect('a.db') as db:\n        db.execute('create table t (name)')\n        db.executemany('insert into t values (?)', zip({}))".format
    oracle = new_oracle(
        load_exercise(write_exercise(tmp_path / "f", save("names"), ">>> save(['a', 'b'])"))
    )
    assert [judge(save(each), oracle).score for each in ("names[::-1]", "names[1:]")] == [100, 0]


def test_a_project_imports_its_own_modules_and_the_teachers(tmp_path, judge):
    main = "from shop.cart import total\nprint(total(map(int, input().split())))\n"
    cart = "from tax import RATE\nseen = []\ndef total(prices):\n    seen.extend(prices)\n    return sum(seen) * RATE\n"
    cases = ">>> run_program('1 2')\n6\n>>> run_program('4')\n8\n\n>>> total([5])"
    folder = with_files(tmp_path / "f", "", cases, {"tax.py": "RATE = 2"})
    (folder / "reference.py").unlink()
    (folder / "reference/shop").mkdir(parents=True)
    (folder / "reference/main.py").write_text(main)
    (folder / "reference/shop/cart.py").write_text(cart)
    oracle = new_oracle(load_exercise(folder))
    project = {"main.py": main, "shop/cart.py": cart, "tax.py": "RATE = 9"}
    assert judge(project, oracle).score == 100
    report = judge(project | {"shop/cart.py": cart.replace("* RATE", "/ 0")}, oracle)
    assert (report.findings[0].file, report.findings[0].line) == ("shop/cart.py", 5)


def test_files_past_the_limit_are_refused(tmp_path):
    folder = with_files(tmp_path / "f", COUNT, ">>> count(1)", {f"{n}.txt": "" for n in range(501)})
    with pytest.raises(InputError, match="Keep it to 500 files"):
        load_exercise(folder)

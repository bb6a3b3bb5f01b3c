"""Exercises with files and with modules, from the teacher's folder to the learner's download."""

import json

import pytest
from browser.keeping import download_all, downloaded, kept_text
from browser.practice import Practice, practising
from browser.test_accessibility import violations
from playwright.sync_api import expect
from runtime_support import build
from static_host import StaticHost
from support import fencepost

REPORT = """\
def report(path):
    total = sum(int(line.split(",")[1]) for line in open(path, encoding="utf-8"))
    with open("total.txt", "w") as out:
        out.write(f"sum {total}\\n")
    return total
"""
MAIN = "from shop.prices import taxed\n\ndef bill(n):\n    return taxed(n)\n"
PRICES = "def taxed(n):\n    return n + 10\n"
EXERCISES = {
    "report/reference.py": REPORT,
    "report/starter.py": "def report(path):\n    pass\n",
    "report/cases/example.txt": "# Sales\n>>> report('sales.csv')\n3\n",
    "report/cases/hidden.txt": "# Stock\n>>> report('data/stock.csv')\n40\n",
    "report/files/sales.csv": "사과,1\n배,2\n",
    "report/files/data/stock.csv": "a,40\n",
    "report/files/logo.bin": "".join(map(chr, range(32))) * 50,
    "bill/reference/main.py": MAIN,
    "bill/reference/shop/prices.py": PRICES,
    "bill/starter/main.py": MAIN,
    "bill/starter/shop/prices.py": "def taxed(n):\n    pass\n",
}
for tier, n in [("example", 1), ("hidden", 2)]:
    case = {"name": f"n is {n}", "concept": "tax", "args": {"n": n}}
    EXERCISES[f"bill/cases/{tier}.json"] = json.dumps({"format": 1, "cases": [case]})


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = tmp_path_factory.mktemp("files")
    (course / "course.toml").write_text("format = 1\n")
    shared = {"exercise.toml": "format = 1\n", "lesson.en.md": "# A lesson\n"}
    files = {f"{id}/{name}": text for id in ("report", "bill") for name, text in shared.items()}
    for path, text in (files | EXERCISES).items():
        file = course / "exercises" / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    return course


@pytest.fixture(scope="module")
def url(course):
    with StaticHost(build(course / "site", "--course", course)) as host:
        yield host.url


@pytest.fixture(scope="module")
def report(browser, url):
    with practising(browser, url, "report") as report:
        yield report


def unfolded(report, path):
    file = report.page.locator(".folder details", has=report.page.get_by_text(path, exact=True))
    file.evaluate("(fold) => { fold.open = true; }")
    return file


def expect_total(report, total):
    expect(report.result.locator(".line")).to_have_text(str(total))


def test_an_edited_file_reaches_both_solutions_and_can_be_brought_back(report):
    report.enter("report('sales.csv')")
    expect_total(report, 3)
    expect(unfolded(report, "logo.bin")).to_contain_text("not text (1,600 bytes)")
    box = unfolded(report, "sales.csv").get_by_role("textbox")
    expect(box).to_contain_text("사과,1")
    box.press("ControlOrMeta+End")
    report.page.keyboard.insert_text("'감\\\",70")
    expect_total(report, 73)
    expect(report.result).to_contain_text("sum 73")
    expect(report.result).not_to_contain_text("given_file")
    assert violations(report.page) == []

    report.write(REPORT.replace("sum {total}", "sum 3"))
    report.page.reload()
    expect_total(report, 73)
    report.button("Run my code on this").click()
    expect(report.result).to_contain_text("differs from the reference")
    report.write(REPORT)
    report.button("Run my code on this").click()
    expect(report.result).to_contain_text("matches the reference")

    report.data_pane.get_by_label("Start from an example").select_option(index=1)
    expect_total(report, 3)
    expect(report.data_pane).to_contain_text("the files are as given again")
    assert "감" in kept_text(report.data_pane)
    report.data_pane.get_by_role("button", name="Undo").click()
    expect_total(report, 73)


def test_a_dropped_file_is_added_or_takes_the_place_of_its_namesake(report):
    report.enter("report('내 것.csv') + report('data/stock.csv')")
    report.drop(report.page.locator(".folder"), "내 것.csv", "귤,5\r\n".encode("cp949"))
    expect_total(report, 45)
    report.drop(report.data, "stock.csv", b"a,1\n" * 250_000)
    expect_total(report, 250_005)
    unfolded(report, "data/stock.csv").get_by_role("button", name="Use the given file").click()
    expect_total(report, 45)
    unfolded(report, "내 것.csv").get_by_role("button", name="Remove").click()
    expect(report.result).to_contain_text("FileNotFoundError")
    for name in ("solution.py", "report.py"):
        report.drop(report.page.locator(".folder"), name, b"x = 1\n")
        expect(report.data_pane).to_contain_text(f"{name} is a name of your own code")
        expect(report.page.locator(".folder summary", has_text=name)).to_have_count(0)


def test_the_command_shows_what_the_reference_writes(course):
    ran = fencepost("run", "report", "--course", course, input="report('sales.csv')")
    assert ran.stdout.split() == ["3", "Written:", "total.txt:", "sum", "3"]


def test_the_class_report_says_which_written_file_is_wrong(course, tmp_path):
    (tmp_path / "kim.py").write_text(REPORT.replace("total.txt", "sum.txt"))
    page = fencepost("grade", "report", tmp_path, "--format=html", "--course", course).stdout
    mistakes = page.partition("Most common mistakes")[2].partition("</section>")[0]
    assert "there is no file <code>total.txt</code>" in mistakes


def test_a_project_is_solved_in_tabs_and_both_its_downloads_are_graded(
    report, url, course, tmp_path
):
    bill = Practice(report.page.context.new_page(), url, "bill")
    expect(bill.page.locator(".folder")).to_be_hidden()
    bill.enter('{"n": 5}')
    expect_total(bill, 15)
    main, prices = bill.page.get_by_role("tab").all()
    prices.click()
    bill.write("def taxed(n):\n    return (")
    main.click()
    assert bill.grade() == "failed"
    expect(prices).to_have_attribute("aria-selected", "true")
    expect(bill.editor.locator(".cm-lintRange-error")).to_have_text("return (")
    assert bill.grade(PRICES) == "passed"
    bill.page.get_by_text("Model answer").click()
    expect(bill.page.locator(".answer p code")).to_have_text(["main.py", "shop/prices.py"])
    for file in (downloaded(bill.button("Download"), tmp_path), download_all(bill, tmp_path)):
        graded = fencepost("grade", "bill", file, "--format", "json", "--course", course)
        assert [result["score"] for result in json.loads(graded.stdout)["results"]] == [100]

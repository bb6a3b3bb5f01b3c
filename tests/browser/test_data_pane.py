import json
import re

import pytest
from browser.practice import EVENTS_HEADER, LIMITS, LOG_HEADER, OFF_BY_ONE, RECORD_OPS, practising
from playwright.sync_api import expect
from support import SAMPLES, fencepost, read_json, workbook

EXPECTED = read_json(SAMPLES / "data/expected.json")
ROOMY = dict.fromkeys(LIMITS, "1000000")
MANY_EVENTS = EVENTS_HEADER + "1,2,3,\n" * 100_000
MARKUP = "<script>window.ran=1</script><img src=x onerror=window.ran=1>"
TYPE_ROWS = """async (box, rows) => {
    for (const row of rows) {
        document.execCommand("insertText", false, row);
        await null;
        box.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", cancelable: true}));
    }
}"""


@pytest.fixture(scope="module")
def pages(browser, site_url):
    options = {"script": RECORD_OPS, "permissions": ["clipboard-read", "clipboard-write"]}
    with (
        practising(browser, site_url, "consume", **options) as consume,
        practising(browser, site_url, "audit") as audit,
    ):
        yield {"consume": consume, "audit": audit}


@pytest.fixture
def consume(pages):
    return pages["consume"]


@pytest.fixture
def audit(pages):
    return pages["audit"]


def fields_for(sample):
    """The command's options, as one types them in the page."""
    given = dict(zip(sample["options"], sample["options"][1:], strict=False))
    if sample["exercise"] == "audit":
        return {"tasks": given.get("--tasks", "")}
    limits = re.findall(r"(\w+)=(\d+)", given.get("--limits", ""))
    return dict.fromkeys(LIMITS, "") | {f"limits.{name}": value for name, value in limits}


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_file_gives_its_result(pages, name):
    sample = EXPECTED[name]
    practice = pages[sample["exercise"]]
    practice.enter("", fields_for(sample))
    practice.choose_file(practice.data_pane, SAMPLES / "data" / name)
    expect(practice.data).not_to_be_empty()
    practice.settle()
    if "line" in sample:
        expect(practice.result.locator(".line")).to_have_text(sample["line"])
    elif "json" in sample:
        rates = ["{pass}/{total}".format(**counts) for counts in sample["json"].values()]
        expect(practice.result.locator(".rate strong")).to_have_text(rates)
    else:
        expect(practice.result.locator(".line, .rate")).to_have_count(0)
        errors = " ".join(practice.result.locator(".bad").all_inner_texts())
        assert sample["error_names"].lower() in errors.lower()


def test_a_key_acts_on_a_selection_that_was_made_just_before_it(consume):
    consume.enter(EVENTS_HEADER + "1,2,3,\n")
    consume.data.evaluate(
        """(box) => {
            getSelection().selectAllChildren(box);
            box.dispatchEvent(new KeyboardEvent("keydown", {key: "Delete", cancelable: true}));
        }"""
    )
    expect(consume.data).to_be_empty()


def test_a_dropped_file_is_read(consume):
    consume.enter("", LIMITS)
    consume.drop(consume.data, "a.csv", (SAMPLES / "data/excel-korean.csv").read_bytes())
    expect(consume.result.locator(".line")).to_have_text("repeat 3 3 30 6")


@pytest.mark.parametrize("exercise", ["consume", "audit"])
def test_every_example_is_understood_and_can_be_undone(pages, exercise):
    practice = pages[exercise]
    practice.enter("mine")
    picker = practice.data_pane.get_by_label("Start from an example")
    examples = range(1, picker.locator("option").count())
    for index in examples:
        picker.select_option(index=index)
        practice.settle()
        expect(practice.result).to_contain_text("Run my code on this")
    practice.data_pane.get_by_role("button", name="Undo").click()
    expect(practice.data).to_have_text("mine")


def test_the_result_follows_typing_without_a_read_for_each_key(consume):
    consume.enter(EVENTS_HEADER, LIMITS)
    consume.page.evaluate("ops.length = 0")
    consume.data.evaluate(TYPE_ROWS, ["1,2,3,"] * 8)
    expect(consume.result.locator(".line")).to_have_text("ready 8 8 16 24")
    assert consume.page.evaluate("ops").count("read") == 1
    consume.fill_fields({"limits.calls": "2"})
    expect(consume.result.locator(".line")).to_have_text("calls 2 2 4 6")


def test_a_stop_shows_its_steps_its_chart_and_what_to_do(consume):
    consume.enter(EVENTS_HEADER + "1,1,1,\n1,1,1,order\n1,4999,1,\n1,1,1,\n", LIMITS)
    outcomes = consume.result.get_by_role("table").first.locator("tbody tr")
    expect(outcomes).to_contain_text(["let in", "failed", "rejected", "never reached"])
    expect(consume.result.locator("figcaption")).to_contain_text(["2 / 9", "2 / 5000", "2 / 60"])
    expect(consume.result.locator("svg .stop")).to_have_count(3)
    expect(consume.result).to_contain_text("Review the context")


def test_the_grid_has_a_row_for_each_listed_task(audit):
    audit.enter(LOG_HEADER + "A,2,pass,r\nA,1,fail,r\n", {"tasks": "A\nB"})
    rows = audit.result.get_by_role("table").first.locator("tbody tr")
    assert [row.split() for row in rows.all_inner_texts()] == [
        ["A", "pass", "fail", "pass"],
        ["B", "unknown"],
    ]


def test_bad_data_lists_every_problem_and_the_text_stays(consume):
    text = EVENTS_HEADER + "-1,2,3,\n1,2.5,3,\n"
    consume.enter(text, LIMITS)
    expect(consume.result.locator(".problems li")).to_contain_text(["calls", "tokens"])
    expect(consume.data.locator(".cm-line")).to_have_text(text.split("\n"))


@pytest.mark.parametrize(
    ("exercise", "text", "options"),
    [
        ("consume", f"{EVENTS_HEADER}1,2,3,{MARKUP}\n", LIMITS),
        ("consume", f"{EVENTS_HEADER}<script>,2,3,\n", LIMITS),
        ("audit", f"{LOG_HEADER}{MARKUP},1,pass,{MARKUP}\n", {"tasks": MARKUP}),
        ("audit", f"{LOG_HEADER}{MARKUP},1,{MARKUP},r\n", {"tasks": "A"}),
    ],
    ids=["failure", "number", "task", "problem"],
)
def test_markup_in_a_cell_is_text(pages, exercise, text, options):
    practice = pages[exercise]
    practice.enter(text, options)
    expect(practice.result).to_contain_text("<script>")
    expect(practice.data_pane.locator("script, img")).to_have_count(0)
    assert practice.page.evaluate("window.ran") is None


def test_run_my_code_puts_its_result_and_prints_beside_the_reference(consume):
    consume.write(OFF_BY_ONE.replace("    for event", "    print('hello')\n    for event"))
    consume.enter(EVENTS_HEADER + "9,1,1,\n", LIMITS)
    consume.button("Run my code on this").click()
    expect(consume.result.locator(".trial dd")).to_contain_text(["'ready'", "'calls'", "hello"])
    consume.enter(EVENTS_HEADER + "8,1,1,\n")
    expect(consume.result.locator(".trial dd")).to_have_count(0)
    consume.button("Run my code on this").click()
    expect(consume.result).to_contain_text("matches the reference")


def test_a_hundred_thousand_rows_are_windowed_editable_and_all_used(consume):
    consume.enter("", ROOMY)
    consume.page.evaluate("(text) => navigator.clipboard.writeText(text)", MANY_EVENTS)
    consume.data.press("ControlOrMeta+v")
    expect(consume.result.locator(".line")).to_have_text("ready 100000 100000 200000 300000")
    assert consume.result.locator("*").count() < 1500

    consume.result.get_by_label("From row").first.fill("100000")
    consume.page.keyboard.press("Enter")
    last_steps = consume.result.get_by_role("table").first.locator("tbody td:first-child")
    expect(last_steps).to_have_text([re.compile("99,?999"), re.compile("100,?000")])

    consume.result.get_by_role("button", name="row 100000").first.click()
    consume.page.keyboard.press("Home")
    consume.page.keyboard.press("x")
    consume.result.locator(".problems").get_by_role("button", name="row 100000, calls").click()
    consume.page.wait_for_function("String(getSelection()) === 'x1,2,3,'")
    expect(consume.data_pane.locator(".cm-lineNumbers").get_by_text("100000")).to_be_in_viewport()
    consume.page.keyboard.insert_text("11,2,3,")
    expect(consume.result.locator(".line")).to_have_text("ready 100000 100010 200000 300000")
    expect(last_steps).to_have_text(["99999", "100000"])

    consume.data.press("ControlOrMeta+a")
    consume.data.press("ControlOrMeta+x")
    expect(consume.data).to_be_empty()
    copied = consume.page.evaluate("navigator.clipboard.readText()")
    assert copied.replace("11,", "1,").splitlines() == MANY_EVENTS.splitlines()
    consume.data.press("ControlOrMeta+z")
    expect(consume.result.locator(".line")).to_have_text("ready 100000 100010 200000 300000")
    consume.enter(EVENTS_HEADER)
    expect(consume.result.locator(".line")).to_have_text("ready 0 0 0 0")


def test_a_very_long_cell_is_cut_in_the_table(consume):
    consume.enter(f"{EVENTS_HEADER}1,2,3,{'x' * 30_000}\n", LIMITS)
    cells = consume.result.locator("td").all_text_contents()
    assert re.fullmatch("x{100,1000}…", max(cells, key=len))


def test_break_it_scores_only_what_the_learner_means_to_try(browser, site_url):
    with practising(browser, site_url) as practice:
        tally, game = practice.page.locator(".tally"), practice.page.locator(".break-it")
        expect(tally).to_be_visible()
        practice.data_pane.get_by_label("Start from an example").select_option(index=1)
        practice.data.press("Space")
        practice.settle()
        practice.button("Score this input").click()
        expect(game).to_contain_text("does not count")
        practice.enter(EVENTS_HEADER + "9,1,1,\n", LIMITS)
        expect(tally).to_have_text(re.compile("^0 of"))
        practice.button("Score this input").click()
        expect(game.locator("ul").first).to_contain_text("lands exactly on a limit")
        expect(tally).to_have_text(re.compile("^[1-9]"))
        earned = tally.text_content()
        practice.enter("half typed")
        expect(game.locator("ul")).to_have_count(0)
        practice.page.reload()
        expect(tally).to_have_text(earned)
        practice.button("Start again").click()
        practice.page.reload()
        expect(tally).to_have_text(re.compile("^0 of"))


def test_an_instructor_downloads_a_case_that_the_command_adds(consume, tmp_path):
    consume.enter(EVENTS_HEADER + f"9,{2**53 + 1},1,\n", LIMITS | {"limits.tokens": str(2**53 + 1)})
    view = consume.page.locator(".instructor")
    view.locator("summary").click()
    view.get_by_role("textbox", name="Name").fill("딱 맞는 한도")
    view.get_by_label("Tier").select_option("private")
    view.get_by_label("Concept").select_option("exact-limit")
    expect(view).to_contain_text("ge-instead-of-gt")
    with consume.page.expect_download() as download:
        consume.button("Download the case").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)

    assert fencepost("init", "my-course", cwd=tmp_path).returncode == 0
    added = fencepost(*view.locator("pre").text_content().split()[1:], cwd=tmp_path)
    assert added.returncode == 0, added.stderr
    [private] = (tmp_path / "my-course").glob("**/consume/cases/private.json")
    case = json.loads(private.read_text(encoding="utf-8"))["cases"][-1]
    assert (case["name"], case["concept"]) == ("딱 맞는 한도", "exact-limit")
    assert case["args"]["limits"]["tokens"] == 2**53 + 1

    consume.enter(EVENTS_HEADER + "0,0,0,\n" * 201)
    expect(view).to_contain_text("at most 200 events")
    expect(consume.button("Download the case")).to_be_disabled()
    expect(consume.button("Download the case")).not_to_have_css("opacity", "1")


def test_a_waiting_grade_goes_before_saved_data_and_empty_data_asks_nothing(browser, site_url):
    submit_at_once = """
    new MutationObserver((_, observer) => {
        const submit = document.querySelector("[data-testid=submit]");
        if (submit) observer.disconnect();
        submit?.click();
    }).observe(document, {childList: true, subtree: true});
    """
    with practising(browser, site_url, script=RECORD_OPS + submit_at_once) as practice:
        practice.status()
        assert "read" not in practice.page.evaluate("ops")
        practice.enter(EVENTS_HEADER, LIMITS)
        practice.page.reload()
        expect(practice.result).to_contain_text("ready 0 0 0 0")
        ops = practice.page.evaluate("ops")
        assert ops.index("grade") < ops.index("read")


def test_browsing_examples_keeps_the_learners_data_through_a_reload(browser, site_url):
    with practising(browser, site_url) as practice:
        mine = EVENTS_HEADER + "1,2,3,mine\n"
        practice.enter(mine, LIMITS)
        for index in (1, 2, 3):
            practice.data_pane.get_by_label("Start from an example").select_option(index=index)
        practice.page.reload()
        practice.button("Undo").click()
        expect(practice.data).to_contain_text("1,2,3,mine")


def test_a_trial_goes_when_the_code_changes(consume):
    consume.enter(EVENTS_HEADER + "1,2,3,\n", LIMITS)
    consume.write(OFF_BY_ONE)
    consume.button("Run my code on this").click()
    expect(consume.result).to_contain_text("matches the reference")
    consume.write("changed = True")
    expect(consume.result).not_to_contain_text("matches the reference")


def test_a_trial_under_way_never_reports_on_code_that_has_changed(consume):
    consume.enter(EVENTS_HEADER + "1,2,3,\n", LIMITS)
    consume.write(OFF_BY_ONE)
    consume.page.evaluate(
        """() => {
            document.querySelector(".trial button").click();
            document.querySelector("#code .cm-content").focus();
            document.execCommand("insertText", false, "x");
        }"""
    )
    expect(consume.result).to_contain_text("The code has changed")
    consume.page.evaluate("fencepostHost.call({op: 'answer', exercise: 'consume'})")  # queued last
    expect(consume.result).not_to_contain_text("matches the reference")


def test_the_call_in_a_verdict_can_be_pasted_over_other_data_and_undone(consume):
    consume.enter(EVENTS_HEADER + "1,2,3,mine\n", LIMITS)
    assert consume.grade(OFF_BY_ONE) == "failed"
    call = consume.verdict.locator(".input pre").first.inner_text()
    consume.page.evaluate("(text) => navigator.clipboard.writeText(text)", call)
    consume.data.press("ControlOrMeta+a")
    consume.data.press("ControlOrMeta+v")
    consume.settle()
    consume.button("Run my code on this").click()
    expect(consume.result).to_contain_text("differs from the reference")
    consume.data_pane.get_by_role("button", name="Undo").click()
    expect(consume.data).to_contain_text("1,2,3,mine")


def test_an_error_in_json_goes_to_its_line(consume):
    events = [
        {"calls": 1, "tokens": -(row == 700), "seconds": 1, "failure": ""} for row in range(999)
    ]
    consume.enter(json.dumps(events, indent=1), LIMITS)
    consume.result.get_by_role("button", name="events[700].tokens").click()
    consume.page.keyboard.press("Delete")
    expect(consume.result.locator(".line")).to_have_text("calls 9 9 0 9")
    consume.data.fill("[]")  # over a selection that is mostly not laid out
    expect(consume.result.locator(".line")).to_have_text("ready 0 0 0 0")


def test_a_tidied_log_can_be_run_as_written(audit):
    audit.enter(LOG_HEADER + "A,1,PASS,r\n", {"tasks": "['A']"})
    expect(audit.result).to_contain_text('"PASS" became "pass"')
    audit.button("Run it as written").click()
    expect(audit.result).to_contain_text('The verdict "PASS" is not allowed')
    audit.button("Tidy it").click()
    expect(audit.result.locator(".rate").first).to_contain_text("1/1")


def test_a_workbook_fetches_its_library_once_and_then_opens_offline(browser, host):
    log = [LOG_HEADER.strip().split(","), ["순서", 1, "pass", "r"]]
    book = workbook({"Log": log, "Plan": [["Task"], ["순서"], [7]], "Sum": [["=1+1"]]})
    with practising(browser, host.url, "audit") as practice:
        page, tasks = practice.page, practice.data_pane.locator("[name=tasks]")
        page.wait_for_function("navigator.serviceWorker.controller")
        assert not any("workbooks" in path for path in host.requests)
        practice.drop(tasks, "week.xlsx", book)
        expect(tasks).to_contain_text("순서")
        expect(practice.data).to_be_empty()

        host.faults["/"] = "drop"
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.reload()
        practice.drop(practice.data, "week.xlsx", book)
        expect(practice.result.locator(".rate").first).to_contain_text("1/2")
        listed = practice.result.get_by_role("table", name="Task list, as it was read")
        expect(listed.locator("td:last-child")).to_have_text(["순서", "7"])


def test_python_as_deep_as_the_limits_allow_does_not_end_the_judge(consume):
    for deepest in ["(" * 64 + "-" * 180 + "1" + ")" * 64, "1+" * 250 + "1"]:
        consume.enter(f"events = {deepest}", LIMITS)
        expect(consume.result).to_contain_text("Write a list")


def test_on_a_phone_the_row_that_one_jumps_to_is_clear_of_the_header(consume):
    page, size = consume.page, consume.page.viewport_size
    page.set_viewport_size({"width": 360, "height": 640})
    consume.enter(EVENTS_HEADER + "1,x,1,\n" * 50, LIMITS)
    for row in (50, 2, 30):
        page.evaluate("scrollTo(0, document.body.scrollHeight)")
        consume.result.get_by_role("button", name=f"row {row}, tokens").dispatch_event("click")
        number = consume.data_pane.locator(".cm-lineNumbers").get_by_text(str(row), exact=True)
        expect(number).to_be_in_viewport()
        header = page.locator(".top").bounding_box()
        assert number.bounding_box()["y"] >= header["y"] + header["height"]
    page.set_viewport_size(size)

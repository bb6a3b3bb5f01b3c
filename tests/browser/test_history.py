"""Typed code is never lost."""

import json
import random
import shutil
import zipfile

import pytest
from browser.practice import FILL_STORAGE, Practice, practising
from long_course import solution
from playwright.sync_api import expect
from static_host import StaticHost
from support import fencepost

# As in a tab that the browser has frozen.
MISS_STORAGE_EVENTS = "addEventListener('storage', (event) => event.stopImmediatePropagation())"


def open_text(tab, text):
    tab.drop(tab.editor, "other.py", text.encode())
    expect(tab.editor).to_have_text(text)


def history_of(tab):
    tab.code_pane.get_by_role("button", name="History").click()
    return tab.code_pane.locator(".history li")


def reachable_text(tab):
    history_of(tab)
    expect(tab.code_pane.locator(".history pre:empty")).to_have_count(0)
    return tab.code_pane.text_content()


def test_undo_finds_typed_code_behind_the_starter_and_opened_files(visit):
    tab = visit()
    tab.write("mine = 1")
    tab.button("Reset").click()
    tab.page.get_by_role("link", name="Next exercise").click()
    expect(tab.editor).to_contain_text("add_03")
    tab.page.go_back()
    for number in range(12):
        open_text(tab, f"opened = {number}")
    tab.page.reload()
    tab.button("Undo").click()
    expect(tab.editor).to_have_text("mine = 1")


def test_undo_brings_back_the_newer_work_of_a_tab_that_was_reset_and_closed(visit):
    first, second = visit(), visit()
    first.write("one = 1")
    expect(second.editor).to_have_text("one = 1")
    second.append("; two = 2")
    second.button("Reset").click()
    second.page.close()
    expect(first.editor).to_contain_text("your turn")
    first.button("Undo").click()
    expect(first.editor).to_have_text("one = 1; two = 2")


def test_a_tab_that_missed_newer_work_keeps_it_before_saving(visit):
    fresh, stale = visit(), visit(script=MISS_STORAGE_EVENTS)
    fresh.write("newer = 1")
    stale.page.wait_for_function("Object.values(localStorage).join().includes('newer')")
    fresh.page.close()
    stale.write("stale = 1")
    expect(stale.code_pane).to_contain_text("Another tab had saved")
    stale.page.reload()
    for text in ("newer = 1", "stale = 1"):
        stale.button("Undo").click()
        expect(stale.editor).to_have_text(text)


@pytest.mark.parametrize("seed", range(2))
def test_no_sequence_of_actions_loses_anything_typed(visit, seed):
    chance = random.Random(seed)
    tabs, typed = [visit(), visit(script=MISS_STORAGE_EVENTS * (seed % 2))], []
    actions = ["type"] * 5 + ["paste over", "Reset", "Reset", "Undo", "open", "reload", "switch"]
    for turn in range(18):
        tab, action = chance.choice(tabs), chance.choice(actions)
        if action in ("type", "paste over"):
            typed.append(f"<{turn}>")
            (tab.append if action == "type" else tab.write)(typed[-1])
        elif action == "open":
            open_text(tab, f"opened = {turn}")
        elif action == "reload":
            tab.page.reload()
        elif action == "switch":
            tab.page.get_by_role("link", name="Next exercise").click()
            expect(tab.editor).to_contain_text("add_03")
            tab.page.go_back()
        elif tab.button(action).count():
            tab.button(action).dispatch_event("click")
        tab.editor.wait_for()
        # A write takes a moment to reach another tab, though far less than a person does.
        tab.page.evaluate("(turn) => localStorage.setItem('turn', turn)", turn)
        for other in tabs:
            other.page.wait_for_function(f"localStorage.turn === '{turn}'")
    for tab in tabs:
        tab.page.close()
    text = reachable_text(visit())
    assert typed and [word for word in typed if word not in text] == []


def test_each_submit_is_listed_with_its_time_and_score_and_can_be_restored(visit):
    tab = visit(script="navigator.storage.persist = async () => { window.asked = true; }")
    tab.grade(solution(2))
    tab.grade("def add_02(x):\n    return 0")
    assert tab.page.evaluate("window.asked")
    rows = history_of(tab)
    expect(rows).to_contain_text(["Submitted 0 / 100", "Submitted 100 / 100"])
    expect(rows.locator("time")).to_have_count(2)
    rows.last.get_by_role("button", name="Restore").click()
    expect(tab.editor).to_contain_text("return x + 2")


def test_with_no_room_for_a_version_the_stored_draft_is_not_overwritten(visit):
    tab = visit()
    tab.write("mine = " + "1" * 400)
    tab.page.evaluate(FILL_STORAGE)
    tab.button("Reset").click()
    expect(tab.code_pane).to_contain_text("Drafts are not kept")
    expect(visit().editor).to_contain_text("mine = 111")


def test_one_download_restores_all_work_in_another_browser_and_is_graded(
    visit, browser, long_site, tmp_path
):
    other = visit("add_07")
    other.write("seven = '칠'")
    other.enter("[7]")
    tab = visit()
    tab.grade("first = 1")
    tab.grade(solution(2))
    tab.open_contents()
    with tab.page.expect_download() as download:
        tab.button("Download all my work").click()
    file = tmp_path / download.value.suggested_filename
    download.value.save_as(file)
    with zipfile.ZipFile(file) as archive:
        assert archive.namelist() == ["add_02.py", "add_07.py", "fencepost-work.json"]
        assert archive.read("add_07.py").decode() == "seven = '칠'"
    graded = fencepost(
        "grade", "add_02", file, "--format", "json", "--course", long_site.parent / "course"
    )
    assert [result["score"] for result in json.loads(graded.stdout)["results"]] == [100]

    with practising(browser, visit.host.url, "add_02") as elsewhere:
        elsewhere.write("already_here = 1")
        elsewhere.choose_file(elsewhere.code_pane, file)
        expect(elsewhere.code_pane).to_contain_text("Exercises restored: 2")
        expect(elsewhere.editor).to_contain_text("return x + 2")
        expect(elsewhere.page.locator(".current .tick")).to_be_visible()
        assert "already_here" in reachable_text(elsewhere)
        expect(elsewhere.code_pane).to_contain_text("first = 1")
        seventh = Practice(elsewhere.page, visit.host.url, "add_07")
        expect(seventh.editor).to_have_text("seven = '칠'")
        expect(seventh.data).to_have_text("[7]")


def test_a_zip_that_is_not_a_whole_download_says_so_and_changes_nothing(visit, tmp_path):
    tab = visit()
    tab.write("mine = 1")
    damaged = {"format": 1, "exercises": {"add_02": {"code": {"current": {"content": 5}}}}}
    for record, cause in [
        ({"format": 2}, "newer"),
        (damaged, "not a whole"),
        (None, "not a whole"),
    ]:
        with zipfile.ZipFile(tmp_path / "work.zip", "w") as archive:
            archive.writestr("add_02.py", "theirs = 1")
            if record:
                archive.writestr("fencepost-work.json", json.dumps(record))
        tab.choose_file(tab.code_pane, tmp_path / "work.zip")
        expect(tab.code_pane).to_contain_text(cause)
        tab.button("Dismiss").click()
    expect(tab.editor).to_have_text("mine = 1")


def test_drafts_of_format_1_open_whole_after_moodle_has_moved_the_site(page, long_site, tmp_path):
    def record(content):
        return {"version": 1, "value": {"revision": "1-2", "content": content}}

    records = {
        "add_02:code": record({"text": "latest = 1"}),
        "add_02:code:replaced": record({"text": "replaced = 1"}),
        "add_02:code:aside:3-4": record({"text": "aside = 1"}),
        "add_02:data": record({"text": "[5]", "options": {}, "own": True}),
        "passed": {"version": 1, "value": ["add_02"]},
    }
    for revision in (10, 11):
        shutil.copytree(long_site, tmp_path / f"mod_resource/content/{revision}")
    with StaticHost(tmp_path) as host:
        page.goto(host.url)
        for name, value in records.items():
            key = f"fencepost:/mod_resource/content/9/:{name}"
            page.evaluate("([k, v]) => localStorage.setItem(k, v)", [key, json.dumps(value)])
        tab = Practice(page, f"{host.url}mod_resource/content/10/", "add_02")
        expect(tab.editor).to_have_text("latest = 1")
        tab.append("0")
        tab.wait_until_kept()
        tab = Practice(page, f"{host.url}mod_resource/content/11/", "add_02")
        expect(tab.editor).to_have_text("latest = 10")
        expect(tab.data).to_have_text("[5]")
        expect(page.locator(".current .tick")).to_be_visible()
        text = reachable_text(tab)
        assert "replaced = 1" in text and "aside = 1" in text


def test_work_follows_a_moved_site_and_is_offered_to_a_copy(page, long_site, tmp_path):
    shutil.copytree(long_site, tmp_path / "old")
    with StaticHost(tmp_path) as host:
        tab = Practice(page, f"{host.url}old/", "add_02")
        tab.write("mine = 1")
        tab.wait_until_kept()
        (tmp_path / "old").rename(tmp_path / "new")
        expect(Practice(page, f"{host.url}new/", "add_02").editor).to_have_text("mine = 1")
        tab.write("mine = 2")
        shutil.copytree(long_site, tmp_path / "old")
        shutil.copytree(long_site, tmp_path / "twin")
        expect(Practice(page, f"{host.url}twin/", "add_02").editor).to_contain_text("your turn")
        page.locator(".notice", has_text="/new/").get_by_role("button", name="Bring").click()
        expect(tab.editor).to_have_text("mine = 2")

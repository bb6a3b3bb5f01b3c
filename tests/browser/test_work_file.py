"""Work reaches another browser, another address and another release whole."""

import json
import shutil
import zipfile

import pytest
from browser.keeping import download_all, downloaded, kept_text, reachable_text
from browser.practice import Practice, practising
from long_course import solution
from playwright.sync_api import expect
from static_host import StaticHost
from support import SAMPLES, fencepost

STORED = SAMPLES / "stored"
STORE = """async (stored) => {
    for (const [key, value] of Object.entries(stored.localStorage)) localStorage[key] = value;
    const opening = indexedDB.open("fencepost");
    opening.onupgradeneeded = () => opening.result.createObjectStore("drafts");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const writing = opening.result.transaction("drafts", "readwrite");
    for (const [key, value] of Object.entries(stored.indexedDB))
        writing.objectStore("drafts").put(value, key);
    await new Promise((resolve) => (writing.oncomplete = resolve));
}"""


def test_one_download_restores_all_work_in_another_browser_and_is_graded(
    visit, browser, long_site, tmp_path
):
    other = visit("add_07")
    other.write("seven = '칠'")
    other.enter("[7]")
    tab = visit()
    tab.grade("first = 1")
    tab.grade(solution(2))
    file = download_all(tab, tmp_path)
    with zipfile.ZipFile(file) as archive:
        assert archive.namelist() == ["add_02.py", "add_07.py", "fencepost-work.json"]
        assert archive.read("add_07.py").decode() == "seven = '칠'"
    expect(tab.page.get_by_role("dialog")).not_to_contain_text("not the ones that passed")

    tab.page.keyboard.press("Escape")
    tab.write("changed = 1")
    download_all(tab, tmp_path / "changed")
    expect(tab.page.get_by_role("dialog")).to_contain_text(
        "not the ones that passed. You have changed the code since then in: Add 2 to a number."
    )
    passed = downloaded(tab.button("Download the code that passed"), tmp_path)
    graded = fencepost(
        "grade", "add_02", passed, "--format", "json", "--course", long_site.parent / "course"
    )
    assert [result["score"] for result in json.loads(graded.stdout)["results"]] == [100]
    assert b"changed = 1" in zipfile.Path(passed, "fencepost-work.json").read_bytes()
    expect(tab.editor).to_have_text("changed = 1")

    with practising(browser, visit.host.url, "add_02") as elsewhere:
        elsewhere.write("already_here = 1")
        elsewhere.choose_file(elsewhere.code_pane, file)
        expect(elsewhere.code_pane).to_contain_text("Exercises restored: 2")
        expect(elsewhere.editor).to_contain_text("return x + 2")
        expect(elsewhere.page.locator(".current .tick")).to_be_visible()
        assert "already_here" in reachable_text(elsewhere.code_pane)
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


def test_an_older_zip_puts_a_longer_task_list_in_the_history(writing, tmp_path):
    tab = writing("audit")
    tab.data.fill("the log")
    tab.fill_fields({"tasks": "A"})
    older = download_all(tab, tmp_path)
    tab.page.keyboard.press("Escape")
    tab.fill_fields({"tasks": "A\nextended"})
    tab = writing("consume")
    tab.page.context.pages[0].close()
    tab.choose_file(tab.code_pane, older)
    expect(tab.code_pane).to_contain_text("Exercises restored: 1")
    tab = writing("audit")
    expect(tab.data_pane.locator("[name=tasks]")).to_have_text("A")
    assert "extended" in kept_text(tab.data_pane)


def test_work_on_a_renamed_exercise_is_named_and_downloaded(writing, tmp_path):
    tab = writing()
    tab.write("mine = 1")
    tab.page.evaluate(
        """for (const [key, value] of Object.entries(localStorage)) {
          localStorage.removeItem(key);
          localStorage[key.replace(":consume:", ":old_name:")] = value;
        }"""
    )
    tab.page.reload()
    file = download_all(tab, tmp_path)
    expect(tab.page.get_by_role("dialog")).to_contain_text("no longer has an exercise called old_n")
    assert zipfile.Path(file, "old_name.py").read_text() == "mine = 1"


@pytest.mark.parametrize(
    ("name", "versions"), [("dc7ce35.json", 1), ("5120607.json", 20), ("5120607.zip", 20)]
)
def test_what_a_released_page_stored_opens_whole(writing, tmp_path, name, versions):
    tab = writing()
    if name.endswith(".zip"):
        tab.choose_file(tab.code_pane, STORED / name)
        expect(tab.code_pane).to_contain_text("Exercises restored: 2")
    else:
        tab.page.evaluate(STORE, json.loads((STORED / name).read_text(encoding="utf-8")))
        tab.page.reload()
    expect(tab.editor).to_have_text('latest = "한글"')
    expect(tab.page.locator(".current .tick")).to_be_visible()
    history = kept_text(tab.code_pane)
    assert all(f'earlier = "{number}번"' in history for number in range(versions))
    assert ("Submitted 100 / 100" in history) == (versions > 1)
    expect(tab.data).to_contain_text("calls,tokens")

    record = zipfile.Path(download_all(tab, tmp_path), "fencepost-work.json").read_bytes()
    consume, audit = (json.loads(record)["exercises"][id]["data"] for id in ("consume", "audit"))
    assert consume["current"]["content"]["text"].count("0,0,0,") == 7200
    assert consume["current"]["content"]["options"]["limits.tokens"] == "5000"
    assert audit["current"]["content"]["options"] == {"tasks": "A\n과제"}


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
        text = reachable_text(tab.code_pane)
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

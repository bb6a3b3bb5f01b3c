"""A project has a tab for each file, and one draft for them all."""

import json
import zipfile

import pytest
from browser.keeping import download_all, downloaded, kept_text
from browser.practice import practising
from browser.test_accessibility import violations
from playwright.sync_api import expect

STARTER = {"main.py": "import shop.prices", "shop/__init__.py": "", "shop/prices.py": "TAX = 0"}
# As if the teacher had made a project of the exercise.
AS_PROJECT = """
let exercise;
Object.defineProperty(window, "fencepostExercise", {
    get: () => exercise.then((known) => ({...known, starter: {en: %s, ko: %s}})),
    set: (value) => (exercise = value),
});
""" % ((json.dumps(STARTER),) * 2)


def tab_names(tab):
    return tab.page.get_by_role("tab")


def show(tab, path):
    tab.page.get_by_role("tab", name=path, exact=True).click()


def add(tab, name):
    tab.button("New file").click()
    tab.page.keyboard.insert_text(name)
    tab.page.keyboard.press("Enter")


def zipped(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def test_each_file_keeps_its_text_and_its_own_ctrl_z(writing):
    tab, other = writing(script=AS_PROJECT), writing(script=AS_PROJECT)
    expect(tab_names(tab)).to_have_text(list(STARTER))
    tab.append("; main = 1")
    show(tab, "shop/prices.py")
    tab.append("7")
    tab_names(tab).last.press("ArrowRight")
    tab.editor.press("ControlOrMeta+z")
    expect(tab.editor).to_have_text("import shop.prices")
    show(other, "shop/prices.py")
    expect(other.editor).to_have_text("TAX = 07")
    tab.page.reload()
    assert "main = 1" in kept_text(tab.code_pane)
    tab.button("Reset").click()
    expect(other.editor).to_have_text("TAX = 0")


def test_only_a_file_of_ones_own_can_be_removed_and_undo_brings_it_back(writing):
    tab = writing(script=AS_PROJECT)
    expect(tab.button("Remove")).to_be_hidden()
    for name, cause in [("../up.py", "cannot import"), ("a.txt", "cannot"), ("MAIN", "already")]:
        add(tab, name)
        expect(tab.code_pane).to_contain_text(cause)
    add(tab, "도구")
    tab.page.keyboard.insert_text("mine = 1")
    expect(tab.editor).to_have_text("mine = 1")
    assert violations(tab.page) == []
    tab.button("Remove").click()
    expect(tab_names(tab)).to_have_text(list(STARTER))
    tab.page.reload()
    tab.button("Undo").click()
    show(tab, "도구.py")
    expect(tab.editor).to_have_text("mine = 1")


def test_a_draft_outlives_its_exercise_becoming_a_project_and_one_file_again(writing):
    single = writing()
    single.write("mine = 1")
    expect(tab_names(single)).to_have_count(0)
    project = writing(script=AS_PROJECT)
    expect(project.editor).to_have_text("mine = 1")
    project.append("0")
    show(project, "shop/prices.py")
    project.write("TAX = 10")
    project.page.close()
    single.page.reload()
    single.append("0")
    expect(single.editor).to_have_text("mine = 100")
    assert "TAX = 10" in kept_text(single.code_pane)


def test_both_downloads_hold_a_folder_and_open_again(writing, tmp_path):
    tab = writing(script=AS_PROJECT)
    add(tab, "mine.py")
    tab.write("mine = '한'")
    files = [downloaded(tab.button("Download"), tmp_path), download_all(tab, tmp_path)]
    assert [file.name for file in files] == ["consume.zip", "fencepost-work.zip"]
    tab.page.keyboard.press("Escape")
    for file in files:
        with zipfile.ZipFile(file) as archive:
            paths = [f"consume/{path}" for path in [*STARTER, "mine.py"]]
            assert archive.namelist() == [*paths, "fencepost-work.json"]
        tab.button("Reset").click()
        tab.choose_file(tab.code_pane, file)
        show(tab, "mine.py")
        expect(tab.editor).to_have_text("mine = '한'")


@pytest.fixture(scope="module")
def project(browser, site_url):
    with practising(browser, site_url, script=AS_PROJECT) as project:
        yield project


def test_an_opened_file_goes_to_the_tab_of_its_name_or_to_a_new_one(project, tmp_path):
    (tmp_path / "prices.py").write_text("TAX = '세금'", encoding="cp949")
    (tmp_path / "more.py").write_text("more = 1")
    project.choose_file(project.code_pane, [tmp_path / "prices.py", tmp_path / "more.py"])
    expect(project.editor).to_have_text("more = 1")
    expect(tab_names(project)).to_have_text([*STARTER, "more.py"])
    show(project, "shop/prices.py")
    expect(project.editor).to_have_text("TAX = '세금'")


def test_a_zipped_folder_opens_as_the_project_or_says_why_not(project, tmp_path):
    mine = {"hw/shop\\prices.py": "TAX = 2", "hw/main.py": "top = 1", "__MACOSX/hw/._main.py": "\0"}
    project.choose_file(project.code_pane, zipped(tmp_path / "hw.zip", mine))
    expect(project.code_pane).to_contain_text("Opened hw.zip")
    for files, cause in [
        ({"other.py": ""}, "has no main.py"),
        ({"main.py": "", "main (1).py": ""}, "cannot import “main (1).py”"),
        ({"main.py": "#" * 2**21}, "1 MB"),
    ]:
        project.choose_file(project.code_pane, zipped(tmp_path / "bad.zip", files))
        expect(project.code_pane).to_contain_text(cause)
    expect(tab_names(project)).to_have_text(list(STARTER))
    for path, text in [("main.py", "top = 1"), ("shop/prices.py", "TAX = 2")]:
        show(project, path)
        expect(project.editor).to_have_text(text)

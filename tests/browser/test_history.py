"""All that a learner typed, in any box, can be brought back."""

import random

import pytest
from browser.keeping import MAY_LEAVE, history_of, kept_text, paste, reachable_text
from browser.practice import FILL_STORAGE, OFF_BY_ONE
from long_course import solution
from playwright.sync_api import expect
from runtime_support import bundled

# As in a tab that the browser has frozen.
MISS_STORAGE_EVENTS = "addEventListener('storage', (event) => event.stopImmediatePropagation())"
# Versions then go to IndexedDB, which takes a while.
CROWD_STORAGE = "localStorage['fencepost:/other/:x'] ??= 'x'.repeat(2_100_000)"
IN_TWO_DAYS = "{ const now = Date.now; Date.now = () => now() + 2 * 86_400_000; }"
LAST_LINE = 'return "ready", accepted, used'


def open_text(tab, text):
    tab.drop(tab.editor, "other.py", text.encode())
    expect(tab.editor).to_have_text(text)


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


def act(tab, action, box, word):
    """Returns whether the word was typed."""
    keyboard = tab.page.keyboard
    pane = tab.code_pane if box is tab.editor else tab.data_pane
    if action in ("type", "type over", "paste over", "delete"):
        box.press("ControlOrMeta+a" if "over" in action else "ControlOrMeta+End")
        paste(box, word) if action == "paste over" else keyboard.insert_text(word)
        for _ in range(len(word) + 3 if action == "delete" else 0):
            keyboard.press("Backspace")
        return True
    if action == "Ctrl+Z":
        for _ in range(3):
            box.press("ControlOrMeta+z")
    elif action == "example":
        tab.data_pane.get_by_label("Start from an example").select_option(index=1)
    elif action == "reload":
        tab.page.reload()
        tab.editor.wait_for()
    elif action == "restore":
        history_of(pane).get_by_role("button").evaluate_all("(all) => all.at(-1)?.click()")
    else:
        buttons = tab.page.get_by_role("button", name=action, exact=True)
        buttons.evaluate_all("(all) => all.forEach((button) => button.click())")
    return False


@pytest.mark.parametrize(
    ("seed", "script"), [(0, CROWD_STORAGE), (1, MISS_STORAGE_EVENTS)], ids=["crowded", "frozen"]
)
def test_no_random_actions_in_two_tabs_lose_anything_typed(writing, seed, script):
    chance = random.Random(seed)
    tabs, typed = [writing("audit"), writing("audit", script)], []
    actions = ["type", "type", "type over", "paste over", "delete", "Ctrl+Z", "Submit", "Reset"]
    actions += ["Undo", "restore", "example", "reload"]
    for turn in range(50):
        tab = chance.choice(tabs)
        box = chance.choice([tab.editor, tab.data, tab.data_pane.locator("[name=tasks]")])
        if act(tab, chance.choice(actions), box, f"<{turn}>"):
            typed.append(f"<{turn}>")
        tab.page.wait_for_function(MAY_LEAVE, polling=5)
        # A write takes a moment to reach another tab, though far less than a person does.
        tab.page.evaluate("(turn) => localStorage.setItem('turn', turn)", turn)
        for other in tabs:
            other.page.wait_for_function(f"localStorage.turn === '{turn}'", polling=5)
    for tab in tabs:
        tab.page.close()
    tab = writing("audit")
    text = reachable_text(tab.code_pane) + reachable_text(tab.data_pane)
    assert len(typed) > 10
    assert [word for word in typed if word not in text] == []


def test_a_solution_outlasts_another_tabs_undoing_and_many_submissions(writing):
    first, second = writing(), writing()
    first.write(OFF_BY_ONE)
    expect(second.editor).to_contain_text(LAST_LINE)
    first.editor.press("ControlOrMeta+a")
    paste(first.editor, "pasted = 1")
    first.page.keyboard.type("; typed = 234")
    expect(second.editor).to_contain_text("234")
    for _ in range(11):
        second.editor.press("ControlOrMeta+z")
    for number in range(12):
        second.submit(f"again = {number}")
    assert LAST_LINE in kept_text(second.code_pane)


def test_holding_backspace_keeps_one_version_and_typos_are_folded_away(writing):
    tab = writing()
    tab.write("a = 1\nb = 2")
    for key in ["Backspace"] * 11 + ["x", "Backspace", "y"]:
        tab.page.keyboard.press(key)
    expect(history_of(tab.code_pane).locator("pre")).to_have_text(["a = 1\nb = 2", "x"])
    expect(tab.code_pane.get_by_role("button", name="Restore")).to_have_count(1)
    expect(tab.code_pane).to_contain_text("Small corrections (1)")


def test_undo_takes_back_a_paste_before_an_earlier_reset(writing):
    tab = writing()
    tab.write("first = 1")
    tab.button("Reset").click()
    tab.write("second = 2")
    tab.editor.press("ControlOrMeta+a")
    paste(tab.editor, "pasted = 3")
    for text in ("second = 2", "first = 1", "pasted = 3"):
        tab.button("Undo").click()
        expect(tab.editor).to_have_text(text)


@pytest.mark.parametrize(("exercise", "field"), [("audit", "tasks"), ("consume", "limits.calls")])
def test_a_field_beside_an_empty_data_box_is_work_too(writing, exercise, field):
    tab = writing(exercise)
    tab.fill_fields({field: "4321"})
    tab.data_pane.get_by_label("Start from an example").select_option(index=1)
    assert "4321" in kept_text(tab.data_pane)
    tab.button("Undo").click()
    expect(tab.data).to_have_text("")


def test_changes_to_a_lessons_code_can_be_brought_back_after_a_reload(writing):
    tab = writing()
    step = tab.page.locator(".step").first
    step.get_by_role("button", name="Edit").click()
    step.get_by_role("textbox").fill("mine = 1")
    tab.page.reload()
    step.get_by_role("button", name="Edit").click()
    expect(step.get_by_role("textbox")).not_to_contain_text("mine")
    step.get_by_role("button", name="Undo").click()
    expect(step.get_by_role("textbox")).to_have_text("mine = 1")


def test_only_age_thins_a_burst_of_small_versions_and_the_solution_stays(writing):
    tab = writing()
    tab.write(OFF_BY_ONE)
    tab.editor.evaluate(
        """(box) => {
          for (let n = 0; n < 150; n++) {
            box.dispatchEvent(new KeyboardEvent("keydown", {key: "a", ctrlKey: true}));
            const clipboardData = {getData: () => `small = ${n}`};
            box.dispatchEvent(Object.assign(new Event("paste"), {clipboardData}));
          }
        }"""
    )
    tab.page.reload()
    expect(history_of(tab.code_pane)).to_have_count(150)
    tab.page.close()
    writing("audit", IN_TWO_DAYS).page.wait_for_function("localStorage.length < 70")
    tab = writing()
    expect(history_of(tab.code_pane)).to_have_count(60)
    assert LAST_LINE in kept_text(tab.code_pane)


def test_long_versions_make_room_from_the_largest_down(writing):
    page = writing().page
    page.evaluate(f"() => {{ {bundled('web/page/storage/thinning.ts')}; window.made = made; }}")
    sizes = [60_000, 64e6, 2e6, None, 30e6, 31e6, 64e6]  # the oldest first
    versions = [{"name": n, "label": {"kept": n, "size": size}} for n, size in enumerate(sizes)]
    leaving = page.evaluate("(versions) => made.tooLarge(versions)", versions)
    assert [version["name"] for version in leaving] == [4, 1]


def test_each_submit_is_listed_with_its_time_and_score_and_can_be_restored(visit):
    tab = visit(script="navigator.storage.persist = async () => { window.asked = true; }")
    tab.grade(solution(2))
    tab.grade("def add_02(x):\n    return 0")
    assert tab.page.evaluate("window.asked")
    rows = history_of(tab.code_pane)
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

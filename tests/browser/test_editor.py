import pytest
from browser.keeping import history_of
from browser.practice import CORRECT, practising, source_of
from playwright.sync_api import expect
from static_host import StaticHost

KOREAN_SOURCE = "# 한도를 넘기 전에 멈춥니다\nanswer = '통과'\n"


@pytest.fixture(scope="module")
def practice(browser, site_url):
    with practising(browser, site_url) as practice:
        yield practice


def lines(practice):
    return practice.editor.locator(".cm-line").all_text_contents()


def test_python_is_highlighted_and_indented_as_it_is_typed(practice):
    practice.write("def f():")
    practice.page.keyboard.type("\nreturn 1")
    assert lines(practice) == ["def f():", "    return 1"]
    expect(practice.editor.locator(".py-keyword")).to_have_text(["def", "return"])


def test_tab_indents_and_escape_then_tab_leaves(practice):
    practice.write("x")
    for key in ("Home", "Tab", "Escape", "Tab"):
        practice.page.keyboard.press(key)
    assert lines(practice) == ["    x"]
    expect(practice.page.get_by_test_id("submit")).to_be_focused()


@pytest.mark.parametrize(
    ("keys", "source", "status"),
    [("Control+Enter", "x = (", "error"), ("Meta+Enter", "def consume(a, b): pass", "failed")],
)
def test_the_shortcut_submits_and_types_nothing(practice, keys, source, status):
    practice.write(source)
    practice.page.keyboard.press(keys)
    assert (practice.status(), lines(practice)) == (status, [source])


def test_the_shortcut_waits_for_a_hangul_syllable_to_be_finished(practice):
    practice.grade(source_of(CORRECT))
    practice.write("# ")
    input_method = practice.page.context.new_cdp_session(practice.page)
    input_method.send(
        "Input.imeSetComposition", {"text": "한", "selectionStart": 1, "selectionEnd": 1}
    )
    practice.page.keyboard.press("Control+Enter")
    assert practice.verdict.get_attribute("data-status") == "passed"
    input_method.send("Input.insertText", {"text": "한"})
    practice.page.keyboard.press("Control+Enter")
    assert (practice.status(), lines(practice)) == ("error", ["# 한"])


def compose(page, *syllables):
    """As a Korean keyboard does: each key rewrites the syllable, until the next one starts."""
    input_method = page.context.new_cdp_session(page)
    for stages in syllables:
        for text in stages:
            composition = {"text": text, "selectionStart": 1, "selectionEnd": 1}
            input_method.send("Input.imeSetComposition", composition)
        input_method.send("Input.insertText", {"text": stages[-1]})


@pytest.mark.parametrize(("box", "pane"), [("editor", "code_pane"), ("data", "data_pane")])
def test_hangul_composed_over_a_selection_is_saved_and_keeps_only_what_it_replaced(
    writing, box, pane
):
    tab, other = writing(), writing()
    getattr(tab, box).fill("mine = 1")
    getattr(tab, box).press("ControlOrMeta+a")
    compose(tab.page, "ㅎ하한", "ㄱ그글", "ㅎ하한하", "나")
    expect(getattr(other, box)).to_have_text("한글하나")
    tab.page.reload()
    expect(getattr(tab, box)).to_have_text("한글하나")
    expect(history_of(getattr(tab, pane)).locator("pre")).to_have_text(["mine = 1"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_a_file_opens_in_any_usual_encoding_and_can_be_undone(practice, encoding):
    practice.write("mine = 1")
    content = KOREAN_SOURCE.replace("\n", "\r\n").encode(encoding)
    file = {"name": "a.py", "mimeType": "text/plain", "buffer": content}
    practice.choose_file(practice.code_pane, file)
    expect(practice.editor).to_contain_text("통과")
    assert lines(practice) == KOREAN_SOURCE.split("\n")
    practice.button("Undo").click()
    assert lines(practice) == ["mine = 1"]


def test_a_file_dropped_on_the_editor_is_decoded_too(practice):
    practice.write("mine = 1")
    practice.drop(practice.editor, "a.py", KOREAN_SOURCE.encode("cp949"))
    expect(practice.editor).to_contain_text("통과")
    assert lines(practice) == KOREAN_SOURCE.split("\n")


@pytest.mark.parametrize(
    ("content", "cause"),
    [(bytes(range(256)) * 9, "not a text file"), (b"#" * 2**21, "1 MB")],
    ids=["binary", "huge"],
)
def test_a_file_that_cannot_be_opened_says_why_and_changes_nothing(practice, content, cause):
    practice.write("mine = 1")
    file = {"name": "a.py", "mimeType": "text/plain", "buffer": content}
    practice.choose_file(practice.code_pane, file)
    expect(practice.code_pane).to_contain_text(cause)
    assert lines(practice) == ["mine = 1"]


def test_download_is_named_for_the_exercise_even_in_an_iframe(page, site_url, tmp_path):
    (tmp_path / "index.html").write_text(
        f'<iframe src="{site_url}?exercise=audit&lang=en" width="1100" height="650"></iframe>'
    )
    with StaticHost(tmp_path) as other_origin:
        page.goto(other_origin.url)
    frame = page.frame_locator("iframe")
    frame.get_by_test_id("editor").get_by_role("textbox").press("ControlOrMeta+a")
    page.keyboard.insert_text(KOREAN_SOURCE)
    with page.expect_download() as download:
        frame.get_by_role("button", name="Download").click()
    assert download.value.suggested_filename == "audit.py"
    assert download.value.path().read_bytes() == KOREAN_SOURCE.encode()

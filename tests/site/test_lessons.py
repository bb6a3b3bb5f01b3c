import re
from concurrent.futures import ThreadPoolExecutor
from html import escape, unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st
from long_course import write_course
from support import fencepost

from fencepost.exercise.course import find_exercise
from fencepost.exercise.headings import lesson_title
from fencepost.exercise.lesson import parse_lesson
from fencepost.site.catalog import publish


@pytest.mark.parametrize(
    ("markdown", "title"),
    [
        ("# Plain words {#top}\ntext", "Plain words"),
        ("```python\n# a comment\n```\n# Real", "Real"),
        ("<!--\n# Old\n\n-->\n# New <!-- note -->", "New"),
        ("Under *lined*\n===\n", "Under lined"),
        ("# `a < b` &amp; [links](x.md), **bold** and $n^2$ #", "a < b & links, bold and n^2"),
        ("# snake_case and __dunder__", "snake_case and dunder"),
        ("## Only a section {#one}", "Only a section"),
        ("## Before\n\n# 제목", "제목"),
        ("No heading", ""),
    ],
)
def test_the_title_is_the_first_real_heading_as_plain_text(markdown, title):
    assert lesson_title(markdown) == title


@given(st.lists(st.sampled_from([*"a가1 .:=-+()'_*#\n", "{#a}"])).map("".join))
def test_a_title_is_the_same_with_or_without_the_parser(words):
    assert lesson_title(f"# {words}") == lesson_title(f"\n# {words}")


@pytest.mark.parametrize(
    "markdown",
    [
        "shown <!-- secret --> too",
        "<!-- secret --> shown",
        "<!-- secret\n\n```python run\nsecret\n```\n\n![](secret.png) -->\nshown",
        "<!--\nsecret\n--> shown",
        "shown\n<!--\n\nsecret\n\n-->",
        "- shown\n  <!-- secret\n\n  secret -->\n- more",
        "> shown\n> <!-- secret\n> -->",
        "| a |\n|---|\n| shown <!-- secret --> |",
        "shown <!-- secret\n\nsecret --> too",
        "shown <!-- secret\n- secret\n# secret\n--> too",
    ],
)
def test_comments_are_hidden(markdown):
    lesson = parse_lesson(markdown)
    assert ("shown" in lesson.html, "secret" in lesson.html) == (True, False)
    assert lesson.steps == lesson.links == lesson.flaws == ()


def test_code_keeps_what_looks_like_a_comment_or_maths():
    html = parse_lesson("`<!-- a -->` `$b$`\n\n```\n<!-- c --> $d$\n```\n").html
    assert (html.count("&lt;!--"), html.count("$"), "<math" in html) == (2, 4, False)


@pytest.mark.parametrize(
    "latex", [r"\text{<img src=x onerror=y>}", r"\href{javascript:x}{a}", r"\text{&lt;img&gt;}"]
)
def test_maths_cannot_carry_markup(latex):
    html = parse_lesson(f"${latex}$").html
    assert "<img" not in html and "href=" not in html


@pytest.mark.parametrize(
    ("markdown", "words", "rows"),
    [
        (r"$$\begin{aligned} f(0) &= 1 \\ f(n) &= 2 \end{aligned}$$", "f(0)=1f(n)=2", 2),
        ("\\begin{align*}\na &= 1 \\\\\nb &= 2\n\\end{align*}", "a=1b=2", 2),
        (r"$$a = 1 \\ b = 2$$", "a=1b=2", 2),
        (r"$a = 1 \\ b = 2$", "a=1b=2", 2),
        (r"$\boxed{\mathbb{R}}, \mathbb N, \text{한 글}, 50\%$", "ℝ,ℕ,한글,50%", 0),
        ("> $$\n> a % why\n> > b\n> $$", "a>b", 0),
        ("So \\(a_1\\)\n\\[\nb_2\n\\]\n\\[3\\] and \\[4\\]", "Soa1b2[3]and[4]", 0),
    ],
)
def test_standard_latex_is_typeset(markdown, words, rows):
    lesson = parse_lesson(markdown)
    assert "".join(unescape(re.sub("<[^>]*>", "", lesson.html)).split()) == words
    assert (lesson.html.count("<mtr"), lesson.flaws) == (rows, ())


@pytest.mark.parametrize(
    "latex",
    [r"\nonsense", r"\frac{1}", "a & b", "50% of x", r"\eqref{a}", r"\def\a{\a}\a", "{" * 3000],
)
def test_what_cannot_be_typeset_is_reported_and_shown_as_written(latex):
    lesson = parse_lesson(f"Words\n${latex}$")
    assert [line for line, _ in lesson.flaws] == [2]
    assert f"<code>{escape(latex)}</code>" in lesson.html


@pytest.mark.parametrize(
    ("markdown", "reported"),
    [
        (r"$ a \le b $", True),
        (r"\begin{cases} a \end{cases}", True),
        (r"$${a \\ b}$$", True),
        ("So\n$$\na\n- b\n$$", True),
        (r"$$a \pmod 3 \\ b \mod 2$$", False),
        (r"$5 in C:\Users", False),
        ("| a | b |\n|---|---|\n| $|x|$ | 2 |", True),
        ("> a | b\n> --|--\n> 1 | `x | y`", True),
        ("| $|x|$ | b |\n|---|---|\n| 1 | 2 |", True),
        ("So\n| Price ($) | Tax ($) |\n|---|---|\n| $\\|x\\|$ | |\n1 | 2", False),
    ],
)
def test_latex_that_would_be_shown_wrongly_is_reported(markdown, reported):
    assert bool(parse_lesson(markdown).flaws) == reported


def test_maths_is_typeset_on_any_thread_as_serve_needs():
    for latex in ("x_{901}", "x_{902}"):
        with ThreadPoolExecutor() as pool:
            assert "<msub>" in pool.submit(parse_lesson, f"${latex}$").result().html


@pytest.fixture
def folder(tmp_path):
    return write_course(tmp_path, 3) / "exercises/add_01"


def published(folder, markdown):
    (folder / "lesson.en.md").write_text(markdown, encoding="utf-8")
    return publish(find_exercise(folder.parent.parent, folder.name), folder)


@pytest.mark.parametrize(
    "target",
    [
        "cases/private.json",
        "pictures/../cases/private.json",
        "cases%2Fprivate.json",
        "reference.py",
        "answer.ko.py",
        ".env",
        "../../notes.txt",
        "../add_02/reference.py",
        "shortcut.txt",
    ],
)
def test_a_link_publishes_no_case_no_answer_and_nothing_outside(folder, target):
    for name in (".env", "../../notes.txt"):
        (folder / name).write_text("x")
    (folder / "cases/private.json").write_text('{"format": 1, "cases": []}')
    (folder / "shortcut.txt").symlink_to(folder / "cases/private.json")
    site = published(folder, f"[a]({target}) ![b]({target})")
    assert (len(site.files), len(site.warnings)) == (2, 2)


def test_only_a_lesson_with_maths_brings_the_styles_for_it(folder):
    assert "maths" not in published(folder, "# It costs $5").listing
    site = published(folder, "# <b> $n^2$")
    assert site.listing["maths"]["styles"] in site.for_offline
    assert re.match("&lt;b&gt; .*<msup>", site.listing["maths"]["title"]["en"])


def test_sound_links_raise_no_warning(folder):
    links = "[a](#a-b) [c](#c) [d](?exercise=add_03) [e](mailto:a@b.c) [f](lesson.ko.md) [g](starter.py)"
    site = published(folder, f"# A b\n\n## 씨 {{#c}}\n\n{links} ![](./pictures/dot.svg#x)")
    assert (site.warnings, len(site.files)) == ([], 4)


def test_check_and_build_name_each_broken_link_and_formula_by_line(folder, tmp_path):
    lesson = "# T\n\n![a](gone.png)\n[b](#nowhere)\n\n[c](../add_99/)\n\n$\\nonsense$\n\n<!-- open"
    (folder / "lesson.en.md").write_text(lesson)
    checked = fencepost("check", "add_01", "--course", tmp_path)
    built = fencepost("build", "--out", tmp_path / "site", "--course", tmp_path)
    assert (checked.returncode, built.returncode) == (1, 0)
    for line, cause in {
        3: "gone.png",
        4: "#nowhere",
        6: "add_99",
        8: "nonsense",
        10: "-->",
    }.items():
        for output in (checked.stdout, built.stderr):
            assert cause in output.partition(f"lesson.en.md:{line}: ")[2].partition("\n")[0]

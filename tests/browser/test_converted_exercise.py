"""The mocks of a converted exercise work in the page too."""

from authoring.styles_of_test import STYLES
from browser.practice import practising
from static_host import StaticHost
from support import fencepost


def test_the_page_gives_the_verdicts_of_the_tests(tmp_path, browser):
    style = STYLES["unittest.mock"]
    (tmp_path / "course.toml").write_text("format = 1\n")
    (tmp_path / "solution.py").write_text(style.reference)
    (tmp_path / "tests.py").write_text(style.tests)
    files = ("--reference", "solution.py", "--tests", "tests.py")
    fencepost("new", "greeter", *files, "--course", ".", cwd=tmp_path, check=True)
    fencepost("build", "--out", "site", "--course", ".", cwd=tmp_path, check=True)
    with (
        StaticHost(tmp_path) as host,
        practising(browser, f"{host.url}site/", "greeter", "en") as page,
    ):
        assert page.grade(style.reference) == "passed"
        assert page.grade(style.reference.replace(*style.wrong[0])) == "failed"

"""An instructor with a wheel and no Node follows the docs, command by command and file by file."""

import json
import re
import shlex
import subprocess
import sys
import zipfile

import pytest
from browser.practice import practising
from playwright.sync_api import expect
from static_host import StaticHost
from support import ROOT, SAMPLES

BLOCK = re.compile(r"(?:^`(\S+\.py)`:\n\n)?^(`{3,})(\w+)\n(.*?)^\2$", re.M | re.S)
RIGHT = "def pages(items, size):\n    return -(-items // size)\n"
WRONG = "def pages(items, size):\n    return items // size + 1\n"


class Instructor:
    def __init__(self, home, installed):
        self.home = home
        self.bin = installed / "env/bin"

    def run(self, *words, status=0):
        environment = {"PATH": str(self.bin), "HOME": str(self.bin.parent)}
        done = subprocess.run(
            [self.bin / "fencepost", *words],
            cwd=self.home,
            env=environment,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    def follow(self, page, handed_in):
        with zipfile.ZipFile(self.home / handed_in, "w") as archive:
            archive.writestr("kim.py", RIGHT)
            archive.writestr("lee.py", WRONG)
        for path, _, language, body in BLOCK.findall((ROOT / "docs" / page).read_text("utf-8")):
            if path:
                (self.home / path).write_text(body, encoding="utf-8")
            elif language == "sh":
                for command in re.findall(r"^fencepost (.*)", body, re.M):
                    self.run(*shlex.split(command), status=int(command.startswith("grade")))

    def scores(self, gradebook):
        rows = (self.home / gradebook).read_text("utf-8-sig").splitlines()[1:]
        return [re.search(r"(kim|lee).*?,(\d+),", row).groups() for row in rows]

    def grade(self, exercise, source, status):
        (self.home / "kim.py").write_text(source, encoding="utf-8")
        options = ("--course", "my-course", "--format", "json")
        return json.loads(self.run("grade", exercise, "kim.py", *options, status=status))[
            "results"
        ][0]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    home = tmp_path_factory.mktemp("instructor")
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", ROOT, "--no-deps", "--wheel-dir", home], check=True)
    subprocess.run([sys.executable, "-m", "venv", home / "env"], check=True)
    install = [home / "env/bin/pip", "install", "--quiet", *home.glob("*.whl")]
    subprocess.run(install, check=True)
    return home


def test_a_course_goes_from_a_wheel_to_a_site_and_grades(installed, tmp_path, browser):
    instructor = Instructor(tmp_path, installed)
    instructor.follow("instructors.md", "submissions.zip")
    assert instructor.scores("grades.csv") == [("kim", "100"), ("lee", "50")]
    assert (
        instructor.run("run", "consume", SAMPLES / "data/big-integers.json") == "tokens 0 0 0 0\n"
    )
    tiers = {c["name"]: c["tier"] for c in instructor.grade("pages", RIGHT, 0)["cases"]}
    assert tiers["one over"] == "private"

    with (
        StaticHost(instructor.home) as host,
        practising(browser, f"{host.url}site/", "pages", "ko") as practice,
    ):
        expect(practice.page.get_by_role("heading", name="Pages", exact=True)).to_be_visible()
        assert (practice.grade(WRONG), practice.grade(RIGHT)) == ("failed", "passed")


def test_the_korean_quick_start_reaches_the_same_gradebook(installed, tmp_path):
    instructor = Instructor(tmp_path, installed)
    instructor.follow("quickstart.ko.md", "제출물.zip")
    assert instructor.scores("성적.csv") == [("kim", "100"), ("lee", "50")]
    assert "쪽수" in (tmp_path / "my-course/exercises/pages/lesson.ko.md").read_text("utf-8")

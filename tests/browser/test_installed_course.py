"""An instructor with a wheel and no Node follows the docs, command by command and file by file."""

import json
import re
import shlex
import subprocess
import sys

import pytest
from browser.practice import practising
from playwright.sync_api import expect
from static_host import StaticHost
from support import ROOT, SAMPLES

BLOCK = re.compile(r"(?:^`(my-course/\S+)`:\n\n)?^(`{3,})(\w+)\n(.*?)^\2$", re.M | re.S)
RIGHT = "def pages(items, size):\n    return -(-items // size)\n"
WRONG = "def pages(items, size):\n    return items // size + 1\n"


class Instructor:
    def __init__(self, home):
        self.home = home
        self.bin = home / "env/bin"

    def run(self, *words, status=0):
        environment = {"PATH": str(self.bin), "HOME": str(self.home)}
        done = subprocess.run(
            [self.bin / "fencepost", *words],
            cwd=self.home,
            env=environment,
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout

    def follow(self, page):
        for path, _, language, body in BLOCK.findall((ROOT / "docs" / page).read_text("utf-8")):
            if path or language == "csv":
                (self.home / (path or "events.csv")).write_text(body, encoding="utf-8")
            elif language == "sh":
                for command in re.findall(r"^fencepost (.*)", body, re.M):
                    self.run(*shlex.split(command))

    def grade(self, exercise, source, status):
        (self.home / "kim.py").write_text(source, encoding="utf-8")
        options = ("--course", "my-course", "--format", "json")
        return json.loads(self.run("grade", exercise, "kim.py", *options, status=status))[
            "results"
        ][0]


@pytest.fixture(scope="module")
def instructor(tmp_path_factory):
    home = tmp_path_factory.mktemp("instructor")
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", ROOT, "--no-deps", "--wheel-dir", home], check=True)
    subprocess.run([sys.executable, "-m", "venv", home / "env"], check=True)
    install = [home / "env/bin/pip", "install", "--quiet", *home.glob("*.whl")]
    subprocess.run(install, check=True)
    return Instructor(home)


def test_a_course_goes_from_a_wheel_to_a_site_and_grades(instructor, browser):
    instructor.follow("instructors.md")
    assert (
        instructor.run("run", "consume", SAMPLES / "data/big-integers.json") == "tokens 0 0 0 0\n"
    )
    tiers = {c["name"]: c["tier"] for c in instructor.grade("consume", "consume = 1", 1)["cases"]}
    assert tiers["third lands on every limit"] == "hidden"
    assert tiers["third is one second over"] == "private"
    assert instructor.grade("pages", RIGHT, 0)["score"] == 100
    assert instructor.grade("pages", WRONG, 1)["score"] == 50

    with StaticHost(instructor.home) as host:
        with practising(browser, f"{host.url}site/", "pages", "ko") as practice:
            expect(practice.page.get_by_role("heading", name="Counting pages")).to_be_visible()
            assert (practice.grade(WRONG), practice.grade(RIGHT)) == ("failed", "passed")
            practice.enter('{"items": 4321, "size": 10}')
            expect(practice.result).to_contain_text("433")

        instructor.follow("exercises.md")
        instructor.run("check", "pages", "--course", "my-course")
        instructor.run("build", "--out", "site", "--course", "my-course")
        named = instructor.grade("pages", WRONG, 1)
        assert named["mistake"] == "always-one-more"
        assert named["counterexample"]["args"] == {"items": 0, "size": 1}
        with practising(browser, f"{host.url}site/", "pages") as practice:
            practice.grade(WRONG)
            expect(practice.verdict).to_contain_text("A full last page gets an empty page after it")


def test_the_installed_command_serves(instructor, browser):
    command = [instructor.bin / "fencepost", "serve", "--port", "0"]
    environment = {"PATH": str(instructor.bin)}
    with subprocess.Popen(
        command, cwd=instructor.home, env=environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            with practising(browser, address) as practice:
                assert practice.grade() == "failed"
        finally:
            server.terminate()

import html
import re
import shutil
import socket
from http.client import HTTPConnection

import pytest
from long_course import write_cases, write_course
from runtime_support import make_course, serving, write_case
from support import EXERCISES, fencepost

from fencepost.authoring.check import CheckResult
from fencepost.site import live


def get(port, path="/"):
    connection = HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request("GET", path)
    response = connection.getresponse()
    return response.status, response.headers["Content-Type"], response.read().decode("latin-1")


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    course = tmp_path_factory.mktemp("course")
    write_case(make_course(course), "private", 987654321)
    with serving("--port", 0, "--course", course) as port:
        yield port, course


@pytest.mark.parametrize(
    ("suffix", "kind"),
    [("wasm", "application/wasm"), ("js", "text/javascript"), ("css", "text/css")],
)
def test_files_have_their_right_types(served, suffix, kind):
    port, _ = served
    path = re.search(rf"assets/[\w./-]+\.{suffix}\b", get(port)[2])[0]
    assert get(port, f"/{path}")[1].startswith(kind)


@pytest.mark.parametrize(
    "path",
    ["/exercises/consume/cases/private.json", "/../course.toml", "/assets/", "/manifest.json"],
)
def test_only_the_built_site_is_served(served, path):
    assert get(served[0], path)[0] == 404


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = fencepost("serve", "--port", port)
    assert result.returncode == 2
    assert f"Port {port} is in use" in result.stderr


def test_a_missing_course_ends_the_command(tmp_path):
    result = fencepost("serve", "--port", 0, "--course", tmp_path)
    assert result.returncode == 2
    assert "fencepost init" in result.stderr


def test_a_broken_file_is_shown_as_text_until_it_is_mended(tmp_path):
    exercise = make_course(tmp_path)
    reference = exercise / "reference.py"
    sound = reference.read_bytes()
    reference.write_bytes(sound + b"\nraise ValueError('<script>')\n")
    with serving("--port", 0, "--course", tmp_path) as port:
        status, _, page = get(port)
        assert (status, "reference.py" in page, "&lt;script&gt;" in page) == (500, True, True)
        reference.write_bytes(sound)
        assert get(port)[0] == 200
        lesson = exercise / "lesson.en.md"
        lesson.write_bytes(lesson.read_bytes() + b"\nA freshly added sentence.\n")
        content = re.search(r"assets/course/\w+\.json", get(port)[2])[0]
        assert "A freshly added sentence." in get(port, f"/{content}")[2]


@pytest.mark.parametrize("fault", [{"expected": "calls 987654321"}, {"concept": "c987654321"}])
def test_a_broken_private_case_is_not_quoted_in_the_page(served, fault):
    port, course = served
    write_case(course / "exercises/consume", "private", 987654321, **fault)
    status, _, page = get(port)
    write_case(course / "exercises/consume", "private", 987654321)
    assert (status, "987654321" in page, "private case" in page) == (500, False, True)


def test_an_edit_validates_only_its_exercise_and_a_lesson_edit_none(tmp_path, monkeypatch):
    course = write_course(tmp_path, 5)
    validated = []

    def check_code(exercise, sandbox):
        validated.append(exercise.id)
        return CheckResult(exercise.id, exercise, [], [])

    monkeypatch.setattr(live, "check_code", check_code)
    site = live.LiveSite(course, "en")
    assert (site.refresh(), len(validated)) == (None, 5)
    validated.clear()
    (course / "exercises/add_02/lesson.en.md").write_text("# A new title")
    write_cases(course / "exercises/add_04", "hidden", [7])
    assert (site.refresh(), validated) == (None, ["add_04"])
    assert b"A new title" in site.contents["index.html"]


def test_an_exercise_of_tests_follows_the_tested_one_when_it_is_opened(tmp_path, monkeypatch):
    reference = make_course(tmp_path) / "reference.py"
    shutil.copytree(EXERCISES / "test-consume", tmp_path / "exercises/test-consume")
    validated = []

    def check_code(exercise, sandbox):
        validated.append((exercise.id, "edited" in exercise.sources["reference"]))
        return CheckResult(exercise.id, exercise, [], [])

    monkeypatch.setattr(live, "check_code", check_code)
    site = live.LiveSite(tmp_path, "en")
    site.refresh("test-consume")
    reference.write_bytes(reference.read_bytes() + b"# edited\n")
    assert (site.refresh("consume"), validated[2:]) == (None, [("consume", True)])
    assert (site.refresh("test-consume"), validated[3:]) == (None, [("test-consume", True)])


def test_the_page_shows_every_error_that_makes_check_say_broken(tmp_path):
    course = write_course(tmp_path, 4)
    for name, text in {
        "add_01/answer.py": "def add(n):\n    return -1\n",
        "add_02/case-files.toml": 'format = 1\nfiles = ["private.txt"]\n',
        "add_03/exercise.toml": "format = 1\ntolerence = 1\n",
        "add_03/answer.py": "pass\n",
    }.items():
        (course / "exercises" / name).write_text(text)
    with (course / "course.toml").open("a") as settings:
        settings.write('\n[[assignment]]\nid = "late"\npoints = {add_99 = 1}\n')
    checked = fencepost("check", "--seconds", 0, "--course", course)
    errors = re.findall("^error: (.*)", checked.stdout, re.MULTILINE)
    page = html.unescape(live.LiveSite(course, "en").refresh().decode())
    assert len(errors) >= 5
    assert [error for error in errors if error not in page] == []

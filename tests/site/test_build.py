import json
import re

import pytest
from runtime_support import build, make_course, write_case
from support import fencepost


def files(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture(scope="module")
def built_in(tmp_path_factory):
    return files(build(tmp_path_factory.mktemp("site")))


def test_the_same_input_gives_the_same_bytes_with_no_node(built_in, tmp_path):
    built = fencepost("build", "--out", tmp_path, env={"PATH": "", "PYTHONHASHSEED": "7"})
    assert built.returncode == 0
    assert files(tmp_path) == built_in


def test_a_private_case_changes_no_byte(tmp_path):
    exercise = make_course(tmp_path)
    before = files(build(tmp_path / "before", "--course", tmp_path))
    write_case(exercise, "private", 987654321)
    assert files(build(tmp_path / "after", "--course", tmp_path)) == before


def test_hidden_cases_are_not_plain_text(tmp_path):
    write_case(make_course(tmp_path), "hidden", 987654321)
    site = files(build(tmp_path / "site", "--course", tmp_path))
    assert [name for name, data in site.items() if b"987654321" in data] == []


def test_the_licences_of_what_is_shipped_are_shipped(built_in):
    names = re.findall(r"^==== (\S+) ====$", built_in["licences.txt"].decode(), re.MULTILINE)
    assert {"Pyodide", "Python", "charset-normalizer", "@codemirror/view"} <= set(names)


def test_a_rebuild_removes_its_own_stale_files_and_no_others(built_in, tmp_path):
    out = tmp_path / "site"
    (out / "assets/old").mkdir(parents=True)
    for name in ("site/assets/old/stale.js", "site/assets/logo.png", "site/CNAME", "outside"):
        (tmp_path / name).write_bytes(b"x")
    record = {"format": 1, "files": ["assets/old/stale.js", "../outside"]}
    (out / ".fencepost-site.json").write_text(json.dumps(record))
    assert files(build(out)) == built_in | {"assets/logo.png": b"x", "CNAME": b"x"}
    assert not (out / "assets/old").exists()
    assert (tmp_path / "outside").exists()


def test_someone_elses_page_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    result = fencepost("build", "--out", tmp_path)
    assert (result.returncode, files(tmp_path)) == (2, {"index.html": b"mine"})
    assert "index.html" in result.stderr


def test_a_file_in_place_of_the_folder_is_an_error(tmp_path):
    (tmp_path / "site").write_text("mine")
    result = fencepost("build", "--out", tmp_path / "site")
    assert (result.returncode, files(tmp_path)) == (2, {"site": b"mine"})
    assert "Traceback" not in result.stderr


def test_a_broken_exercise_is_refused_and_nothing_is_written(tmp_path):
    write_case(make_course(tmp_path), "hidden", 7, expected="calls 0 0 0 0")
    result = fencepost("build", "--out", tmp_path / "site", "--course", tmp_path)
    assert result.returncode == 2
    assert "hidden.json" in result.stderr
    assert not (tmp_path / "site").exists()

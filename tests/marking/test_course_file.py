import pytest

from fencepost.exercise.case_record import missing_case_files, record_case_files
from fencepost.exercise.course import load_assignments
from fencepost.problems import InputError
from fencepost.text import Text


def assignments(folder, text):
    for name in ("area", "top"):
        (folder / "exercises" / name).mkdir(parents=True)
    (folder / "course.toml").write_text(f"format = 1\n[[assignment]]\n{text}", encoding="utf-8")
    return load_assignments(folder)


def test_an_assignment_keeps_its_exercises_in_order(tmp_path):
    text = 'id = "hw1"\ntitle = {en = "Week 1", ko = "1주"}\npoints = {top = 2.5, area = 10}'
    [week] = assignments(tmp_path, text)
    assert (week.title, week.max_points) == (Text("Week 1", "1주"), 12.5)
    assert list(week.points) == ["top", "area"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('id = "hw"', "List its exercises"),
        ('id = "hw"\npoints = {aria = 1}', "no exercise `aria`"),
        ('id = "area"\npoints = {area = 1}', "has this id"),
        *(
            (f'id = "hw"\npoints = {{area = {worth}}}', "must be a number")
            for worth in ("0", "-1", "nan", "inf", "true", '"10"')
        ),
    ],
)
def test_a_faulty_assignment_is_refused_with_its_cause(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        assignments(tmp_path, text)


def test_a_missing_case_file_stays_missing_unless_it_was_rewritten(tmp_path):
    cases = tmp_path / "cases"
    cases.mkdir()
    for name in ("example.json", "private.json"):
        (cases / name).write_text("cases")
    assert record_case_files(tmp_path) == ["example.json", "private.json"]
    (cases / "example.json").rename(cases / "example.txt")
    (cases / "private.json").unlink()
    assert record_case_files(tmp_path) == ["example.txt"]
    [problem] = missing_case_files(tmp_path)
    assert "private.json" in problem.text().en
    assert missing_case_files(tmp_path, ("example", "hidden")) == []

from dataclasses import replace

import pytest
from kinds import COURSE, OFF_BY_ONE

from fencepost.browser.line_hints import find_line
from fencepost.exercise.course import find_exercise
from fencepost.judge.oracle import Oracle
from fencepost.model.protocol import run_sync
from fencepost.text import jsonable


@pytest.mark.parametrize("shows_repair", [True, False])
def test_the_change_reaches_the_page_only_where_the_course_allows_it(sandbox, shows_repair):
    exercise = replace(find_exercise(COURSE, "fare"), shows_repair=shows_repair)
    oracle = Oracle(exercise, sandbox.runner())
    hints = run_sync(find_line(oracle, OFF_BY_ONE["fare"], sandbox.runner()))
    assert list(hints.lines) == [4]
    assert ("'>='" in str(jsonable(hints))) == shows_repair

from hypothesis import given
from hypothesis import strategies as st
from kinds import COURSE, OFF_BY_ONE
from support import fencepost

from fencepost.feedback.output_lines import paired_lines
from fencepost.feedback.spans import marked_parts

OUTPUTS = st.lists(st.sampled_from(["a", "b", "c", ""]), min_size=1, max_size=8)


@given(OUTPUTS, OUTPUTS)
def test_pairs_hold_both_outputs_in_order_and_an_unmarked_pair_is_equal(expected, actual):
    pairs = list(paired_lines(*marked_parts(expected, actual, "\n")))
    assert [pair.expected for pair in pairs if pair.expected is not None] == expected
    numbered = [(pair.number, pair.actual) for pair in pairs if pair.actual is not None]
    assert numbered == list(enumerate(actual, 1))
    assert all(pair.expected == pair.actual for pair in pairs if not pair.differs)
    assert any(pair.differs for pair in pairs) == (expected != actual)


def test_the_terminal_flags_the_differing_line_and_locates_without_giving_the_change(tmp_path):
    (tmp_path / "fare.py").write_text(OFF_BY_ONE["fare"], encoding="utf-8")
    text = fencepost("grade", "fare", tmp_path / "fare.py", "--course", COURSE, "--locate").stdout
    flagged = [line.strip() for line in text.splitlines() if "≠" in line]
    assert flagged == ["≠ Fare: 0", "≠ Fare: 1400"]
    assert "Changing only line 4" in text

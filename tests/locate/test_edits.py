from functools import reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CORPUS

from fencepost.edits.edit import NAME, Edit, without
from fencepost.edits.listing import ending_in_newline, parse, read
from fencepost.edits.mutants import mutants
from fencepost.edits.reference import Reference
from fencepost.locate.proposals import Proposals
from fencepost.locate.tester import Trace

SOURCES = [path.read_text(encoding="utf-8") for path in sorted(CORPUS.glob("*/*/*.py"))[::24]]


def changed_lines(source):
    return {m.source(source).splitlines()[m.line - 1].strip() for m in mutants(source, ["f"])}


def test_a_mutant_changes_one_spot_and_keeps_the_rest_of_its_line():
    lines = changed_lines("def f(값, b):\n    return (값)<-b  # a < b\n")
    assert lines == {"pass  # a < b", "return (값)<=-b  # a < b", "return (값)>-b  # a < b"}


def test_parentheses_are_added_only_where_they_are_needed():
    assert "return (-1) ** n" in changed_lines("def f(n):\n    return 0 ** n\n")
    assert "return n * -1" in changed_lines("def f(n):\n    return n * 0\n")


def test_contracts_messages_prompts_and_unused_code_have_no_mutants():
    source = (
        'def f(n):\n    assert n > 0\n    raise ValueError(input("n"))\ndef g():\n    return 1\n'
    )
    assert [(mutant.line, mutant.text) for mutant in mutants(source, ["f"])] == [(3, "")]


@pytest.mark.parametrize("source", SOURCES, ids=range(len(SOURCES)))
def test_every_mutant_and_nearly_every_edit_is_python(source):
    source = ending_in_newline(source)
    assert all(parse(mutant.source(source)) for mutant in mutants(source, None))
    listing = read(source)
    everywhere = Trace(frozenset(range(len(listing.lines) + 1)), {}, None)
    reference = Reference(read(ending_in_newline(SOURCES[0])))
    proposals = Proposals(
        listing, reference, failing=[everywhere], passing=[], earlier=[], changed=()
    )
    edits = []
    while proposals.next_cost() is not None:
        edits += proposals.take(room=3)
    parsed = [bool(parse(edit.apply(source))) for edit in edits[:: len(edits) // 100]]
    assert parsed.count(True) >= 0.95 * len(parsed)


@given(
    st.permutations("abcd"),
    st.lists(st.text("XY", max_size=3), min_size=4, max_size=4),
    st.integers(0, 3),
)
def test_one_of_several_separate_edits_can_be_left_out(order, texts, index):
    text, edits = "-a-b-c-d-", []
    for letter, new in zip(order, texts, strict=True):
        edits.append(Edit(0, text.index(letter), text.index(letter) + 1, new, NAME, 1))
        text = edits[-1].apply(text)
    kept = {
        ord(letter): new for letter, new in zip(order, texts, strict=True) if letter != order[index]
    }
    result = reduce(lambda text, edit: edit.apply(text), without(edits, index), "-a-b-c-d-")
    assert result == "-a-b-c-d-".translate(kept)

import re

import pytest
from golden import gist
from judging import BUILT_IN, assert_reproduces, is_small, new_oracle, oracle_of, reference
from support import CORPUS, SAMPLES, read_json

GOLDEN = read_json(CORPUS / "golden.json")
SOLUTIONS = [
    pytest.param(root / name, label, id=name)
    for root in (SAMPLES / "submissions", CORPUS)
    for name, label in read_json(root / "labels.json").items()
]
VARIANTS = [
    pytest.param(name, variant, id=f"{name}-{variant.mistake.id}")
    for name in BUILT_IN
    for variant in oracle_of(name).variants
]


def submission_of(name, variant):
    """With something concrete wherever the variant leaves its answer open."""
    source = reference(name, *variant.patch).replace("return ...", "return {'pass': 99}, {}")
    return re.sub(r"(?<=\()\.\.\.", "'other'", source)


@pytest.mark.parametrize(("path", "label"), SOLUTIONS)
def test_a_labelled_solution_gets_its_verdict_and_name(judge, path, label):
    report = judge(path.read_text(encoding="utf-8"), path.parent.parent.name)
    if CORPUS in path.parents:
        assert gist(report) == GOLDEN[path.relative_to(CORPUS).as_posix()]
        assert_reproduces(report, path.read_text(encoding="utf-8"), path.parent.parent.name)
    if path.parent.name == "correct":
        assert (report.status, report.score, report.counterexample) == ("passed", 100, None)
        return
    assert report.status == "failed"
    assert report.score < 100
    # A fixed case breaks one rule alone, which leaves such a solution to the generated inputs.
    assert all(case.passed for case in report.cases) == label.get("needs_two_broken_rules", False)
    if not label.get("needs_long_input"):
        assert is_small(report.counterexample.args)
        assert report.counterexample.expected != report.counterexample.actual
    if label["mistake"] or label["what"].startswith("Two"):
        assert report.mistake == label["mistake"]


@pytest.mark.parametrize(("name", "variant"), VARIANTS)
def test_every_known_mistake_fails_a_case_and_is_named(judge, name, variant):
    report = judge(submission_of(name, variant), name)
    assert report.mistake == variant.mistake.id
    assert not all(case.passed for case in report.cases)
    assert is_small(report.counterexample.args)
    assert report.advice.concept == variant.mistake.concept
    assert len(report.advice.hints) == 3


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("seed", [2, 3])
def test_other_seeds_name_the_same_mistakes(judge, name, seed):
    oracle = new_oracle(oracle_of(name).exercise, seed=seed)
    named = [judge(submission_of(name, v), oracle).mistake for v in oracle.usual_variants]
    assert named == [mistake.id for mistake in oracle.exercise.mistakes]


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_starter_fails_and_is_given_no_name(judge, name):
    report = judge(oracle_of(name).exercise.sources["starter"], name)
    assert (report.status, report.mistake) == ("failed", None)


def test_two_mistakes_get_no_name(judge):
    source = reference("consume", ("] > limits", "] >= limits"), ("streak == 3", "streak == 4"))
    report = judge(source)
    assert (report.mistake, report.advice.concept) == (None, "exact-limit")


def test_one_odd_row_let_through_is_not_named_as_a_whole_rule_unchecked(judge):
    source = (CORPUS / "audit/wrong/repeated_header_skipped.py").read_text(encoding="utf-8")
    assert judge(source, "audit").mistake is None


@pytest.mark.parametrize(
    "patch",
    [
        ("rows[0].cells != HEADER", "set(rows[0].cells) != set(HEADER)"),
        # Only a log with both a duplicate and a gap shows this, so no fixed case does.
        ("previous = 0", "previous = 0\n    if attempts and 0 < attempts[0][0] < attempts[-1][0] == len(attempts) and not passes: return"),
    ],
)  # fmt: skip
def test_a_check_that_only_nearly_follows_its_rule_loses_marks(judge, patch):
    assert judge(reference("audit", patch), "audit").score < 100

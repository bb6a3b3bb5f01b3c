"""`--compare`: whose marks differ from an earlier JSON report's, and why."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from operator import attrgetter
from pathlib import Path
from typing import Any

from ..decoding import decode
from ..model.report import MAX_SCORE
from ..problems import InputError
from ..submissions.model import Learner
from ..terminal import one_line
from ..text import Text
from .json import SCHEMA, row
from .labels import STANDING, learner_label
from .results import GradingRun


@dataclass(frozen=True)
class _Verdict:
    standing: str
    score: float | None
    worth: float | None
    checksum: str | None
    passed: Mapping[tuple[str, str], bool]
    """By each case's tier and name."""
    failing_input: str


@dataclass(frozen=True, eq=False)
class Row:
    """What a JSON report says of one learner."""

    learner: Learner
    submission: str
    standing: str
    score: float | None
    share: Fraction | None
    """Of full marks, unrounded."""
    verdicts: Mapping[str, _Verdict]


Pair = tuple[Row | None, Row | None]
"""One learner, in the earlier report and now."""


def read_earlier(path: Path, name: str) -> list[Row]:
    """`name` is the exercise or assignment that is being graded now."""
    try:
        report = json.loads(decode(path.read_bytes(), place=str(path)))
        graded = report.get("assignment") or report["exercise"]
        if report["schema"] != SCHEMA:
            raise ValueError
        records = [_row(result, graded) for result in report["results"]]
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        raise InputError.of(
            f"This is not a report of schema {SCHEMA} from `fencepost grade --format json`.",
            f"`fencepost grade --format json`으로 만든 스키마 {SCHEMA} 보고서가 아닙니다.",
            place=str(path),
        ) from None
    if graded != name:
        raise InputError.of(
            f"This report is of `{graded}`, so it cannot be compared with `{name}`.",
            f"`{graded}`의 보고서여서 `{name}` 결과와 비교할 수 없습니다.",
            place=str(path),
        )
    return records


def paired_with(earlier: Sequence[Row], run: GradingRun) -> list[Pair]:
    """By id, then by path, then by name; and only where that leaves no choice."""
    name = run.homework.assignment.id
    now = [replace(_row(row(r, run), name), learner=r.submission.learner) for r in run.results]
    pairs: dict[Row, Row] = {}
    for clue in ("learner.id", "submission", "learner.name"):
        olds = _by_unique(attrgetter(clue), earlier, pairs.keys())
        news = _by_unique(attrgetter(clue), now, set(pairs.values()))
        for key, old in olds.items():
            if (new := news.get(key)) and not (clue == "learner.name" and _have_two_ids(old, new)):
                pairs[old] = new
    paired = {*pairs, *pairs.values()}
    gone = [(old, None) for old in earlier if old not in paired]
    return [*pairs.items(), *gone, *((None, new) for new in now if new not in paired)]


def _by_unique(
    key: Callable[[Row], str], rows: Sequence[Row], taken: Collection[Row]
) -> dict[str, Row]:
    free = [each for each in rows if each not in taken and key(each)]
    counts = Counter(map(key, free))
    return {key(each): each for each in free if counts[key(each)] == 1}


def _have_two_ids(old: Row, new: Row) -> bool:
    return len({old.learner.id, new.learner.id} - {""}) == 2


def earlier_shares(pairs: Sequence[Pair]) -> dict[Learner, Fraction]:
    return {new.learner: old.share for old, new in pairs if old and new and old.share is not None}


def comparison(pairs: Sequence[Pair], run: GradingRun) -> Iterator[str]:
    moved = [(old, new) for old, new in pairs if _score(old) != _score(new)]
    yield Text(
        f"Marks that the regrade moves: {len(moved)}", f"재채점으로 바뀌는 성적: {len(moved)}건"
    )[run.lang]
    for old, new in moved:
        record = new or old
        assert record
        change = f"{_shown(old)[run.lang]} → {_shown(new)[run.lang]}"
        yield one_line(f"{learner_label(record.learner)}: {change}")
        for id, reason in _causes(old, new) if old and new else ():
            lead = f"{id}: " if run.homework.is_assignment else ""
            yield one_line(f"  {lead}{reason[run.lang]}")


def _causes(old: Row, new: Row) -> Iterator[tuple[str, Text]]:
    """Each with its exercise."""
    for id, verdict in new.verdicts.items():
        yield from ((id, reason) for reason in _reasons(old.verdicts.get(id), verdict))
    for id in sorted(old.verdicts.keys() - new.verdicts.keys()):
        yield id, Text("It is no longer in the assignment.", "과제에서 빠졌습니다.")


def _row(result: Mapping[str, Any], name: str) -> Row:
    parts = result.get("exercises") or [{**result, "exercise": name}]
    verdicts = {
        part["exercise"]: _Verdict(
            _standing(part),
            part["score"],
            part.get("max_points"),
            part.get("checksum"),
            {(str(case["tier"]), str(case["name"])): case["passed"] for case in part["cases"]},
            (part["counterexample"] or {}).get("call", ""),
        )
        for part in parts
    }
    learner = Learner(str(result["learner"]["name"]), str(result["learner"]["id"]))
    earned = sum(
        Fraction(str(part.get("max_points", MAX_SCORE))) * (part["score"] or 0) for part in parts
    )
    score, submission = result["score"], str(result["submission"])
    share = None if score is None else earned / Fraction(str(result["max_score"])) / MAX_SCORE
    return Row(learner, submission, _standing(result), score, share, verdicts)


def _standing(result: Mapping[str, Any]) -> str:
    standing: str = result["no_grade"] or result["status"]
    return standing if standing in STANDING else "error"


def _score(record: Row | None) -> float | None:
    return record.score if record else None


def _shown(record: Row | None) -> Text:
    if record is None:
        return Text("no row", "행 없음")
    return STANDING[record.standing] if record.score is None else Text.same(str(record.score))


def _reasons(old: _Verdict | None, new: _Verdict) -> Iterator[Text]:
    if old is None:
        yield Text("It is new in the assignment.", "과제에 새로 들어왔습니다.")
        return
    if old.worth != new.worth:
        yield Text(
            f"Its points changed from {old.worth} to {new.worth}.",
            f"배점이 {old.worth}점에서 {new.worth}점으로 바뀌었습니다.",
        )
    if old.score == new.score:
        return
    if old.score is None or new.score is None:
        yield Text.join([STANDING[old.standing], STANDING[new.standing]], " → ")
    else:
        yield from list(_changes(old, new)) or [_unexplained(old, new)]


def _changes(old: _Verdict, new: _Verdict) -> Iterator[Text]:
    if old.checksum and old.checksum != new.checksum:
        yield Text("The code is different.", "코드가 달라졌습니다.")
    labels = {
        (None, False): Text("New cases that it fails", "새 케이스 중 실패"),
        (None, True): Text("New cases that it passes", "새 케이스 중 통과"),
        (True, False): Text("Now fails", "이제 실패하는 케이스"),
        (False, True): Text("Now passes", "이제 통과하는 케이스"),
        (False, None): Text("Removed cases that it failed", "실패했다가 삭제된 케이스"),
        (True, None): Text("Removed cases that it passed", "통과했다가 삭제된 케이스"),
    }
    names = defaultdict(list)
    for case in {**old.passed, **new.passed}:
        names[old.passed.get(case), new.passed.get(case)].append(case[1])
    for change, label in labels.items():
        if change in names:
            yield Text.join([label, Text.same("; ".join(names[change]))], ": ")


def _unexplained(old: _Verdict, new: _Verdict) -> Text:
    if old.standing == "passed" and new.failing_input:
        return Text(
            f"It now fails a generated input: {new.failing_input}",
            f"이제 생성된 입력에서 실패합니다: {new.failing_input}",
        )
    if new.standing == "passed":
        return Text(
            "It no longer fails a generated input.", "이제 생성된 입력에서 실패하지 않습니다."
        )
    return Text(
        "The same cases pass, but they are weighted differently.",
        "통과한 케이스는 같지만 가중치가 달라졌습니다.",
    )

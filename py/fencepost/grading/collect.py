"""From the paths that an instructor gives to one submission for each learner."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..exercise.course import exercise_folders
from ..exercise.homework import Homework
from ..model.solution import Solution
from ..problems import InputError
from ..submissions.choose import choose
from ..submissions.helpers import with_helpers
from ..submissions.layout import LayoutReader
from ..submissions.model import HandIn, Layout, NoGrade, Submission, Work
from ..submissions.owners import by_learner
from ..submissions.tree import MEGABYTE, from_paths
from ..submissions.wanted import Wanted, all_wanted
from ..text import Text

if TYPE_CHECKING:
    from ..roster.class_list import Roster

MAX_TOTAL_SOURCE = 256 * MEGABYTE
_ABSENT = NoGrade("missing", Text("No submission was found.", "제출물을 찾지 못했습니다."))


def collect(
    paths: Sequence[Path],
    homework: Homework,
    roster: Roster | None = None,
    layout: Layout | None = None,
    warn: Callable[[Text], None] = lambda _: None,
) -> tuple[list[Submission], list[Layout]]:
    """In the order of the paths and by name within each, then the listed learners who have none.

    Raises InputError if there is no submission, or if the layout is in doubt.
    """
    ids, roll = list(homework.assignment.points), None
    if roster:
        from ..roster.roll_call import RollCall

        roll = RollCall(roster, [homework.assignment.id, *ids])
    wanted = all_wanted(homework.exercises, list(exercise_folders(homework.course)))
    found = LayoutReader(layout, roll, wanted, warn).hand_ins(from_paths(paths))
    hand_ins = by_learner([each for each in found if not each.is_spare], ids, roll)
    hand_ins = with_helpers(hand_ins, [each for each in found if each.is_spare], wanted, warn)
    if not hand_ins:
        raise InputError.of(
            "There is no submission here. Give .py files or notebooks, or folders or zips that hold them.",
            "제출물이 없습니다. .py 파일이나 노트북, 또는 그런 파일이 든 폴더나 zip을 지정하세요.",
            place=", ".join(map(str, paths)),
        )
    layouts = list(dict.fromkeys(each.layout for each in hand_ins))
    hand_ins, absent = roll.call(hand_ins, warn) if roll else (hand_ins, [])
    submissions = _chosen(hand_ins, wanted, warn)
    for learner in absent:
        work = dict.fromkeys(ids, Work(learner.name, _ABSENT))
        submissions.append(Submission(learner.name, learner, work))
    return submissions, layouts


def _chosen(
    hand_ins: Sequence[HandIn], wanted: Sequence[Wanted], warn: Callable[[Text], None]
) -> list[Submission]:
    submissions, size = [], 0
    for hand_in in hand_ins:
        submissions.append(submission := choose(hand_in, wanted))
        size += sum(_size(work.source) for work in submission.work.values())
        for doubt in _doubts(submission):  # a gradebook has no cell in which to say so
            warn(Text.join([Text.same(hand_in.learner.name), doubt], ": "))
        if size > MAX_TOTAL_SOURCE:
            limit = f"{MAX_TOTAL_SOURCE // MEGABYTE} MB"
            raise InputError.of(
                f"The submissions add up to more than {limit} of code. Grade them in parts.",
                f"제출된 코드가 모두 합쳐 {limit}를 넘습니다. 나누어 채점하세요.",
                place=submission.name,
            )
    return submissions


def _size(source: Solution | NoGrade) -> int:
    if isinstance(source, NoGrade):
        return 0
    return len(source.text) + sum(len(text) for _, text in source.modules)


def _doubts(submission: Submission) -> list[Text]:
    """Why a score is blank, and what earns nothing though a file of theirs was passed over."""
    sources = (work.source for work in submission.work.values() if not work.is_starter)
    gaps = [source for source in sources if isinstance(source, NoGrade)]
    doubts = [gap.message for gap in gaps if gap.kind != "missing"]
    if gaps and submission.note and not doubts:
        return [Text.join([*(gap.message for gap in gaps), submission.note])]
    return list(dict.fromkeys(doubts))

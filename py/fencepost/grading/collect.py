"""From the paths that an instructor gives to one submission for each learner."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..exercise.course import exercise_folders
from ..exercise.homework import Homework
from ..model.solution import Solution
from ..problems import InputError
from ..submissions.choose import choose
from ..submissions.layout import read_layout
from ..submissions.model import HandIn, Layout, Learner, NoGrade, Submission, Work
from ..submissions.tree import MEGABYTE, from_paths, holds_files
from ..submissions.wanted import Wanted, id_pattern
from ..text import Text

if TYPE_CHECKING:
    from ..roster.class_list import Roster

MAX_TOTAL_SOURCE = 256 * MEGABYTE
_ABSENT = NoGrade("missing", Text("No submission was found.", "제출물을 찾지 못했습니다."))
_NAMES_NOBODY = re.compile("solution|submission|answer|main", re.I)
_COPY = re.compile(r"( ?\(\d+\)| - (copy|복사본))+$", re.I)
"""What a browser or Windows adds to the name of a second copy."""
_QUESTION = re.compile(
    r"(?<![a-z])(q|question|ex|exercise|prob|problem|part|task|문제)[ _-]?\d{1,2}(?!\d)", re.I
)


@dataclass(frozen=True)
class Collected:
    submissions: list[Submission]
    """In the order of the paths and by name within each, then the listed learners who have none."""
    layouts: Sequence[Layout]


def collect(
    paths: Sequence[Path],
    homework: Homework,
    roster: Roster | None = None,
    layout: Layout | None = None,
    warn: Callable[[Text], None] = lambda _: None,
) -> Collected:
    """Raises InputError if there is no submission, or if the layout is in doubt."""
    ids, index = list(homework.assignment.points), None
    if roster:
        from ..roster.matching import Index

        index = Index(roster.entries, [homework.assignment.id, *ids])
    wants_tests = any(exercise.tests_for for exercise in homework.exercises)
    reading = read_layout(from_paths(paths), layout, index, wants_tests=wants_tests)
    for warning in reading.warnings:
        warn(warning)
    if not reading.hand_ins:
        raise InputError.of(
            "There is no submission here. Give .py files or notebooks, or folders or zips that hold them.",
            "제출물이 없습니다. .py 파일이나 노트북, 또는 그런 파일이 든 폴더나 zip을 지정하세요.",
            place=", ".join(map(str, paths)),
        )
    hand_ins = _without_exercise_names(reading.hand_ins, ids)
    absent: list[Learner] = []
    if roster and index:
        from ..roster.roll_call import call_roll

        hand_ins, absent = call_roll(hand_ins, roster, index, warn)
    submissions = _chosen(hand_ins, homework, warn)
    for learner in absent:
        work = dict.fromkeys(ids, Work(learner.name, _ABSENT))
        submissions.append(Submission(learner.name, learner, work))
    return Collected(submissions, reading.layouts)


def _without_exercise_names(hand_ins: Sequence[HandIn], ids: Sequence[str]) -> list[HandIn]:
    """In an assignment, Kim_area.py and kim_q2 (1).py are both Kim's."""
    joined: dict[object, HandIn] = {}
    for place, hand_in in enumerate(hand_ins):
        owner: object = place
        if not (hand_in.learner.lms or any(map(holds_files, hand_in.nodes))):
            name, shared_by = _owner(hand_in, ids)
            hand_in = replace(hand_in, learner=Learner(name))
            owner = shared_by if len(ids) > 1 else place
        joined[owner] = joined[owner].joined(hand_in) if owner in joined else hand_in
    return list(joined.values())


def _owner(file: HandIn, ids: Sequence[str]) -> tuple[str, tuple[str, ...]]:
    """The learner's name, and what all their files have in common."""
    section, _, rest = file.learner.name.rpartition("/")
    folder = file.path.rpartition("/")[0]
    for id in sorted(ids, key=len, reverse=True):
        rest = id_pattern(id).sub("", rest)
    if len(ids) > 1:
        rest = _QUESTION.sub("", _COPY.sub("", rest))
        above, _, last = folder.rpartition("/")
        if any(id_pattern(id).fullmatch(last) for id in ids):  # area/kim.py and top/kim.py
            folder, section = above, section.rpartition("/")[0]
    rest = rest.strip(" _-.")
    name = file.learner.name
    if not rest or _NAMES_NOBODY.fullmatch(rest):  # a bare area.py is its folder's
        name = section or folder.rpartition("/")[2].removesuffix(".zip") or name
    elif len(ids) > 1:
        name = f"{section}/{rest}" if section else rest
    return name, (folder, *re.split(r"[ _.-]+", rest.casefold()))


def _chosen(
    hand_ins: Sequence[HandIn], homework: Homework, warn: Callable[[Text], None]
) -> list[Submission]:
    wanted = [Wanted.of(exercise) for exercise in homework.exercises]
    ids = list(exercise_folders(homework.course))
    submissions, size = [], 0
    for hand_in in hand_ins:
        submissions.append(submission := choose(hand_in, wanted, ids))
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

"""Gives each hand-in to its learner in the class list, or to nobody."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import reduce

from ..submissions.code_files import first_code
from ..submissions.model import HandIn, Learner
from ..submissions.names import stem
from ..text import Text, name_key
from .cells import cell
from .class_list import Roster
from .classroom import repository_owners
from .matching import Index, Listed


class RollCall(Index):
    def __init__(self, roster: Roster, work_names: Sequence[str]) -> None:
        super().__init__(roster.entries, work_names)
        self._roster = roster

    def call(
        self, hand_ins: Sequence[HandIn], warn: Callable[[Text], None]
    ) -> tuple[list[HandIn], list[Learner]]:
        """The hand-ins under the list's names, and the learners who have none."""
        roster = self._roster
        if not roster.header and len(roster.entries[0].aliases) > 1:
            warn(_no_header(roster))
        matches = list(self._matches(hand_ins))
        claims: dict[Listed, list[HandIn]] = defaultdict(list)
        for hand_in, entries in matches:
            if len(entries) == 1:
                claims[entries[0]].append(hand_in)
        claims = {entry: own for entry, own in claims.items() if not _are_namesakes(own)}
        called = []
        for hand_in, entries in matches:
            if len(entries) > 1:
                warn(_contradicted(hand_in, entries, roster))
                # Both its id and its name are in doubt, and an import would follow either.
                nobody = Learner(hand_in.path.rpartition("/")[2])
                called.append(replace(hand_in, learner=nobody, origins=()))
            elif not (entries and (own := claims.get(entries[0]))):
                warn(_not_listed(hand_in, roster))
                called.append(hand_in)
            elif hand_in is own[0]:
                called.append(_as_listed(reduce(HandIn.joined, own), entries[0], roster))
        return called, [entry.learner for entry in roster.entries if entry not in claims]

    def _matches(self, hand_ins: Sequence[HandIn]) -> Iterator[tuple[HandIn, list[Listed]]]:
        names = [each.learner.name.rpartition("/")[2] for each in hand_ins]
        owners, groups = repository_owners(names, self._roster.entries), _groups(self._roster)
        for hand_in, owner in zip(hand_ins, owners, strict=True):
            # Moodle numbers a group's download by the group, and a participant may have that number.
            if name_key(hand_in.learner.name) in groups:
                yield hand_in, []
            else:
                found = {owner} if owner else self.match(hand_in.learner, _names_inside(hand_in))
                yield hand_in, sorted(found, key=lambda entry: entry.row)


def _as_listed(hand_in: HandIn, entry: Listed, roster: Roster) -> HandIn:
    """Moodle's download does not say what is late or a draft. Its worksheet does."""
    hand_in = replace(hand_in, learner=entry.learner)
    if sheet := roster.worksheet:
        return replace(hand_in, late=sheet.is_late(entry.cells), draft=sheet.is_draft(entry.cells))
    return hand_in


def _names_inside(hand_in: HandIn) -> list[str]:
    """Of its code files, and of the folders and zips on the way to them."""
    names = []
    for _, file in first_code(hand_in.nodes):
        below = file.path.partition(f"{hand_in.path}/")[2]
        names += [*below.split("/")[:-1], stem(file.name)]
    return [name.removesuffix(".zip") for name in dict.fromkeys(names)]


def _groups(roster: Roster) -> set[str]:
    """A worksheet's group column stands one or two places before the grade."""
    if not (sheet := roster.worksheet):
        return set()
    columns = [column for column in (sheet.grade - 2, sheet.grade - 1) if column > 1]
    cells = {name_key(cell(e.cells, c)) for e in roster.entries for c in columns}
    return cells - {name_key(entry.learner.name) for entry in roster.entries} - {""}


def _are_namesakes(claims: Sequence[HandIn]) -> bool:
    return len({each.learner.id for each in claims if each.learner.lms}) > 1


def _not_listed(hand_in: HandIn, roster: Roster) -> Text:
    return Text(
        f"{hand_in.path}: no single row of {roster.path} matches it. Check that the list has the learner and that their number is in this name, or enter the grade by hand.",
        f"{hand_in.path}: {roster.path}에서 이 제출물에 맞는 행을 하나로 정할 수 없습니다. 명단에 그 학습자가 있는지, 파일 이름에 학번이 있는지 확인하거나 성적을 직접 입력하세요.",
    )


def _contradicted(hand_in: HandIn, entries: Sequence[Listed], roster: Roster) -> Text:
    paths = ", ".join(file.path for _, file in first_code(hand_in.nodes)) or hand_in.path
    rows = "; ".join(f"{entry.learner.name} {entry.learner.id}".strip() for entry in entries)
    return Text(
        f"{paths}: the numbers and names in it point to different rows of {roster.path} ({rows}), so none gets the grade. Find out whose it is, and rename it.",
        f"{paths}: 파일 이름 속 번호나 이름이 {roster.path}의 서로 다른 행({rows})을 가리켜 어느 쪽에도 성적을 넣지 않았습니다. 누구의 것인지 확인하고 파일 이름을 고치세요.",
    )


def _no_header(roster: Roster) -> Text:
    first = roster.entries[0].learner.name
    return Text(
        f"{roster.path}: no column was recognised, so every row is a learner, even the first ({first}). Head the columns `name` and `id`.",
        f"{roster.path}: 알아볼 수 있는 열 제목이 없어 첫 행({first})을 포함한 모든 행을 학습자로 읽었습니다. 열 제목을 `이름`과 `학번`으로 적으세요.",
    )

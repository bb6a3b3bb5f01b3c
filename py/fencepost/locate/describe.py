"""Proved edits as a Repair: which of the learner's lines change, and the sentences for it."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import SequenceMatcher

from ..edits.edit import Edit
from ..edits.listing import is_code, split_lines
from ..model.repair import Change, Repair
from ..text import Text


def describe(source: str, repaired: str, edits: Sequence[Edit], name: str) -> Repair:
    """`name` is the file's, where there are several."""
    before, after = _lines(source), _lines(repaired)
    runs = _differences(before, after)
    changed = [n + 1 for old, _ in runs for n in old if is_code(before[n])]
    written = {after[n].strip() for _, new in runs for n in new if is_code(after[n])}
    is_a_move = changed and written <= {before[line - 1].strip() for line in changed}
    additions = (old for old, _ in runs if not any(is_code(before[n]) for n in old))
    added_after = [] if is_a_move else [_code_above(before, old.start) for old in additions]
    return Repair(
        lines=tuple(sorted({*changed, *(max(line, 1) for line in added_after)})),
        where=_in_file(_where(changed, added_after), name),
        kind=Text.join(dict.fromkeys(edit.kind for edit in sorted(edits, key=lambda e: e.start))),
        changes=tuple(
            Change(
                old.start + 1,
                tuple(before[old.start : old.stop]),
                tuple(after[new.start : new.stop]),
            )
            for old, new in runs
        ),
        source=repaired,
    )


def _lines(text: str) -> list[str]:
    return [line.rstrip("\r\n") for line in split_lines(text)]


def _differences(before: Sequence[str], after: Sequence[str]) -> list[tuple[range, range]]:
    """The runs of lines that differ, counted from 0."""
    runs = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return [(range(a, b), range(c, d)) for tag, a, b, c, d in runs if tag != "equal"]


def _code_above(lines: Sequence[str], index: int) -> int:
    """The number of the last line of code before that index, or 0."""
    return next((number for number in range(index, 0, -1) if is_code(lines[number - 1])), 0)


def _where(changed: Sequence[int], added_after: Sequence[int]) -> Text:
    lines = _numbered(changed)
    if not added_after:
        return Text(
            f"Changing only {lines.en} makes everything pass.",
            f"{lines.ko}만 고치면 모두 통과합니다.",
        )
    after = _numbered([line for line in added_after if line])
    places = [Text("at the top", "맨 위")] * (0 in added_after)
    places += [Text(f"after {after.en}", f"{after.ko} 뒤")] * any(added_after)
    place = Text(" and ".join(each.en for each in places), "와 ".join(each.ko for each in places))
    if not changed:
        return Text(
            f"Adding code {place.en} makes everything pass.",
            f"{place.ko}에 코드를 더하면 모두 통과합니다.",
        )
    return Text(
        f"Changing {lines.en} and adding code {place.en} makes everything pass.",
        f"{lines.ko}을 고치고 {place.ko}에 코드를 더하면 모두 통과합니다.",
    )


def _in_file(where: Text, name: str) -> Text:
    if not name:
        return where
    return Text(f"In {name}, {where.en[0].lower()}{where.en[1:]}", f"{name}에서 {where.ko}")


def _numbered(lines: Sequence[int]) -> Text:
    *others, last = map(str, lines or [0])
    en = f"lines {', '.join(others)} and {last}" if others else f"line {last}"
    return Text(en, f"{', '.join([*others, last])}번째 줄")

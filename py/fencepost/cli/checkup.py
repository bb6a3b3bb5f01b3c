"""What `fencepost check` prints."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table

from ..authoring.check import Checkup
from ..authoring.mutate import KINDS, Mutant
from ..authoring.strength import Fate
from ..judge.display import cut
from ..model.exercise import TIERS, Exercise
from ..terminal import printable, shell_word
from ..text import Lang, Text

_COLUMNS = (
    Text("change to the reference", "기준 풀이에 준 변화"),
    Text("mutants", "변이"),
    Text("caught", "잡음"),
    Text("survived", "놓침"),
    Text("no difference found", "차이 없음"),
)
_VERDICTS = (
    Text("nothing to fix.", "고칠 것이 없습니다."),
    Text("it works, and the points above need fixing.", "동작하지만 위의 사항을 고쳐야 합니다."),
    Text("broken. Fix the errors above first.", "쓸 수 없는 상태입니다. 위의 오류부터 고치세요."),
)


def print_checkup(checkup: Checkup, course: Path | None, lang: Lang) -> None:
    def say(*texts: Text) -> None:
        for text in texts:
            print(printable(text[lang]), flush=True)

    if checkup.exercise:
        say(_inventory(checkup.exercise))
    say(*(Text.join([Text("error:", "오류:"), p.text()]) for p in checkup.faults))
    say(*(Text.join([Text("to fix:", "고칠 점:"), p.text()]) for p in checkup.weaknesses))
    if checkup.fates:
        Console(highlight=False).print(_table(checkup.fates, lang))
        say(*_harmless(checkup.fates), *_survivors(checkup, course))
    say(Text.join([Text.same(f"{checkup.name}:"), _VERDICTS[checkup.status]]), Text.same(""))


def _inventory(exercise: Exercise) -> Text:
    tiers = ", ".join(f"{len(exercise.cases_of(tier))} {tier}" for tier in TIERS)
    mistakes, lessons = len(exercise.mistakes), ", ".join(exercise.lessons)
    return Text(
        f"{exercise.id}: cases: {tiers}; known mistakes: {mistakes}; lessons: {lessons}",
        f"{exercise.id}: 케이스: {tiers}; 알려진 실수: {mistakes}; 수업 언어: {lessons}",
    )


def _table(fates: Sequence[Fate], lang: Lang) -> Table:
    table = Table(_COLUMNS[0][lang], box=box.SIMPLE_HEAD)
    for column in _COLUMNS[1:]:
        table.add_column(column[lang], justify="right")
    groups = [(kind, [fate for fate in fates if fate.mutant.kind == kind]) for kind in KINDS]
    for kind, group in (*groups, (Text("all", "전체"), fates)):
        caught = sum(fate.caught for fate in group)
        survived = sum(fate.suggestion is not None for fate in group)
        if group:
            counts = (len(group), caught, survived, len(group) - caught - survived)
            table.add_row(kind[lang], *map(str, counts))
    return table


def _change(mutant: Mutant) -> Text:
    before, after = cut(mutant.before, 60), cut(mutant.after, 60)
    return Text.same(f"  reference.py:{mutant.line}  {before}  ->  {after}")


def _harmless(fates: Sequence[Fate]) -> Iterator[Text]:
    if found := [fate.mutant for fate in fates if not fate.caught and fate.suggestion is None]:
        yield Text(
            "No input was found on which these differ from the reference:",
            "다음 변이는 기준 풀이와 결과가 달라지는 입력을 찾지 못했습니다:",
        )
        yield from map(_change, found)


def _survivors(checkup: Checkup, course: Path | None) -> Iterator[Text]:
    by_input: dict[str, list[Mutant]] = {}
    for fate in checkup.fates:
        if fate.suggestion is not None:
            data = (
                json.dumps(fate.suggestion.args, ensure_ascii=False)
                if fate.suggestion.args
                else fate.suggestion.code
            )
            by_input.setdefault(data, []).append(fate.mutant)
    for data, survivors in by_input.items():
        yield Text("\nSurvived every case:", "\n모든 케이스를 빠져나간 변이:")
        yield from map(_change, survivors)
        yield Text(f"  Caught by: {data}", f"  잡아내는 입력: {data}")
    if by_input:
        where = shell_word(str(course or "DIR"))
        command = (
            f"fencepost case add {shell_word(checkup.name)} case.json --name NAME --course {where}"
        )
        yield Text(
            f"\nTo add such an input, save it as case.json and run: {command}",
            f"\n이 입력을 케이스로 추가하려면 case.json으로 저장한 뒤 실행하세요: {command}",
        )

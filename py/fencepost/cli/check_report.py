"""What `fencepost check` prints."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from rich import box
from rich.console import Console
from rich.table import Table

from ..authoring.check import CheckResult
from ..authoring.strength import Strength
from ..edits.listing import split_lines
from ..edits.mutants import KINDS
from ..judge.display import cut
from ..model.exercise import TIERS, Exercise
from ..model.mutant import Mutant
from ..model.snippet import Snippet
from ..problems import Problem
from ..terminal import printable, shell_word
from ..text import Lang, Text

_WIDTH = 60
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
_NOTHING_SO_FAR = Text(
    "nothing to fix in what was checked.", "검사한 범위에서는 고칠 것이 없습니다."
)
_MADE_UP = Text(
    "\nThese inputs were made from your cases. If one is not a valid input, add an `assert` to the reference that refuses it.",
    "\n이 입력은 케이스를 바탕으로 만든 것입니다. 올바른 입력이 아니라면 그 입력을 거부하는 `assert`를 기준 풀이에 넣으세요.",
)


def print_errors(problems: Iterable[Problem], lang: Lang) -> None:
    _say(lang, *(Text.join([Text("error:", "오류:"), problem.text()]) for problem in problems))


def print_result(result: CheckResult, course: Path | None, lang: Lang) -> None:
    exercise, strength, verdict = result.exercise, result.strength, _VERDICTS[result.status]
    if exercise:
        _say(lang, _inventory(exercise))
    print_errors(result.faults, lang)
    _say(lang, *(Text.join([Text("to fix:", "고칠 점:"), p.text()]) for p in result.weaknesses))
    if exercise and strength:
        Console(highlight=False).print(_table(strength, lang))
        unfinished = list(_unfinished(strength))
        _say(
            lang, *_alike(strength, exercise), *_survivors(strength, exercise, course), *unfinished
        )
        verdict = _NOTHING_SO_FAR if unfinished and not result.status else verdict
    _say(lang, Text.join([Text.same(f"{result.name}:"), verdict]), Text.same(""))


def print_private_offers(
    assignment: str, offers: Mapping[str, Sequence[Snippet]], course: Path | None, lang: Lang
) -> None:
    """`offers` are by exercise."""
    named = Text(
        f"The assignment `{assignment}` has no private case. A learner can dig its cases out of the site, and hand in code that knows only those.",
        f"`{assignment}` 과제에 비공개 케이스가 없습니다. 학습자가 사이트에서 케이스를 꺼내 그것만 맞히는 코드를 낼 수 있습니다.",
    )
    _say(lang, named)
    for exercise, snippets in offers.items():
        ready = Text(
            f"These inputs for {exercise} are not in the site. Add those that are fair:",
            f"{exercise}의 다음 입력은 사이트에 없습니다. 적절한 것을 골라 추가하세요:",
        )
        none = Text(
            f"No new input was found for {exercise}. Write one, and add it with `fencepost case add --tier private`.",
            f"{exercise}의 새 입력을 찾지 못했습니다. 직접 만들어 `fencepost case add --tier private`로 추가하세요.",
        )
        _say(lang, ready if snippets else none)
        for number, snippet in enumerate(snippets, 1):
            name = Text(f"further input {number}", f"추가 입력 {number}")
            command = _command(exercise, course, snippet, name, "--tier", "private")
            _say(lang, Text.join([Text.same(" "), command]))
    _say(lang, Text.same(""))


def _say(lang: Lang, *texts: Text) -> None:
    for text in texts:
        print(printable(text[lang]), flush=True)


def _inventory(exercise: Exercise) -> Text:
    tiers = ", ".join(f"{len(exercise.cases_of(tier))} {tier}" for tier in TIERS)
    mistakes, lessons = len(exercise.mistakes), ", ".join(exercise.lessons)
    return Text(
        f"{exercise.id}: cases: {tiers}; known mistakes: {mistakes}; lessons: {lessons}",
        f"{exercise.id}: 케이스: {tiers}; 알려진 실수: {mistakes}; 수업 언어: {lessons}",
    )


def _table(strength: Strength, lang: Lang) -> Table:
    table = Table(_COLUMNS[0][lang], box=box.SIMPLE_HEAD)
    for column in _COLUMNS[1:]:
        table.add_column(column[lang], justify="right")
    survived = [mutant for mutants in strength.survivors.values() for mutant in mutants]
    groups = (strength.caught, survived, strength.alike)
    for kind in KINDS:
        counts = [sum(mutant.kind == kind for mutant in group) for group in groups]
        if any(counts):
            table.add_row(kind[lang], *map(str, (sum(counts), *counts)))
    totals = list(map(len, groups))
    table.add_row(Text("all", "전체")[lang], *map(str, (sum(totals), *totals)))
    return table


def _change(mutant: Mutant, exercise: Exercise) -> Text:
    solution = exercise.solution("reference")
    reference, name = solution.text_of(mutant.file), solution.name_of(mutant.file) or "reference.py"
    before = split_lines(reference)[mutant.line - 1].strip()
    is_removal = not mutant.text
    after = "pass" if is_removal else split_lines(mutant.source(reference))[mutant.line - 1].strip()
    # In a long line, show the part that changed.
    same = next(
        (at for at, pair in enumerate(zip(before, after, strict=False)) if pair[0] != pair[1]), 0
    )
    if same > _WIDTH - 20:
        before, after = ("…" + line[same - 20 :] for line in (before, after))
    return Text.same(f"  {name}:{mutant.line}  {cut(before, _WIDTH)}  ->  {cut(after, _WIDTH)}")


def _alike(strength: Strength, exercise: Exercise) -> Iterator[Text]:
    if strength.alike:
        yield Text(
            "No input was found on which these differ from the reference:",
            "다음 변이는 기준 풀이와 결과가 달라지는 입력을 찾지 못했습니다:",
        )
        yield from (_change(mutant, exercise) for mutant in strength.alike)


def _survivors(strength: Strength, exercise: Exercise, course: Path | None) -> Iterator[Text]:
    for snippet, mutants in strength.survivors.items():
        yield Text("\nSurvived every case:", "\n모든 케이스를 빠져나간 변이:")
        yield from (_change(mutant, exercise) for mutant in mutants)
        shown = (
            snippet.code if snippet.args is None else json.dumps(snippet.args, ensure_ascii=False)
        )
        shown = ("\n" + shown).replace("\n", "\n    ") if "\n" in shown else f" {shown}"
        yield Text(f"  Caught by:{shown}", f"  잡아내는 입력:{shown}")
        name = Text(
            f"catches a slip on line {mutants[0].line}",
            f"{mutants[0].line}번째 줄의 실수를 잡는 입력",
        )
        command = _command(exercise.id, course, snippet, name)
        yield Text.join([Text("  To add it:", "  추가하려면:"), command])
    if strength.survivors and "generator" not in exercise.sources:
        yield _MADE_UP


def _command(exercise: str, course: Path | None, snippet: Snippet, name: Text, *more: str) -> Text:
    words = ["case", "add", exercise, "--course", str(course or "DIR"), *more]
    start = " ".join(["fencepost", *map(shell_word, [*words, "--code", snippet.code]), "--name"])
    return Text(f"{start} {shell_word(name.en)}", f"{start} {shell_word(name.ko)}")


def _unfinished(strength: Strength) -> Iterator[Text]:
    if untried := len(strength.untried):
        yield Text(
            f"Time ran out. Mutants that were not tried: {untried}. Allow more with --seconds.",
            f"시간이 다 되어 변이 {untried}개는 실행하지 못했습니다. --seconds로 시간을 늘릴 수 있습니다.",
        )
    if strength.search_was_cut:
        yield Text(
            f"Time ran out in the search for a difference, after {strength.searched} inputs. Allow more with --seconds.",
            f"입력 {strength.searched}개까지 차이를 찾다가 시간이 다 되었습니다. --seconds로 시간을 늘릴 수 있습니다.",
        )

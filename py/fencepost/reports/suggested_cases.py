"""Inputs that passing submissions get wrong, as advice to the teacher."""

from __future__ import annotations

from collections.abc import Iterator

from ..terminal import printable, shell_word
from ..text import Text
from .results import GradingRun, SuggestedCase

TITLE = Text("Cases worth adding", "추가할 만한 케이스")
WHY = Text(
    "Submissions that passed differ from the reference on these inputs. No score has changed. If an input is a fair one, add it and grade again.",
    "통과한 제출물이 아래 입력에서는 기준 풀이와 다른 결과를 냅니다. 점수는 바뀌지 않았습니다. 타당한 입력이라면 케이스로 추가하고 다시 채점하세요.",
)


def add_command(case: SuggestedCase, run: GradingRun) -> str:
    options = {"--course": str(run.homework.course or "DIR"), "--code": case.code}
    words = (f"{option} {shell_word(value)}" for option, value in options.items())
    return " ".join(["fencepost case add", shell_word(case.exercise), *words])


def suggestion_lines(run: GradingRun) -> Iterator[str]:
    yield f"{TITLE[run.lang]}: {WHY[run.lang]}"
    for case in run.suggested:
        count = len(case.catches)
        yield Text(f"  Catches {count}:", f"  {count}건을 잡아냄:")[run.lang]
        yield printable(f"    {add_command(case, run)}")

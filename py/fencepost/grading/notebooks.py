"""Has the sandbox turn a notebook into plain Python."""

from __future__ import annotations

import json
from dataclasses import replace

from ..model.protocol import Runner, run_sync
from ..model.solution import Solution
from ..runner.requests import Translate, as_sent
from ..submissions.model import NoGrade, Notebook
from ..text import Text

_SECONDS = 3
TOO_COMPLEX = NoGrade(
    "unreadable",
    Text(
        "A cell of the notebook is too large or too deeply nested to read. Hand in the answer as a .py file.",
        "노트북에 너무 크거나 너무 깊이 중첩되어 읽을 수 없는 셀이 있습니다. 답안을 .py 파일로 제출하세요.",
    ),
)


def readings(solution: Solution, notebook: Notebook, runner: Runner) -> list[Solution]:
    """The notebook as "Run all" leaves it, then only what the answer needs. Empty if too complex."""
    request = Translate(solution.text, notebook.starts, notebook.names, notebook.program)
    replies = run_sync(runner.ask([as_sent(request)], fresh=True, each=_SECONDS, total=_SECONDS))
    reply = json.loads(replies.texts[0]) if replies.texts else {}
    lines = dict(enumerate(solution.text.split("\n"), 1)) | dict(reply.get("changed", ()))
    found: dict[str, Solution] = {}
    for spans in reply.get("readings", ()):
        kept = {number for start, stop in spans for number in range(start, stop)}
        code = [line if number in kept else "" for number, line in lines.items()]
        found.setdefault(
            "\n".join(filter(str.strip, code)), replace(solution, text="\n".join(code))
        )
    return list(found.values())

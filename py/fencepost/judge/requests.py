"""What the judge asks of a runner; runner/interpreter.py lists the forms."""

from __future__ import annotations

import json
from json.encoder import encode_basestring_ascii as _quoted

from ..model.exercise import Exercise
from ..model.snippet import Snippet
from ..runner.interpreter import ARGUMENTS

UNCOUNTED = 0


def load_request(exercise: Exercise, source: str, steps: int, slot: int = 0) -> str:
    """Where a program would do, standard input holds the first example, for a file's driver."""
    examples = exercise.cases_of("example")
    typed = json.dumps(examples[0].args) if examples and exercise.has_program_form else ""
    return json.dumps(["load", source, exercise.subjects, exercise.prelude, typed, steps, slot])


def run_request(snippet: Snippet, steps: int, *, afresh: bool = False, lines: str = "") -> str:
    """A JSON call follows the one before it, as a user's calls would. Other cases start afresh.

    `lines` is the reply to the snippet's `compile_requests`, if there is one.
    """
    if snippet.parameters is None:
        return f'["run",{steps},true,{lines or _lines(snippet)},null,true]'
    call = f"{_quoted(snippet.lines[0].subject)[:-1]}(*{ARGUMENTS})"
    return f'["run",{steps},{"true" if afresh else "false"},[{call}"],{snippet.key},false]'


def compile_requests(snippet: Snippet) -> list[str]:
    """None for a JSON call, whose one line is always the same."""
    return [f'["compile",{_lines(snippet)}]'] if snippet.parameters is None else []


def _lines(snippet: Snippet) -> str:
    return json.dumps([line.code for line in snippet.lines])


def watch_request(request: str) -> str:
    """A counted `run` request, which now ends as `time` if a loop is proved to be endless."""
    return request.replace('"run"', '"watch"', 1)


def record_request(source: str, load: str, snippet: Snippet, steps: int) -> str:
    """The file has just been loaded, so loading it again would only add steps to the recording."""
    operation, limit, _afresh, *case = json.loads(run_request(snippet, steps))
    return json.dumps(["record", source, [load], json.dumps([operation, limit, False, *case])])


def runaway_reply(kind: str) -> str:
    """For a request that the host had to stop."""
    return json.dumps({"runaway": kind})

"""What the judge asks of a runner; runner/interpreter.py lists the forms."""

from __future__ import annotations

import json
from json.encoder import encode_basestring_ascii as _quoted

from ..model.exercise import Exercise
from ..model.snippet import Snippet
from ..runner.interpreter import ARGUMENTS, pack

UNCOUNTED = 0


def load_request(exercise: Exercise, source: str, steps: int, slot: int = 0) -> str:
    """Where a program would do, standard input holds the first example, for a file's driver."""
    examples = exercise.cases_of("example")
    typed = json.dumps(examples[0].args) if examples and exercise.has_program_form else ""
    return json.dumps(["load", source, exercise.subjects, exercise.prelude, typed, steps, slot])


def run_request(snippet: Snippet, steps: int, *, afresh: bool = False, sent: str = "") -> str:
    """A JSON call follows the one before it, as a user's calls would. Other cases start afresh.

    `sent` is the snippet `as_sent`, where that is at hand.
    """
    start = "true" if afresh or snippet.parameters is None else "false"
    return f'["run",{steps},{start},{sent or as_sent(snippet)}]'


def as_sent(snippet: Snippet, compiled: str = "") -> str:
    """The end of every request to run it. `compiled` is the reply to its `compile_requests`."""
    if snippet.parameters is None:
        return f"{compiled or _lines(snippet)},null,true"
    call = _quoted(f"{snippet.lines[0].subject}(*{ARGUMENTS})")
    # Read back from JSON, so that no two arguments share a list or a string.
    return f'[{call}],"{pack(json.loads(snippet.key))}",false'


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

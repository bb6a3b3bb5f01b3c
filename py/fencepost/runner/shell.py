"""The part of `sh` that tests use: quotes, wildcards, pipes, redirection, `;`, `&&` and `||`."""

from __future__ import annotations

import glob
import re
import shlex
from collections.abc import Iterator
from contextlib import ExitStack

from . import commands, folder
from .commands import Ends, Pipe

NOT_FOUND = 127
_TOKEN = re.compile(
    r"""2>&1 | [12]?>>? | < | &&? | \|\|? | ;
      | (?: [^\s'"\\|&;<>] | \\. | '[^']*' | "(?:[^"\\]|\\.)*" )+ | \S""",
    re.VERBOSE | re.DOTALL,
)
_REDIRECTION = re.compile(r"[12]?>>?|<")


def run(line: str, ends: Ends) -> int:
    status = 0
    for operator, pipeline in _split(_TOKEN.findall(line), (";", "&&", "||")):
        if operator != ("&&" if status else "||"):
            status = _run_pipeline(pipeline, ends)
    return status


def _split(tokens: list[str], operators: tuple[str, ...]) -> list[tuple[str, list[str]]]:
    """The parts between those operators, each with the operator before it."""
    parts: list[tuple[str, list[str]]] = [("", [])]
    for token in tokens:
        if token in operators:
            parts.append((token, []))
        else:
            parts[-1][1].append(token)
    return parts


def _run_pipeline(tokens: list[str], ends: Ends) -> int:
    *earlier, (_, last) = _split(tokens, ("|",))
    for _, command in earlier:
        pipe = Pipe()
        _run_command(command, ends._replace(stdout=pipe))
        ends = ends._replace(stdin=commands.typed(pipe.getvalue()))
    return _run_command(last, ends)


def _run_command(tokens: list[str], ends: Ends) -> int:
    argv: list[str] = []
    rest = iter(tokens)
    with ExitStack() as afterwards:
        try:
            for token in rest:
                if token == "2>&1":
                    ends = ends._replace(stderr=ends.stdout)
                elif _REDIRECTION.fullmatch(token):
                    ends = _redirected(ends, token, rest, afterwards)
                else:
                    argv += _expanded(token)
            return commands.run(argv, ends) if argv else 0
        except (OSError, ValueError) as error:
            ends.stderr.write(f"sh: {error}\n".encode())
            return NOT_FOUND


def _redirected(ends: Ends, operator: str, rest: Iterator[str], afterwards: ExitStack) -> Ends:
    [path] = _expanded(next(rest, ""))
    if operator == "<":
        return ends._replace(stdin=commands.typed(folder.read(path)))
    file = afterwards.enter_context(open(path, "ab" if operator.endswith(">>") else "wb"))  # noqa: SIM115
    pipe = Pipe()
    afterwards.callback(lambda: file.write(pipe.getvalue()))
    return ends._replace(stderr=pipe) if operator[0] == "2" else ends._replace(stdout=pipe)


def _expanded(token: str) -> list[str]:
    words = shlex.split(token)
    is_pattern = words == [token] and glob.has_magic(token)
    return (is_pattern and sorted(glob.glob(token))) or words

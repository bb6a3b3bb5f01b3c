"""Varies the text files that a case reads: fewer lines, none, and no last line end."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from random import Random

from ...model.exercise import Exercise
from ...model.snippet import GIVEN_FILE, Snippet, mentions, parse_snippet
from ..smaller import shorter

MAX_LINES = 500
"""Of a file that is tried in place of a given one."""
FEW_LINES = 6


class TextFiles:
    """The first line stays unless all go, since it may be a header."""

    def __init__(self, exercise: Exercise) -> None:
        reference = exercise.solution("reference")
        self._reference = "\n".join([reference.text, *dict(reference.modules).values()])
        self._lines: dict[str, list[str]] = {}
        for path, data in exercise.public_files.items():
            with suppress(UnicodeDecodeError):
                if not path.endswith(".py") and b"\0" not in data:
                    self._lines[path] = data.decode().splitlines(keepends=True)

    def vary(self, snippet: Snippet, random: Random) -> Snippet | None:
        if not (files := self._read_by(snippet)):
            return None
        path = random.choice(sorted(files))
        first, rest = files[path][:1], files[path][1:]
        chosen = sorted(
            random.sample(range(len(rest)), min(len(rest), random.randint(0, FEW_LINES)))
        )
        text = "".join([*first, *(rest[number] for number in chosen)])
        return _with_file(snippet, path, random.choice([text, text, text.rstrip("\n"), ""]))

    def smaller(self, snippet: Snippet) -> Iterator[Snippet]:
        for path, lines in self._read_by(snippet).items():
            first, rest = lines[:1], lines[1:]
            if len(rest) > MAX_LINES:
                starts = range(0, len(rest), MAX_LINES)
                parts = [[], *(rest[start : start + MAX_LINES] for start in starts)]
            else:
                parts = list(shorter(rest))
            texts = ["", *("".join([*first, *part]) for part in parts)] if lines else []
            if lines and not lines[-1].endswith("\n"):  # that may be the cause, so it must stay
                texts = [each for text in texts for each in (text, text.rstrip("\n"))]
            yield from (_with_file(snippet, path, text) for text in dict.fromkeys(texts))

    def _read_by(self, snippet: Snippet) -> dict[str, list[str]]:
        """The lines of each text file that it or the reference names."""
        given, rest = snippet.split_files()
        code = f"{rest.code}\n{self._reference}"
        named = {
            p: lines for p, lines in self._lines.items() if mentions(code, PurePosixPath(p).name)
        }
        for line in given:
            match line.literals:
                case (str(path), str(text)):
                    named[path] = text.splitlines(keepends=True)
                case (str(path), *_):
                    named.pop(path, None)
        return named


def _with_file(snippet: Snippet, path: str, text: str) -> Snippet:
    given, rest = snippet.split_files()
    others = [line for line in given if line.literals[:1] != (path,)]
    new = parse_snippet(f"{GIVEN_FILE}({path!r}, {text!r})").lines
    return Snippet((*others, *new, *rest.lines))

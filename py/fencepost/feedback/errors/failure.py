"""An error beside the code that caused it.

The code is read as text. It may not be valid Python, and the host's parser may be older than it.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

_LONGEST_LINE = 300
"""Keeps the rules' patterns quick. A longer line is read as an empty one."""
_DEEPEST_NEST = 12
_STRING_OR_COMMENT = re.compile(
    r"""\#.*|(?P<prefix>\b[rRbBfF]{1,2})?
    (?:(?P<long>'''|\"\"\")(?:\\[\s\S]|[^\\])*?(?:(?P=long)|\\?\Z)
      |(?P<short>['"])(?:\\[\s\S]|[^\\\n])*?(?:(?P=short)|\\?$))""",
    re.VERBOSE | re.MULTILINE,
)
_TARGETS = re.compile(
    r"(?:def|class) +(\w+)|for +([\w, ()]+?) in\b|(?:from \S+ +)?import +(.+)|with .* as +(\w+)"
    r"|([\w, ]+?) *(?:: *\w[^=]*)?=(?!=)"
)


@dataclass(frozen=True)
class CodeLine:
    number: int
    indent: int
    text: str
    """With no comment, and with `""` for each string."""
    continues: bool = False
    """It is inside a bracket that an earlier line opened."""


@dataclass(frozen=True)
class Failure:
    said: str
    source: str
    number: int | None
    modules: tuple[tuple[str, str], ...] = ()
    """The learner's files that this one could import, each with its path."""

    @cached_property
    def lines(self) -> list[CodeLine]:
        """Those that hold code."""
        bare = _STRING_OR_COMMENT.sub(_emptied, re.sub(r"\r\n?", "\n", self.source))
        lines, depth = [], 0
        for number, line in enumerate(bare.expandtabs().split("\n"), 1):
            if text := line.strip():
                indent = len(line) - len(line.lstrip())
                kept = text if len(text) <= _LONGEST_LINE else ""
                lines.append(CodeLine(number, indent, kept, depth > 0))
                depth += sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))
        return lines

    @cached_property
    def line(self) -> CodeLine:
        """Where it failed. Empty if that was outside the learner's file."""
        return next((each for each in self.lines if each.number == self.number), CodeLine(0, 0, ""))

    @cached_property
    def nest(self) -> str:
        """The first lines of the blocks round the failing line, and then that line."""
        headers = self.headers(self.line)[:_DEEPEST_NEST]
        return "\n".join(line.text for line in [*reversed(headers), self.line])

    @cached_property
    def functions(self) -> list[CodeLine]:
        """The `def` lines whose names the failing line can see, the innermost first."""
        return [each for each in [self.line, *self.headers(self.line)] if each.text[:4] == "def "]

    def above(self, line: CodeLine) -> list[CodeLine]:
        """The statements before it, the nearest first."""
        earlier = (each for each in reversed(self.lines) if each.number < line.number)
        return [each for each in earlier if not each.continues]

    def headers(self, line: CodeLine) -> list[CodeLine]:
        """The first lines of the blocks that hold it, the innermost first."""
        found = [line]
        for each in self.above(line):
            if each.indent < found[-1].indent:
                found.append(each)
        return found[1:]

    def body(self, header: CodeLine) -> list[CodeLine]:
        later = (each for each in self.lines if each.number > header.number)
        return list(takewhile(lambda each: each.continues or each.indent > header.indent, later))

    def owner(self, line: CodeLine) -> CodeLine | None:
        """The `def` or `class` line that it belongs to."""
        return next((h for h in self.headers(line) if h.text.startswith(("def ", "class "))), None)

    def find(self, pattern: str) -> CodeLine | None:
        """The last that has it, as a later definition replaces an earlier one."""
        return next((line for line in reversed(self.lines) if re.search(pattern, line.text)), None)

    def setting(self, name: str) -> list[CodeLine]:
        """The first few lines that give that name a value."""
        return [line for line in self.lines if name in names_set(line)][:10]


def names_set(line: CodeLine) -> list[str]:
    found = None if line.continues else _TARGETS.match(line.text)
    return re.findall(r"\w+", found[found.lastindex or 0]) if found else []


def parameters(header: CodeLine) -> list[str]:
    return re.findall(r"[(,] *\**([^\W\d]\w*)", header.text) if header.text[:4] == "def " else []


def _emptied(found: re.Match[str]) -> str:
    """An f-string keeps the code between its braces."""
    if found[0].startswith("#"):
        return ""
    is_template = "f" in (found["prefix"] or "").lower()
    fields = re.findall(r"(?<!\{)\{([^{}:!=\n]+)[:!=}]", found[0]) if is_template else []
    return '""' + "".join(f"{{{field}}}" for field in fields) + "\n" * found[0].count("\n")

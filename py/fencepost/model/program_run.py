"""One run of a program, as a learner knows it: a command line, and the lines that are typed."""

from __future__ import annotations

import ast
import re
import shlex
from contextlib import suppress
from dataclasses import dataclass

from .snippet import RUN_PROGRAM

PROMPT = "$ "
_COMMAND = re.compile(r"\$ python3? +\S+(.*)")


@dataclass(frozen=True)
class ProgramRun:
    typed: tuple[str, ...] = ()
    args: tuple[str, ...] = ()

    @classmethod
    def of_code(cls, code: str) -> ProgramRun | None:
        """None unless that Python is nothing but one `run_program` with plain values."""
        if not code.startswith(f"{RUN_PROGRAM}("):
            return None
        with suppress(SyntaxError, ValueError, TypeError):
            match ast.parse(code, mode="eval").body:
                case ast.Call(ast.Name(), lines, [] | [ast.keyword("args")] as named):
                    typed = "".join(f"{ast.literal_eval(line)}\n" for line in lines)
                    args = ast.literal_eval(named[0].value) if named else ()
                    return cls(tuple(typed.split("\n")[:-1]), tuple(map(str, args)))
        return None

    @classmethod
    def of_text(cls, text: str) -> ProgramRun:
        """The reverse of `text`. Raises ValueError for a quote that is not closed."""
        first, *rest = re.split(r"\r\n?|\n", re.sub(r"(\r\n?|\n)\Z", "", text))
        if command := _COMMAND.fullmatch(first):
            return cls(tuple(rest), tuple(shlex.split(command[1])))
        return cls((first, *rest))

    @property
    def code(self) -> str:
        args = [f"args={list(self.args)!r}"] if self.args else []
        return f"{RUN_PROGRAM}({', '.join([*map(repr, self.typed), *args])})"

    def command(self, main: str) -> str:
        words = (word if word.isalnum() else shlex.quote(word) for word in (main, *self.args))
        return " ".join(["python", *words])

    def text(self, main: str) -> str:
        """The typed lines, below the command line where they alone would not say it all."""
        typed = "".join(f"{line}\n" for line in self.typed)
        is_enough = typed.strip() and not self.args and not typed.startswith((PROMPT, ">>>"))
        return typed if is_enough else f"{PROMPT}{self.command(main)}\n{typed}"

"""A notebook's cells as one file of plain Python, by IPython's own rules. Nothing is run.

Every line keeps its number, so that feedback can speak of the cells as the learner wrote them.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from keyword import iskeyword
from typing import Any

from IPython.core.inputtransformer2 import TransformerManager

from .notebook_needs import ParsedCell, needed_lines

_RUN_THEIR_BODY = ("time", "capture", "prun")
"""The cell magics after which what the cell defines is still there."""
_CALL = re.compile(r"(.*?)(get_ipython\(\)\.\w+\(.*\))\n", re.S)
_DEFINITION = re.compile(r"^(?:def|class) +(\w+)", re.M)
_MAIN_GUARD = re.compile(r"""^if __name__ *== *["']__main__["'] *:""")
"""In Jupyter it holds, and in a module that cases call it would not."""
_DISPLAY = "def display(*_, **__): pass"
"""Jupyter shows such things beside the printed output, and not in it."""
_THIS_FILE = "__import__('sys')._getframe().f_code.co_filename"
_NOT_PYTHON = (SyntaxError, ValueError, RuntimeError, MemoryError)


def translate(
    source: str, starts: Sequence[int], names: Sequence[str], program: Sequence[int]
) -> dict[str, Any]:
    """The lines that change, and for each reading of the notebook the ranges of lines to run."""
    lines = source.split("\n")
    bounds = [range(*pair) for pair in pairwise([*starts, len(lines) + 1])]
    cells = [_cell(lines[span.start - 1 : span.stop - 1], span) for span in bounds]
    new = {n: line for cell in cells for n, line in zip(cell.span, cell.lines, strict=True)}
    new[1] = _DISPLAY if "display" in source else lines[0]
    readings = _of_program(cells, program) if program else _of_definitions(cells, names)
    if broken := _only_attempt(cells, names):  # so that its syntax error is the feedback
        new.update(zip(broken.span, broken.refused, strict=False))
        readings = [[broken.span]]
    return {
        "changed": [(n, line) for n, line in new.items() if line != lines[n - 1]],
        "readings": [[(1, 2), *((span.start, span.stop) for span in each)] for each in readings],
    }


def _of_definitions(cells: Sequence[ParsedCell], names: Sequence[str]) -> list[list[range]]:
    return [[cell.span for cell in cells], needed_lines(cells, names)]


def _of_program(cells: Sequence[ParsedCell], numbers: Sequence[int]) -> list[list[range]]:
    """All of its cells, those that talk, or the last that asks. Other cells only give it values."""
    own = [cells[number] for number in numbers]
    defined = {name for cell in cells for name in _DEFINITION.findall("\n".join(cell.lines))}
    talking = [cell for cell in own if cell.reads & {"input", "print", "sys", *defined}]
    asking = [cell for cell in talking if "input" in cell.reads] or talking
    return [needed_lines(cells, (), each) for each in (own, talking, asking[-1:]) if each]


def _only_attempt(cells: Sequence[ParsedCell], names: Sequence[str]) -> ParsedCell | None:
    attempts = [cell for cell in cells if not cell.changes.isdisjoint(names)]
    return attempts[-1] if attempts and all(cell.refused for cell in attempts) else None


def _cell(lines: list[str], span: range) -> ParsedCell:
    try:
        lines = [lines[0], *_as_python(lines[1:])]
        python = [_MAIN_GUARD.sub("if True:", line) for line in lines]
        for statement in ast.parse("\n".join(lines)).body:
            if (instead := _outside_jupyter(statement)) and not statement.col_offset:
                at = slice(statement.lineno - 1, statement.end_lineno)
                python[at] = _padded([instead], len(lines[at]))
        compile("\n".join(python), "cell", "exec", dont_inherit=True)
        return ParsedCell.of(python, span)
    except _NOT_PYTHON:
        return _broken_cell(lines, span)


def _broken_cell(lines: list[str], span: range) -> ParsedCell:
    """One statement that raises its syntax error, and so costs only what the cell would define."""
    code = "\n".join(lines[1:-1])
    names = [name for name in _DEFINITION.findall(code) if _is_name(name)]
    # Inside a string, its lines read as the learner wrote them.
    quoted = code.replace("\\", "\\\\").replace("'''", r"\'\'\'")
    failure = f"compile('\\n' * {span.start - 1} + '''\n{quoted}\n''', {_THIS_FILE}, 'exec')"
    return ParsedCell.of(" = ".join([*names, failure]).split("\n"), span, refused=lines)


def _is_name(word: str) -> bool:
    return word.isidentifier() and not iskeyword(word)


def _outside_jupyter(statement: ast.stmt) -> str:
    """What takes the place of a statement that only Jupyter can run here."""
    match statement:
        case ast.ImportFrom(module="__future__") | ast.Global():
            return "pass"
        case ast.Expr(value=ast.Await()) | ast.Assign(value=ast.Await()):
            return "pass"
        case ast.ImportFrom(module="IPython.display" | "IPython.core.display", names=aliases):
            names = (alias.asname or alias.name for alias in aliases if alias.name != "*")
            return " = ".join([*names, "display"])
    return ""


def _as_python(lines: list[str]) -> list[str]:
    blank = next((n for n, line in enumerate(lines) if line.strip()), len(lines))
    code = _Transformer().transform_cell("\n".join(lines[blank:]))
    if code.startswith("get_ipython().run_cell_magic("):
        magic, _, body = _arguments(code)
        inside = _as_python(body.split("\n")) if magic in _RUN_THEIR_BODY else []
        return _padded([""] * (blank + 1) + inside, len(lines))
    return _padded([""] * blank + code.split("\n"), len(lines))


class _Transformer(TransformerManager):  # type: ignore[misc]
    """IPython turns each magic into a call of its shell. There is none here."""

    def do_one_token_transform(self, lines: list[str]) -> tuple[bool, list[str]]:
        changed, new = super().do_one_token_transform(lines)
        if changed:
            at = next(n for n, (a, b) in enumerate(zip_longest(lines, new)) if a != b)
            joined_lines = ["\n"] * (len(lines) - len(new))
            new[at : at + 1] = [_without_shell(new[at]), *joined_lines]
        return changed, new


def _without_shell(line: str) -> str:
    if not (call := _CALL.fullmatch(line)):
        return line
    match _arguments(call[2]):
        case ["time", code] if code:
            return f"{call[1]}{code}\n"
        case ["run", script] if _is_name(module := script.strip().removesuffix(".py")):
            return f"{call[1]}from {module} import *\n"
    return f"{call[1]}None\n"


def _arguments(call: str) -> list[str]:
    tree: Any = ast.parse(call, mode="eval").body
    return [ast.literal_eval(argument) for argument in tree.args]


def _padded(lines: list[str], count: int) -> list[str]:
    return [*lines, *[""] * count][:count]

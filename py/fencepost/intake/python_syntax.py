"""Data written as Python: a call, `name = value` lines or a bare value, with or without `>>>`."""

from __future__ import annotations

import ast
import re
import textwrap
import warnings
from collections.abc import Sequence

from ..problems import InputError, Problem
from ..text import Text
from .document import Document, Path
from .limits import MAX_DEPTH, MAX_OPERATORS, MAX_PYTHON, TOO_DEEP
from .place import line_place, text_place
from .python_values import Evaluator, Value
from .quoting import CURLY_QUOTES

_PROMPT = re.compile(r"[ \t]*(?:>>>|\.\.\.)(?: |$)")
_STRUCTURE = re.compile(
    r"""(?P<quote>\"\"\"|'''|"|')(?:\\.|[^\\])*?(?:(?P=quote)|\Z)|#[^\n]*|\\\n|[,\n]"""
    r"|(?P<open>[(\[{])|(?P<close>[)\]}])|(?P<operator>[-+*/%@&|^~<>.]|\b(?:not|if|lambda)\b)",
    re.DOTALL,
)
_LONG_CHAIN = Text(
    f"This expression is over the limit of {MAX_OPERATORS} operators. Write its value out.",
    f"식 하나에 쓸 수 있는 연산자 한도({MAX_OPERATORS}개)를 넘습니다. 값을 직접 적으세요.",
)
_ONE_CALL = Text(
    "This is a second input. Give one at a time.", "두 번째 입력입니다. 한 번에 하나만 넣으세요."
)
_LEFT_OUT = Text(
    "Part of it was left out, at the … mark. Write the whole value.",
    "… 자리에서 일부가 생략되었습니다. 값 전체를 적으세요.",
)
_ADVICE = {"…": _LEFT_OUT, "[“”„‘’]": CURLY_QUOTES}


def without_prompts(text: str) -> str:
    """The code of an interactive session, each line where it was. Its output is left out."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if re.match(r"(?:\s*#.*\n)*\s*>>>", "\n".join(lines)):
        lines = [line[found.end() :] if (found := _PROMPT.match(line)) else "" for line in lines]
    code = "\n".join(lines)
    # dedent() also empties blank lines, which may stand inside a string.
    return textwrap.dedent(code) if re.match(r"\n*[ \t]+\S", code) else code


def parse_python(code: str) -> ast.Module:
    if len(code) > MAX_PYTHON:
        raise InputError.of(
            f"The Python is over the limit of {MAX_PYTHON:,} characters. Use CSV or JSON.",
            f"파이썬으로 적은 데이터가 한도({MAX_PYTHON:,}자)를 넘습니다. CSV나 JSON을 쓰세요.",
        )
    _require_shallow(code)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about "\d", which Python reads as it is written
            return ast.parse(code)
    except SyntaxError as error:
        raise InputError(_syntax_problem(error)) from None
    except ValueError as error:  # NUL, or half of a surrogate pair
        raise InputError(_syntax_problem(SyntaxError(str(error)))) from None
    except (RecursionError, MemoryError):
        raise InputError(Problem(None, TOO_DEEP)) from None


def _require_shallow(code: str) -> None:
    """The parser recurses in C, which ends Pyodide for good long before Python would object."""
    operators = [0]  # of the item that is open in each bracket
    for token in _STRUCTURE.finditer(code):
        if token["open"]:
            operators[-1] += 1
            operators.append(0)
        elif token["close"] and len(operators) > 1:
            operators.pop()
        elif token[0] == "," or (token[0] == "\n" and len(operators) == 1):
            operators[-1] = 0
        elif token["operator"]:
            operators[-1] += 1
        if len(operators) > MAX_DEPTH + 1 or sum(operators) > MAX_OPERATORS:
            excess = TOO_DEEP if len(operators) > MAX_DEPTH + 1 else _LONG_CHAIN
            raise InputError(Problem(line_place(code.count("\n", 0, token.start()) + 1), excess))


def _syntax_problem(error: SyntaxError) -> Problem:
    opening = Text(
        f"This is not valid Python ({error.msg}).", f"올바른 파이썬이 아닙니다({error.msg})."
    )
    line = error.text or ""
    advice = next((text for marks, text in _ADVICE.items() if re.search(marks, line)), None)
    place = text_place(error.lineno, error.offset or 1) if error.lineno else None
    return Problem(place, Text.join([opening, advice]))


def load_python(text: str, function: str = "", parameters: Sequence[str] = ()) -> Document:
    """A call of `function` or the assignments give an object by name; a bare value gives itself."""
    code = without_prompts(text)
    statements = parse_python(code).body
    evaluator = Evaluator([line.encode() for line in code.split("\n")])
    root = _input(statements, evaluator, function, parameters)

    def position(path: Path) -> tuple[int, int]:
        value = root
        for step in path:
            if not isinstance(step, int) and step not in value.parts:
                break
            value = value.parts[step]
        place = evaluator.place(value.node)
        return place.line, place.column

    return Document(root.data, position)


def _input(
    statements: list[ast.stmt], evaluator: Evaluator, function: str, parameters: Sequence[str]
) -> Value:
    found: Value | None = None
    results: set[str] = set()
    for statement in statements:
        given = None
        match statement:
            case ast.Import() | ast.ImportFrom():
                continue
            case _ if call := _call_in(statement, function, evaluator):
                given = _arguments(call, parameters, evaluator)
                results |= _names(statement, ast.Store)
            case ast.Expr() | ast.Assert() if _names(statement, ast.Load) & results:
                continue  # it only looks at the result
            case (
                ast.Assign(targets=[ast.Name(id=name)], value=node)
                | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as node)
            ):
                evaluator.names[name] = evaluator.value(node)
            case ast.Expr(value=node):
                given = evaluator.value(node)
            case _:
                raise evaluator.refusal(statement)
        if given and found:
            raise evaluator.refusal(statement, _ONE_CALL)
        found = found or given
    # A name that only helps to spell out another is not itself data.
    named = evaluator.names.items()
    data = [pair for pair in named if pair[0] in parameters or pair[0] not in evaluator.used]
    return found or evaluator.dict_of(data, ast.Constant(None, lineno=1, col_offset=0))


def _names(node: ast.AST, use: type[ast.expr_context]) -> set[str]:
    return {
        name.id for name in ast.walk(node) if isinstance(name, ast.Name) and type(name.ctx) is use
    }


def _call_in(statement: ast.stmt, function: str, evaluator: Evaluator) -> ast.Call | None:
    """Alone, or inside `print(…)`, `assert … == …` or an assignment."""
    if not isinstance(statement, ast.Expr | ast.Assert | ast.Assign | ast.AnnAssign):
        return None
    calls = [
        node
        for node in ast.walk(statement)
        if isinstance(node, ast.Call)
        and function == getattr(node.func, "id", getattr(node.func, "attr", None))
    ]
    if len(calls) > 1:
        raise evaluator.refusal(calls[1], _ONE_CALL)
    return calls[0] if calls else None


def _arguments(call: ast.Call, parameters: Sequence[str], evaluator: Evaluator) -> Value:
    if len(call.args) > len(parameters):
        names = ", ".join(parameters)
        too_many = Text(
            f"There are too many arguments. The parameters are: {names}.",
            f"인자가 너무 많습니다. 매개변수: {names}.",
        )
        raise evaluator.refusal(call.args[len(parameters)], too_many)
    positional = zip(parameters, map(evaluator.value, call.args), strict=False)
    return evaluator.dict_of([*positional, *evaluator.keywords(call)], call)

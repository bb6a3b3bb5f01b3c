"""The Markdown of lessons: CommonMark with tables, maths and hidden comments, and no raw HTML."""

from __future__ import annotations

import html
import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_block.table import getLine, table
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ..problems import Unfit
from ..text import Text
from .markdown_comments import comments_plugin, without_open_comment
from .maths import mathml

_INLINE_FORMULA = "math_inline"
FORMULAS = (_INLINE_FORMULA, "math_inline_double", "math_block", "amsmath")
"""The types of the tokens that hold LaTeX."""
# Within a line, `\[` is how Markdown writes a plain bracket.
_IN_LATEX_BRACKETS = re.compile(
    r"(?ms)\\\((?P<inline>.+?)\\\)|^\\\[(?P<display>(?:(?!\\\]).)+)\\\]$"
)
_STRAY_LATEX = re.compile(r"\$[^$]*\\[a-zA-Z]{2}[^$]*\$|\\[a-zA-Z]+\{[^}]*\}|^\$\$$")
"""A command between dollar signs or with an argument, or a lone `$$`, not taken for maths."""
_BETWEEN_CELLS = re.compile(r"(?<=[^\\])\|(?!\s*$)")
_TABLE_RULE = re.compile(r"(?=.*\|)[|: ]*-{3}[-|: ]*")
_SPLIT_CELL = Text(
    "A row of this table does not have as many cells as its `---` line. Inside a cell, write `|` as `\\|`, also in a formula or in code.",
    "이 표에 `---` 줄과 칸 수가 다른 행이 있습니다. 칸 안의 `|`는 수식이나 코드에서도 `\\|`로 적으세요.",
)


def _latex_brackets(state: StateInline, silent: bool) -> bool:
    found = _IN_LATEX_BRACKETS.match(state.src, state.pos, state.posMax)
    if found and not silent:
        kind = _INLINE_FORMULA if found["inline"] else "math_inline_double"
        state.push(kind, "math", 0).content = found["inline"] or found["display"]
    state.pos = found.end() if found else state.pos
    return bool(found)


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Markdown ends a cell at each `|`, as in `$|x|$`, and drops the cells that are left over."""
    first = len(state.tokens)
    is_table = table(state, start, end, silent)
    for row in state.tokens[first:]:
        if row.type == "tr_open" and row.map:
            own, rule = (_BETWEEN_CELLS.findall(getLine(state, n)) for n in (row.map[0], start + 1))
            row.meta["flaw"] = _SPLIT_CELL if len(own) > len(rule) else None
    return is_table


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    # With neither spaces inside nor digits outside the signs, "$5 or $10" stays a price.
    dollarmath_plugin(
        parser, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True
    )
    amsmath_plugin(parser)
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    parser.inline.ruler.before("escape", "latex_brackets", _latex_brackets)
    for kind in FORMULAS:
        parser.add_render_rule(kind, lambda _, tokens, at, *__: formula_html(tokens[at]))
    comments_plugin(parser)
    return parser


_PARSER = _parser()


def tokenize(markdown: str) -> list[Token]:
    tokens = _PARSER.parse(markdown)
    while (shorter := without_open_comment(markdown, tokens)) != markdown:
        markdown, tokens = shorter, _PARSER.parse(shorter)
    return tokens


def render(tokens: list[Token]) -> str:
    return str(_PARSER.renderer.render(tokens, _PARSER.options, {}))


def formula_html(token: Token) -> str:
    """One that cannot be typeset is shown as it was written, and `flaw_in` reports it."""
    display = token.type != _INLINE_FORMULA
    try:
        shown = mathml(token.content, display=display)
    except Unfit:
        shown = f"<code>{html.escape(token.content.strip())}</code>"
    return f'<span class="{"math block" if display else "math"}">{shown}</span>'


def flaw_in(token: Token) -> Text | None:
    if token.type == "text" and (stray := _STRAY_LATEX.search(token.content)):
        return Text(
            f"`{stray[0]}` is shown as plain text. Put a formula between `$` signs, with no space just inside them, and an empty line above `$$`; put code between backticks.",
            f"`{stray[0]}` 부분이 일반 글자로 표시됩니다. 수식은 안쪽에 공백 없이 `$`로 감싸고 `$$` 위에는 빈 줄을 두세요. 코드는 백틱으로 감싸세요.",
        )
    if token.type == "text" and _TABLE_RULE.fullmatch(token.content):
        return _SPLIT_CELL  # in the header, which then makes no table at all
    if token.type not in FORMULAS:
        return token.meta.get("flaw")
    try:
        mathml(token.content, display=token.type != _INLINE_FORMULA)
    except Unfit as error:
        latex = " ".join(token.content.split())
        lead = Text(
            f"The formula `{latex}` cannot be typeset.", f"수식 `{latex}`을(를) 표시할 수 없습니다."
        )
        return Text.join([lead, error.message])
    return None

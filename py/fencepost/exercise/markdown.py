"""The Markdown of lessons: CommonMark with tables, maths and hidden comments, and no raw HTML."""

from __future__ import annotations

import html
from collections.abc import Iterator
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import tostring

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from ..text import Text

_OPEN, _CLOSE = "<!--", "-->"
_UNCLOSED = Text(
    "This comment has no `-->`, so it hides what follows. Close it.",
    "주석에 `-->` 표시가 없어 뒤의 내용이 가려집니다. 주석을 닫으세요.",
)


def _block_comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """One that starts a line may hold blank lines and any Markdown."""
    position = state.bMarks[start] + state.tShift[start]
    if state.is_code_block(start) or not state.src.startswith(_OPEN, position):
        return False
    closing = state.src.find(_CLOSE, position + 2, state.eMarks[end - 1])
    last = next((n for n in range(start, end) if 0 <= closing < state.eMarks[n]), end - 1)
    rest = state.src[closing + len(_CLOSE) : state.eMarks[last]].strip() if closing >= 0 else ""
    if last == start and closing >= 0 and (rest or silent):
        return False  # it is part of a paragraph
    if silent:
        return True
    comment = state.push("comment", "", 0)
    comment.map, comment.meta["flaw"] = [start, last + 1], _UNCLOSED if closing < 0 else None
    if rest:
        state.push("paragraph_open", "p", 1)
        inline = state.push("inline", "", 0)
        inline.content, inline.map, inline.children = rest, [last, last + 1], []
        state.push("paragraph_close", "p", -1)
    state.line = last + 1
    return True


def _inline_comment(state: StateInline, silent: bool) -> bool:
    if not state.src.startswith(_OPEN, state.pos):
        return False
    closing = state.src.find(_CLOSE, state.pos + 2, state.posMax)
    if not silent and closing < 0:
        state.push("comment", "", 0).meta.update(flaw=_UNCLOSED, opening=state.src[state.pos :])
    state.pos = state.posMax if closing < 0 else closing + len(_CLOSE)
    return True


@lru_cache(maxsize=1024)
def _mathml(latex: str, display: bool) -> str | None:
    from latex2mathml.converter import convert_to_element

    try:
        math = convert_to_element(latex, display="block" if display else "inline")
    except Exception:  # the library's errors share no base class
        return None
    # Its own serialiser would let `\text{<b>}` through as markup.
    for element in math.iter():
        if element.tag == "mi" and (element.text or "").startswith("\\"):
            return None  # a command that it does not know
        element.text = element.text and html.unescape(element.text)
        for name in ("href", "style", "class"):
            element.attrib.pop(name, None)
    return tostring(math, encoding="unicode")


def _render_maths(latex: str, options: dict[str, Any]) -> str:
    return _mathml(latex, options["display_mode"]) or f"<code>{html.escape(latex)}</code>"


def flaws_in(token: Token) -> Iterator[Text]:
    if flaw := token.meta.get("flaw"):
        yield flaw
    latex = token.content.strip()
    if token.type.startswith("math_") and not _mathml(latex, token.type != "math_inline"):
        yield Text(
            f"The formula `{latex}` cannot be typeset. Correct it; for a dollar sign, write `\\$`.",
            f"수식 `{latex}`을(를) 표시할 수 없습니다. 수식을 고치세요. 달러 기호는 `\\$`로 씁니다.",
        )


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    # With neither spaces inside nor digits outside the signs, "$5 or $10" stays a price.
    dollarmath_plugin(
        parser,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
        renderer=_render_maths,
    )
    ends = ["paragraph", "reference", "blockquote"]
    parser.block.ruler.before("table", "comment", _block_comment, {"alt": ends})
    parser.inline.ruler.before("autolink", "comment", _inline_comment)
    parser.add_render_rule("comment", lambda *_: "")
    return parser


_PARSER = _parser()


def tokenize(markdown: str) -> list[Token]:
    tokens = _PARSER.parse(markdown)
    while (shorter := _without_open_comment(markdown, tokens)) != markdown:
        markdown, tokens = shorter, _PARSER.parse(shorter)
    return tokens


def _without_open_comment(markdown: str, tokens: list[Token]) -> str:
    """To CommonMark, a comment that starts inside a paragraph and outlasts it is text to show."""
    for block in tokens:
        last = block.children[-1] if block.children else block
        if block.map and (opening := last.meta.get("opening")):
            lines = markdown.split("\n")
            start = markdown.find(opening.partition("\n")[0], len("\n".join(lines[: block.map[0]])))
            end = markdown.find(_CLOSE, start)
            if min(start, end) >= 0:
                same_lines = "\n" * markdown.count("\n", start, end)
                return markdown[:start] + same_lines + markdown[end + len(_CLOSE) :]
    return markdown


def render(tokens: list[Token]) -> str:
    return str(_PARSER.renderer.render(tokens, _PARSER.options, {}))

"""Hides `<!-- comments -->`, which Markdown with raw HTML off would show to learners."""

from __future__ import annotations

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from ..text import Text

_OPEN, _CLOSE = "<!--", "-->"
_UNCLOSED = Text(
    "This comment has no `-->`, so it hides what follows. Close it.",
    "주석에 `-->` 표시가 없어 뒤의 내용이 가려집니다. 주석을 닫으세요.",
)


def comments_plugin(parser: MarkdownIt) -> None:
    ends = ["paragraph", "reference", "blockquote"]
    parser.block.ruler.before("table", "comment", _block_comment, {"alt": ends})
    parser.inline.ruler.before("autolink", "comment", _inline_comment)
    parser.add_render_rule("comment", lambda *_: "")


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


def without_open_comment(markdown: str, tokens: list[Token]) -> str:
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

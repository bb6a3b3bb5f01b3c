"""A lesson's Markdown: its HTML, its sections and its runnable steps."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from markdown_it import MarkdownIt
from markdown_it.token import Token

ANCHOR_PREFIX = "lesson-"
"""Keeps an author's anchors apart from the page's own ids."""
_ANCHOR = re.compile(r"\{#([\w-]+)\}$")


@dataclass(frozen=True)
class Step:
    code: str
    output: str | None
    """What the lesson says that it prints."""
    line: int
    """Of the opening fence, counted from 1."""


@dataclass(frozen=True)
class Lesson:
    html: str
    sections: tuple[str, ...]
    steps: tuple[Step, ...]


def parse_lesson(markdown: str) -> Lesson:
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    tokens = parser.parse(markdown)
    sections = _anchor_headings(tokens)
    steps = _mark_steps(tokens)
    _point_links(tokens)
    return Lesson(parser.renderer.render(tokens, parser.options, {}), sections, steps)


def _anchor_headings(tokens: Sequence[Token]) -> tuple[str, ...]:
    anchors = []
    for opening, inline in pairwise(tokens):
        if opening.type != "heading_open" or not inline.children:
            continue
        last = inline.children[-1]
        if last.type == "text" and (match := _ANCHOR.search(last.content)):
            last.content = last.content[: match.start()].rstrip()
            opening.attrSet("id", ANCHOR_PREFIX + match[1])
            anchors.append(match[1])
    return tuple(anchors)


def _mark_steps(tokens: Sequence[Token]) -> tuple[Step, ...]:
    steps = []
    for token, following in zip_longest(tokens, tokens[1:]):
        if not _is_fence(token, "python", "run"):
            continue
        token.attrSet("data-step", "code")
        output = None
        if following and _is_fence(following, "output"):
            following.attrSet("data-step", "output")
            output = following.content
        steps.append(Step(token.content, output, token.map[0] + 1 if token.map else 0))
    return tuple(steps)


def _is_fence(token: Token, *info: str) -> bool:
    return token.type == "fence" and tuple(token.info.split()) == info


def _point_links(tokens: Sequence[Token]) -> None:
    for link in (child for token in tokens for child in token.children or ()):
        target = str(link.attrGet("href"))
        if link.type == "link_open" and target.startswith("#"):
            link.attrSet("href", f"#{ANCHOR_PREFIX}{target[1:]}")
        elif link.type == "link_open":
            # In an iframe, or with a draft that cannot be kept, leaving the page costs work.
            link.attrs.update(target="_blank", rel="noopener")

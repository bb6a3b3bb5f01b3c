"""A lesson's Markdown: its title, its HTML, its sections, its runnable steps and its links."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest
from urllib.parse import unquote

from markdown_it.token import Token
from mdit_py_plugins.anchors.index import slugify, unique_slug

from ..text import Text
from .markdown import FORMULAS, flaw_in, formula_html, render, tokenize

ANCHOR_PREFIX = "lesson-"
"""Keeps an author's anchors apart from the page's own ids."""
_ANCHOR = re.compile(r"\{#([\w-]+)\}$")


@dataclass(frozen=True)
class LessonStep:
    code: str
    output: str | None
    """What the lesson says that it prints."""
    line: int
    """Of the opening fence, counted from 1."""


@dataclass(frozen=True)
class Link:
    """A link or a picture."""

    target: str
    """Percent-encoded."""
    line: int


@dataclass(frozen=True)
class Lesson:
    html: str
    typeset_title: str | None
    """The title as HTML, if it holds a formula."""
    sections: tuple[str, ...]
    """The anchors that the author wrote."""
    anchors: frozenset[str]
    """Those, and one made from the words of each other heading."""
    steps: tuple[LessonStep, ...]
    links: tuple[Link, ...]
    flaws: tuple[tuple[int, Text], ...]
    """What cannot be shown as the author meant it, by line."""


def parsed_title(markdown: str) -> str:
    tokens = tokenize(markdown)
    _anchor_headings(tokens)
    return _words(_title_parts(tokens))


def parse_lesson(markdown: str, addresses: Mapping[str, str] | None = None) -> Lesson:
    """`addresses` holds where the site publishes a link's target."""
    tokens = tokenize(markdown)
    sections, anchors = _anchor_headings(tokens)
    steps = _mark_steps(tokens)
    links = tuple(_point_links(tokens, addresses or {}))
    flaws = tuple((line, flaw) for line, token in _with_lines(tokens) if (flaw := flaw_in(token)))
    return Lesson(
        render(tokens), _typeset(_title_parts(tokens)), sections, anchors, steps, links, flaws
    )


def _headings(tokens: Sequence[Token]) -> list[tuple[Token, Token]]:
    return [pair for pair in pairwise(tokens) if pair[0].type == "heading_open"]


def _title_parts(tokens: Sequence[Token]) -> Sequence[Token]:
    headings = sorted(_headings(tokens), key=lambda heading: heading[0].tag != "h1")
    return (headings[0][1].children or ()) if headings else ()


def _words(parts: Sequence[Token]) -> str:
    text = "".join(" " if part.type == "softbreak" else part.content for part in parts)
    return " ".join(text.split())


def _typeset(parts: Sequence[Token]) -> str | None:
    if not any(part.type in FORMULAS for part in parts):
        return None
    return "".join(
        formula_html(part) if part.type in FORMULAS else html.escape(part.content) for part in parts
    )


def _anchor_headings(tokens: Sequence[Token]) -> tuple[tuple[str, ...], frozenset[str]]:
    sections, others = [], []
    for opening, inline in _headings(tokens):
        last = inline.children[-1] if inline.children else inline
        if last.type == "text" and (match := _ANCHOR.search(last.content.rstrip())):
            last.content = last.content[: match.start()].rstrip()
            opening.attrSet("id", ANCHOR_PREFIX + match[1])
            sections.append(match[1])
        else:
            others.append((opening, slugify(_words(inline.children or ()))))
    anchors = set(sections)
    for opening, slug in others:
        opening.attrSet("id", ANCHOR_PREFIX + unique_slug(slug, anchors))
    return tuple(sections), frozenset(anchors)


def _mark_steps(tokens: Sequence[Token]) -> tuple[LessonStep, ...]:
    steps = []
    shown = [token for token in tokens if token.type != "comment"]
    for token, following in zip_longest(shown, shown[1:]):
        if not _is_fence(token, "python", "run"):
            continue
        token.attrSet("data-step", "code")
        output = None
        if following and _is_fence(following, "output"):
            following.attrSet("data-step", "output")
            output = following.content
        steps.append(LessonStep(token.content, output, token.map[0] + 1 if token.map else 0))
    return tuple(steps)


def _is_fence(token: Token, *info: str) -> bool:
    return token.type == "fence" and tuple(token.info.split()) == info


def _with_lines(tokens: Sequence[Token]) -> Iterator[tuple[int, Token]]:
    line = 1
    for token in tokens:
        line = token.map[0] + 1 if token.map else line
        yield line, token
        for child in token.children or ():
            line += child.type in ("softbreak", "hardbreak")
            yield line, child


def _point_links(tokens: Sequence[Token], addresses: Mapping[str, str]) -> Iterator[Link]:
    for line, token in _with_lines(tokens):
        if token.type not in ("link_open", "image"):
            continue
        attribute = "src" if token.type == "image" else "href"
        target = str(token.attrGet(attribute))
        yield Link(target, line)
        address = addresses.get(target, target)
        token.attrSet(attribute, address)
        if token.type == "image":
            token.attrSet("loading", "lazy")  # Python's download comes first
        elif address.startswith("#"):
            token.attrSet("href", f"#{ANCHOR_PREFIX}{unquote(address[1:])}")
        elif not address.startswith("?"):
            # In an iframe, or with a draft that cannot be kept, leaving the page costs work.
            token.attrs.update(target="_blank", rel="noopener")

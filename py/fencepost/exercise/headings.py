"""The headings that an exercise takes from its lessons, mostly without the slow Markdown parser."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ..text import Lang, Text

_PLAIN_TITLE = re.compile(r"# +((?:[^\W_]|[ ,.:;?'()/+=-])+)(?:\{#[^\W_]+\})?(?:\n|$)")
_SECTION = re.compile(r"^#+ +(.+?)\s*\{#([^{}\n]+)\}\s*$", re.MULTILINE)


def lesson_title(markdown: str) -> str:
    """The words of the first `#` heading, or else of the first heading of any level."""
    if plain := _PLAIN_TITLE.match(markdown):
        return " ".join(plain[1].split())
    from .lesson import parsed_title

    return parsed_title(markdown)


def exercise_title(lessons: Mapping[Lang, str], otherwise: str) -> Text:
    return Text.of({lang: lesson_title(text) or otherwise for lang, text in lessons.items()})


def section_titles(lessons: Mapping[Lang, str]) -> dict[str, Text]:
    """Of the headings that end in `{#anchor}`, by that anchor."""
    titles: dict[str, dict[Lang, str]] = {}
    for lang, text in lessons.items():
        for title, anchor in _SECTION.findall(text):
            titles.setdefault(anchor, {}).setdefault(lang, title)
    return {anchor: Text.of(translations) for anchor, translations in titles.items()}

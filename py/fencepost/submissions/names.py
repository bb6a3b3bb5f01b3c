"""What the name of a file says."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import cache

_SUPPORT = re.compile(r"test_.*|.*_test|tests?|conftest|__init__|utils?|helpers?", re.I)
_COPY_MARK = re.compile(r"(?<=.)(-[1-9]\d?| ?\(\d+\)| - (copy|복사본))+(?=(\.py)?$)", re.I)


def stem(name: str) -> str:
    """kim.j for kim.j.py, kim.j.ipynb and kim.j.py.txt."""
    return re.sub(r"(?<=.)(\.py|\.ipynb|\.tar)?\.\w+$", "", name, flags=re.I)


def without_copy_mark(name: str) -> str:
    """Canvas, browsers and Windows mark a name that they have seen before: `a-1`, `a (1)`."""
    return _COPY_MARK.sub("", name)


def is_support(name: str) -> bool:
    """utils.py and test_it.py are neither a learner nor a version of the answer."""
    return _SUPPORT.fullmatch(stem(name)) is not None


def ids_in(name: str, ids: Collection[str]) -> set[str]:
    """As whole words, the longest first: `top_k.py` is named for top-k, and not for top."""
    found = set()
    for id in sorted(ids, key=len, reverse=True):
        name, count = id_pattern(id).subn("/", name)
        if count:
            found.add(id)
    return found


@cache
def id_pattern(id: str) -> re.Pattern[str]:
    words = r"[-_ ]?".join(map(re.escape, re.split(r"[-_ ]", id)))
    after = r"\d" if id[-1].isdigit() else "[a-z]"
    return re.compile(rf"(?<![a-z]){words}(?!{after})", re.I)

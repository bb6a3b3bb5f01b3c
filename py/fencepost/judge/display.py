"""Values, short enough to read."""

from __future__ import annotations

from typing import Any

from ..model.values import show


def cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit // 2]} … {text[-limit // 2 :]}"


def brief(value: Any) -> str:
    return cut(show(value), 120)

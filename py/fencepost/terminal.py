"""Keeps users' text from acting on a terminal."""

import os
import re
import shlex

_ACTIVE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def printable(text: str) -> str:
    """Spell out control characters, other than tab and newline. The result is legal in XML too."""
    return _ACTIVE.sub(lambda match: ascii(match[0])[1:-1], text)


def shell_word(word: str) -> str:
    """For a command that the user may copy."""
    return f'"{word}"' if os.name == "nt" else shlex.quote(word)

"""Python's errors in plain words: tables of rules, of which the first that fits speaks.

A rule may state only what Python's message and the code prove. A likely cause is a question, or
starts with "If". The messages are those of the CPython that runs learner code.
"""

from __future__ import annotations

import re

from ...model.observation import Outcome
from ...text import Text
from . import name_rules, syntax_rules, type_rules, value_rules
from .failure import Failure

_AT_RUN_TIME = (*value_rules.RULES, *name_rules.RULES, *type_rules.RULES)
_FROM_EVAL = re.compile(r"\(<\w+>, line \d+\)$")


def in_plain_words(source: str, outcome: Outcome) -> tuple[str, Text] | None:
    """The kind of finding and its message, for an outcome that raised. None if no rule fits."""
    name, message = outcome.raised[0], outcome.message
    if "SyntaxError" in outcome.raised and not _FROM_EVAL.search(message):
        failure = Failure(message, source, outcome.line)
        return next(("syntax", text) for r in syntax_rules.RULES if (text := r.explain(failure)))
    failure = Failure(f"{name}: {message}", source, outcome.line)
    return next(((r.kind, text) for r in _AT_RUN_TIME if (text := r.explain(failure))), None)

"""Python's errors in plain words: tables of rules, of which the first that fits speaks.

A rule may state only what Python's message and the code prove. A likely cause is a question, or
starts with "If". The messages are those of the CPython that runs learner code.
"""

from __future__ import annotations

import re

from ...model.observation import Outcome
from ...model.solution import Solution, Source
from ...text import Text
from . import name_rules, syntax_rules, type_rules, value_rules
from .failure import Failure

_AT_RUN_TIME = (*value_rules.RULES, *name_rules.RULES, *type_rules.RULES)
_FROM_EVAL = re.compile(r"\(<\w+>, line \d+\)$")


def in_plain_words(source: Source, outcome: Outcome) -> tuple[str, Text] | None:
    """The kind of finding and its message, for an outcome that raised. None if no rule fits."""
    name, message = outcome.raised[0], outcome.message
    solution = Solution.of(source)
    code = solution.text_of(outcome.file)
    if "SyntaxError" in outcome.raised and not _FROM_EVAL.search(message):
        failure = Failure(message, code, outcome.line)
        return next(("syntax", text) for r in syntax_rules.RULES if (text := r.explain(failure)))
    others = (file for file in solution.python_files if file not in ("", outcome.file))
    modules = tuple((file, solution.text_of(file)) for file in others)
    failure = Failure(f"{name}: {message}", code, outcome.line, modules)
    return next(((r.kind, text) for r in _AT_RUN_TIME if (text := r.explain(failure))), None)

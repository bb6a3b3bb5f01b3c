"""All that choosing a learner's files knows of an exercise."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ..model.exercise import DEFAULT_MAIN, Exercise
from ..model.solution import Solution

_NO_CODE = ("#", "%", "!", "get_ipython()")


@dataclass(frozen=True)
class Wanted:
    id: str
    names: Collection[str]
    """The functions and classes that an answer defines. A program has none."""
    starters: Sequence[Solution]
    """In each language."""
    main: str
    """The path of the main module, if the exercise sets one."""
    modules: Collection[str]
    """For a project, the paths of the others."""
    given: Collection[str]
    """The teacher's own files, a learner's copy of which does not count."""
    tested: Collection[str] = ()
    """If the answer is a file of tests: the id of the tested exercise, and what that one defines."""

    @staticmethod
    def of(exercise: Exercise) -> Wanted:
        starters = [exercise.solution(s) for s in exercise.sources if s.startswith("starter")]
        if exercise.tests_for:
            tested = exercise.tests_for, *exercise.subjects
            return Wanted(exercise.id, (), starters, "", (), (), tested)
        return Wanted(
            exercise.id,
            () if exercise.is_program else exercise.subjects,
            starters,
            "" if exercise.main == DEFAULT_MAIN else exercise.main,
            [path for path, _ in exercise.solution("reference").modules],
            [path for path in exercise.files if path.endswith(".py")],
        )

    def is_starter(self, *texts: str) -> bool:
        """Whether each is a file of the starter. A name added in a comment is no work on it."""
        return any(
            {*map(essence, texts)} <= {essence(each.text), *(essence(t) for _, t in each.modules)}
            for each in self.starters
        )


def essence(code: str) -> tuple[str, ...]:
    """Equal for copies, also where one is a notebook and the other its export."""
    lines = map(str.rstrip, code.split("\n"))
    return tuple(line for line in lines if line and not line.startswith(_NO_CODE))


def ids_in(name: str, ids: Collection[str]) -> set[str]:
    """As whole words, the longest first: `top_k.py` is named for top-k, and not for top."""
    found = set()
    for id in sorted(ids, key=len, reverse=True):
        name, count = id_pattern(id).subn("/", name)
        found |= {id} if count else set()
    return found


def id_pattern(id: str) -> re.Pattern[str]:
    words = r"[-_ ]?".join(map(re.escape, re.split(r"[-_ ]", id)))
    after = r"\d" if id[-1].isdigit() else "[a-z]"
    return re.compile(rf"(?<![a-z]){words}(?!{after})", re.I)

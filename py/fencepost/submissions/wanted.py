"""All that choosing a learner's files knows of an exercise."""

from __future__ import annotations

from collections.abc import Collection, Sequence, Set
from dataclasses import dataclass, replace
from functools import lru_cache

from ..model.exercise import DEFAULT_MAIN, Exercise

_NO_CODE = ("#", "%", "!", "get_ipython()")
Essence = tuple[str, ...]


@dataclass(frozen=True)
class Wanted:
    id: str
    names: Collection[str]
    """The functions and classes that an answer defines. A program has none."""
    starters: Sequence[Set[Essence]]
    """Its files, in each language."""
    main: str
    """The path of the main module, if the exercise sets one."""
    modules: Collection[str]
    """For a project, the paths of the others."""
    given: Collection[str]
    """The teacher's own files, a learner's copy of which does not count."""
    tested: Collection[str] = ()
    """If the answer is a file of tests: the id of the tested exercise, and what that one defines."""
    course_ids: Collection[str] = ()
    """Of all the course's exercises, for any of which a file may be named."""
    others: Sequence[Wanted] = ()
    """The rest of the assignment."""

    @property
    def is_only_program(self) -> bool:
        return not self.names and all(other.names or other.tested for other in self.others)

    def is_starter(self, *texts: str) -> bool:
        """Whether each is a file of the starter. A name added in a comment is no work on it."""
        own = set(map(essence, texts))
        return any(own <= starter for starter in self.starters)


def all_wanted(exercises: Sequence[Exercise], course_ids: Collection[str]) -> list[Wanted]:
    alone = [_wanted(exercise) for exercise in exercises]
    return [
        replace(each, course_ids=course_ids, others=[other for other in alone if other is not each])
        for each in alone
    ]


def _wanted(exercise: Exercise) -> Wanted:
    given = (exercise.solution(name) for name in exercise.sources if name.startswith("starter"))
    starters = [set(map(essence, [each.text, *dict(each.modules).values()])) for each in given]
    if exercise.tests_for:
        return Wanted(
            exercise.id, (), starters, "", (), (), (exercise.tests_for, *exercise.subjects)
        )
    return Wanted(
        exercise.id,
        _names(exercise),
        starters,
        "" if exercise.main == DEFAULT_MAIN else exercise.main,
        [path for path, _ in exercise.solution("reference").modules],
        [path for path in exercise.files if path.endswith(".py")],
    )


def _names(exercise: Exercise) -> Collection[str]:
    """Where all tests are kept whole, no case says what they call, but the concepts do."""
    if exercise.is_program:
        return ()
    if exercise.subjects or exercise.is_tested_as_program:
        return exercise.subjects
    tested = {*exercise.loosely_tested, *(concept.id for concept in exercise.concepts)}
    return [name for name in exercise.definitions if name in tested]


@lru_cache(16)
def essence(code: str) -> Essence:
    """Equal for copies, also where one is a notebook and the other its export."""
    lines = map(str.rstrip, code.split("\n"))
    return tuple(line for line in lines if line and not line.startswith(_NO_CODE))

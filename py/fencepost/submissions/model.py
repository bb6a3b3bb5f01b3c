"""Who handed in what."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, Protocol

from ..text import Text

if TYPE_CHECKING:
    from .tree import Node

Lms = Literal["canvas", "moodle", "blackboard"]
Layout = Literal["canvas", "moodle", "blackboard", "files", "folders", "one"]
NoGradeKind = Literal["missing", "unreadable", "doubled", "not_graded"]


@dataclass(frozen=True)
class Learner:
    name: str
    id: str = ""
    lms: Lms | None = None
    """Whose id it is."""


@dataclass(frozen=True)
class NoGrade:
    """Why there is no score. It is never a zero."""

    kind: NoGradeKind
    message: Text


@dataclass(frozen=True)
class HandIn:
    """All the files that are one learner's."""

    learner: Learner
    nodes: Sequence[Node]
    late: bool = False

    @property
    def path(self) -> str:
        return self.nodes[0].path


@dataclass(frozen=True)
class Work:
    """A learner's code for one exercise."""

    path: str
    source: str | NoGrade


@dataclass(frozen=True)
class Submission:
    """One row of a report."""

    name: str
    """The file's path, through any zip; the folder's or the learner's name if there is no file."""
    learner: Learner
    work: Mapping[str, Work]
    """By exercise id."""
    late: bool = False
    note: Text | None = None
    """Which of the learner's files were passed over."""


class KnownLearners(Protocol):
    """What a class list can tell about a name."""

    def named_by(self, name: str) -> Learner | None:
        """The one learner whom a file's or folder's name points to."""

    def has_id(self, lms: Lms, id: str) -> bool: ...

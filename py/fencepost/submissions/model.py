"""Who handed in what."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Protocol

from ..model.solution import Solution
from ..text import Text
from .tree import Node

Lms = Literal["canvas", "moodle", "blackboard"]
Layout = Literal["canvas", "moodle", "blackboard", "files", "folders", "one"]
NoGradeKind = Literal["missing", "unreadable", "doubled", "not_graded"]
UNCHANGED_STARTER = Text(
    "The starter was handed in unchanged.", "시작 코드가 고치지 않은 그대로 제출되었습니다."
)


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
    """For the teacher."""
    for_learner: Text | None = None
    """Where `message` holds the teacher's paths or steps."""

    @property
    def told(self) -> Text:
        return self.for_learner or self.message


class Origin(NamedTuple):
    """An entry of a service's download, under whose name feedback can go back."""

    name: str
    """For Moodle, the part before the learner's own file name."""
    user: str
    attachment: str = ""
    """Only Canvas numbers each file."""


@dataclass(frozen=True)
class HandIn:
    """Files that are one learner's."""

    layout: Layout
    owner: Hashable
    """Equal for all the hand-ins of one learner."""
    learner: Learner
    nodes: Sequence[Node]
    origins: Sequence[Origin] = ()
    late: bool = False
    draft: bool = False
    """Uploaded to Moodle, but not submitted there."""
    attachment: str = ""
    """Canvas's number for the first file."""
    doubt: Text | None = None
    """About whose it is."""
    is_spare: bool = False
    """A loose file such as utils.py: a learner may import it, but it is none itself."""

    @property
    def path(self) -> str:
        return self.nodes[0].path

    def joined(self, other: HandIn) -> HandIn:
        nodes, origins = [*self.nodes, *other.nodes], [*self.origins, *other.origins]
        return replace(self, nodes=nodes, late=self.late or other.late, origins=origins)


def merged(hand_ins: Iterable[HandIn]) -> list[HandIn]:
    """One for each owner."""
    found: dict[Hashable, HandIn] = {}
    for each in hand_ins:
        key = each.layout, each.owner
        found[key] = found[key].joined(each) if key in found else each
    return list(found.values())


class Notebook(NamedTuple):
    """Where the cells are in a solution's text, and which are the answer."""

    starts: tuple[int, ...]
    """The line of each one's label, which its code follows."""
    names: tuple[str, ...]
    """What the answer defines."""
    program: tuple[int, ...]
    """Or else the cells that it consists of, counted from 0."""


class Work(NamedTuple):
    """A learner's code for one exercise."""

    path: str
    source: Solution | NoGrade
    is_starter: bool = False
    """Nothing of the starter was changed."""
    module_paths: Sequence[str] = ()
    """Of the other files that went into `source`."""
    notebook: Notebook | None = None


class Submission(NamedTuple):
    """One row of a report."""

    name: str
    """The file's path, through any zip; the folder's or the learner's name if there is no file."""
    learner: Learner
    work: Mapping[str, Work]
    """By exercise id."""
    late: bool = False
    note: Text | None = None
    """Which of the learner's files were passed over."""
    draft: bool = False
    origins: Sequence[Origin] = ()


class KnownLearners(Protocol):
    """What a class list can tell about a name."""

    def named_by(self, name: str) -> Learner | None:
        """The one learner whom a file's or folder's name points to."""

    def has_id(self, lms: Lms, id: str) -> bool: ...

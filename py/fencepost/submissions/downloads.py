"""Reads learners from the names that Canvas, Moodle and Blackboard give to downloaded files."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from .code_files import MAX_SOURCE
from .model import KnownLearners, Learner, Origin
from .tree import Node, Unreadable, UploadedFile

_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z0-9]+_?(?P<file>.*)", re.S)
_BLACKBOARD = re.compile(r"(?P<owner>.+?)_attempt_\d{4}(?:-\d\d){5}(?:_(?P<file>.+)|\.txt)", re.S)
_CANVAS_FILE = r"_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)"
_CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]+)" + _CANVAS_FILE, re.S)
_CANVAS_AFTER_NAME = re.compile(r"(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)" + _CANVAS_FILE, re.S)
# Canvas takes spaces and punctuation out of a name, and joins `_12_` inside one to its neighbours.
_CANVAS_NAME = re.compile(r"(?!.*_\d+_)(?!.*_(?:LATE|late)(?:_|$))[^\s.,()\[\]]+")


@dataclass(frozen=True)
class Upload:
    learner: Learner
    owner: str
    """Equal for all the uploads of one learner."""
    node: Node
    """Under the name that the learner gave it."""
    late: bool = False
    attachment: str = ""
    possible_ids: tuple[str, ...] = ()
    """Where the name leaves open which of its numbers is the learner's."""
    origin: Origin | None = None


def moodle_uploads(nodes: Sequence[Node]) -> list[Upload]:
    return [
        Upload(
            Learner(match["name"] or match["id"], match["id"], "moodle"),
            match["id"],
            replace(node, name=match["file"] or node.name),
            origin=Origin("moodle", _moodle_prefix(match), match["id"]),
        )
        for node in nodes
        if (match := _MOODLE.fullmatch(node.name))
    ]


def _moodle_prefix(match: re.Match[str]) -> str:
    """A folder's name, or in a flat download the start of a file's."""
    return match.string[: match.start("file")] + ("" if match["file"] else "/")


def blackboard_uploads(nodes: Sequence[Node], known: KnownLearners | None) -> list[Upload]:
    matches = [(node, match) for node in nodes if (match := _BLACKBOARD.fullmatch(node.name))]
    receipts = {match["owner"]: node for node, match in matches if not match["file"]}
    owners = sorted({match["owner"] for _, match in matches})
    assignment = os.path.commonprefix(owners).rpartition("_")[0]  # noqa: RUF071 - not paths
    learners = {
        owner: _blackboard_learner(owner, assignment, receipts.get(owner), known)
        for owner in owners
    }
    return [
        Upload(learners[match["owner"]], match["owner"], replace(node, name=match["file"] or ""))
        for node, match in matches
    ]


def _blackboard_learner(
    owner: str, assignment: str, receipt: Node | None, known: KnownLearners | None
) -> Learner:
    """`owner` is the assignment's title and the login, and either may hold an underscore."""
    if isinstance(receipt, UploadedFile):
        with suppress(Unreadable):
            first_line = receipt.read(MAX_SOURCE).decode(errors="replace").partition("\n")[0]
            stated = re.fullmatch(r"[^:]*: *(.+) \(([^()]+)\)\s*", first_line[:500])
            if stated and owner.endswith(f"_{stated[2]}"):
                return Learner(stated[1], stated[2], "blackboard")
    endings = (owner[match.end() :] for match in re.finditer("_", owner))
    listed = (login for login in endings if known and known.has_id("blackboard", login))
    login = next(listed, owner.removeprefix(f"{assignment}_"))
    return Learner(login, login, "blackboard")


def canvas_uploads(nodes: Sequence[Node], known: KnownLearners | None) -> list[Upload]:
    readings = [found for node in nodes if (found := list(_canvas_readings(node)))]
    sure = [found[0] for found in readings if len(found) == 1]
    learners = {upload.learner for upload in sure}
    lengths = {len(upload.attachment) for upload in sure}

    def settled(found: list[Upload]) -> Upload:
        """`team_11_15_9005_a.py` is group team_11's, or user 11's file `9005_a.py`."""
        clues = (
            found,
            [each for each in found if each.learner in learners],
            [each for each in found if known and known.has_id("canvas", each.learner.id)],
            [each for each in found if len(each.attachment) in lengths],
        )
        if len(picked := {fit[0].owner: fit[0] for fit in clues if len(fit) == 1}) == 1:
            return picked.popitem()[1]
        name = f"{found[0].learner.name}_{found[0].learner.id}"
        ids = tuple(each.learner.id for each in found)
        return replace(found[0], learner=Learner(name), owner=name, possible_ids=ids, origin=None)

    return [settled(found) for found in readings]


def _canvas_readings(node: Node) -> Iterator[Upload]:
    def upload(learner: Learner, match: re.Match[str]) -> Upload:
        renamed = replace(node, name=match["file"] or node.name)
        user, attachment = match["id"], match["attachment"] or ""
        origin = Origin("canvas", node.name, user, attachment) if attachment else None
        return Upload(learner, user, renamed, bool(match["late"]), attachment, origin=origin)

    if match := _CANVAS_ANONYMOUS.fullmatch(node.name):
        yield upload(Learner(f"anon_{match['id']}"), match)  # its id is no user's
        return
    for joint in re.finditer("_", node.name):
        name = node.name[: joint.start()]
        match = _CANVAS_AFTER_NAME.fullmatch(node.name, joint.start())
        if match and _CANVAS_NAME.fullmatch(name):
            yield upload(Learner(name, match["id"], "canvas"), match)


def contradicts_canvas(uploads: Sequence[Upload]) -> bool:
    """In a real download, a user has one name, and each of their files has its own number."""
    names, files = defaultdict(set), defaultdict(set)
    for upload in uploads:
        names[upload.owner].add(upload.learner.name)
        if upload.attachment:
            files[upload.owner, upload.attachment].add(upload.node.name)
    return any(len(values) > 1 for values in (*names.values(), *files.values()))

"""Reads learners from the names that Canvas, Moodle and Blackboard give to downloaded files."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ..problems import InputError
from ..text import Text
from .code_files import MAX_SOURCE
from .model import HandIn, KnownLearners, Layout, Learner, Origin
from .tree import Node, UploadedFile

_MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z0-9]+_?(?P<file>.*)", re.S)
_BLACKBOARD = re.compile(r"(?P<owner>.+?)_attempt_\d{4}(?:-\d\d){5}(?:_(?P<file>.+)|\.txt)", re.S)
_CANVAS_FILE = r"_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)"
_CANVAS_ANONYMOUS = re.compile(r"(?P<late>LATE_)?anon_(?P<id>[A-Za-z0-9]+)" + _CANVAS_FILE, re.S)
_CANVAS_AFTER_NAME = re.compile(r"(?P<late>_LATE|_late)?_(?P<id>[1-9]\d*)" + _CANVAS_FILE, re.S)
# Canvas takes spaces and punctuation out of a name, and joins `_12_` inside one to its neighbours.
_CANVAS_NAME = re.compile(r"(?!.*_\d+_)(?!.*_(?:LATE|late)(?:_|$))[^\s.,()\[\]]+")


def uploads_among(
    nodes: Sequence[Node], asked: Layout | None = None, known: KnownLearners | None = None
) -> list[HandIn]:
    """Those that one service named, each under the name that its learner gave it."""
    for service, read in (("moodle", _moodle), ("blackboard", _blackboard), ("canvas", _canvas)):
        if asked in (None, service) and (uploads := list(read(nodes, known))):
            return uploads
    return []


def _moodle(nodes: Sequence[Node], _: KnownLearners | None) -> Iterator[HandIn]:
    for node in nodes:
        if match := _MOODLE.fullmatch(node.name):
            id, file = match["id"], match["file"]
            # A folder's name, or in a flat download the start of a file's.
            prefix = node.name.removesuffix(file) if file else f"{node.name}/"
            learner, own = Learner(match["name"] or id, id, "moodle"), replace(node, name=file)
            yield HandIn("moodle", id, learner, [own if file else node], [Origin(prefix, id)])


def _blackboard(nodes: Sequence[Node], known: KnownLearners | None) -> Iterator[HandIn]:
    """An `owner` is the assignment's title and the login, and either may hold an underscore."""
    matches = [(node, match) for node in nodes if (match := _BLACKBOARD.fullmatch(node.name))]
    receipts = {match["owner"]: node for node, match in matches if not match["file"]}
    owners = [match["owner"] for _, match in matches]
    assignment = os.path.commonprefix(owners).rpartition("_")[0]  # noqa: RUF071 - not paths
    for (node, match), owner in zip(matches, owners, strict=True):
        endings = (owner[joint.end() :] for joint in re.finditer("_", owner))
        listed = (login for login in endings if known and known.has_id("blackboard", login))
        login = next(listed, owner.removeprefix(f"{assignment}_"))
        learner = _on_receipt(receipts.get(owner), owner) or Learner(login, login, "blackboard")
        yield HandIn("blackboard", owner, learner, [replace(node, name=match["file"] or "")])


def _on_receipt(receipt: Node | None, owner: str) -> Learner | None:
    if isinstance(receipt, UploadedFile):
        with suppress(InputError):
            first_line = receipt.read(MAX_SOURCE).decode(errors="replace").partition("\n")[0]
            stated = re.fullmatch(r"[^:]*: *(.+) \(([^()]+)\)\s*", first_line[:500])
            if stated and owner.endswith(f"_{stated[2]}"):
                return Learner(stated[1], stated[2], "blackboard")
    return None


def _canvas(nodes: Sequence[Node], known: KnownLearners | None) -> Iterator[HandIn]:
    """`team_11_15_9005_a.py` is group team_11's, or user 11's file `9005_a.py`."""
    readings = [found for node in nodes if (found := list(_canvas_readings(node)))]
    sure = [found[0] for found in readings if len(found) == 1]
    learners = {upload.learner for upload in sure}
    lengths = {len(upload.attachment) for upload in sure}
    for found in readings:
        clues = (
            found,
            [each for each in found if each.learner in learners],
            [each for each in found if known and known.has_id("canvas", each.learner.id)],
            [each for each in found if len(each.attachment) in lengths],
        )
        picked = {fit[0].owner: fit[0] for fit in clues if len(fit) == 1}
        yield picked.popitem()[1] if len(picked) == 1 else _of_no_user(found)


def _canvas_readings(node: Node) -> Iterator[HandIn]:
    def upload(learner: Learner, match: re.Match[str]) -> HandIn:
        own = replace(node, name=match["file"] or node.name)
        user, number, late = match["id"], match["attachment"] or "", bool(match["late"])
        origins = [Origin(node.name, user, number)] if number else []
        return HandIn("canvas", user, learner, [own], origins, late, attachment=number)

    if match := _CANVAS_ANONYMOUS.fullmatch(node.name):
        yield upload(Learner(f"anon_{match['id']}"), match)  # its id is no user's
        return
    for joint in re.finditer("_", node.name):
        name = node.name[: joint.start()]
        match = _CANVAS_AFTER_NAME.fullmatch(node.name, joint.start())
        if match and _CANVAS_NAME.fullmatch(name):
            yield upload(Learner(name, match["id"], "canvas"), match)


def _of_no_user(readings: Sequence[HandIn]) -> HandIn:
    first, ids = readings[0], ", ".join(each.learner.id for each in readings)
    name = f"{first.learner.name}_{first.learner.id}"
    doubt = Text(
        f"{first.path}: more than one number could be its Canvas user id ({ids}), so no user gets the grade. Find out whose it is, and enter the grade by hand.",
        f"{first.path}: Canvas 사용자 ID로 볼 수 있는 번호가 여럿이어서({ids}) 어느 사용자에게도 성적을 넣지 않았습니다. 누구의 것인지 확인하고 직접 입력하세요.",
    )
    return replace(first, owner=name, learner=Learner(name), origins=(), doubt=doubt)


def contradicts_canvas(uploads: Sequence[HandIn]) -> bool:
    """In a real download, a user has one name, and each of their files has its own number."""
    names = {(upload.owner, upload.learner.name) for upload in uploads}
    files = {((up.owner, up.attachment), up.nodes[0].name) for up in uploads if up.attachment}
    return len(dict(names)) < len(names) or len(dict(files)) < len(files)

"""From the paths that an instructor gives to one submission for each learner."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..exercise.model import Exercise
from ..problems import InputError, Problem
from ..text import Text
from .choose import MAX_FILES, choose, defines, has_expected_name, is_python, leaves, read_source
from .lms import uploads
from .model import Learner, Submission
from .tree import MEGABYTE, Blocked, Folder, Node, from_disk, is_zip, opened

if TYPE_CHECKING:
    from .roster import Roster

MAX_TOTAL_SOURCE = 256 * MEGABYTE
_PROJECT_FOLDER = re.compile(r"src|code|lib|tests?|docs?|data|images?|img|old|backup", re.I)
_SUPPORT_FILE = re.compile(r"(test_.*|.*_test|tests?|conftest|__init__|utils?|helpers?)\.py", re.I)
_CODE_IN_ANOTHER_FORM = re.compile(r".*\.(py\.\w+|ipynb|pyw|7z|rar|egg|alz|tar|t?gz)", re.I)


@dataclass(frozen=True)
class _Share:
    """Something that one learner handed in."""

    owner: object
    """Equal for all the shares of one learner."""
    learner: Learner
    node: Node
    late: bool = False


def collect(
    paths: Sequence[Path],
    exercise: Exercise,
    roster: Roster | None = None,
    warn: Callable[[Text], None] = lambda _: None,
) -> list[Submission]:
    """In the order of `paths`, and by name within each. Raises InputError if there is none."""
    strays: list[str] = []
    by_owner: dict[object, list[_Share]] = {}
    for share in _given(_read_paths(paths), exercise, strays):
        by_owner.setdefault(share.owner, []).append(share)
    submissions, size = [], 0
    for shares in by_owner.values():
        submission = choose(shares[0].learner, [share.node for share in shares], exercise)
        submissions.append(replace(submission, late=any(share.late for share in shares)))
        size += len(submission.source) if isinstance(submission.source, str) else 0
        if size > MAX_TOTAL_SOURCE:
            limit = f"{MAX_TOTAL_SOURCE // MEGABYTE} MB"
            raise InputError.of(
                f"The submissions add up to more than {limit} of code. Grade them in parts.",
                f"제출된 코드가 모두 합쳐 {limit}를 넘습니다. 나누어 채점하세요.",
                place=submission.name,
            )
    if not submissions:
        raise InputError.of(
            "There is no submission here. Give .py files, or folders or zips that hold them.",
            "제출물이 없습니다. .py 파일이나, .py 파일이 든 폴더 또는 zip을 지정하세요.",
            place=", ".join(map(str, paths)),
        )
    for stray in strays:
        warn(
            Text(
                f"{stray}: skipped, as it is not a .py file.",
                f"{stray}: .py 파일이 아니어서 건너뜁니다.",
            )
        )
    return roster.call(submissions, exercise, warn) if roster else submissions


def _read_paths(paths: Sequence[Path]) -> list[Node]:
    """Each path once, and none that lies inside another."""
    not_found = Text(
        "There is no such file or folder. Check the path.",
        "그런 파일이나 폴더가 없습니다. 경로를 확인하세요.",
    )
    if absent := [Problem(Text.same(str(path)), not_found) for path in paths if not path.exists()]:
        raise InputError(*absent)
    places: dict[Path, Path] = {}
    for path in paths:
        # Two links to one file may be two learners, so a file keeps its own name.
        places.setdefault(
            path.resolve() if path.is_dir() else path.parent.resolve() / path.name, path
        )
    return [
        from_disk(path) for place, path in places.items() if places.keys().isdisjoint(place.parents)
    ]


def _given(nodes: list[Node], exercise: Exercise, strays: list[str]) -> Iterator[_Share]:
    only = nodes[0]
    if len(nodes) > 1 or uploads([only.name]):
        yield from _among(nodes, "", exercise, strays, named_by_user=True)
        return
    match opened(only):
        case Blocked(path=path, why=why):
            raise InputError(Problem(Text.same(path), why))
        case Folder(children=children):
            yield from _among(children, "", exercise, strays)
        case _:
            yield from _among(nodes, "", exercise, strays, named_by_user=True)


def _among(
    nodes: Sequence[Node],
    prefix: str,
    exercise: Exercise,
    strays: list[str],
    *,
    named_by_user: bool = False,
) -> Iterator[_Share]:
    """The contents of a folder that many learners share."""
    from_lms = uploads(node.name for node in nodes)
    stems = {node.name[:-3] for node in nodes if is_python(node)}
    for node in nodes:
        if upload := from_lms.get(node.name):
            owner = (upload.learner.lms, upload.learner.id or upload.learner.name)
            yield _Share(owner, upload.learner, replace(node, name=upload.filename), upload.late)
        elif isinstance(folder := opened(node), Folder):
            learner = Learner(prefix + folder.name)
            if _PROJECT_FOLDER.fullmatch(node.name) and not any(map(is_python, leaves([folder]))):
                strays.append(node.path)
            elif _is_one_learners(folder, exercise):
                yield _Share(node.path, learner, node)
            else:
                inside = "" if named_by_user and len(folder.children) > 1 else f"{learner.name}/"
                yield from _among(folder.children, inside, exercise, strays)
        elif (
            named_by_user
            or isinstance(folder, Blocked)
            or is_python(node)
            or (_CODE_IN_ANOTHER_FORM.fullmatch(node.name) and node.name.split(".")[0] not in stems)
        ):
            yield _Share(node.path, Learner(prefix + _learner_name(node, prefix, exercise)), node)
        else:
            strays.append(node.path)


def _learner_name(node: Node, prefix: str, exercise: Exercise) -> str:
    """A file named for the exercise takes its learner's name from the folder around it."""
    if not prefix and has_expected_name(node, exercise) and "/" in node.path:
        return node.path.split("/")[-2]
    return node.name.rpartition(".")[0] or node.name


def _is_one_learners(folder: Folder, exercise: Exercise) -> bool:
    """When in doubt it is not: a row too many is seen, while a learner too few is lost."""
    if (
        len(folder.children) == 1
        and is_zip(only := folder.children[0])
        and not uploads([only.name])
    ):
        return not isinstance(inside := opened(only), Folder) or _is_one_learners(inside, exercise)
    contents = list(_flattened(folder))
    if uploads(node.name for node in contents):
        return False
    subfolders = [node for node in contents if isinstance(node, Folder) or is_zip(node)]
    own = [node for node in contents if not isinstance(node, Folder) and not is_zip(node)]
    code = [file for file in own if is_python(file) and not _SUPPORT_FILE.fullmatch(file.name)]
    if not any(has_expected_name(file, exercise) for file in code):
        rivals = [file for file in own if _CODE_IN_ANOTHER_FORM.fullmatch(file.name)]
        learners = {
            file.path.removesuffix(file.name) + file.name.split(".")[0] for file in code + rivals
        }
        blocked = sum(isinstance(file, Blocked) for file in own)
        return not subfolders and len(learners) + blocked <= 1
    others = [file for file in code if not has_expected_name(file, exercise, or_version=True)]
    others += filter(is_python, leaves(subfolders))
    return len(others) < MAX_FILES and not any(
        defines(read_source(file), exercise) for file in others
    )


def _flattened(folder: Folder) -> Iterator[Node]:
    """Folders such as src and tests are part of the folder around them."""
    for child in folder.children:
        if isinstance(child, Folder) and _PROJECT_FOLDER.fullmatch(child.name):
            yield from _flattened(child)
        else:
            yield child

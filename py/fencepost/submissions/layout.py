"""Says whose each file is, by reading a folder as a whole.

docs/grading.md gives these rules to teachers. Where they allow two readings, the teacher is asked.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from ..problems import InputError, Problem
from ..text import Text
from .attempts import (
    holds_separate_attempts,
    is_one_project,
    sections_among,
    two_readings,
)
from .code_files import WORK_FILE, is_code
from .downloads import contradicts_canvas, uploads_among
from .model import HandIn, KnownLearners, Layout, Learner, merged
from .names import is_support, stem
from .tree import Blocked, Node, UploadedFolder, children, holds_files, opened, title
from .wanted import Wanted

_PROJECT_FOLDER = re.compile(r"src|code|lib|tests?|docs?|data|images?|img|screenshots?|캡처", re.I)


@dataclass(frozen=True)
class LayoutReader:
    asked: Layout | None
    known: KnownLearners | None
    exercises: Sequence[Wanted]
    warn: Callable[[Text], None]

    def hand_ins(self, named: Sequence[Node]) -> list[HandIn]:
        """From the paths that the teacher named. Raises InputError if there are two readings."""
        found = list(self._named(named))
        is_service = self.asked in ("canvas", "moodle", "blackboard")
        if is_service and all(each.layout != self.asked for each in found):
            raise InputError.of(
                f"No name here has the form that `--layout {self.asked}` expects. Leave the option out, or choose another.",
                f"`--layout {self.asked}`에 맞는 이름의 파일이 없습니다. 이 옵션을 빼거나 다른 값을 고르세요.",
                place=named[0].path,
            )
        for doubt in filter(None, (each.doubt for each in found)):
            self.warn(doubt)
        return merged(found)

    def _named(self, nodes: Sequence[Node]) -> Iterable[HandIn]:
        """A lone folder or zip is the class, unless it is plainly one learner's."""
        alone = opened(nodes[0]) if len(nodes) == 1 else None
        if isinstance(alone, Blocked):
            raise InputError(Problem(Text.same(alone.path), alone.why))
        folder = alone if isinstance(alone, UploadedFolder) else None
        if folder and self._is_one_upload(nodes[0], folder):
            return self._in_folder(nodes, named_by_teacher=True)
        inside = folder.children if folder else nodes
        is_project = (
            not (self.asked or self.known)
            and _has_code(inside)
            and is_one_project(nodes, self.exercises)
        )
        if self.asked == "one" or is_project or (folder and _is_page_download(folder)):
            return [HandIn("one", nodes[0].path, Learner(title(nodes[0])), nodes)]
        return self._in_folder(inside, named_by_teacher=not folder)

    def _is_one_upload(self, node: Node, folder: UploadedFolder) -> bool:
        """A whole download may be named like an upload, as week_1_2027_all.zip is."""
        uploads = uploads_among([node], self.asked)
        if not uploads or (uploads[0].layout == "canvas" and node is folder):  # it has no folders
            return False
        is_class = uploads_among(folder.children) or holds_separate_attempts(folder.children)
        return _is_page_download(folder) or not is_class

    def _in_folder(
        self, nodes: Sequence[Node], section: str = "", named_by_teacher: bool = False
    ) -> Iterator[HandIn]:
        """The contents of a folder that many learners share."""
        nodes = nodes if named_by_teacher else list(_without_project_folders(nodes))
        uploads = {upload.path: upload for upload in self._uploads(nodes)}
        has_answers = any(is_code(node) and not self._is_support(node) for node in nodes)
        folders = [node for node in nodes if node.path not in uploads and holds_files(node)]
        is_alone = len(folders) == 1 and not has_answers
        shared = self._shared(folders, is_alone=is_alone, are_named=named_by_teacher)
        for node in nodes:
            learner = Learner(section + title(node))
            is_answer = is_code(node) and not (has_answers and self._is_support(node))
            if node.path in uploads:
                yield uploads[node.path]
            elif node.path in shared:
                below = "" if named_by_teacher else f"{learner.name}/"
                yield from self._in_folder(children(node), below)
            elif holds_files(node):
                yield HandIn("folders", node.path, learner, [node])
            elif is_answer or named_by_teacher:
                owner = node.path.removesuffix(node.name) + title(node)  # kim.py and kim.ipynb
                yield HandIn("files", owner, learner, [node])
            elif is_code(node):
                yield HandIn("files", node.path, learner, [node], is_spare=True)
            else:
                self.warn(_skipped(node))

    def _is_support(self, node: Node) -> bool:
        """Where an answer is a file of tests, test_kim.py is a learner's."""
        is_test = "test" in stem(node.name).lower().split("_")
        wants_tests = any(wanted.tested for wanted in self.exercises)
        return is_support(node.name) and not (wants_tests and is_test)

    def _uploads(self, nodes: Sequence[Node]) -> list[HandIn]:
        uploads = uploads_among(nodes, self.asked, self.known)
        is_guess = uploads and uploads[0].layout == "canvas" and not self.asked
        return [] if is_guess and not self._is_canvas(uploads, nodes) else uploads

    def _is_canvas(self, uploads: Sequence[HandIn], nodes: Sequence[Node]) -> bool:
        """Names that learners choose, such as hw_1_20270001_kim.py, can have the same form."""
        paths = {upload.path for upload in uploads}
        others = [n for n in nodes if n.path not in paths and (is_code(n) or holds_files(n))]
        if len(uploads) <= len(others) or contradicts_canvas(uploads):
            return False
        if known := self.known:
            if _most(known.has_id("canvas", upload.learner.id) for upload in uploads):
                return True
            if _most(_names_a_learner_later(upload, known) for upload in uploads):
                return False
        users = merged(uploads)
        have_one_name = len(users) > 1 and len({user.learner.name for user in users}) == 1
        if have_one_name or _most(
            len(user.nodes) > 1 and holds_separate_attempts(user.nodes) for user in users
        ):
            raise two_readings([upload.nodes[0] for upload in uploads], "canvas")
        return True

    def _shared(self, nodes: Sequence[Node], *, is_alone: bool, are_named: bool) -> set[str]:
        """The paths of those folders and zips that hold the work of several learners."""
        shared, unsettled = [], []
        for node in nodes:
            folder = opened(node)  # one at a time, as each zip takes a file handle
            if not isinstance(folder, UploadedFolder) or self._is_one_learners(folder):
                continue
            is_wrapper = is_alone and _holds_only_folders(folder)
            if is_wrapper or self._holds_learners(folder.children):
                shared.append(node)
            elif not self.asked:
                unsettled.append(node)
        shared += sections_among(unsettled, is_alone=is_alone, are_named=are_named)
        return {node.path for node in shared}

    def _is_one_learners(self, folder: UploadedFolder) -> bool:
        is_listed = not self.asked and self.known and self.known.named_by(folder.name)
        return bool(is_listed) or _is_page_download(folder)

    def _holds_learners(self, inside: Sequence[Node]) -> bool:
        """Whether the teacher, a service or the class list says that these are several learners'."""
        if self.asked:
            return self.asked != "folders"
        uploads = uploads_among(inside)
        if uploads and uploads[0].layout != "canvas":
            return True
        if len({upload.learner.name for upload in uploads}) > 1:
            return 2 * len(uploads) > len(inside)
        if self.known and len({self.known.named_by(title(node)) for node in inside} - {None}) > 1:
            return True
        return len(inside) == 1 and self._holds_learners(children(inside[0]))


def _names_a_learner_later(upload: HandIn, known: KnownLearners) -> bool:
    """After the part where Canvas puts the name."""
    later = f"{upload.attachment}_{title(upload.nodes[0])}"
    return bool(known.named_by(later)) and not known.named_by(upload.learner.name)


def _without_project_folders(nodes: Iterable[Node]) -> Iterator[Node]:
    """Folders such as src and tests are part of the folder around them."""
    for node in nodes:
        if isinstance(node, UploadedFolder) and _PROJECT_FOLDER.fullmatch(node.name):
            yield from _without_project_folders(node.children)
        else:
            yield node


def _holds_only_folders(folder: UploadedFolder) -> bool:
    inside = list(_without_project_folders(folder.children))
    return any(map(holds_files, inside)) and not _has_code(inside)


def _has_code(nodes: Sequence[Node]) -> bool:
    """A code file, or a package."""
    below = (each for node in nodes if isinstance(node, UploadedFolder) for each in node.children)
    return any(map(is_code, nodes)) or any(each.name == "__init__.py" for each in below)


def _is_page_download(folder: UploadedFolder) -> bool:
    """Unpacked, or a folder that holds the zip under the name that the page gave it."""
    names = [child.name for child in folder.children]
    return WORK_FILE in names or (len(names) == 1 and names[0].startswith(stem(WORK_FILE)))


def _most(facts: Iterable[bool]) -> bool:
    votes = list(facts)
    return 2 * sum(votes) > len(votes)


def _skipped(node: Node) -> Text:
    return Text(
        f"{node.path}: skipped, as it is not a .py file or a notebook.",
        f"{node.path}: .py 파일이나 노트북이 아니어서 건너뜁니다.",
    )

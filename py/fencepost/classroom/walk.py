"""Goes through folders and zips, and says whose each thing in them is."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from ..model.exercise import Exercise
from ..problems import InputError, Problem
from ..text import Text
from . import doubts
from .choose import has_expected_name, is_python, leaves
from .layout import (
    CODE_IN_ANOTHER_FORM,
    PROJECT_FOLDER,
    count_attempts,
    flattened,
    is_code,
    is_main_file,
    names_nobody,
    programs,
    stem,
)
from .lms import Upload, uploads
from .model import Learner
from .tree import Blocked, Folder, Node, is_zip, opened

if TYPE_CHECKING:
    from .roster import Roster


@dataclass(frozen=True)
class Share:
    """Something that one learner handed in."""

    owner: object
    """Equal for all the shares of one learner."""
    learner: Learner
    node: Node
    late: bool = False


@dataclass(frozen=True)
class Walk:
    exercise: Exercise
    roster: Roster | None
    warnings: list[Text] = field(default_factory=list)
    passed_over: dict[str, list[str]] = field(default_factory=dict)
    """By a learner's folder, the names in it that might be someone else's."""

    def doubts(self) -> Iterator[Text]:
        yield from self.warnings
        # A name that turns up in folder after folder is part of the assignment.
        counts = Counter(name for names in self.passed_over.values() for name in names)
        for path, names in self.passed_over.items():
            if rare := [name for name in names if counts[name] < 3]:
                yield doubts.one_learners(path, rare)

    def given(self, nodes: list[Node]) -> Iterator[Share]:
        if len(nodes) == 1 and not uploads([nodes[0].name]):
            match opened(nodes[0]):
                case Blocked(path=path, why=why):
                    raise InputError(Problem(Text.same(path), why))
                case Folder(children=children):
                    return self._among(children, "")
        return self._among(nodes, "", named_by_user=True)

    def _among(
        self, nodes: Sequence[Node], prefix: str, *, named_by_user: bool = False
    ) -> Iterator[Share]:
        """The contents of a folder that many learners share."""
        from_lms = self._uploads(nodes)
        stems = {node.name[:-3] for node in nodes if is_python(node)}
        for node in nodes:
            if upload := from_lms.get(node.name):
                owner = (upload.learner.lms, upload.learner.id or upload.learner.name)
                yield Share(owner, upload.learner, replace(node, name=upload.filename), upload.late)
            elif isinstance(folder := opened(node), Folder):
                learner = Learner(prefix + folder.name)
                if PROJECT_FOLDER.fullmatch(node.name) and not any(
                    map(is_python, leaves([folder]))
                ):
                    self.warnings.append(doubts.stray(node.path))
                elif self._is_one_learners(folder):
                    yield Share(node.path, learner, node)
                else:
                    inside = (
                        "" if named_by_user and len(folder.children) > 1 else f"{learner.name}/"
                    )
                    yield from self._among(folder.children, inside)
            elif (
                named_by_user
                or isinstance(folder, Blocked)
                or is_python(node)
                or (CODE_IN_ANOTHER_FORM.fullmatch(node.name) and stem(node) not in stems)
            ):
                name = prefix + _learner_name(node, prefix, self.exercise)
                yield Share(node.path, Learner(name), node)
            else:
                self.warnings.append(doubts.stray(node.path))

    def _uploads(self, nodes: Sequence[Node]) -> dict[str, Upload]:
        """Without those, such as hw_1_20270001_kim.py, that only look like Canvas's."""
        uploaded = uploads(node.name for node in nodes)
        found = dict(uploaded)
        by_user = defaultdict(list)
        for node in nodes:
            if (upload := found.get(node.name)) and upload.learner.lms == "canvas":
                if self._is_numbered_by_the_list(upload):
                    found.pop(node.name, None)
                else:
                    # Canvas adds -1 to a name that the user has uploaded before.
                    name = re.sub(r"-\d{1,2}(?=\.)", "", upload.filename)
                    by_user[upload.learner.id].append((node, replace(node, name=name)))
        for files in by_user.values():
            # A download has more users than any of them has programs, or files of one name.
            if len(files) > len(by_user):
                work = programs([renamed for _, renamed in files], self.exercise)
                names = {stem(each) for each in work if not names_nobody(each, self.exercise)}
                repeats = Counter(uploaded[node.name].filename for node, _ in files)
                if len(names) > len(by_user) or max(repeats.values()) > max(len(by_user), 2):
                    self.warnings.append(doubts.not_canvas([node.path for node, _ in files]))
                    for node, _ in files:
                        found.pop(node.name, None)
        return found

    def _is_numbered_by_the_list(self, upload: Upload) -> bool:
        """Its user is unknown, and what should be Canvas's number for the file is a learner's."""
        return bool(
            self.roster
            and self.roster.index.numbered(upload.attachment or "")
            and not self.roster.index.match(upload.learner, self.exercise)
        )

    def _is_one_learners(self, folder: Folder) -> bool:
        """When in doubt it is not: a row too many is seen, while a learner too few is lost."""
        contents = list(flattened(folder))
        if uploads(node.name for node in contents):
            return False
        if self.roster:
            owner = self.roster.index.match(Learner(folder.name), self.exercise)
            within = (self.roster.index.match(Learner(stem(n)), self.exercise) for n in contents)
            if any(len(match) == 1 and match[0] not in owner for match in within):
                return False
            if len(owner) == 1:
                return True
        if len(folder.children) == 1 and is_zip(only := folder.children[0]):
            return not isinstance(inside := opened(only), Folder) or self._is_one_learners(inside)
        files = [node for node in contents if not _holds_files(node)]
        work = programs(contents, self.exercise)
        has_main = any(is_main_file(file, self.exercise) for file in files)
        if any(map(_holds_files, work or contents)):
            return False  # the work lies in folders of its own
        if len({node.path.removesuffix(node.name) + stem(node) for node in work}) > 1:
            python = [file for file in files if is_python(file)]
            if len(python) > 1 and (has_main or count_attempts(python, self.exercise, most=2) == 1):
                self.warnings.append(doubts.shared(folder.path))
            return False
        own = {stem(node) for node in work}
        self.passed_over[folder.path] = [
            node.name
            for node in contents
            if work
            and stem(node) not in own
            and not names_nobody(node, self.exercise)
            and (is_code(node) or node.path == f"{folder.path}/{node.name}")
        ]
        return True


def _holds_files(node: Node) -> bool:
    return isinstance(node, Folder) or is_zip(node)


def _learner_name(node: Node, prefix: str, exercise: Exercise) -> str:
    """A file named for the exercise takes its learner's name from the folder around it."""
    if not prefix and has_expected_name(node, exercise) and "/" in node.path:
        return node.path.split("/")[-2]
    return node.name.rpartition(".")[0] or node.name

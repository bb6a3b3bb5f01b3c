"""Says whose each file is, by reading a folder as a whole. It knows nothing of the exercise.

docs/grading.md gives these rules to teachers. Where they allow two readings, the teacher is asked.
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ..problems import InputError, Problem
from ..text import Text
from . import downloads
from .code_files import (
    WORK_FILE,
    CodeFile,
    are_separate_attempts,
    definitions,
    first_code,
    is_code,
    is_support,
    read_code,
    reads_input,
    stem,
    title,
)
from .downloads import Upload
from .model import HandIn, KnownLearners, Layout, Learner
from .modules import reached, unimported
from .tree import Blocked, Node, UploadedFolder, holds_files, opened

_PROJECT_FOLDER = re.compile(r"src|code|lib|tests?|docs?|data|images?|img|screenshots?|캡처", re.I)
_LARGEST_PROJECT = 30
_MEANINGS: dict[Layout, Text] = {
    "canvas": Text(
        "Canvas's download, where the first number is the learner",
        "Canvas에서 내려받은 것(첫 번째 번호가 학습자)",
    ),
    "files": Text("a file for each learner", "학습자마다 파일 하나"),
    "folders": Text("a folder or zip for each learner", "학습자마다 폴더나 zip 하나"),
}


@dataclass
class Grouping:
    hand_ins: list[HandIn] = field(default_factory=list)
    layouts: list[Layout] = field(default_factory=list)
    warnings: list[Text] = field(default_factory=list)


def read_layout(
    nodes: Sequence[Node],
    asked: Layout | None = None,
    known: KnownLearners | None = None,
    *,
    wants_tests: bool = False,
) -> Grouping:
    """For the paths that the teacher named. Raises InputError if there are two readings."""
    reader = _Reader(asked, known, wants_tests)
    alone = opened(nodes[0]) if len(nodes) == 1 else None
    is_upload = bool(alone) and _is_named_as_upload(nodes[0], asked)
    if isinstance(alone, Blocked):
        raise InputError(Problem(Text.same(alone.path), alone.why))
    is_download = alone and not is_upload and _is_page_download(alone)
    named = alone.children if isinstance(alone, UploadedFolder) else nodes
    has_code = not is_upload and any(is_code(node) or _is_package(node) for node in named)
    is_project = has_code and not (asked or known) and _is_project(nodes)
    if asked == "one" or is_download or is_project:
        reader.add("one", nodes[0].path, HandIn(Learner(title(nodes[0])), nodes))
    elif isinstance(alone, UploadedFolder) and not (is_upload and _is_one_upload(alone)):
        reader.read(alone.children)
    else:
        reader.read(nodes, named_by_teacher=True)
    if asked in ("canvas", "moodle", "blackboard") and asked not in reader.reading.layouts:
        raise InputError.of(
            f"No name here has the form that `--layout {asked}` expects. Leave the option out, or choose another.",
            f"`--layout {asked}`에 맞는 이름의 파일이 없습니다. 이 옵션을 빼거나 다른 값을 고르세요.",
            place=nodes[0].path,
        )
    return reader.reading


@dataclass
class _Reader:
    asked: Layout | None
    known: KnownLearners | None
    wants_tests: bool
    """Whether an answer is a file of tests, so that test_kim.py is a learner's."""
    reading: Grouping = field(default_factory=Grouping)
    _places: dict[tuple[Layout, str], int] = field(default_factory=dict)

    def add(self, layout: Layout, owner: str, hand_in: HandIn) -> None:
        hand_ins = self.reading.hand_ins
        place = self._places.setdefault((layout, owner), len(hand_ins))
        if place == len(hand_ins):
            hand_ins.append(hand_in)
        else:
            hand_ins[place] = hand_ins[place].joined(hand_in)
        if layout not in self.reading.layouts:
            self.reading.layouts.append(layout)

    def read(self, nodes: Sequence[Node], prefix: str = "", named_by_teacher: bool = False) -> None:
        """The contents of a folder that many learners share."""
        nodes = nodes if named_by_teacher else list(_without_project_folders(nodes))
        layout, uploads = self._download(nodes)
        by_path = {upload.node.path: upload for upload in uploads}
        rest = [node for node in nodes if node.path not in by_path]
        has_code = any(is_code(node) and not self._is_support(node) for node in nodes)
        folders = [node for node in rest if holds_files(node)]
        is_alone = len(folders) == 1 and not has_code
        shared = self._shared(folders, is_alone=is_alone, are_named=named_by_teacher)
        for node in nodes:
            if upload := by_path.get(node.path):
                self._add_upload(layout, upload)
            elif node.path in shared and isinstance(folder := opened(node), UploadedFolder):
                self.read(folder.children, "" if named_by_teacher else f"{prefix}{folder.name}/")
            elif holds_files(node):
                self.add("folders", node.path, HandIn(Learner(prefix + title(node)), [node]))
            elif named_by_teacher or (is_code(node) and not (has_code and self._is_support(node))):
                owner = node.path.removesuffix(node.name) + title(node)  # kim.py and kim.ipynb
                self.add("files", owner, HandIn(Learner(prefix + title(node)), [node]))
            else:
                self.reading.warnings.append(_skipped(node))

    def _is_support(self, node: Node) -> bool:
        is_test = "test" in stem(node.name).lower().split("_")
        return is_support(node.name) and not (self.wants_tests and is_test)

    def _add_upload(self, layout: Layout, upload: Upload) -> None:
        origins = [upload.origin] if upload.origin else []
        hand_in = HandIn(upload.learner, [upload.node], upload.late, origins=origins)
        self.add(layout, upload.owner, hand_in)
        if ids := ", ".join(upload.possible_ids):
            self.reading.warnings.append(
                Text(
                    f"{upload.node.path}: more than one number could be its Canvas user id ({ids}), so no user gets the grade. Find out whose it is, and enter the grade by hand.",
                    f"{upload.node.path}: Canvas 사용자 ID로 볼 수 있는 번호가 여럿이어서({ids}) 어느 사용자에게도 성적을 넣지 않았습니다. 누구의 것인지 확인하고 직접 입력하세요.",
                )
            )

    def _download(self, nodes: Sequence[Node]) -> tuple[Layout, list[Upload]]:
        """The service that named these files, and the files that it named."""
        if self.asked in (None, "moodle") and (uploads := downloads.moodle_uploads(nodes)):
            return "moodle", uploads
        if self.asked in (None, "blackboard") and (
            uploads := downloads.blackboard_uploads(nodes, self.known)
        ):
            return "blackboard", uploads
        uploads = downloads.canvas_uploads(nodes, self.known)
        if self.asked == "canvas" or (not self.asked and self._is_canvas(uploads, nodes)):
            return "canvas", uploads
        return "files", []

    def _is_canvas(self, uploads: Sequence[Upload], nodes: Sequence[Node]) -> bool:
        """Names that learners choose, such as hw_1_20270001_kim.py, can have the same form."""
        paths = {upload.node.path for upload in uploads}
        work = [n for n in nodes if n.path in paths or is_code(n) or holds_files(n)]
        if not _most(node.path in paths for node in work) or downloads.contradicts_canvas(uploads):
            return False
        if known := self.known:
            if _most(known.has_id("canvas", upload.learner.id) for upload in uploads):
                return True
            if _most(
                known.named_by(f"{upload.attachment}_{title(upload.node)}")
                and not known.named_by(upload.learner.name)
                for upload in uploads
            ):
                return False
        by_user = defaultdict(list)
        for upload in uploads:
            by_user[upload.owner].append(upload.node)
        one_name = len(by_user) > 1 and len({upload.learner.name for upload in uploads}) == 1
        if one_name or _most(
            len(files) > 1 and are_separate_attempts(_named_definitions(files))
            for files in by_user.values()
        ):
            raise _two_readings([upload.node for upload in uploads], "canvas", "files")
        return True

    def _shared(self, folders: Sequence[Node], *, is_alone: bool, are_named: bool) -> set[str]:
        """The paths of those folders and zips that hold the work of several learners."""
        shared, open_question = set(), []
        for node in folders:
            folder = opened(node)
            if not isinstance(folder, UploadedFolder) or _is_page_download(folder):
                continue
            is_wrapper = is_alone and _holds_only_folders(folder)
            if self.asked:
                is_shared = is_wrapper or self.asked != "folders"
            elif self.known and self.known.named_by(folder.name):
                is_shared = False
            elif not (is_shared := is_wrapper or self._holds_learners(folder)):
                open_question.append(_Contents.of(node, folder))
            if is_shared:
                shared.add(node.path)
        with_code = [contents for contents in open_question if contents.programs]
        sections = _sections(with_code, is_alone=is_alone, are_named=are_named)
        return shared | {node.path for node in sections}

    def _holds_learners(self, folder: UploadedFolder) -> bool:
        """Whether a service, or the class list, says that there are several in it."""
        inside = folder.children
        if downloads.moodle_uploads(inside) or downloads.blackboard_uploads(inside, None):
            return True
        if len({upload.learner.name for upload in downloads.canvas_uploads(inside, None)}) > 1:
            return _most(downloads.canvas_uploads([node], None) for node in inside)
        if self.known and len({self.known.named_by(title(node)) for node in inside} - {None}) > 1:
            return True
        only = opened(inside[0]) if len(inside) == 1 else None
        return isinstance(only, UploadedFolder) and self._holds_learners(only)


@dataclass(frozen=True)
class _Contents:
    node: Node
    programs: dict[str, set[str]]
    """What each code file defines, by its path inside the folder."""
    scripts: set[str]
    """Those that read input and define nothing."""

    @staticmethod
    def of(node: Node, folder: UploadedFolder) -> _Contents:
        sources = {file.path.removeprefix(folder.path): file.text for file in _attempts([folder])}
        programs = {path: definitions(source) - {"main"} for path, source in sources.items()}
        scripts = {path for path in sources if not programs[path] and reads_input(sources[path])}
        return _Contents(node, programs, scripts)


def _sections(folders: Sequence[_Contents], *, is_alone: bool, are_named: bool) -> list[Node]:
    """Those that are sections of a class, and not one learner's folder."""
    counts = Counter(path for folder in folders for path in folder.programs)
    usual = {path for path, count in counts.items() if count > 1 and 2 * count > len(folders)}
    crowded = [
        folder.node
        for folder in folders
        if are_separate_attempts(folder.programs.items())
        or are_separate_attempts((path, {"input"}) for path in folder.scripts - usual)
    ]
    if is_alone and folders and not crowded:
        [only] = folders
        if len(only.programs) > 1 and not all(only.programs.values()):
            raise _two_readings([only.node], "folders", "files")
    share = len(crowded) / max(len(folders), 1)
    if share > 1 / 2 and not usual:
        return [folder.node for folder in folders]
    if are_named and not usual:  # each is then read as it would be if named alone
        return crowded
    if share <= (1 / 2 if usual else 1 / 4):
        return []
    raise _two_readings(crowded, "folders", "files")


def _attempts(nodes: Sequence[Node]) -> list[CodeFile]:
    """The code files that could each be a learner's whole answer: no helper, test or part."""
    files = [read_code(f, place) for place, f in first_code(nodes) if not is_support(f.name)]
    return unimported(files) or files[:1]


def _named_definitions(nodes: Sequence[Node]) -> list[tuple[str, set[str]]]:
    return [(file.place, definitions(file.text)) for file in _attempts(nodes)]


def _without_project_folders(nodes: Iterable[Node]) -> Iterator[Node]:
    """Folders such as src and tests are part of the folder around them."""
    for node in nodes:
        if isinstance(node, UploadedFolder) and _PROJECT_FOLDER.fullmatch(node.name):
            yield from _without_project_folders(node.children)
        else:
            yield node


def _holds_only_folders(folder: UploadedFolder) -> bool:
    inside = list(_without_project_folders(folder.children))
    return any(map(holds_files, inside)) and not any(is_code(n) or _is_package(n) for n in inside)


def _is_package(node: Node) -> bool:
    return isinstance(node, UploadedFolder) and any(
        each.name == "__init__.py" for each in node.children
    )


def _is_project(nodes: Sequence[Node]) -> bool:
    """Whether one of these code files imports all the rest, as no classmate's does."""
    found = first_code(nodes, _LARGEST_PROJECT + 1)
    if not 1 < len(found) <= _LARGEST_PROJECT:
        return False
    files = [read_code(file, place) for place, file in found]
    parts = {file for file in files if not is_support(file.name)}
    return len(parts) > 1 and any(parts <= set(reached([file], files)) for file in files)


def _is_page_download(node: Node) -> bool:
    """Unpacked, or a folder that holds the zip under the name that the page gave it."""
    names = [child.name for child in node.children] if isinstance(node, UploadedFolder) else []
    return WORK_FILE in names or (len(names) == 1 and names[0].startswith(stem(WORK_FILE)))


def _is_named_as_upload(node: Node, asked: Layout | None) -> bool:
    return asked not in ("files", "folders") and bool(
        downloads.moodle_uploads([node])
        or downloads.blackboard_uploads([node], None)
        or (not isinstance(node, UploadedFolder) and downloads.canvas_uploads([node], None))
    )


def _is_one_upload(folder: UploadedFolder) -> bool:
    """A whole download may be named like an upload, as week_1_2027_all.zip is."""
    return _is_page_download(folder) or not (
        downloads.canvas_uploads(folder.children, None)
        or downloads.moodle_uploads(folder.children)
        or are_separate_attempts(_named_definitions(folder.children))
    )


def _most(facts: Iterable[object]) -> bool:
    votes = [bool(fact) for fact in facts]
    return 2 * sum(votes) > len(votes)


def _skipped(node: Node) -> Text:
    if is_code(node):
        return Text(
            f"{node.path}: skipped, as its name is that of a helper or a test. If it is a learner's, rename it.",
            f"{node.path}: 보조 파일이나 테스트의 이름이어서 건너뜁니다. 학습자의 제출물이라면 이름을 바꾸세요.",
        )
    return Text(
        f"{node.path}: skipped, as it is not a .py file or a notebook.",
        f"{node.path}: .py 파일이나 노트북이 아니어서 건너뜁니다.",
    )


def _two_readings(examples: Sequence[Node], *layouts: Layout) -> InputError:
    shown = ", ".join(node.path for node in examples[:3])
    question = Text(
        f"Whose files these are can be read in two ways (see {shown}). Say which is meant:",
        f"누구의 파일인지 두 가지로 읽을 수 있습니다(예: {shown}). 어느 쪽인지 지정하세요.",
    )
    choices = (
        Text.join([Text.same(f"  --layout {each}"), _MEANINGS[each]], ": ") for each in layouts
    )
    return InputError(Problem(None, Text.join([question, *choices], "\n")))

"""An exercise's `files/`, and its solutions that are folders of modules."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from ..model.exercise import DEFAULT_MAIN
from ..model.solution import Solution
from .fields import Fields
from .folder import Folder

FILES = "files"
PROJECT_MAIN = "main.py"
MAX_BYTES = 16_000_000
MAX_FILES = 500
"""Both are half of the working folder's quota, which leaves room for what a solution writes."""
_LITTER = ("__pycache__", "thumbs.db", "desktop.ini")
_TEXT = (".txt", ".csv", ".tsv", ".json", ".md", ".py", ".log", ".xml", ".html", ".ini", ".toml")


def read_given_files(folder: Folder, top: str = FILES) -> dict[str, bytes]:
    paths = dict(_files_under(folder, top))
    if len(paths) > MAX_FILES or sum(path.stat().st_size for path in paths.values()) > MAX_BYTES:
        megabytes = MAX_BYTES // 10**6
        folder.at(top).complain(
            f"Keep it to {MAX_FILES} files and {megabytes} MB in all.",
            f"파일 {MAX_FILES}개, 모두 합쳐 {megabytes} MB 이하로 줄이세요.",
        )
        return {}
    return {name: _content(path) for name, path in paths.items()}


def read_main(folder: Folder, settings: Fields) -> str:
    """The path of a solution's main module in the working folder."""
    is_project = (folder.path / "reference").is_dir()
    default = PROJECT_MAIN if is_project else DEFAULT_MAIN
    main = PurePosixPath(settings.get("main", default).replace("\\", "/"))
    if main.suffix == ".py" and not main.is_absolute() and ".." not in main.parts:
        return str(main)
    settings.complain(
        '`main` must be a path in the working folder that ends in .py, such as "src/shop.py".',
        '`main`에는 "src/shop.py"처럼 .py로 끝나는 작업 폴더 안의 경로를 적으세요.',
    )
    return default


def read_solution(folder: Folder, stem: str, main: str) -> Solution | None:
    """From `stem.py`, or from the modules in the folder `stem`."""
    single = folder.text(f"{stem}.py")
    names = [name for name, _ in _files_under(folder, stem) if name.endswith(".py")]
    if not names:
        return None if single is None else Solution(single)
    if single is not None:
        folder.at(f"{stem}.py").complain(
            f"There is also a folder `{stem}`. Keep one of them.",
            f"`{stem}` 폴더도 있습니다. 둘 중 하나만 남기세요.",
        )
    if main not in names:
        folder.at(stem).complain(
            f"Add the main module `{main}`, or name another with `main` in exercise.toml.",
            f"주 모듈 `{main}` 파일을 만들거나 exercise.toml의 `main`에 다른 파일을 적으세요.",
        )
    texts = {name: folder.text(f"{stem}/{name}") or "" for name in names}
    return Solution(texts.pop(main, ""), tuple(texts.items()), main)


def _files_under(folder: Folder, name: str) -> Iterator[tuple[str, Path]]:
    """Without what a system or an editor leaves there, and in one order and spelling on all."""
    top = folder.path / name
    found = {normalize("NFC", path.relative_to(top).as_posix()): path for path in top.rglob("*")}
    for relative, path in sorted(found.items()):
        parts = relative.lower().split("/")
        if any(part.startswith((".", "~$")) or part in _LITTER for part in parts):
            continue
        if not path.resolve().is_relative_to(folder.path.resolve().parent.parent):
            folder.at(f"{name}/{relative}").complain(
                "This is a link to a place outside the course. Copy the file here.",
                "코스 밖을 가리키는 링크입니다. 파일을 이곳에 복사하세요.",
            )
        elif path.is_file():
            yield relative, path


def _content(path: Path) -> bytes:
    """Git and editors change a text file's line ends from one computer to the next."""
    data = path.read_bytes()
    is_text = (path.suffix.lower() in _TEXT or data.isascii()) and b"\0" not in data
    return data.replace(b"\r\n", b"\n") if is_text else data

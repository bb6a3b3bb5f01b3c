"""Finds a secret answer in the files that a site must hold."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from ..exercise.lesson_links import lesson_links
from ..model.exercise import Exercise
from ..problems import Problem
from ..text import Text

SHORTEST_ANSWER = 30
"""In characters. Less, such as `return a + b`, can be anywhere by chance."""
_DEFINED = re.compile(r"^(?:def|class) (\w+)", re.MULTILINE)
_NO_PART_OF_THE_WORK = ("def ", "class ", "@", "import ", "from ", "assert ")
_OR_PUBLISH = Text(
    "Or else set `publish_answer = true` in exercise.toml.",
    "답을 공개해도 된다면 exercise.toml에 `publish_answer = true`를 적으세요.",
)
_HOLDS_IT = Text(
    "This file goes onto the site, and it holds the secret answer's code. Take that code out.",
    "이 파일은 사이트에 올라가는데 비공개인 답의 코드가 들어 있습니다. 그 코드를 빼세요.",
)
_IMPORTS_IT = Text(
    "It imports the reference, which the site does not hold while the answer is secret. Use the expected result that it is given, and define what else it needs here.",
    "기준 풀이를 import하지만, 답이 비공개인 동안에는 사이트에 기준 풀이가 없습니다. 인자로 받는 기대값을 쓰고, 그 밖에 필요한 것은 이 파일에 정의하세요.",
)


def giveaways(exercise: Exercise, folder: Path) -> list[Problem]:
    """Empty if the answer is published."""
    if exercise.publish_answer:
        return []
    public = exercise.public()
    starters = "\n".join(text for _, text in _solutions(public, "starter"))
    to_write = {*exercise.subjects, *_DEFINED.findall(starters)}
    given, answers = _lines(starters), list[set[str]]()
    for _, text in _solutions(public, "reference", "answer"):
        if work := _work_in(text, to_write) - given:
            # A short function is told only by the whole of its file.
            answers += [x for x in (work, _lines(text)) if sum(map(len, x)) >= SHORTEST_ANSWER]
    found = {
        path: _HOLDS_IT
        for path, text in _on_the_site(public, folder)
        if any(map(_lines(text).issuperset, answers))
    }
    if _imports_reference(exercise.sources.get("checker", "")):
        found["checker.py"] = _IMPORTS_IT
    return [
        Problem(Text.same(f"{exercise.id}/{path}"), Text.join([why, _OR_PUBLISH]))
        for path, why in found.items()
    ]


def _solutions(exercise: Exercise, *stems: str) -> Iterator[tuple[str, str]]:
    """Each file of those sources, by its path. A project has several."""
    for stem in (stem for stem in exercise.sources if stem.startswith(stems)):
        yield f"{stem}.py", exercise.sources[stem]
        modules = exercise.modules.get(stem, ())
        yield from ((f"{stem}/{path}", text) for path, text in modules if path.endswith(".py"))


def _on_the_site(exercise: Exercise, folder: Path) -> Iterator[tuple[str, str]]:
    """Each text by its path. The starter is there to be read, and `check` says if it passes."""
    yield from ((f"lesson.{lang}.md", text) for lang, text in exercise.lessons.items())
    yield from _solutions(exercise, "helpers", "checker")
    files = {f"files/{path}": data for path, data in exercise.files.items()}
    files |= {f"tests/{path}": data for path, data in exercise.kept.public.items()}
    for file in lesson_links(exercise, folder).files.values():
        files[file.relative_to(folder.resolve()).as_posix()] = file.read_bytes()
    yield from ((path, data.decode(errors="replace")) for path, data in files.items())


def _work_in(source: str, to_write: Collection[str]) -> set[str]:
    """The lines of the functions and classes that are set, or else of the whole program."""
    try:
        tree = ast.parse(source)
    except SyntaxError:  # running it reports that
        return set()
    set_ones = [node for node in tree.body if getattr(node, "name", None) in to_write]
    numbers = {number for node in set_ones or tree.body for number in _line_numbers(node)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):  # a docstring
            numbers -= set(_line_numbers(node))
    lines = (line for number, line in enumerate(source.split("\n"), 1) if number in numbers)
    return _lines("\n".join(x for x in lines if not x.lstrip().startswith(_NO_PART_OF_THE_WORK)))


def _line_numbers(node: ast.stmt) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def _lines(text: str) -> set[str]:
    """Without comments, spaces, or the marks of Python's prompt and Markdown's quotes."""
    bare = ("".join(line.partition("#")[0].split()).lstrip(">.") for line in text.splitlines())
    return set(filter(None, bare))


def _imports_reference(source: str) -> bool:
    imports = (n for n in ast.walk(ast.parse(source)) if isinstance(n, ast.ImportFrom))
    return any("reference" in (n.module, *(each.name for each in n.names)) for n in imports)

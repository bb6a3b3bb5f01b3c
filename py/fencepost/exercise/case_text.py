"""The text files in `cases/`: doctest lines, with a blank line after each case."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from ..model.exercise import Case, Tier
from ..model.snippet import Snippet, Statement, parse_snippet
from .case_file import DEFAULT_CONCEPT
from .fields import FORMAT, Fields

_PROMPT = re.compile(r"(\s*)>>> ?(.*)")
_WEIGHT = re.compile(r"#\s*weight\s*:\s*(\d{1,9}(?:\.\d{1,9})?)")
_FORMAT = re.compile(r"#\s*format\s*[:=]\s*(\d{1,9})")


@dataclass
class _Entry:
    """One prompt, with what stands under it."""

    number: int
    indent: str
    code: list[str]
    output: list[str] = field(default_factory=list)


def text_path(tier: Tier) -> str:
    return f"cases/{tier}.txt"


def read_case_text(text: str, tier: Tier, file: Fields, concepts: Sequence[str] = ()) -> list[Case]:
    """Problems go to `file`. With `concepts`, a case must be under one of them."""
    cases: list[Case] = []
    concept, name, weight = "", "", None
    for number, block in _blocks(text):
        at = file.at_line(number)
        if not isinstance(block, str):
            at.table["concept"] = concept
            at.choice("concept", concepts, required=bool(concepts))
            if read := _snippet(block, file):
                name = name or f"{tier} {len(cases) + 1}"
                cases.append(Case(name, tier, concept or DEFAULT_CONCEPT, *read, weight))
            name, weight = "", None
        elif points := _WEIGHT.fullmatch(block):
            weight = float(points[1])
        elif version := _FORMAT.fullmatch(block):
            at.table["format"] = int(version[1])
            at.check_format()
        elif block.startswith("##"):
            concept, name = block.lstrip("#").strip(), ""
        elif block.startswith("#") or not block:
            name = f"{name} {block[1:].strip()}".strip() if block else ""
        else:
            at.complain(
                "Start a line of Python with `>>> `, and a comment with `#`. A blank line ends a case; in an output, write it as `<BLANKLINE>`.",
                "파이썬 줄은 `>>> `로, 주석은 `#`으로 시작하세요. 빈 줄은 케이스의 끝을 뜻하니, 출력 속의 빈 줄은 `<BLANKLINE>`으로 적으세요.",
            )
    return cases


def cases_text(cases: Sequence[Case]) -> str:
    """A whole file, with the cases in their order under their concepts' headings."""
    parts = [f"# format: {FORMAT}\n"]
    for concept, own in groupby(cases, lambda case: case.concept):
        parts.append(f"## {concept}\n" + "\n".join(map(case_text, own)))
    return "\n".join(parts)


def case_text(case: Case) -> str:
    """One case, without its concept's heading."""
    lines = [f"# {' '.join(case.name.split())}"]
    lines += [] if case.weight is None else [f"# weight: {round(case.weight, 4):g}"]
    outputs = case.authors_results.get("output") or [None] * len(case.snippet.lines)
    for line, output in zip(case.snippet.lines, outputs, strict=True):
        lines.append(">>> " + line.code.replace("\n", "\n... "))
        lines += [each or "<BLANKLINE>" for each in output.split("\n")] if output else []
    return "\n".join(lines) + "\n"


def _blocks(text: str) -> Iterator[tuple[int, str | list[_Entry]]]:
    """Each case's entries, and each line between cases."""
    entries: list[_Entry] = []
    for number, line in enumerate([*text.split("\n"), ""], 1):
        if prompt := _PROMPT.fullmatch(line):
            entries.append(_Entry(number, prompt[1], [prompt[2]]))
        elif entries and line.strip():
            last = entries[-1]
            line = line.removeprefix(last.indent)
            if re.match(r"\.\.\.( |$)", line) and not last.output:
                last.code.append(line[4:])
            else:
                last.output.append("" if line.strip() == "<BLANKLINE>" else line)
        else:
            if entries:
                yield entries[0].number, entries
                entries = []
            yield number, line.strip()


def _snippet(
    entries: list[_Entry], file: Fields
) -> tuple[Snippet, dict[str, list[str | None]]] | None:
    lines: list[Statement] = []
    outputs: list[str | None] = []
    for entry in entries:
        code = "\n".join(entry.code).strip()
        if all(part.lstrip()[:1] in "#" for part in entry.code):
            continue
        try:
            lines += parse_snippet(code).lines
        except SyntaxError as error:
            file.at_line(entry.number + (error.lineno or 1) - 1).complain(
                f"Correct the syntax: {error.msg}.", f"문법을 고치세요: {error.msg}."
            )
            return None
        outputs += [None] * (len(lines) - len(outputs) - 1)
        outputs.append("\n".join(entry.output) if entry.output else None)
    return (Snippet(tuple(lines)), {"output": outputs}) if lines else None

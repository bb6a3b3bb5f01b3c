"""An exercise as a site holds it while its answer is secret."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from textwrap import indent

from ..model.exercise import Case, Exercise
from ..model.observation import read_observation
from ..model.stock import Stock
from ..model.values import parts

_PUBLIC_SOURCES = ("starter", "helpers", "checker")


def without_answer(exercise: Exercise) -> Exercise:
    """The reference gives way to its outline, and the stock answers in its place."""
    if exercise.stock is None:
        raise ValueError(f"{exercise.id} has a secret answer and no stock")
    sources = {s: code for s, code in exercise.sources.items() if s.startswith(_PUBLIC_SOURCES)}
    modules = {stem: files for stem, files in exercise.modules.items() if stem in sources}
    if exercise.modules.keys() - modules.keys():
        modules["reference"] = ()  # it is still a project
    return replace(
        exercise,
        sources=sources | {"reference": _outline(exercise, exercise.stock)},
        modules=modules,
        definitions=(*exercise.subjects, *["line"] * _has_own_line(exercise)),
        imports={n: code for n, code in exercise.imports.items() if n in exercise.used_names},
        cases=tuple(map(_unstated, exercise.cases)),
        mistakes=(),
        mutants=(),
        stepwise=None,
    )


def _has_own_line(exercise: Exercise) -> bool:
    return exercise.has_program_form and "line" not in exercise.subjects


def _unstated(case: Case) -> Case:
    """Only the reference's `line` could check a JSON case's stated result again."""
    return case if "output" in case.authors_results else replace(case, authors_results={})


def _outline(exercise: Exercise, stock: Stock) -> str:
    """All that feedback says of the reference: signatures, and the fixed keys of its results."""
    reference = exercise.sources["reference"]
    tests = (data.decode(errors="replace") for data in exercise.kept.public.values())
    cases = (case.snippet.code for case in exercise.cases)
    asked_for = {"__init__", *exercise.subjects, *_words(exercise.prelude, *tests, *cases)}
    signatures = _signatures(ast.parse(reference).body, asked_for)
    keys = sorted(_keys_in_results(stock) & _words(reference))
    return "\n".join([*signatures, f"# {' '.join(keys)}\n"])


def _signatures(body: Sequence[ast.stmt], names: Collection[str]) -> Iterator[str]:
    """Without bodies, types, bases, decorators, or default values that are worked out."""
    for node in body:
        if isinstance(node, ast.FunctionDef) and node.name in names:
            yield f"def {node.name}({_parameters(node.args)}):\n    ..."
        elif isinstance(node, ast.ClassDef) and node.name in names:
            methods = "\n".join(_signatures(node.body, names)) or "..."
            yield f"class {node.name}:\n{indent(methods, '    ')}"


def _parameters(arguments: ast.arguments) -> str:
    for node in ast.walk(arguments):
        if isinstance(node, ast.arg):
            node.annotation = None
    arguments.defaults = [_plain(each) for each in arguments.defaults]
    arguments.kw_defaults = [each and _plain(each) for each in arguments.kw_defaults]
    return ast.unparse(arguments)


def _plain(default: ast.expr) -> ast.expr:
    is_worked_out = any(isinstance(node, ast.Name | ast.Lambda) for node in ast.walk(default))
    return ast.Constant(...) if is_worked_out else default


def _keys_in_results(stock: Stock) -> set[str]:
    observations = (read_observation(each.reply) for each in stock.results.values())
    values = (part for lines in observations for line in lines for part in parts(line.result))
    return {key for each in values if isinstance(each, dict) for key in each if type(key) is str}


def _words(*texts: str) -> set[str]:
    return set(re.findall(r"\w+", "\n".join(texts)))

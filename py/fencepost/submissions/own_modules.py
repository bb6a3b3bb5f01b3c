"""Makes one file of an answer that imports from the learner's other files.

Only one file enters the sandbox, so a right answer in two files would otherwise score 0.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress

from ..text import Text
from .code_files import Code, top_level_names
from .model import NoGrade
from .notebook import Cell, parsed
from .notebook_slice import needed_code

_Import = ast.Import | ast.ImportFrom


def joined(source: str, names: Collection[str], modules: Mapping[str, list[Code]]) -> str | NoGrade:
    """Each import that `names` need is replaced by the code that it stands for.

    With no `names`, the source is a program, and needs all its imports.
    """
    done: set[str] = set()
    with suppress(SyntaxError):  # which is then the learner's feedback
        while module := _first_needed(source, names, modules):
            files = modules[module]
            is_clear = module not in done and len({file.source for file in files}) == 1
            whole = is_clear and _with_module(source, module, files[0])
            if not whole:
                return _not_joined(files)
            source = whole
            done.add(module)
    return source


def _first_needed(source: str, names: Collection[str], modules: Collection[str]) -> str | None:
    needed = needed_code([Cell(1, source, "")], names) if names else source
    imports = (node for node in ast.walk(parsed(needed)) if isinstance(node, _Import))
    return next((name for node in imports for name in _modules(node) if name in modules), None)


def _modules(node: _Import) -> list[str]:
    """Without their packages."""
    written = getattr(node, "module", None)
    return [name.rpartition(".")[2] for name in ([written] if written else _imported(node))]


def _imported(node: _Import) -> list[str]:
    return [alias.name for alias in node.names]


def _with_module(source: str, module: str, file: Code) -> str | None:
    """None where one file could not behave as the two do."""
    tree, lines = parsed(source), source.split("\n")
    every = [n for n in ast.walk(tree) if isinstance(n, _Import) and module in _modules(n)]
    if not (file.text and all(node in tree.body and _is_plain(node, lines) for node in every)):
        return None
    wanted: set[str] = set()
    for node in reversed(every):
        after = []
        for alias in node.names:
            local = alias.asname or alias.name
            if not getattr(node, "module", None):
                wanted.update(re.findall(rf"\b{local}\.(\w+)", source))
                after.append(f'{local} = __import__("sys").modules[__name__]')
            elif alias.name == "*":
                wanted.update(set(re.findall(r"\w+", source)) - top_level_names(source))
            else:
                wanted.add(alias.name)
                after += [f"{local} = {alias.name}"] * (local != alias.name)
        lines[node.lineno - 1 : node.end_lineno] = after
    code = needed_code([Cell(1, file.text, "")], wanted).partition("\n")[2]
    code = re.sub(r"(?m)^from __future__ .*\n", "", code)  # only a file's first lines may be such
    if top_level_names(code) & top_level_names(source):
        return None
    lines.insert(every[0].lineno - 1, f"# From {module}.py\n{code}# End of {module}.py")
    return "\n".join(lines)


def _is_plain(node: _Import, lines: Sequence[str]) -> bool:
    """It has its lines to itself, and gives names with no dot from one module."""
    bound = (alias.asname or alias.name for alias in node.names)
    is_alone = ";" not in "".join(lines[node.lineno - 1 : node.end_lineno])
    return is_alone and len(_modules(node)) == 1 and not any("." in name for name in bound)


def _not_joined(files: Sequence[Code]) -> NoGrade:
    paths = ", ".join(file.path for file in files)
    message = Text(
        f"The answer imports {paths}, and the files could not be joined into one. Put all of the answer in one file.",
        f"답안이 import하는 파일({paths})을 답안과 하나로 합칠 수 없습니다. 답안 전체를 한 파일에 넣으세요.",
    )
    return NoGrade("unreadable", message)

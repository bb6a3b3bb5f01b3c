"""Changes that take a statement, or what is done to a value, from the reference."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import replace

from .additions import added_after, added_before, always_jumps, is_first
from .edit import ADDITION, REWRITE, VALUE, Edit
from .listing import JUMPS, Place
from .material import WORDS, Material, is_value, likeness, role_of
from .precedence import binding, needed

_SIMPLE = (ast.Expr, ast.Assign, ast.AugAssign, ast.Raise)
_HOLE = "\0"


def wrappers(place: Place, material: Material) -> Iterator[Edit]:
    """What the reference does to a value in the same role, such as `round(_, 2)`, done to this one."""
    role, translation = role_of(place), material.translation
    if not is_value(place) or isinstance(place.node, ast.Constant) or role == "Expr":
        return
    for fragment in translation.model.fragments:
        outside = fragment.place
        if role_of(outside) != role or not is_value(outside) or outside.inner_names:
            continue
        for node in ast.iter_child_nodes(outside.node):
            part = translation.model.text_of(node)
            if not part or isinstance(node, ast.Constant) or not is_value(outside.listing[node]):
                continue
            form = replace(fragment, marked=fragment.marked.replace(part, _HOLE, 1))
            inner = place.operand(needed(outside.node, outside.listing[node].field))
            for cost, names in translation.renamings(form)[:2]:
                text = form.renamed(names).replace(_HOLE, inner)
                yield place.becomes(text, VALUE, 5 + cost / 2, binding(outside.node))


def statements(place: Place, material: Material) -> Iterator[Edit]:
    """One of the reference's simple statements, or its `for` header, in place of this one."""
    node = place.node
    if not isinstance(node, (ast.For, ast.Pass, *_SIMPLE, *JUMPS)):
        return
    words, translation = set(WORDS.findall(place.text)), material.translation
    for fragment in translation.model.fragments:
        theirs = fragment.place.node
        if isinstance(node, ast.For) and isinstance(theirs, ast.For):
            header = replace(fragment, marked=fragment.marked.partition("\n")[0].rstrip(":"))
            for cost, names in translation.renamings(header):
                end = place.listing[node.iter].end
                yield Edit(
                    5 + cost / 2, place.start, end, header.renamed(names), REWRITE, place.line
                )
        elif not isinstance(node, ast.For) and isinstance(theirs, _SIMPLE):
            base = 6 + (bool(place.loop) != bool(fragment.place.loop))
            for cost, names in translation.renamings(fragment):
                text = fragment.renamed(names)
                shared = likeness(words, set(WORDS.findall(text)))
                yield place.becomes(text, REWRITE, base + cost / 2 - 3 * shared)


def steps(place: Place, material: Material) -> Iterator[Edit]:
    """A statement of the reference's, of up to three lines, before or after this one."""
    node = place.node
    if not isinstance(node, ast.stmt) or not place.stands_alone:
        return
    for theirs, code, cost in material.borrowed_statements:
        cost += 2 * (bool(place.loop) != bool(theirs.loop))
        if is_first(place):
            yield added_before(place, code, ADDITION, cost - is_first(theirs))
        if not always_jumps(node):
            yield added_after(place, code, ADDITION, cost)

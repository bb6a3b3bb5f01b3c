"""The reference's expressions and statements, rewritten with the learner's names."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product

from .folding import folded
from .listing import MODULE, Listing, Place, Scope, is_docstring
from .shapes import called

Renaming = Mapping[str, str]
_MARKED = re.compile(r"_0_(\w+?)_0_")
_LONGEST_FRAGMENT = 200
_MOST_RENAMINGS = 6


@dataclass(frozen=True)
class Fragment:
    """Code of the reference, with its variables marked for renaming."""

    marked: str
    place: Place

    @cached_property
    def variables(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(_MARKED.findall(self.marked)))

    def renamed(self, names: Renaming) -> str:
        return _MARKED.sub(lambda found: names.get(found[1], found[1]), self.marked)


class Model:
    """One function of the reference, or its top level. It marks the tree that it is given."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.uses = _uses(scope)
        for place in scope.places:
            node = place.node
            if isinstance(node, ast.Name) and node.id in scope.variables.keys() - place.inner_names:
                node.id = f"_0_{node.id}_0_"

    @cached_property
    def fragments(self) -> list[Fragment]:
        places = (p for p in self.scope.places if p.end - p.start < _LONGEST_FRAGMENT)
        found = (Fragment(ast.unparse(p.node), p) for p in places if not _is_contract(p))
        # An inner function has marks of its own.
        return [each for each in found if self.scope.variables.keys() >= set(each.variables)]

    def text_of(self, node: ast.AST) -> str | None:
        return self._texts.get(node)

    @cached_property
    def _texts(self) -> dict[ast.AST, str]:
        return {fragment.place.node: fragment.marked for fragment in self.fragments}

    @cached_property
    def bodies(self) -> list[Fragment]:
        """The whole body, and the same as one `return` where it can be folded into one."""
        body = [
            s for s in self.scope.node.body if not is_docstring(s) and type(s) is not ast.Assert
        ]
        if not body or not self.scope.places:
            return []
        texts = ["\n".join(map(ast.unparse, body)), folded(body)]
        return [Fragment(text, self.scope.places[0]) for text in texts if text]


class Reference:
    def __init__(self, listing: Listing) -> None:
        nodes = list(ast.walk(listing.tree))
        self.calls = {called(node) for node in nodes if isinstance(node, ast.Call)}
        self.attributes = list(dict.fromkeys(n.attr for n in nodes if isinstance(n, ast.Attribute)))
        self.imports = [s for s in listing.tree.body if isinstance(s, (ast.Import, ast.ImportFrom))]
        docstrings = {child for n in nodes if is_docstring(n) for child in ast.iter_child_nodes(n)}
        values = [n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings]
        self.numbers = list(dict.fromkeys(v for v in values if type(v) in (int, float)))
        texts = (value for value in values if isinstance(value, str) and value.isprintable())
        # `print("Total:", n)` needs no space where the reference's f-string has one.
        self.texts = list(dict.fromkeys(each for text in texts for each in (text, text.strip())))
        self.models = {scope.name: Model(scope) for scope in listing.scopes}

    def model_for(self, scope: Scope) -> Model:
        """The function of the same name. For a helper of the learner's own, the longest one."""
        own = self.models.get(scope.name)
        is_program = len(self.models) == 1 or "input" in self.calls
        if own and not (scope.name == MODULE and is_program):
            return own
        return max(self.models.values(), key=lambda model: len(model.scope.places))


class Translation:
    """Which of the learner's variables may stand for each of the reference's, and at what cost."""

    def __init__(self, model: Model, scope: Scope) -> None:
        self.model, self.scope = model, scope
        self._choices: dict[str, list[tuple[float, str]]] = {}
        uses, theirs = _uses(scope), model.scope
        same_function = theirs.name == scope.name
        given = (
            dict(zip(theirs.parameters, scope.parameters, strict=False)) if same_function else {}
        )
        for rank, name in enumerate(theirs.variables):
            choices = []
            for own_rank, own in enumerate(scope.variables):
                shared = len(model.uses[name] & uses[own]) / max(
                    len(model.uses[name] | uses[own]), 1
                )
                cost = 2 * (1 - shared) - 0.5 * (own == name) + 0.05 * abs(rank - own_rank)
                if name in given:
                    cost = 0 if own == given[name] else cost + 1.5
                elif own in given.values():
                    cost += 1
                choices.append((max(cost, 0), own))
            self._choices[name] = sorted(choices)[:3]

    def renamings(self, fragment: Fragment) -> list[tuple[float, Renaming]]:
        """The likeliest first. No two variables get the same name."""
        wanted = fragment.variables
        found = []
        for picks in islice(product(*(self._choices[name] for name in wanted)), 81):
            names = [name for _, name in picks]
            if len(set(names)) == len(names):
                found.append(
                    (sum(cost for cost, _ in picks), dict(zip(wanted, names, strict=True)))
                )
        return [*sorted(found, key=lambda pair: pair[0])[:_MOST_RENAMINGS]]

    def whole(self) -> Renaming:
        """One name for each variable. Those with no counterpart keep their own where it is free."""
        pairs = sorted((c, name, own) for name, found in self._choices.items() for c, own in found)
        names: dict[str, str] = {}
        for cost, name, own in pairs:
            is_fit = cost < 1.9 and (own in self.scope.parameters) == (
                name in self.model.scope.parameters
            )
            if is_fit and name not in names and own not in names.values():
                names[name] = own
        for name in self._choices:
            names.setdefault(name, name + "_" * (name in names.values()))
        return names


def _is_contract(place: Place | None) -> bool:
    """An `assert` says which inputs are valid, and is no part of a solution."""
    return place is not None and (isinstance(place.node, ast.Assert) or _is_contract(place.above))


def _uses(scope: Scope) -> dict[str, set[str]]:
    """How each variable is used. Variables that are used alike play the same part."""
    uses: dict[str, set[str]] = {name: set() for name in scope.variables}
    for place in scope.places:
        if isinstance(place.node, ast.Name) and place.node.id in uses:
            uses[place.node.id].update(_use(place))
    return uses


def _use(place: Place) -> Iterator[str]:
    parent = place.parent
    yield f"{type(parent).__name__}.{place.field}"
    if isinstance(parent, ast.Attribute):
        yield parent.attr
    elif isinstance(parent, ast.Call):
        yield called(parent)
    elif isinstance(parent, (ast.Assign, ast.For)) and place.field.startswith("target"):
        value = parent.value if isinstance(parent, ast.Assign) else parent.iter
        yield f"{type(parent).__name__} {called(value) if isinstance(value, ast.Call) else type(value).__name__}"

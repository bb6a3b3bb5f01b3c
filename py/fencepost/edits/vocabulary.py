"""What a change to one function may be written with: its variables, their types, and known names."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from .listing import Listing, Scope, SourceNode
from .shapes import Shapes, outer, shape_of


@dataclass(frozen=True, eq=False)
class Vocabulary:
    listing: Listing
    scope: Scope
    shapes: Shapes
    subjects: Collection[str] = ()
    """The names that the exercise asks for."""

    def shape(self, node: ast.AST) -> str:
        if isinstance(node, ast.Name) and node.id not in self.scope.variables:
            return "function" if hasattr(builtins, node.id) else ""
        return shape_of(node, self.shapes)

    def variables(self, here: SourceNode, *types: str) -> list[str]:
        """Those that can have a value there, and were seen to hold one of these types."""
        return [name for name in here.variables() if outer(self.shapes.get(name, "")) in types]

    @cached_property
    def defined(self) -> list[str]:
        """The functions, classes, imports and top-level variables of the file."""
        names = list(self.listing.scopes[0].variables)
        for node in self.listing.nodes:
            if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
                names.append(node.name)
            elif isinstance(node, (ast.Import, ast.ImportFrom)):
                names += [alias.asname or alias.name for alias in node.names]
        return names

    def is_undefined(self, here: SourceNode) -> bool:
        if not isinstance(here.node, ast.Name):
            return False
        name = here.node.id
        scopes = {here.scope, *(above.scope for above in here.ancestors())}
        is_variable = name in here.inner_names or any(name in each.variables for each in scopes)
        return not is_variable and name not in self.defined and not hasattr(builtins, name)

    @cached_property
    def undefined(self) -> list[str]:
        """The names that the function reads as variables, and that nothing defines."""
        values = (each for each in self.scope.nodes if each.field != "func")
        return list(dict.fromkeys(each.text for each in values if self.is_undefined(each)))

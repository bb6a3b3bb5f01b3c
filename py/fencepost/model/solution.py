"""Code that answers an exercise: a learner's, or the teacher's own."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Solution:
    text: str
    """The main module, which the cases call or run."""
    modules: tuple[tuple[str, str], ...] = ()
    """The other files, each with its path from the working folder."""
    path: str = ""
    """What its author calls the main module. Feedback names it when there are other files."""

    @classmethod
    def of(cls, source: Source) -> Solution:
        if isinstance(source, Solution):
            return source
        if isinstance(source, str):
            return cls(source.removeprefix("\ufeff"))
        (path, text), *others = ((p, text.removeprefix("\ufeff")) for p, text in source.items())
        return cls(text, tuple(others), path)

    def for_page(self) -> str | dict[str, str]:
        """The reverse of `of`."""
        return {self.path: self.text, **dict(self.modules)} if self.modules else self.text

    def text_of(self, file: str) -> str:
        """`file` is as in a `Frame`."""
        return dict(self.modules).get(file, self.text)

    def with_text(self, file: str, text: str) -> Solution:
        """`file` is as in a `Frame`."""
        if not file:
            return replace(self, text=text)
        return replace(self, modules=tuple((dict(self.modules) | {file: text}).items()))

    @property
    def python_files(self) -> list[str]:
        """Each as in a `Frame`."""
        return ["", *(path for path, _ in self.modules if path.endswith(".py"))]

    def name_of(self, file: str) -> str:
        """For feedback. `file` is as in a `Frame`. Empty if there is only one."""
        return (file or self.path) if self.modules else ""


Source = Solution | str | Mapping[str, str]
"""A solution as it is at hand: one file's text, or texts by path with the main module first."""
Version = Solution | str
"""The reference, or a version of it: whole, or by the text of its main module."""

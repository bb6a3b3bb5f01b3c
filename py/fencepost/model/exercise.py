"""What an exercise is. Plain data, so it can cross to a worker."""

from __future__ import annotations

import json
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from ..text import LANGS, Lang, Text
from .code import Code
from .kept import KeptFiles
from .mutant import Mutant
from .snippet import RUN_PROGRAM, Args, Snippet, call_snippet
from .solution import Solution, Version
from .stock import Stock

Tier = Literal["example", "hidden", "private"]
TIERS: tuple[Tier, ...] = ("example", "hidden", "private")
EVERY = "*"
DEFAULT_SECONDS = 1.5
DEFAULT_MAIN = "solution.py"
RIGHT = "right."
"""Where the learner writes tests, it starts the stems of the tested exercise's model answers."""


class Policy(NamedTuple):
    """All that the format of a case's file means for grading it."""

    shares_state: bool
    """It runs in the module that the case before it left, as a user's calls would."""
    tuple_is_list: bool
    prints_count: bool
    raise_is_result: bool
    """A `raise` in the reference is a result, though `raises` does not list its exception."""


JSON_POLICY = Policy(
    shares_state=True, tuple_is_list=True, prints_count=False, raise_is_result=False
)
KEPT_POLICY = JSON_POLICY
"""A kept test gives its own verdict, in one run with the tests before it."""


@dataclass(frozen=True)
class Concept:
    id: str
    title: Text
    weight: int = 1
    rule: Text | None = None
    section: Text | None = None
    """The heading of the lesson's section whose anchor is `id`, if there is one."""


@dataclass(frozen=True)
class Case:
    name: str
    tier: Tier
    concept: str
    snippet: Snippet
    authors_results: Mapping[str, Any] = field(default_factory=dict)
    """What the author expects. From JSON, {"expected": value} or {"raises": "ValueError"}; from
    text, {"output": [what stands under each line, or None]}."""
    weight: float | None = None
    """Once any case has one, the points go by these, and a case with none counts as 1."""

    @property
    def args(self) -> Args | None:
        return self.snippet.args

    @property
    def file(self) -> str:
        is_text = self.args is None or "output" in self.authors_results
        return f"cases/{self.tier}.{'txt' if is_text else 'json'}"


Patch = tuple[tuple[str, str], ...]
"""(old, new) replacements in the reference's source; each `old` occurs exactly once."""


@dataclass(frozen=True)
class Mistake:
    id: str
    concept: str
    title: Text
    look: Text
    rule: Text
    variants: tuple[Patch, ...]


@dataclass(frozen=True)
class Exercise:
    id: str
    title: Text
    function: str
    """The one function that is set, if that is all there is to write; else empty."""
    parameters: tuple[str, ...]
    sources: Mapping[str, str]
    """Python files by stem."""
    lessons: Mapping[Lang, str]
    concepts: tuple[Concept, ...]
    cases: tuple[Case, ...]
    """Examples, then hidden, then private."""
    mistakes: tuple[Mistake, ...] = ()
    declares_concepts: bool = False
    """If not, the concepts are whatever the cases name."""
    returns: tuple[str, ...] = ()
    """Names for the parts of the result, when it is a tuple."""
    raises: tuple[str, ...] = ()
    """Exceptions that are results under the contract, not crashes."""
    missing_is_zero: bool = False
    stepwise: str | None = None
    """The list parameter that is taken item by item."""
    any_order: tuple[str, ...] = ()
    """The functions whose results may come in any order; EVERY stands for them all."""
    tolerance: float = 0
    numbers_by_equality: bool = False
    ignore_case: bool = False
    ignore_spaces: bool = False
    seconds: float = DEFAULT_SECONDS
    """The limit on one case."""
    shares_state: bool = False
    """Whether text cases do too."""
    main: str = DEFAULT_MAIN
    """The path of a solution's main module in the working folder."""
    modules: Mapping[str, tuple[tuple[str, str], ...]] = field(default_factory=dict)
    """For each of `sources` that is a folder, its files beside the main module."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """Those that each case starts with, by path."""
    private_files: tuple[str, ...] = ()
    """Those of them that only private cases get. judge/private_files.py finds them."""
    lacks_private_cases: bool = False
    """It has had some, and this copy of the course does not hold them."""
    today: str = ""
    """The ISO date on which the clock starts."""
    messages: bool = False
    """Whether every exception's message counts, and not only those that a case states."""
    exact_exceptions: bool = False
    prints: bool = True
    forbidden: tuple[str, ...] = ()
    graded_search: bool = False
    definitions: tuple[str, ...] = ()
    """The names that the reference defines, which cases take from the learner's file."""
    imports: Mapping[str, str] = field(default_factory=dict)
    """The names that the reference imports, each with a statement that does so."""
    helpers_use: tuple[str, ...] = ()
    shows_repair: bool = True
    """Whether a learner may see the change that repairs their code. The course decides."""
    publish_answer: bool | None = None
    """Whether a site may hold the reference. If it is not stated, the course decides."""
    stock: Stock | None = None
    """What answers in the reference's place on a site that does not hold it."""
    mutants: tuple[Mutant, ...] = ()
    """On a site, wrong versions of the reference to play against where no mistakes are known."""
    tests_for: str = ""
    """If the learner writes tests, the id of the tested exercise. All else is then that one's, but
    for the id, title, lessons, starter and model answer."""
    publish_tests: bool | None = None
    """Its own `publish_answer`, which is about the model tests."""
    kept: KeptFiles = field(default_factory=KeptFiles)
    loosely_tested: tuple[str, ...] = ()
    """Functions for which a kept test may allow several results, so no input is derived."""

    @cached_property
    def code(self) -> Code:
        return Code(self.id, self.sources)

    @cached_property
    def used_names(self) -> frozenset[str]:
        snippets = (*(case.snippet for case in self.cases), *self.sample_calls)
        return frozenset(self.helpers_use).union(*(snippet.needs for snippet in snippets))

    @cached_property
    def sample_calls(self) -> tuple[Snippet, ...]:
        public = self.cases_of("example", "hidden")
        return tuple(call for case in public for call in case.snippet.sample_calls)

    @property
    def has_kept_tests(self) -> bool:
        return any(case.snippet.test for case in self.cases)

    @cached_property
    def subjects(self) -> tuple[str, ...]:
        """What a learner has to define."""
        return tuple(n for n in self.definitions if n in self.used_names or n == self.function)

    @cached_property
    def prelude(self) -> str:
        """What runs before each case."""
        imports = [code for name, code in self.imports.items() if name in self.used_names]
        return "\n".join([*imports, self.sources.get("helpers", "")]).strip()

    @property
    def is_program(self) -> bool:
        return RUN_PROGRAM in self.used_names

    @property
    def is_tested_as_program(self) -> bool:
        """By cases, or only by kept tests."""
        return self.is_program or RUN_PROGRAM in self.loosely_tested

    @property
    def takes_json(self) -> bool:
        """Whether its inputs are the JSON arguments of `function`."""
        return self.cases[0].args is not None if self.cases else bool(self.function)

    @property
    def has_program_form(self) -> bool:
        """Whether a program that reads the arguments and prints `line(result)` will do."""
        return self.takes_json and "line" in self.definitions and self.function != "line"

    @cached_property
    def typed_while_loading(self) -> str:
        """Where a program would do, the first example, for the driver at the end of a file."""
        return json.dumps(self.cases[0].args) if self.cases and self.has_program_form else ""

    def policy_for(self, snippet: Snippet) -> Policy:
        if snippet.test:
            return KEPT_POLICY
        return self._text_policy if snippet.parameters is None else JSON_POLICY

    @cached_property
    def _text_policy(self) -> Policy:
        return Policy(self.shares_state, self.takes_json, self.prints, raise_is_result=True)

    def own_solution(self, version: Version) -> Solution:
        return (
            version
            if isinstance(version, Solution)
            else replace(self.solution("reference"), text=version)
        )

    def mutated(self, mutant: Mutant) -> Solution:
        reference = self.solution("reference")
        return reference.with_text(mutant.file, mutant.source(reference.text_of(mutant.file)))

    def solution(self, stem: str) -> Solution:
        """The reference, a starter or a model answer."""
        return Solution(self.sources.get(stem, ""), self.modules.get(stem, ()), self.main)

    def by_language(self, stem: str, otherwise: str = "") -> dict[Lang, str | dict[str, str]]:
        """A starter or a model answer, as the page takes it."""
        shared = stem if stem in self.sources else otherwise
        stems = {lang: f"{stem}.{lang}" for lang in LANGS}
        return {
            lang: self.solution(own if own in self.sources else shared).for_page()
            for lang, own in stems.items()
        }

    @property
    def public_files(self) -> dict[str, bytes]:
        return {path: data for path, data in self.files.items() if path not in self.private_files}

    @cached_property
    def uses_folder(self) -> bool:
        """If not, a solution of one file is not put there, which saves a little time."""
        return bool(self.files or self.modules) or self._needs_its_main

    @cached_property
    def runs_as(self) -> str:
        """`main`, but where that is free, a program has the name under which the page shows it."""
        name = self.tests_for or self.id
        own = f"{name}.py"
        is_taken = name in sys.stdlib_module_names or own in self.files
        is_fixed = self._needs_its_main or self.has_kept_tests
        return own if self.is_program and not (is_taken or is_fixed) else self.main

    @property
    def _needs_its_main(self) -> bool:
        """Whether the author chose that path, or a case speaks of it."""
        texts = [self.prelude, *(case.snippet.code for case in self.cases if case.args is None)]
        stem = DEFAULT_MAIN.removesuffix(".py")
        return self.main != DEFAULT_MAIN or any(stem in text for text in texts)

    def call(self, args: Args) -> Snippet:
        return call_snippet(self.function, {name: args[name] for name in self.parameters})

    def in_own_form(self, snippet: Snippet) -> Snippet:
        """A plain call of a JSON exercise's function is the same input as its JSON."""
        values = snippet.json_arguments(self.function) if self.takes_json else None
        if values is None or len(values) != len(self.parameters):
            return snippet
        return self.call(dict(zip(self.parameters, values, strict=True)))

    def cases_of(self, *tiers: Tier) -> tuple[Case, ...]:
        return tuple(case for case in self.cases if case.tier in tiers)

    def place_of(self, case: Case) -> Text:
        return Text.same(f"{self.id}/{case.file} ({case.name})")

    def public(self) -> Exercise:
        """The exercise as it would be with no private case: all that a site may hold."""
        cases = self.cases_of("example", "hidden")
        used = {case.concept for case in cases} | {mistake.concept for mistake in self.mistakes}
        concepts = tuple(concept for concept in self.concepts if concept.id in used)
        return replace(
            self,
            cases=cases,
            concepts=concepts,
            files=self.public_files,
            private_files=(),
            kept=replace(self.kept, private={}),
            lacks_private_cases=False,
        )

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "code"}

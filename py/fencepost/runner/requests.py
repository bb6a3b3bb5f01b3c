"""What the judge can ask of a runner. `Interpreter` has a method for each, named in lower case."""

from __future__ import annotations

import json
import marshal
from binascii import a2b_base64, b2a_base64
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

UNCOUNTED = 0
"""In place of a number of steps: the host's limit alone applies."""
ARGUMENTS = "_arguments"
"""The name under which a case's lines find `Run.arguments`."""
MAIN = "solution.py"
CASE_FILE, PROMPT_FILE = "<case>", "<stdin>"
"""The file names of a case's lines, and of what is typed at `>>>`."""
MAX_REPLY = 400_000
MAX_TESTS = 500
"""In a learner's file of tests."""
_MARSHAL_VERSION = min(marshal.version, 5)
"""The newest that the runner can read. Its own code needs that one, as a slice is a constant."""

# The json module's own wrappers round these two would take longer than most cases do.
_json: Any = json
_read_json = _json.scanner.make_scanner(json.JSONDecoder())
_write_json = _json.encoder.c_make_encoder(
    None, None, _json.encoder.encode_basestring_ascii, None, ":", ",", False, False, True
)

Request = tuple[Any, ...]
"""One of the classes below."""


class Setup(NamedTuple):
    """What an exercise gives to every solution."""

    files: str | None
    """What `pack` gave for bytes by path. With None, a solution of one file is in no folder."""
    today: str
    """The ISO date on which the clock starts, or empty."""


class Load(NamedTuple):
    """Run a solution as a module, leaving out the statements that fail, and find `names` in it."""

    source: str
    names: Sequence[str] = ()
    helpers: str = ""
    """Runs before each case."""
    typed: str = ""
    """Standard input while it loads."""
    steps: int = UNCOUNTED
    slot: int = 0
    main: str = MAIN
    """The path of `source` in the working folder."""
    modules: Sequence[tuple[str, str]] = ()
    """The solution's other files, each with its path."""
    left_out: Sequence[str] = ()
    """Statements not to run, by the ids that replies give."""
    unhurried: Sequence[str] = ()
    """Statements whose steps are not counted."""
    stop_after: int | None = None
    """Run only so many statements, and name the next."""


class Use(NamedTuple):
    """Go back to the solution that was loaded in that slot."""

    slot: int


class Run(NamedTuple):
    """Run a case on the solution in use, and give an outcome for each line."""

    steps: int
    afresh: bool
    """Whether the solution is loaded again first."""
    lines: Sequence[str]
    prints_count: bool = True
    watch: Literal["loops", "growth", "lines"] | None = "loops"
    """loops: when the steps run out, try to prove a loop endless. growth: also stop a value that
    doubles in each round. lines: the same, and reply with the lines run and the types held."""
    files: str | None = None
    """As in `Setup`: further files, for this case alone."""
    preparing: int = 0
    """How many of the first lines only give files, and so run before the solution is loaded."""
    tests: str | None = None
    """For a case that calls `run_test`: its own `Tests.packed`, or "" for those sent before."""
    arguments: str = ""
    """What `pack` gave."""


class Tests(NamedTuple):
    """A teacher's own tests, for the cases that follow."""

    packed: str
    """Their files by path, their names in order, their current folder, and what runs them."""
    compiled: str = ""
    """What `CompiledTests` gave, to save time."""


class CompiledTests(NamedTuple):
    """The code of the tests' files, as far as this interpreter has run them."""


class Collect(NamedTuple):
    """For `new`: the tests that pytest finds in the files that `Tests` named."""


class Observe(NamedTuple):
    """For `new`: run one of those, and say what it used."""

    name: str


class Compile(NamedTuple):
    """A solution's code for `TryTest`, so that its source never comes near a learner's tests."""

    files: Mapping[str, str]


class Note(NamedTuple):
    """Run a case's lines, and reply with their calls as those of a learner's test are noted."""

    lines: Sequence[str]


class LearnersTests(NamedTuple):
    """A learner's file of tests, for the `TryTest`s that follow."""

    source: str
    main: str
    paths: Sequence[str]
    """Of all the solution's files."""
    aliases: Sequence[str]
    """Other paths of its main module."""
    names: Sequence[str]
    is_program: bool


class TryTest(NamedTuple):
    """Run one of a learner's tests on a solution. Nothing says whether that one is right."""

    solution: str
    """What `Compile` gave, or what `pack` gave for a stand-in."""
    is_first: bool
    """Whether a new run of the file starts here."""
    name: str
    """A check outside the functions is named by its line. With no name, the reply lists them all."""
    following: str
    steps: int
    notes: bool = False
    """Whether to reply with what the test fed the solution."""


class Known(NamedTuple):
    """No request: what the reference does in one call, for a stand-in."""

    printed: str
    result: Any = None
    """For a program, what it prints with its prompts."""
    raised: Sequence[str] = ()
    message: str = ""
    arguments: Sequence[Any] = ()
    """As the call leaves them. An object is given by its attributes."""


class Measure(NamedTuple):
    """How many steps the last request took, and those lines in a form that `Run` starts sooner."""

    lines: Sequence[str]


class Opened(NamedTuple):
    """Which files the last case opened. The first such request starts the watch."""


class Script(NamedTuple):
    """Run a lesson's step."""

    source: str
    steps: int = UNCOUNTED


class Interact(NamedTuple):
    """Run a solution in the console, until it ends or needs a line that has not been typed."""

    solution: Load
    has_prompt: bool
    """Whether `>>>` follows."""
    arguments: Sequence[str]
    typed: Sequence[str | None]
    """None ends the input, as Ctrl+D does."""
    shown_from: int
    """The reply's screen begins when so many lines have been read. The learner has seen the rest."""
    seed: int
    now: float
    readings: Sequence[float]
    """What the clock gave the last time that this run was made."""


class Scan(NamedTuple):
    """Where the source uses those names. Nothing is run."""

    source: str
    names: Sequence[str]
    is_program: bool
    supplied: Sequence[str]
    """The learner's own modules, and what those define."""
    methods: Sequence[str]
    """Those of the classes there."""


class Record(NamedTuple):
    """After the `setup` requests, record that one. All are as `as_sent` gives them."""

    files: Mapping[str, str]
    """The sources to follow, by path."""
    setup: Sequence[str]
    request: str
    input_file: str
    """The file name of the code that calls them."""


class Translate(NamedTuple):
    """A notebook's cells as plain Python. Nothing is run. Only the sandbox can answer it."""

    source: str
    starts: Sequence[int]
    """The line of each cell's label, which its code follows."""
    names: Sequence[str]
    program: Sequence[int]
    """The cells that make up the answer, if it is a program."""


def as_sent(request: Request) -> str:
    """One line of ASCII. Arguments go after a tab: what is before it recurs, and is read once."""
    if type(request) is Run and request.arguments:
        return f"{to_json(request[:-1])}\t{request.arguments}"
    return to_json([type(request).__name__.lower(), *request])


def to_json(value: Any) -> str:
    return "".join(_write_json(value, 0))


def from_json(text: str) -> Any:
    return _read_json(text, 0)[0]


def pack(value: Any) -> str:
    """In a form that the runner reads twice as fast as JSON. Only the runner ever unpacks one."""
    return b2a_base64(marshal.dumps(value, _MARSHAL_VERSION), newline=False).decode()


def unpack(text: str) -> Any:
    return marshal.loads(a2b_base64(text))

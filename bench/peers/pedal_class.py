"""Grades a folder with Pedal, all in this process, and writes each submission's result as JSON.

It runs the cases and nothing else: Pedal's static analysis, which would slow it, is left out.
Pedal cannot end an endless loop, so a timer does, and that submission's result is null.
"""

import ast
import json
import signal
import sys
from pathlib import Path

from pedal.assertions.runtime import assert_equal  # type: ignore[import-not-found]
from pedal.core import commands as core  # type: ignore[import-not-found]
from pedal.resolvers.simple import resolve  # type: ignore[import-not-found]
from pedal.sandbox import commands as sandbox  # type: ignore[import-not-found]
from pedal.source import verify  # type: ignore[import-not-found]

SECONDS = 0.2
cases_file, folder, results_file = map(Path, sys.argv[1:])
del sys.argv[1:]  # a submission may call unittest.main()
CASES = ast.literal_eval(cases_file.read_text(encoding="utf-8"))


class Endless(BaseException):
    pass


def interrupt(*_: object) -> None:
    raise Endless


def passes(source: str) -> bool:
    core.clear_report()
    core.contextualize_report(source)
    core.suppress("runtime")  # some cases expect an exception; any other fails its assertion
    verify()
    sandbox.run()
    for (function, arguments), kind, expected in CASES:
        result = sandbox.call(function, *arguments)
        if kind == "raises":
            result = sandbox.get_exception().__class__.__name__
        assert_equal(result, expected)
    return bool(resolve().correct)


signal.signal(signal.SIGVTALRM, interrupt)
results: dict[str, bool | None] = {}
for path in sorted(folder.glob("*.py")):
    signal.setitimer(signal.ITIMER_VIRTUAL, SECONDS, SECONDS)
    try:
        results[path.stem] = passes(path.read_text(encoding="utf-8"))
    except Endless:
        results[path.stem] = None
signal.setitimer(signal.ITIMER_VIRTUAL, 0)
results_file.write_text(json.dumps(results), encoding="utf-8")

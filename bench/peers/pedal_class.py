"""Grades a folder with Pedal, all in this process, and prints how many passed.

It runs the cases and nothing else: Pedal's static analysis, which would slow it, is left out.
"""

import json
import sys
from pathlib import Path

from pedal.assertions.runtime import assert_equal  # type: ignore[import-not-found]
from pedal.core.commands import clear_report, contextualize_report  # type: ignore[import-not-found]
from pedal.resolvers.simple import resolve  # type: ignore[import-not-found]
from pedal.sandbox.commands import call, run  # type: ignore[import-not-found]
from pedal.source import verify  # type: ignore[import-not-found]

cases = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
passed = 0
for path in sorted(Path(sys.argv[2]).glob("*.py")):
    clear_report()
    contextualize_report(path.read_text(encoding="utf-8"))
    verify()
    run()
    for arguments, expected in cases:
        assert_equal(call("consume", *arguments), tuple(expected))
    passed += bool(resolve().correct)
print(passed)

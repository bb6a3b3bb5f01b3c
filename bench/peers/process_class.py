"""Grades a folder with a new CPython process for each submission. It runs the cases alone."""

import subprocess
import sys
from pathlib import Path

RUN_CASES = """
import ast, runpy, sys
_, cases_file, submission = sys.argv
del sys.argv[1:]
names = runpy.run_path(submission, run_name="solution")
wrong = 0
for (function, arguments), _, expected in ast.literal_eval(open(cases_file, encoding="utf-8").read()):
    try:
        wrong += names[function](*arguments) != expected
    except Exception as error:
        wrong += type(error).__name__ != expected
sys.exit(bool(wrong))
"""

cases_file, folder = sys.argv[1:]
for path in sorted(Path(folder).glob("*.py")):
    command = [sys.executable, "-I", "-S", "-c", RUN_CASES, cases_file, str(path)]
    subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=False)

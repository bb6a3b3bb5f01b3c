"""How many of Exercism's exercises come over with `fencepost new`.

python -m bench.exercism PUBLIC_FOLDER [NAME...]

An exercise counts if its solution passes, and every one of its `wrong` solutions fails.
"""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

COMMAND = Path(sys.executable).with_name("fencepost")


def _fencepost(*words: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([COMMAND, *map(str, words)], capture_output=True, encoding="utf-8")


def _fault(row: dict[str, Any], home: Path) -> tuple[str, int]:
    """What went wrong, if anything, and the number of tests that were left out."""
    name, own, course = row["name"], home / row["name"], ("--course", home / "course")
    solutions = {"right": row["solution"]} | {f"wrong{n}": s for n, s in enumerate(row["wrong"])}
    files = {f"class/{stem}.py": source for stem, source in solutions.items()}
    files |= {f"{row['module']}.py": row["solution"], **row["files"]}
    for path, text in files.items():
        (own / path).parent.mkdir(parents=True, exist_ok=True)
        (own / path).write_text(text, encoding="utf-8")
    given = ("--reference", own / f"{row['module']}.py", "--tests", next(own.glob("*_test.py")))
    made = _fencepost("new", name, *given, *course)
    if made.returncode:
        return made.stderr.strip()[-300:], 0
    left_out = sum(line.startswith("  ") for line in made.stdout.splitlines())
    graded = _fencepost("grade", name, own / "class", *course, "--format", "json")
    if graded.returncode == 2:
        return graded.stderr.strip()[-300:], left_out
    results = json.loads(graded.stdout)["results"]
    passed = [Path(each["submission"]).stem for each in results if each["status"] == "passed"]
    return "" if passed == ["right"] else f"these pass: {passed}", left_out


def main(public: str, *names: str) -> None:
    lines = Path(public, "exercism.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [row for row in map(json.loads, lines) if not names or row["name"] in names]
    right = whole = 0
    with tempfile.TemporaryDirectory() as home:
        _fencepost("init", Path(home, "course"))
        for row in rows:
            start = time.perf_counter()
            fault, left_out = _fault(row, Path(home))
            right += not fault
            whole += not (fault or left_out)
            seconds = time.perf_counter() - start
            print(f"{row['name']:28}{seconds:5.1f} s  {left_out} left out  {fault}", flush=True)
    print(f"{right} of {len(rows)} come over, {whole} of them with every test.")


if __name__ == "__main__":
    main(*sys.argv[1:])

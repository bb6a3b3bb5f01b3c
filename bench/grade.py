"""`fencepost grade` beside Pedal and pytest. Every time is a whole command's, start-up included."""

from __future__ import annotations

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import venv
from collections.abc import Iterator
from pathlib import Path

from fencepost.exercise.course import find_exercise
from fencepost.grading.pool import usable_cores

from .figure import Figure
from .made_up_class import write_from_corpus, write_generated
from .process import COMMAND, Timed, middle, timed

PEERS = ("pedal==3.0.4", "pytest==9.2.0")
PEDAL = "Pedal 3.0.4, one process"
PYTEST = "pytest 9.2.0, a process each"
PEER_SCRIPTS = Path(__file__).parent / "peers"
CLASS_SIZE = 1000
PYTEST_SAMPLE = 20
REPEATS = 3


def ours(exercise: str, path: Path, *options: str, jobs: int = 1, repeats: int = REPEATS) -> Timed:
    """The median run."""
    command = (
        str(COMMAND),
        "grade",
        exercise,
        str(path),
        "--format",
        "json",
        "--jobs",
        str(jobs),
        *options,
    )
    runs = [timed(*command, one_core=jobs == 1) for _ in range(repeats)]
    if b'"no_grade": "' in runs[0].output:
        raise RuntimeError(f"{command} left submissions without a grade")
    return middle(runs)


def install_peers(folder: Path) -> Path:
    venv.create(folder, with_pip=True)
    python = folder / "bin/python"
    pip = [str(python), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, *PEERS], check=True, stdout=sys.stderr)
    return python


def write_cases(path: Path) -> int:
    exercise = find_exercise(None, "consume")
    reference = exercise.code.find("reference", exercise.function)
    cases = [
        (list(args.values()), reference(**args)) for case in exercise.cases if (args := case.args)
    ]
    path.write_text(json.dumps(cases), encoding="utf-8")
    return len(cases)


def time_pytest(python: Path, cases: Path, paths: list[Path], *options: str) -> list[Timed]:
    module = shutil.copy(PEER_SCRIPTS / "pytest_cases.py", cases.parent)  # away from our settings
    command = (python, "-m", "pytest", "-q", *options, module)
    return [timed(*command, CASES=str(cases), SUBMISSION=str(path)) for path in paths]


def measure() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as place:
        folder = Path(place)
        python = install_peers(folder / "peers")
        count = write_cases(cases := folder / "cases.json")
        generated = write_generated(folder / "class", CLASS_SIZE)
        sample = sorted(generated.iterdir())[:PYTEST_SAMPLE]
        ours("consume", sample[0], repeats=1)  # prepares the sandbox

        alone = ours("consume", generated, "--search", "0")
        pedal = timed(python, PEER_SCRIPTS / "pedal_class.py", cases, generated)
        pytest_runs = time_pytest(python, cases, sample, "--tb=no", "-p", "no:cacheprovider")
        verdicts = [row["status"] == "passed" for row in json.loads(alone.output)["results"]]
        if int(pedal.output) != sum(verdicts) or any(
            (run.status == 0) != passed for run, passed in zip(pytest_runs, verdicts, strict=False)
        ):
            raise RuntimeError("the graders disagree, so their times cannot be compared")
        pytest = statistics.median(run.ms for run in pytest_runs)

        what = f"grade {CLASS_SIZE:,}, {count} cases alone, one core"
        yield Figure(what, alone.ms / CLASS_SIZE, "ms each", PEDAL, pedal.ms / CLASS_SIZE)
        yield Figure(what, alone.ms / CLASS_SIZE, "ms each", PYTEST, pytest)
        for exercise in ("consume", "audit"):
            varied = write_from_corpus(folder / exercise, exercise, CLASS_SIZE)
            full = ours(exercise, varied, repeats=1)
            what = f"grade {CLASS_SIZE:,} mostly wrong `{exercise}`, full feedback, one core"
            yield Figure(what, full.ms / CLASS_SIZE, "ms each", PYTEST, pytest)

        cores = usable_cores()
        shared = ours("consume", generated, "--search", "0", jobs=cores)
        what = f"grade {CLASS_SIZE:,}, cases alone, --jobs {cores}"
        yield Figure(what, shared.ms / 1000, "s", "--jobs 1", alone.ms / 1000)

        tenfold = write_generated(folder / "tenfold", 10 * CLASS_SIZE)
        large = ours("consume", tenfold, "--search", "0", repeats=1)
        what = f"grade {10 * CLASS_SIZE:,}, cases alone, one core"
        yield Figure(what, large.ms / 1000, "s", f"10 times {CLASS_SIZE:,}", alone.ms / 100)
        yield Figure(f"{what}: peak of the largest process", large.megabytes, "MB")

        for kind, path in (("right", sample[0]), ("wrong", sample[1])):
            # Here both give their feedback, so pytest keeps its tracebacks.
            pairs = [
                (ours("consume", path, repeats=1).ms, time_pytest(python, cases, [path])[0].ms)
                for _ in range(9)
            ]
            one, peer = map(statistics.median, zip(*pairs, strict=True))
            yield Figure(f"grade one {kind} submission, full feedback", one, "ms", PYTEST, peer)

        empty = str(folder / "cache")
        first = timed(COMMAND, "grade", "consume", sample[0], one_core=False, FENCEPOST_CACHE=empty)
        yield Figure("grade, first run: preparing the sandbox", first.ms / 1000, "s")

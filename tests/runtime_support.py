"""Drives the page's Python host directly, beneath the user interface."""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager

from support import COMMAND, EXERCISES, ROOT, SAMPLES, fencepost

CORRECT = (SAMPLES / "submissions/consume/correct/s020.py").read_text(encoding="utf-8")
ENDLESS = (SAMPLES / "trouble/endless-loop.py").read_text(encoding="utf-8")


def begin(page, **request):
    """Start a call, for `outcome` to collect."""
    page.evaluate(
        "(request) => { window.stopper = new AbortController();"
        "window.pending = fencepostHost.call(request, { stop: stopper.signal })"
        ".catch((error) => ({ fault: String(error) })); }",
        request,
    )


def outcome(page):
    reply = page.evaluate("pending")
    return reply.get("result", reply)


def grade(page, source=CORRECT):
    begin(page, op="grade", exercise="consume", source=source)
    return outcome(page)


def script(page, source):
    begin(page, op="script", source=source)
    return outcome(page)


def printed(page, source):
    result = script(page, source)
    assert result["finding"] is None
    return result["printed"]["text"].strip()


def wait_for_phase(page, phase):
    page.wait_for_function(
        "(phase) => { let now; fencepostHost.watch((state) => { now = state.phase; });"
        " return now === phase; }",
        arg=phase,
    )


def make_course(folder):
    """A course of `consume` alone. Returns that exercise's folder."""
    exercise = shutil.copytree(EXERCISES / "consume", folder / "exercises/consume")
    (folder / "course.toml").write_text("format = 1\n")
    return exercise


def write_case(exercise, tier, calls, **more):
    """Make one case the whole of a tier. It is known by its calls limit."""
    args = {"events": [], "limits": {"calls": calls, "tokens": 0, "seconds": 0}}
    case = {"name": f"limit {calls}", "concept": "running-total", "args": args} | more
    (exercise / f"cases/{tier}.json").write_text(json.dumps({"format": 1, "cases": [case]}))


def build(out, *options):
    built = fencepost("build", "--out", out, *options)
    assert built.returncode == 0, built.stderr
    return out


def bundled(path):
    """One of the page's modules, as a script that puts its exports in `made`."""
    command = (shutil.which("npx"), "esbuild", path, "--bundle", "--global-name=made")
    return subprocess.check_output(command, cwd=ROOT, text=True)


@contextmanager
def serving(*options):
    command = [COMMAND, "serve", *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield int(re.fullmatch(r"http://127\.0\.0\.1:(\d+)/\n", server.stdout.readline())[1])
        finally:
            server.terminate()

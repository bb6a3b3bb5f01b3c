"""Paths and helpers that the tests share."""

import io
import json
import subprocess
import sys
import time
from pathlib import Path

import openpyxl

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests/samples"
CORPUS = ROOT / "tests/corpus"
EXERCISES = ROOT / "py/fencepost/exercises"
COMMAND = Path(sys.executable).with_name("fencepost")


def fencepost(*arguments, **options):
    """Run the command as a real process."""
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 300} | options
    return subprocess.run([COMMAND, *map(str, arguments)], **options)


def read_json(path):
    return json.loads(path.read_text(encoding="utf-8"))


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def wait_until(state, seconds=60):
    """The first true value of `state()`, for what gives no event to wait for."""
    deadline = time.monotonic() + seconds
    while not (value := state()):
        assert time.monotonic() < deadline, f"still false after {seconds} s: {state}"
        time.sleep(0.02)
    return value


def workbook(sheets, formats=None):
    """The bytes of an .xlsx file, from each sheet's rows."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cell, number_format in (formats or {}).items():
            sheet[cell].number_format = number_format
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()

"""What unittest and pytest give a test, in plain Python.

This is never imported. The definitions that an exercise's cases need are copied to its helpers.py.
"""

import builtins
import importlib
import io
import math
import re
import sys
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from types import SimpleNamespace
from typing import NamedTuple
from unittest import TestCase  # noqa: F401


class raises:
    """The block must raise `expected`, with a message in which `match` is found."""

    def __init__(self, expected, match=""):
        self.expected = expected
        self.pattern = match

    def __enter__(self):
        return self

    def __exit__(self, kind, error, traceback):
        assert kind is not None, "no exception was raised"
        if not issubclass(kind, self.expected):
            return False
        self.exception = self.value = error
        self.type = kind
        return self.match(self.pattern)

    def match(self, pattern):
        assert re.search(pattern, str(self.value)), f"the message does not match {pattern!r}"
        return True


def not_close(actual, expected):
    """False alone would not tell a learner what their code gave."""
    print(f"{actual!r:.200} ≠ {expected!r:.200}", file=sys.stderr)
    return False


class approx:
    """Equal to a number, or a list or dictionary of numbers, that is close enough."""

    def __init__(self, expected, rel=None, abs=None, nan_ok=False):
        self.expected = expected
        self.relative = rel if rel is not None else 1e-6 if abs is None else 0
        self.absolute = 1e-12 if abs is None else abs
        self.nan_ok = nan_ok

    def __eq__(self, actual):
        return self.matches(actual) or not_close(actual, self.expected)

    def matches(self, actual):
        expected = self.expected
        if isinstance(expected, dict):
            return set(actual) == set(expected) and all(
                self.close(actual[key], expected[key]) for key in expected
            )
        if isinstance(expected, (list, tuple)):
            return len(actual) == len(expected) and all(map(self.close, actual, expected))
        return self.close(actual, expected)

    def close(self, actual, expected):
        if actual == expected or (self.nan_ok and actual != actual and expected != expected):
            return True
        with suppress(TypeError):
            allowed = max(self.relative * abs(expected), self.absolute)
            return math.isfinite(allowed) and abs(actual - expected) <= allowed
        return False


def almost_equal(first, second, places=7, delta=None):
    if first == second:
        return True
    difference = abs(first - second)
    close = round(difference, places) == 0 if delta is None else difference <= delta
    return close or not_close(first, second)


def same_items(first, second):
    """The same items, as often each, in any order."""
    first, second = list(first), list(second)
    return all(first.count(item) == second.count(item) for item in first + second)


class Output(NamedTuple):
    out: str
    err: str


@contextmanager
def captured_output():
    """Keeps what is printed, until `readouterr()` takes it."""
    streams = [io.StringIO(), io.StringIO()]

    def readouterr():
        output = Output(*(stream.getvalue() for stream in streams))
        for stream in streams:
            stream.seek(0)
            stream.truncate()
        return output

    with redirect_stdout(streams[0]), redirect_stderr(streams[1]):
        yield SimpleNamespace(readouterr=readouterr)


class MonkeyPatch(ExitStack):
    """Replaces attributes until the block ends."""

    def setattr(self, *where_and_value, raising=True):
        *where, value = where_and_value
        if len(where) == 1:
            module, _, name = where[0].rpartition(".")
            where = importlib.import_module(module), name
        if hasattr(*where):
            self.callback(builtins.setattr, *where, getattr(*where))
        else:
            self.callback(delattr, *where)
        builtins.setattr(*where, value)


def finished_program(typed):
    """What `subprocess.run` gives, without the prompts."""
    if isinstance(typed, bytes):
        printed = run_program(*typed.decode().splitlines()).encode()
    else:
        printed = run_program(*typed.splitlines())
    return SimpleNamespace(stdout=printed, stderr=printed[:0], returncode=0)


def mocked_lines():
    """The lines that the mock of `input` gives."""
    typed = []
    with suppress(StopIteration, EOFError, IndexError):
        while len(typed) < 100:
            typed.append(input(""))
    return typed


def run_file():
    typed = mocked_lines()
    streams = sys.stdin, sys.stdout, sys.stderr
    printed = run_program(*typed)
    sys.stdin, sys.stdout, sys.stderr = streams
    print(printed, end="")


def module_of(definition):
    return sys.modules[definition.__module__]


@contextmanager
def data_files(texts):
    """Inside the block, `open` reads these texts by their file names."""

    def open_text(file, mode="r", *arguments, **options):
        name = str(file).replace("\\", "/").rpartition("/")[2]
        if name not in texts:
            raise FileNotFoundError(2, "No such file or directory", str(file))
        if not mode.startswith("r"):
            raise PermissionError(13, "Files can only be read", str(file))
        return io.BytesIO(texts[name].encode()) if "b" in mode else io.StringIO(texts[name])

    with MonkeyPatch() as patch:
        patch.setattr(builtins, "open", open_text)
        patch.setattr(io, "open", open_text)
        yield

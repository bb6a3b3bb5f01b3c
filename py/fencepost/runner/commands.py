"""Runs one command. WebAssembly has no processes, so a Python script runs in this interpreter."""

from __future__ import annotations

import builtins
import io
import os
import random
import re
import runpy
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from types import ModuleType
from typing import Any, NamedTuple

from . import folder
from .steps import Runaway
from .streams import Standard
from .world import SCREEN_COMMANDS, exit_status

_PYTHON = re.compile(r"(.*/)?(python[\d.]*|py)(\.exe)?")
_OPTIONS_WITH_A_VALUE = ("-W", "-X")


class Pipe(Standard, io.BytesIO):
    name = "<stdin>"


class Ends(NamedTuple):
    """A command's standard streams."""

    stdin: Any
    stdout: Pipe
    stderr: Pipe


def typed(data: bytes) -> io.TextIOWrapper:
    return io.TextIOWrapper(Pipe(data), "utf-8")


def run(argv: Sequence[str], ends: Ends) -> int:
    """Gives the exit status. Raises FileNotFoundError if that command cannot run here."""
    name, *arguments = argv
    if _PYTHON.fullmatch(name):
        return _run_python(arguments, ends)
    if name.endswith(".py") and os.path.isfile(name):
        return _run_python(list(argv), ends)
    if name == "echo":
        ends.stdout.write(f"{' '.join(arguments)}\n".encode())
    elif name == "cat":
        ends.stdout.writelines(map(folder.read, arguments))
        ends.stdout.write(b"" if arguments else ends.stdin.read().encode())
    elif name not in SCREEN_COMMANDS:
        raise FileNotFoundError(
            f"{name}: only a Python script of the working folder can run here"
            " (여기에서는 작업 폴더의 Python 스크립트만 실행할 수 있습니다)"
        )
    return 0


def _run_python(arguments: list[str], ends: Ends) -> int:
    with _own_process(ends):
        try:
            _run_main(arguments)
        except SystemExit as ending:
            return exit_status(ending.code)
        except (Runaway, MemoryError):  # the limits are those of the whole call
            raise
        except BaseException as error:
            _print_traceback(error)
            return 1
    return 0


def _run_main(arguments: list[str]) -> None:
    while arguments and arguments[0].startswith("-") and arguments[0] not in ("-", "-c", "-m"):
        del arguments[: 2 if arguments[0] in _OPTIONS_WITH_A_VALUE else 1]
    sys.argv = arguments or ["-"]
    sys.path[0] = os.getcwd()
    main = sys.modules["__main__"] = ModuleType("__main__")
    source: str | bytes
    if sys.argv[0] == "-m":
        runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
        return
    if sys.argv[0] == "-c":
        path, source = "<string>", sys.argv.pop(1)
    elif sys.argv[0] == "-":
        path, source = "<stdin>", sys.stdin.read()
    else:
        path = main.__file__ = os.path.abspath(sys.argv[0])
        if not os.path.isfile(path):
            print(f"python: can't open file {path!r}: No such file or directory", file=sys.stderr)
            sys.exit(2)
        sys.path[0], source = os.path.dirname(path), folder.read(path)
    exec(compile(source, path, "exec", dont_inherit=True), vars(main))


def _print_traceback(error: BaseException) -> None:
    entry = error.__traceback__
    while entry and entry.tb_frame.f_globals is globals():
        entry = entry.tb_next
    traceback.print_exception(type(error), error, entry)


@contextmanager
def _own_process(ends: Ends) -> Iterator[None]:
    """Set aside what a process has to itself, and bring it back afterwards."""
    own = {name: vars(sys)[name] for name in ("argv", "path", "stdin", "stdout", "stderr")}
    modules = {"__main__": sys.modules["__main__"], **folder.take_imports()}
    directory, environment, own_input = os.getcwd(), dict(os.environ), builtins.input
    seed, chance = random.random(), random.getstate()
    logger = sys.modules["logging"].root if "logging" in sys.modules else None
    logging_setup = logger and {"handlers": logger.handlers, "level": logger.level}

    random.seed(seed)
    vars(builtins)["input"] = _input
    if logger:
        logger.handlers = []
    ends.stderr.number, ends.stdout.number = 2, 1
    sys.path, sys.stdin = [*sys.path], ends.stdin
    sys.stdout = stdout = io.TextIOWrapper(ends.stdout, "utf-8")
    sys.stderr = io.TextIOWrapper(ends.stderr, "utf-8", "backslashreplace", write_through=True)
    try:
        yield
    finally:
        for stream in (stdout, sys.stdout):
            with suppress(AttributeError, ValueError):  # the script has replaced or detached it
                stream.flush()
        folder.flush()
        folder.take_imports()
        sys.modules.update(modules)
        vars(sys).update(own)
        vars(builtins)["input"] = own_input
        random.setstate(chance)
        if logging := sys.modules.get("logging"):
            vars(logging.root).update(logging_setup or {"handlers": []})
        move_to(directory, environment)


def move_to(directory: Any, environment: dict[str, str]) -> None:
    os.chdir(directory)
    os.environ.clear()
    os.environ.update(environment)


def _input(prompt: object = "", /) -> str:
    print(prompt, end="")
    if line := sys.stdin.readline():
        return str(line).removesuffix("\n")
    raise EOFError("EOF when reading a line")

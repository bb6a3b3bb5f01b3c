import builtins
import importlib
import io
from contextlib import ExitStack
from contextlib import contextmanager
from contextlib import redirect_stderr
from contextlib import redirect_stdout
from types import SimpleNamespace
from typing import NamedTuple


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
            module, _, name = where[0].rpartition('.')
            where = (importlib.import_module(module), name)
        if hasattr(*where):
            self.callback(builtins.setattr, *where, getattr(*where))
        else:
            self.callback(delattr, *where)
        builtins.setattr(*where, value)

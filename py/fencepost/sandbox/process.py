"""Starts helper processes that cannot import a submission by accident.

`python -m` and multiprocessing's spawn both search the working folder first, where a learner's
`random.py` would be run on the host in place of the library's.
"""

from __future__ import annotations

import gc
import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

CAN_COPY = sys.platform == "linux"
"""Windows has no fork, and macOS's libraries do not survive one."""


def start_main(module: str, *arguments: str, **options: Any) -> subprocess.Popen[bytes]:
    """Call `module.main(*arguments)` in a new process, with pipes to its input and output."""
    path = [entry for entry in sys.path if entry]
    code = f"import sys; sys.path[:] = {path!a}; import {module} as m; m.main(*{arguments!a})"
    safe_path = ["-P"] if sys.version_info >= (3, 11) else []
    return subprocess.Popen(
        [sys.executable, *safe_path, "-c", code],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # Out of reach of the terminal's Ctrl-C: the parent decides when a helper ends.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        **options,
    )


class Copy:
    """A helper that has nothing to import, as it is a fork of this process. Use it like a Popen.

    Make it while no other thread can hold a lock that `serve` will need.
    """

    def __init__(self, serve: Callable[[IO[bytes], IO[bytes]], None]) -> None:
        (requests, self.stdin), (self.stdout, answers) = _pipe(), _pipe()
        self._status: int | None = None
        self._pid = os.fork()
        if not self._pid:
            try:
                os.setsid()
                gc.freeze()  # a collection would copy every page of the parent's
                self.stdin.close()
                self.stdout.close()
                serve(requests, answers)
            finally:
                os._exit(1)  # the parent's clean-up is not ours to run
        requests.close()
        answers.close()

    def kill(self) -> None:
        if self._status is None:
            with suppress(ProcessLookupError):  # another thread has just waited for it
                os.kill(self._pid, signal.SIGKILL)

    def wait(self) -> int:
        if self._status is None:
            self._status = os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
        return self._status


def _pipe() -> tuple[IO[bytes], IO[bytes]]:
    reading, writing = os.pipe()
    return os.fdopen(reading, "rb"), os.fdopen(writing, "wb")

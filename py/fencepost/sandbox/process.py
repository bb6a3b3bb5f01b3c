"""Starts helper processes that cannot import a submission by accident.

`python -m` and multiprocessing's spawn both search the working folder first, where a learner's
`random.py` would be run on the host in place of the library's.
"""

from __future__ import annotations

import subprocess
import sys
from typing import Any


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

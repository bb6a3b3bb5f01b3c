"""Writing files so that a failure or an interruption leaves the old one whole."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterable
from pathlib import Path


def write_atomically(path: Path, data: bytes | Iterable[bytes]) -> None:
    chunks = [data] if isinstance(data, bytes) else data
    if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        with path.open("wb") as device:
            device.writelines(chunks)
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    # The name keeps its start, so that an ignore rule for the file covers the draft too.
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.writelines(chunks)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)

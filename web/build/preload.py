"""Runs in Pyodide during the asset build. What it imports is in the snapshot, ready at once."""

import gc
import sys
from importlib import import_module

ENGINE = (
    "fencepost.browser.runner",
    "fencepost.runner.entry",
    "fencepost.judge.search.derive",
    "fencepost.feedback.errors",
)
COMMON = (
    *("__future__", "bisect", "collections", "collections.abc", "contextlib", "copy", "csv"),
    *("dataclasses", "enum", "functools", "heapq", "io", "itertools", "json", "math", "operator"),
    *("random", "re", "string", "types", "typing", "unicodedata", "_ast_unparse"),
    *("encodings.ascii", "encodings.latin_1", "encodings.utf_8_sig"),
)


def preload(_: str) -> str:
    for name in (*ENGINE, *COMMON):
        import_module(name)
    sys.modules["fencepost.browser.runner"].prepare("")
    gc.collect()
    # Later collections then skip all of this.
    gc.freeze()
    return " ".join(sys.modules)

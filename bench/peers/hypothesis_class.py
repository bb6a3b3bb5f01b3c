"""For each `consume` in a folder, Hypothesis looks for a failing input and shrinks it.

All run in this process, on as many inputs as Fencepost generates. It prints how many failed.
"""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from io import StringIO
from pathlib import Path
from typing import Any

from hypothesis import find, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample

reference_file, folder = map(Path, sys.argv[1:])
del sys.argv[1:]  # a submission may call unittest.main()

AMOUNTS = {name: st.integers(0, 20) for name in ("calls", "tokens", "seconds")}
EVENT = st.fixed_dictionaries({**AMOUNTS, "failure": st.sampled_from(["", "a", "b"])})
INPUTS = st.tuples(st.lists(EVENT, max_size=10), st.fixed_dictionaries(AMOUNTS))
SETTINGS = settings(max_examples=160, database=None, deadline=None, derandomize=True)


def consume_of(path: Path) -> Callable[..., Any]:
    names: dict[str, Any] = {"__name__": "solution"}
    with suppress(Exception, SystemExit):
        exec(path.read_text(encoding="utf-8"), names)
    return names.get("consume", print)  # type: ignore[no-any-return]


def has_failing_input(consume: Callable[..., Any]) -> bool:
    def fails(arguments: tuple[Any, ...]) -> bool:
        try:
            return bool(tuple(consume(*deepcopy(arguments))) != REFERENCE(*arguments))
        except Exception:
            return True

    try:
        find(INPUTS, fails, settings=SETTINGS)
    except NoSuchExample:
        return False
    except Exception:  # it keeps state, so a failure does not repeat
        pass
    return True


REFERENCE = consume_of(reference_file)
with redirect_stdout(StringIO()):
    failed = sum(has_failing_input(consume_of(path)) for path in sorted(folder.glob("*.py")))
print(failed)

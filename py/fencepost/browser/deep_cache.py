"""The wrapper of `functools.cache` and `lru_cache`, in Python.

A call through the real one, which is in C, takes room on the browser's small stack, and that ends
a recursion at about 400 levels. The library's own Python wrapper is too slow for the time limit,
and its frames would halve the recursion limit.
"""

from __future__ import annotations

import functools
from collections import OrderedDict
from collections.abc import Callable
from sys import getrecursionlimit, setrecursionlimit
from typing import Any

_MISSING = object()
_HIGHEST_LIMIT = 2**31 - 1


def install() -> None:
    vars(functools)["_lru_cache_wrapper"] = _cached


def _cached(function: Callable[..., Any], maxsize: int | None, typed: bool, info: Any) -> Any:
    results: Any = {} if maxsize is None else OrderedDict()
    hits = misses = 0

    def wrapper(*args: Any, **kwargs: Any) -> Any:
        nonlocal hits, misses
        key = functools._make_key(args, kwargs, typed) if kwargs or typed else args
        result = results.get(key, _MISSING)
        if result is not _MISSING:
            hits += 1
            if maxsize:
                results.move_to_end(key)
            return result
        misses += 1
        limit = getrecursionlimit()
        setrecursionlimit(min(limit + 1, _HIGHEST_LIMIT))  # for this frame
        try:
            results[key] = result = function(*args, **kwargs)
        finally:
            try:  # noqa: SIM105  (`suppress` would need a frame)
                setrecursionlimit(limit)
            except RecursionError:  # this call is at the limit, and the one around it sets it back
                pass
        if maxsize is not None and len(results) > maxsize:
            results.popitem(last=False)
        return result

    def cache_clear() -> None:
        nonlocal hits, misses
        results.clear()
        hits = misses = 0

    vars(wrapper).update(
        cache_clear=cache_clear, cache_info=lambda: info(hits, misses, maxsize, len(results))
    )
    return wrapper

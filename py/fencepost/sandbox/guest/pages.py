"""Lays out the memory so that an instance touches few of its pages.

Each page that it reads must be mapped, and each that it writes to must be copied. For a small
exercise, that takes longer than the cases do.
"""

import gc
import sys
import types

import _immortal  # type: ignore[import-not-found]

_plugs: list[object] = []


def make_all_immortal() -> None:
    """Or else counting a reference to an object would copy its page."""
    objects = gc.get_objects()
    gc.freeze()
    while objects:
        found: list[object] = []
        for each in objects:
            _immortal.make(each)
            found += each.co_consts if type(each) is types.CodeType else gc.get_referents(each)
        objects = [each for each in found if not sys._is_immortal(each)]  # type: ignore[attr-defined]


def plug_holes() -> None:
    """Fill the heap's gaps, so that what is made next lies together on new pages."""
    gc.collect()  # which also empties the lists of objects that are kept for reuse
    plugs: list[object] = [None] * 100_000
    end = id(bytes(1_000_000))
    count = 0
    for size in (32_768, 4096, 512, 128, 64, 32, 16, 2, 0):
        while count < len(plugs) and id(plug := bytes(size) if size else object()) < end:
            plugs[count] = plug
            count += 1
    _plugs.append(plugs)

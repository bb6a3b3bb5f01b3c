"""Rewrites functions of the guest's C library, so that guest/libc.py answers them.

WASI's own file system is a folder of the host, which has no quota, follows the host's rules for
names, and outlives a killed process. componentize-py cannot link another C library, so this edits
the finished component. It is tied to the pinned version, and fails if a function is missing.

The format: https://webassembly.github.io/spec/core/binary/modules.html
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from io import BytesIO

HEADER_BYTES = 8
CUSTOM, TYPES, FUNCTIONS, CODE = 0, 1, 3, 10
CORE_MODULE = 1
MODULE_NAME, FUNCTION_NAMES = 0, 1
I32, I64 = b"\x7f", b"\x7e"
ARGUMENTS = 4
ANSWER_TYPE = I32 * (1 + ARGUMENTS), I32
"""Of `$answer` in guest/libc.wat."""

NO_LOCALS, END, DROP = b"\x00", b"\x0b", b"\x1a"
LOCAL_GET, I32_CONST, CALL_INDIRECT = b"\x20", b"\x41", b"\x11"
CLAMP_TO_I32, WIDEN_TO_I64 = b"\xb9\xfc\x02", b"\xac"

Signature = tuple[bytes, bytes]


def redirect(component: bytes, replacements: str) -> bytes:
    """`replacements` is the source of guest/libc.py."""
    names = re.findall(r"^@replaces\ndef (\w+)", replacements, re.MULTILINE)
    sections = list(_sections(component[HEADER_BYTES:]))
    [place] = (
        n for n, (kind, data) in enumerate(sections) if kind == CORE_MODULE and _is_libc(data)
    )
    sections[place] = CORE_MODULE, _redirect_in(sections[place][1], names)
    return component[:HEADER_BYTES] + _joined(sections)


def _is_libc(module: bytes) -> bool:
    return _name_tables(module).get(MODULE_NAME) == _sized(b"libc.so")


def _redirect_in(module: bytes, names: list[str]) -> bytes:
    sections = list(_sections(module[HEADER_BYTES:]))
    readers = {kind: _Reader(data) for kind, data in sections}
    types = [readers[TYPES].signature() for _ in readers[TYPES].items()]
    signatures = [types[readers[FUNCTIONS].number()] for _ in readers[FUNCTIONS].items()]
    bodies = [readers[CODE].sized() for _ in readers[CODE].items()]
    table = _Reader(_name_tables(module)[FUNCTION_NAMES])
    numbered = [(table.number(), table.sized().decode()) for _ in table.items()]
    imported = len(numbered) - len(bodies)
    places = {name: number - imported for number, name in numbered}
    for index, name in enumerate(names):
        bodies[places[name]] = _body(index, signatures[places[name]], types.index(ANSWER_TYPE))
    code = _number(len(bodies)) + b"".join(map(_sized, bodies))
    edited = [(kind, code if kind == CODE else data) for kind, data in sections]
    return module[:HEADER_BYTES] + _joined(edited)


def _body(index: int, signature: Signature, answer_type: int) -> bytes:
    """Calls slot 0 of the table with `index` and the function's own arguments."""
    parameters, result = signature
    zero = I32_CONST + _number(0)
    code = NO_LOCALS + I32_CONST + _number(index)
    for place, kind in enumerate(parameters):
        code += LOCAL_GET + _number(place) + (CLAMP_TO_I32 if kind == I64[0] else b"")
    code += zero * (ARGUMENTS - len(parameters))
    code += zero + CALL_INDIRECT + _number(answer_type) + _number(0)
    return code + {I32: b"", I64: WIDEN_TO_I64, b"": DROP}[result] + END


def _name_tables(module: bytes) -> dict[int, bytes]:
    title = _sized(b"name")
    for kind, data in _sections(module[HEADER_BYTES:]):
        if kind == CUSTOM and data.startswith(title):
            return dict(_sections(data.removeprefix(title)))
    return {}


class _Reader(BytesIO):
    def number(self) -> int:
        byte = self.read(1)[0]
        return byte if byte < 0x80 else byte - 0x80 + (self.number() << 7)

    def sized(self) -> bytes:
        return self.read(self.number())

    def items(self) -> range:
        return range(self.number())

    def signature(self) -> Signature:
        self.read(1)  # says that it is a function's
        return self.sized(), self.sized()


def _sections(data: bytes) -> Iterator[tuple[int, bytes]]:
    reader = _Reader(data)
    while kind := reader.read(1):
        yield kind[0], reader.sized()


def _joined(sections: list[tuple[int, bytes]]) -> bytes:
    return b"".join(bytes([kind]) + _sized(data) for kind, data in sections)


def _sized(data: bytes) -> bytes:
    return _number(len(data)) + data


def _number(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + _number(value >> 7)

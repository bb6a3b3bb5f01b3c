"""A file as the text by which it is compared and shown."""

from __future__ import annotations

from binascii import crc32
from contextlib import closing, suppress

_SQLITE = b"SQLite format 3\0"


def file_text(data: bytes) -> str:
    """Line ends, spaces before them, empty lines at the end and a byte-order mark do not count."""
    if data.startswith(_SQLITE) and (rows := _database_text(data)) is not None:
        return rows
    if b"\0" in data:
        return f"({len(data)} bytes, CRC {crc32(data):08x})"
    lines = data.decode("utf-8-sig", "backslashreplace").rstrip().split("\n")
    return "\n".join(line.rstrip() for line in lines)


def fingerprint(text: str) -> str:
    return f"{len(text)}:{crc32(text.encode()):08x}"


def _database_text(data: bytes) -> str | None:
    """Its tables and rows, since the same ones can be stored in many ways."""
    import sqlite3

    with suppress(sqlite3.Error), closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(data)
        tables = database.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT GLOB 'sqlite_*'"
        )
        lines = []
        for (table,) in sorted(tables):
            rows = database.execute('SELECT * FROM "{}"'.format(table.replace('"', '""')))
            lines.append(f"{table}({', '.join(column[0] for column in rows.description)})")
            lines += sorted(map(repr, rows))
        return "\n".join(lines)
    return None

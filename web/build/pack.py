"""Runs in Pyodide during the asset build, since bytecode is particular to a Python version."""

import importlib.util
import lzma
import marshal
import zipfile
from pathlib import Path

OUTPUT = "/library.zip"
# Checked against no source, so the file holds no time stamp.
PYC_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def add(archive: zipfile.ZipFile, name: str, data: bytes) -> None:
    if name.endswith(".py"):
        data = PYC_HEADER + marshal.dumps(compile(data, name, "exec", dont_inherit=True))
        name += "c"
    archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 9)


def compile_zip(path: str) -> str:
    with zipfile.ZipFile(path) as sources, zipfile.ZipFile(OUTPUT, "w") as archive:
        for name in sorted(sources.namelist()):
            add(archive, name, sources.read(name))
    return OUTPUT


def add_folder(folder: str) -> str:
    with zipfile.ZipFile(OUTPUT, "a") as archive:
        for path in sorted(Path(folder).rglob("*.py")):
            add(archive, path.relative_to(folder).as_posix(), path.read_bytes())
    return OUTPUT


def xz(path: str) -> str:
    """The settings suit memory, which is made of words of four bytes."""
    filters = [{"id": lzma.FILTER_LZMA2, "lc": 1, "lp": 2, "pb": 2}]
    file = Path(path)
    file.write_bytes(lzma.compress(file.read_bytes(), check=lzma.CHECK_CRC32, filters=filters))
    return path

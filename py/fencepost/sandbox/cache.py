"""Keeps the compiled guest in the user's cache. It is machine code, so it is private and checked."""

from __future__ import annotations

import os
import platform
import shutil
import sys
import zlib
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import platformdirs
import wasmtime
from wasmtime.component import Component

from ..files import write_atomically
from ..problems import InputError
from ..text import Lang, Text
from .ipython import transformer_files

HERE = Path(__file__).parent
GUEST = HERE / "guest"
RUNNER = HERE.parent / "runner"
COMPILED = "guest.cwasm"
SEAL = "seal.txt"
VERSIONS_KEPT = 3
# Each thread costs memory, and a small container still sees all of its host's cores.
COMPILE_THREADS = 4
UNFIT = (OSError, ValueError, wasmtime.WasmtimeError)

PROGRESS = {
    "build": Text(
        "Preparing the sandbox, once (1/2): building Python for WebAssembly...",
        "샌드박스를 처음 한 번 준비합니다 (1/2): WebAssembly용 Python을 만드는 중...",
    ),
    "compile": Text(
        "Preparing the sandbox, once (2/2): compiling it for this machine...",
        "샌드박스를 처음 한 번 준비합니다 (2/2): 이 컴퓨터에 맞게 컴파일하는 중...",
    ),
    "wait": Text(
        "Waiting for another run to finish preparing the sandbox...",
        "다른 실행이 샌드박스 준비를 마치기를 기다리는 중...",
    ),
}


def load_guest(engine: wasmtime.Engine, lang: Lang) -> Component:
    root = cache_folder()
    entry = root / f"sandbox-{cache_key()}"
    with suppress(*UNFIT):
        return _load(engine, entry)
    return _prepare_and_load(engine, entry, lang)


def cache_folder() -> Path:
    root = Path(os.environ.get("FENCEPOST_CACHE") or platformdirs.user_cache_dir("fencepost"))
    root = root.absolute() / "sandbox"
    try:
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = root.stat()
    except OSError as error:
        raise _unusable(root, Text.same(error.strerror or "")) from None
    if sys.platform != "win32" and (status.st_uid != os.getuid() or status.st_mode & 0o022):
        raise _unusable(root, Text("other users can change it", "다른 사용자가 고칠 수 있음"))
    return root


def cache_key() -> str:
    parts = [f"{sys.platform} {platform.machine()}".encode()]
    for tool in ("wasmtime", "componentize_py", "pytest"):
        # The folder's name holds the version, and importlib.metadata is slow to import.
        spec = find_spec(tool)
        packages = Path(spec.origin or "").parent.parent if spec else HERE
        parts += sorted(path.name.encode() for path in packages.glob(f"{tool}-*.dist-info"))
    makers = [HERE / name for name in ("engine.py", "prepare.py", "redirect.py")]
    sources = [*makers, *GUEST.glob("*.*"), *RUNNER.glob("*.py")]
    parts += [path.read_bytes() for path in sorted(sources)]
    parts += transformer_files().values()
    return _checksum(b"\0".join(parts))


def _unusable(root: Path, why: Text) -> InputError:
    return InputError.of(
        f"The sandbox cannot be kept here ({why.en}). Set FENCEPOST_CACHE to a folder of your own.",
        f"여기에는 샌드박스를 보관할 수 없습니다({why.ko}). FENCEPOST_CACHE에 본인만 쓰는 폴더를 지정하세요.",
        place=str(root),
    )


def _load(engine: wasmtime.Engine, entry: Path) -> Component:
    """Raises one of UNFIT when the entry is absent, damaged, or for another kind of processor."""
    compiled = entry / COMPILED
    stamp, checksum = (entry / SEAL).read_text(encoding="ascii").split()
    if stamp != _stamp(compiled):  # touched, or restored by a CI cache
        if checksum != _checksum(compiled.read_bytes()):
            raise ValueError(f"{COMPILED} has changed")
        _seal(entry, checksum)
    if sys.platform == "win32":  # there a mapped file cannot be replaced, and Wine cannot map it
        return Component.deserialize(engine, compiled.read_bytes())
    return Component.deserialize_file(engine, str(compiled))


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size}:{status.st_mtime_ns}"


def _checksum(data: bytes) -> str:
    """Against accidents. The folder's permissions keep other people out."""
    return f"{len(data):x}-{zlib.crc32(data):08x}"


def _seal(entry: Path, checksum: str) -> None:
    write_atomically(entry / SEAL, f"{_stamp(entry / COMPILED)} {checksum}".encode())


def _prepare_and_load(engine: wasmtime.Engine, entry: Path, lang: Lang) -> Component:
    from filelock import FileLock, Timeout

    lock = FileLock(entry.with_name("lock"))
    try:
        lock.acquire(timeout=0)
    except Timeout:
        print(PROGRESS["wait"][lang], file=sys.stderr)
        lock.acquire()
    try:
        with suppress(*UNFIT):
            return _load(engine, entry)
        _prune(entry.parent)
        _prepare(entry, lang)
        return _load(engine, entry)
    except UNFIT as error:
        raise _unusable(entry.parent, Text.same(" ".join(str(error).split()))) from None
    finally:
        lock.release()


def _prune(root: Path) -> None:
    """Remove what interrupted runs left, and old versions. Call it with the lock held."""
    entries = sorted(root.glob("sandbox-*"), key=lambda path: path.stat().st_mtime, reverse=True)
    for path in (*root.glob("draft-*"), *entries[VERSIONS_KEPT - 1 :]):
        shutil.rmtree(path, ignore_errors=True)


def _prepare(entry: Path, lang: Lang) -> None:
    import subprocess
    import tempfile

    from .process import start_main

    with tempfile.TemporaryDirectory(prefix="draft-", dir=entry.parent) as draft:
        # A process for each step, so that the second does not start with the first one's memory.
        for step in ("build", "compile"):
            print(PROGRESS[step][lang], file=sys.stderr)
            environment = os.environ | {"TMPDIR": draft, "RAYON_NUM_THREADS": str(COMPILE_THREADS)}
            with start_main(
                f"{__package__}.prepare", step, draft, stderr=subprocess.STDOUT, env=environment
            ) as process:
                try:
                    said = process.communicate()[0].decode(errors="replace")
                finally:
                    process.kill()
            if process.returncode:
                details = f"\n{step}: {process.returncode}\n{said[-1000:]}".rstrip()
                raise InputError.of(
                    "The sandbox could not be prepared. It needs about 650 MB of memory and"
                    f" 200 MB of disk here: check both, and try again.{details}",
                    "샌드박스를 준비하지 못했습니다. 메모리 약 650 MB와 이 위치의 디스크 공간 200 MB가"
                    f" 필요하니, 확인한 뒤 다시 시도하세요.{details}",
                    place=str(entry.parent),
                )
        entry.mkdir(exist_ok=True)
        (entry / SEAL).unlink(missing_ok=True)
        Path(draft, COMPILED).replace(entry / COMPILED)
        _seal(entry, _checksum((entry / COMPILED).read_bytes()))

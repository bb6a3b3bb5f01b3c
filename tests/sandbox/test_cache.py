"""The prepared sandbox, as real processes find it. Only one test pays for a preparation."""

import os
import shutil
import signal
import subprocess
import sys

import pytest
from support import COMMAND, SAMPLES, fencepost

from fencepost.problems import InputError
from fencepost.sandbox import cache
from fencepost.sandbox.engine import make_engine

GRADE = ("grade", "consume", SAMPLES / "trouble/guarded-main.py")


class Preparing(Exception):
    pass


@pytest.fixture
def compiled(sandbox, tmp_path, monkeypatch):
    """In a copy of the cache, where the start of a preparation raises Preparing."""
    name = f"sandbox-{cache.cache_key()}"
    original = cache.cache_folder() / name
    monkeypatch.setenv("FENCEPOST_CACHE", str(tmp_path))
    entry = shutil.copytree(original, cache.cache_folder() / name)

    def prepare(*_):
        raise Preparing

    monkeypatch.setattr(cache, "_prepare", prepare)
    yield entry / cache.COMPILED
    shutil.rmtree(entry, ignore_errors=True)


def test_after_an_interruption_two_runs_at_once_prepare_one_private_sandbox(tmp_path):
    (tmp_path / "shutil.py").write_text("open('imported', 'w')")
    options = {
        "env": os.environ | {"FENCEPOST_CACHE": "cache"},
        "cwd": tmp_path,
        "stdout": subprocess.DEVNULL,
        "stderr": subprocess.PIPE,
        "text": True,
    }
    with subprocess.Popen([COMMAND, *GRADE], **options) as interrupted:
        assert any("1/2" in line for line in interrupted.stderr)
        interrupted.send_signal(signal.SIGINT)
        assert "Traceback" not in interrupted.stderr.read()
    assert interrupted.returncode == 130
    root = tmp_path / "cache/sandbox"
    (root / "draft-left-by-a-power-cut").mkdir()

    runs = [subprocess.Popen([COMMAND, *GRADE], **options) for _ in range(2)]
    said = "".join(run.communicate()[1] for run in runs)
    assert [run.returncode for run in runs] == [0, 0], said
    assert (said.count("1/2"), said.count("2/2")) == (1, 1)
    assert [path.name for path in root.iterdir() if path.is_dir()] == [
        f"sandbox-{cache.cache_key()}"
    ]
    assert root.stat().st_mode & 0o077 == 0
    assert not (tmp_path / "imported").exists()
    image = next(root.glob(f"*/{cache.COMPILED}")).read_bytes()
    assert all(os.fsencode(place) not in image for place in (tmp_path, cache.HERE, sys.prefix))


def test_a_restored_copy_with_another_date_is_used(compiled):
    os.utime(compiled, (1, 1))
    assert cache.load_guest(make_engine(), "en").get_export_index("answer")


def change_a_byte(path):
    data = bytearray(path.read_bytes())
    data[len(data) // 2] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize(
    "damage",
    [
        change_a_byte,
        lambda path: os.truncate(path, 1000),
        lambda path: path.unlink(),
        lambda path: path.with_name(cache.SEAL).unlink(),
        lambda path: path.with_name(cache.SEAL).write_bytes(b"\xff"),
    ],
)
def test_a_damaged_sandbox_is_prepared_again_and_never_run(compiled, damage):
    damage(compiled)
    with pytest.raises(Preparing):
        cache.load_guest(make_engine(), "en")


def test_a_change_to_the_runner_changes_the_key(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "RUNNER", shutil.copytree(cache.RUNNER, tmp_path / "runner"))
    before = cache.cache_key()
    (tmp_path / "runner/values.py").write_text("")
    assert cache.cache_key() != before


def test_a_cache_that_others_can_write_to_is_refused(tmp_path):
    (tmp_path / "sandbox").mkdir()
    (tmp_path / "sandbox").chmod(0o777)
    result = fencepost(*GRADE, env=os.environ | {"FENCEPOST_CACHE": str(tmp_path)})
    assert (result.returncode, result.stdout) == (2, "")
    assert "FENCEPOST_CACHE" in result.stderr


def test_a_cache_that_cannot_be_made_is_explained_in_korean(tmp_path):
    (tmp_path / "file").touch()
    environment = os.environ | {"FENCEPOST_CACHE": str(tmp_path / "file")}
    result = fencepost(*GRADE, "--lang", "ko", env=environment)
    assert (result.returncode, result.stdout) == (2, "")
    assert "FENCEPOST_CACHE에" in result.stderr


def test_a_sandbox_that_does_not_load_once_prepared_is_refused_with_the_cause(
    compiled, monkeypatch
):
    compiled.write_bytes(b"not machine code")
    monkeypatch.setattr(
        cache, "_prepare", lambda entry, _: cache._seal(entry, cache._checksum(b"not machine code"))
    )
    with pytest.raises(InputError, match="ELF"):
        cache.load_guest(make_engine(), "en")


@pytest.mark.parametrize("machine", ["ARM64", "riscv64"])
@pytest.mark.parametrize("command", [GRADE, ("check", "consume")])
def test_a_system_without_wasmtimes_library_gets_a_message(tmp_path, machine, command):
    pretence = f"""
import platform
other = "AMD64" if platform.machine() in ("arm64", "aarch64") else {machine!r}
platform.machine = lambda: other
"""
    (tmp_path / "sitecustomize.py").write_text(pretence)
    result = fencepost(*command, env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert (result.returncode, result.stdout) == (2, "")
    assert "WSL" in result.stderr
    assert "Traceback" not in result.stderr

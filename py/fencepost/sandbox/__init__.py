"""Runs learner code in WebAssembly instances of CPython, under wasmtime."""

import platform

from ..problems import InputError

try:
    import wasmtime  # noqa: F401  # loads a native library, which some systems do not have
except (OSError, RuntimeError) as error:
    _system = f"{platform.system()} {platform.machine()}"
    raise InputError.of(
        f"The sandbox cannot run on this system ({_system}), because wasmtime does not load:"
        f" {error}\nOn Windows for ARM, install Fencepost inside WSL.",
        f"wasmtime을 불러올 수 없어 이 시스템({_system})에서는 샌드박스를 실행할 수 없습니다:"
        f" {error}\nARM용 Windows에서는 WSL 안에 Fencepost를 설치하세요.",
    ) from None

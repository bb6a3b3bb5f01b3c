"""The one wasmtime configuration: compiled code loads only under the settings that made it."""

from __future__ import annotations

import platform
import sys

import wasmtime

# Well inside the 2 MB that a Windows thread has, so that an overflow is a trap and not our death.
STACK_BYTES = 1 << 20


def make_engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.consume_fuel = True
    config.max_wasm_stack = STACK_BYTES
    if (sys.platform, platform.machine()) == ("linux", "x86_64"):
        # Naming the target leaves out this processor's extensions: CI and Gradescope prepare on
        # one machine and grade on another.
        config.target = "x86_64-unknown-linux-gnu"
    return wasmtime.Engine(config)

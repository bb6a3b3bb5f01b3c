"""The one wasmtime configuration: compiled code loads only under the settings that made it."""

from __future__ import annotations

import wasmtime

# Well inside the 2 MB that a Windows thread has, so that an overflow is a trap and not our death.
STACK_BYTES = 1 << 20


def make_engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.consume_fuel = True
    config.max_wasm_stack = STACK_BYTES
    return wasmtime.Engine(config)

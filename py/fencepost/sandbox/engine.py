"""The one wasmtime configuration: compiled code loads only under the settings that made it."""

from __future__ import annotations

import platform
import sys

import wasmtime
from wasmtime import _bindings

STACK_BYTES = 128 << 20
"""So much that Python always reaches its own limit first (see guest/deep_stack.wat)."""
THREAD_STACK_BYTES = STACK_BYTES + (8 << 20)


def make_engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.consume_fuel = True
    config.max_wasm_stack = STACK_BYTES
    # wasmtime refuses a stack above this setting, which its Python package does not wrap.
    _bindings.wasmtime_config_async_stack_size_set(config.ptr(), THREAD_STACK_BYTES)
    if (sys.platform, platform.machine()) == ("linux", "x86_64"):
        # Naming the target leaves out this processor's extensions: CI and Gradescope prepare on
        # one machine and grade on another.
        config.target = "x86_64-unknown-linux-gnu"
    return wasmtime.Engine(config)

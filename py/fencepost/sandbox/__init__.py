"""Runs learner code in WebAssembly instances of CPython, under wasmtime."""

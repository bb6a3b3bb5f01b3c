;; A shared library whose constructor sets PYTHONHASHSEED=0, so that sets have the same order on
;; every machine and in the browser. componentize-py has no option for the environment in which it
;; starts Python, but it links every extension module it finds, and constructors run first.
(module
  (@dylink.0 (mem-info (memory 32 0)))
  (import "env" "memory" (memory 1))
  (import "env" "__memory_base" (global $base i32))
  (import "env" "putenv" (func $putenv (param i32) (result i32)))
  (data (global.get $base) "PYTHONHASHSEED=0\00")
  (func (export "__wasm_call_ctors")
    (drop (call $putenv (global.get $base)))))

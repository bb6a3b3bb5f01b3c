;; The module `_immortal`. Its `make(object)` gives an object the reference count that CPython
;; never changes, so that using the object no longer writes to it.
(module
  (@dylink.0 (mem-info (memory 128 4) (table 1 0)))
  (import "env" "memory" (memory 1))
  (import "env" "__indirect_function_table" (table 1 funcref))
  (import "env" "__memory_base" (global $base i32))
  (import "env" "__table_base" (global $slot i32))
  (import "env" "PyModuleDef_Init" (func $define (param i32) (result i32)))
  ;; From $base: two names, a PyMethodDef at 32, and a PyModuleDef at 64.
  (data (global.get $base) "_immortal\00make\00")
  (elem (global.get $slot) $make)

  (func (export "PyInit__immortal") (result i32)
    (i32.store offset=32 (global.get $base) (i32.add (global.get $base) (i32.const 10)))
    (i32.store offset=36 (global.get $base) (global.get $slot))
    (i32.store offset=40 (global.get $base) (i32.const 8)) ;; METH_O
    (i32.store offset=84 (global.get $base) (global.get $base))
    (i32.store offset=96 (global.get $base) (i32.add (global.get $base) (i32.const 32)))
    (call $define (i32.add (global.get $base) (i32.const 64))))

  (func $make (param $module i32) (param $object i32) (result i32)
    ;; _Py_IMMORTAL_MINIMUM_REFCNT and _Py_IMMORTAL_INITIAL_REFCNT, in CPython's refcount.h.
    (if (i32.lt_s (i32.load (local.get $object)) (i32.const 0x40000000))
      (then (i32.store (local.get $object) (i32.const 0x50000000))))
    (local.get $object)))

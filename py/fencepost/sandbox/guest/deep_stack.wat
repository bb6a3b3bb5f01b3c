;; The module `_deep_stack`. Its `call(function)` runs a function on a C stack of 4 MiB.
;; componentize-py gives Python 1 MiB, with no option for more, and that ends some kinds of
;; recursion before 2,000 levels.
(module
  (@dylink.0 (mem-info (memory 0x400080 4) (table 1 0)))
  (import "env" "memory" (memory 1))
  (import "env" "__indirect_function_table" (table 1 funcref))
  (import "env" "__memory_base" (global $base i32))
  (import "env" "__table_base" (global $slot i32))
  (import "env" "__stack_pointer" (global $pointer (mut i32)))
  (import "env" "PyModuleDef_Init" (func $define (param i32) (result i32)))
  (import "env" "PyThreadState_Get" (func $thread (result i32)))
  (import "env" "PyObject_CallNoArgs" (func $call_python (param i32) (result i32)))
  ;; From $base: two names, a PyMethodDef at 32, a PyModuleDef at 64, and the stack at 128.
  (data (global.get $base) "_deep_stack\00call\00")
  (elem (global.get $slot) $call)

  (func (export "PyInit__deep_stack") (result i32)
    (i32.store offset=32 (global.get $base) (i32.add (global.get $base) (i32.const 12)))
    (i32.store offset=36 (global.get $base) (global.get $slot))
    (i32.store offset=40 (global.get $base) (i32.const 8)) ;; METH_O
    (i32.store offset=84 (global.get $base) (global.get $base))
    (i32.store offset=96 (global.get $base) (i32.add (global.get $base) (i32.const 32)))
    (call $define (i32.add (global.get $base) (i32.const 64))))

  (func $call (param $module i32) (param $function i32) (result i32)
    (local $usual i32) (local $bottom i32) (local $result i32)
    (local.set $usual (global.get $pointer))
    (local.set $bottom (i32.add (global.get $base) (i32.const 128)))
    (global.set $pointer (i32.add (local.get $bottom) (i32.const 0x400000)))
    ;; The usual stack runs from 1 MiB down to address 0.
    (call $move_limits (i32.sub (global.get $pointer) (i32.const 0x100000)) (local.get $bottom))
    (local.set $result (call $call_python (local.get $function)))
    (call $move_limits
      (i32.sub (i32.const 0x100000) (i32.add (local.get $bottom) (i32.const 0x400000)))
      (i32.sub (i32.const 0) (local.get $bottom)))
    (global.set $pointer (local.get $usual))
    (local.get $result))

  ;; c_stack_top, c_stack_soft_limit and c_stack_hard_limit, in CPython's _PyThreadStateImpl.
  (func $move_limits (param $top i32) (param $bottom i32)
    (call $add (i32.const 708) (local.get $top))
    (call $add (i32.const 712) (local.get $bottom))
    (call $add (i32.const 716) (local.get $bottom)))

  (func $add (param $field i32) (param $amount i32)
    (local.set $field (i32.add (call $thread) (local.get $field)))
    (i32.store (local.get $field) (i32.add (i32.load (local.get $field)) (local.get $amount)))))

;; Passes a call of the C library to `answer` in libc.py. It sits in the table's unused slot 0,
;; where the bodies that ../redirect.py writes can find it.
(module
  (@dylink.0 (mem-info (memory 32 0)))
  (import "env" "memory" (memory 1))
  (import "env" "__indirect_function_table" (table 1 funcref))
  (import "env" "__memory_base" (global $base i32))
  (import "env" "__errno_location" (func $errno (result i32)))
  (import "env" "PyGILState_Ensure" (func $take_gil (result i32)))
  (import "env" "PyGILState_Release" (func $release_gil (param i32)))
  (import "env" "PyErr_GetRaisedException" (func $take_exception (result i32)))
  (import "env" "PyErr_SetRaisedException" (func $set_exception (param i32)))
  (import "env" "PyThreadState_Get" (func $thread (result i32)))
  (import "env" "PyThreadState_EnterTracing" (func $stop_tracing (param i32)))
  (import "env" "PyThreadState_LeaveTracing" (func $resume_tracing (param i32)))
  (import "env" "Py_GetRecursionLimit" (func $depth (result i32)))
  (import "env" "Py_SetRecursionLimit" (func $set_depth (param i32)))
  (import "env" "PySys_GetObject" (func $from_sys (param i32) (result i32)))
  (import "env" "PyMemoryView_FromMemory" (func $view (param i32 i32 i32) (result i32)))
  (import "env" "PyObject_CallFunction" (func $call (param i32 i32 i32) (result i32)))
  (import "env" "PyLong_AsLong" (func $to_number (param i32) (result i32)))
  (import "env" "Py_DecRef" (func $release (param i32)))
  (import "env" "malloc" (func $malloc (param i32) (result i32)))
  (import "env" "free" (func $free (param i32)))
  (data (global.get $base) "_answer_libc\00\00\00\00Niiiiii\00")
  (elem (i32.const 0) $answer)
  (func $answer
    (param $index i32) (param $a i32) (param $b i32) (param $c i32) (param $d i32) (result i32)
    (local $gil i32) (local $exception i32) (local $depth i32) (local $list i32)
    (local $object i32) (local $result i32)
    ;; Whatever the calling code was doing must not notice, even at its deepest recursion.
    (local.set $gil (call $take_gil))
    (local.set $exception (call $take_exception))
    (local.set $depth (call $depth))
    (call $set_depth (i32.or (local.get $depth) (i32.const 0x40000000)))
    (call $stop_tracing (call $thread))

    (local.set $list (call $malloc (i32.const 28)))
    ;; All of the memory, writable.
    (i32.store (local.get $list) (call $view (i32.const 0) (i32.const 0x7fffffff) (i32.const 0x200)))
    (i32.store offset=4 (local.get $list) (call $errno))
    (i32.store offset=8 (local.get $list) (local.get $index))
    (i32.store offset=12 (local.get $list) (local.get $a))
    (i32.store offset=16 (local.get $list) (local.get $b))
    (i32.store offset=20 (local.get $list) (local.get $c))
    (i32.store offset=24 (local.get $list) (local.get $d))
    (local.set $object
      (call $call
        (call $from_sys (global.get $base))
        (i32.add (global.get $base) (i32.const 16))
        (local.get $list)))
    (if (local.get $object)
      (then (local.set $result (call $to_number (local.get $object))))
      (else
        (local.set $result (i32.const -1))
        (i32.store (call $errno) (i32.const 48)))) ;; ENOMEM
    (call $release (local.get $object))
    (call $free (local.get $list))

    (call $resume_tracing (call $thread))
    (call $set_depth (local.get $depth))
    (call $set_exception (local.get $exception))
    (call $release_gil (local.get $gil))
    (local.get $result)))

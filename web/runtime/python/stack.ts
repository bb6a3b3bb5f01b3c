/**
 * A browser gives WebAssembly a small call stack, which CPython cannot see. It watches only its
 * own stack, in the memory, and frees a long chain of objects in pieces when that one runs low.
 * So each function that frees a container is made to use up a sixteenth of what is left there.
 */

/** What this uses of Pyodide's Emscripten module. */
export interface Stack {
  HEAP32: Int32Array;
  wasmTable: WebAssembly.Table;
  ___stack_pointer: WebAssembly.Global;
  _emscripten_stack_get_end(): number;
}

/** The place of `tp_dealloc` in a type object. */
const DEALLOC_OFFSET = 24;

// biome-ignore format: a row for each section or statement
const WRAPPER = new Uint8Array([
  0, 97, 115, 109, 1, 0, 0, 0,
  1, 5, 1, 96, 1, 127, 0,                // type: (i32) -> ()
  2, 20, 3,                              // imports, from "":
  0, 1, 102, 0, 0,                       //   f, the real function
  0, 1, 112, 3, 127, 1,                  //   p, the stack pointer
  0, 3, 101, 110, 100, 3, 127, 0,        //   end, where the stack ends
  3, 2, 1, 0,                            // one function,
  7, 5, 1, 1, 102, 0, 1,                 // exported as f:
  10, 32, 1, 30, 1, 1, 127,              //   with a local, usual
  35, 0, 34, 1,                          //   usual = p
  32, 1, 35, 1, 107, 65, 8, 118, 65, 4, 116, 107, 36, 0, // p -= (usual - end) >> 8 << 4
  32, 0, 16, 0,                          //   f(object)
  32, 1, 36, 0, 11,                      //   p = usual
]);

/** `types` are the addresses of the containers' type objects. */
export function freeChainsInPieces(stack: Stack, types: number[]): void {
  const wrapper = new WebAssembly.Module(WRAPPER);
  const [p, end] = [stack.___stack_pointer, stack._emscripten_stack_get_end()];
  for (const type of types) {
    const slot = stack.HEAP32[(type + DEALLOC_OFFSET) >>> 2] ?? 0;
    const imports = { "": { f: stack.wasmTable.get(slot), p, end } };
    stack.wasmTable.set(slot, new WebAssembly.Instance(wrapper, imports).exports.f);
  }
}

/** In the words of Chromium and Safari, or of Firefox. */
export function isStackOverflow(error: unknown): boolean {
  return /Maximum call stack size exceeded|too much recursion/.test(String(error));
}

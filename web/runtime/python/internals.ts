/**
 * The quick start's use of Pyodide's private side: its Emscripten module, its memory and CPython's C API.
 * It is tied to the version pinned in package.json. When it throws, the worker starts normally.
 *
 * Pyodide's JavaScript bridge is never started, so all of Python's state lies in the memory, and
 * a copy of that memory is a started Python.
 */
import createModule from "trimmed-pyodide";
import { ENVIRONMENT, type Interpreter } from "../messages.ts";
import type { Disk } from "./disk.ts";
import { addLateFile, LIBRARY_PATHS, type ReadLibrary } from "./late-files.ts";

type Pointer = number;

interface Machine {
  FS: typeof FS & Disk & { mkdirTree(path: string): void };
  ENV: Record<string, string>;
  HEAPU8: Uint8Array;
  HEAP32: Int32Array;
  wasmTable: WebAssembly.Table;
  ___stack_pointer: WebAssembly.Global;
  ___heap_base: Pointer;
  _Py_EMSCRIPTEN_SIGNAL_HANDLING: Pointer;
  stringToNewUTF8(text: string): Pointer;
  _emscripten_stack_get_base(): Pointer;
  _emscripten_stack_get_end(): Pointer;
  _sbrk(increment: number): Pointer;
  _malloc(size: number): Pointer;
  _free(block: Pointer): void;
  _Py_DecRef(object: Pointer): void;
  _PyErr_Print(): void;
  _PyRun_SimpleString(script: Pointer): number;
  _PyImport_ImportModule(name: Pointer): Pointer;
  _PyObject_GetAttrString(object: Pointer, name: Pointer): Pointer;
  _PyObject_CallObject(callable: Pointer, tuple: Pointer): Pointer;
  _PyTuple_New(size: number): Pointer;
  _PyTuple_SetItem(tuple: Pointer, index: number, stolen: Pointer): void;
  _PyBytes_FromStringAndSize(bytes: Pointer, size: number): Pointer;
  _PyBytes_AsString(bytes: Pointer): Pointer;
  _PyBytes_Size(bytes: Pointer): number;
  _PyUnicode_FromEncodedObject(bytes: Pointer, encoding: Pointer, errors: Pointer): Pointer;
  _PyUnicode_AsUTF8String(text: Pointer): Pointer;
}

/** Changes closer than this are stored as one run, which thus never spans an unchanged word. */
const GAP_BYTES = 4;
const NO_SIGNAL = 0;

/** A worker has one Python. */
let signalCheck = (): number | undefined => NO_SIGNAL;

interface Settings {
  /** Whether Python starts from nothing. */
  started: boolean;
  print(line: string): void;
  flags?: string[];
  /** Gets the memory before any code has run. */
  whenLinked(memory: Uint8Array): unknown;
}

/** `library` is called when Python first opens a library, which a snapshot may never do. */
function createMachine(
  wasm: WebAssembly.Module,
  library: ReadLibrary,
  { started, print, flags = [], whenLinked }: Settings,
): Promise<Machine> {
  const nothing = new WebAssembly.Global({ value: "i32", mutable: true });
  return new Promise((resolve, reject) => {
    createModule({
      API: { config: {}, runtimeEnv: {} },
      thisProgram: "python",
      arguments: flags,
      noInitialRun: !started,
      print,
      printErr: print,
      stdin: () => null,
      preRun: [(machine: Machine) => prepareFiles(machine, library)],
      async instantiateWasm(imports: { env: object }, done: (...made: unknown[]) => void) {
        Object.assign(imports.env, {
          Jsv_GetError_import: () => null,
          JsvError_Check: () => 0,
          _Py_CheckEmscriptenSignals_Helper: () => signalCheck() ?? NO_SIGNAL,
        });
        // These are the addresses of WebGL's and the console's functions, which Python never calls.
        Object.assign(imports, { "GOT.func": new Proxy({}, { get: () => nothing }) });
        try {
          const instance = new WebAssembly.Instance(wasm, imports as WebAssembly.Imports);
          await whenLinked(new Uint8Array((instance.exports.memory as WebAssembly.Memory).buffer));
          done(instance, wasm);
        } catch (error) {
          reject(error);
        }
      },
    }).then(resolve, reject);
  });
}

function prepareFiles({ FS, ENV }: Machine, library: ReadLibrary): void {
  Object.assign(ENV, ENVIRONMENT);
  FS.mkdirTree("/lib/python3.14/lib-dynload");
  FS.mkdirTree("/lib/python3.14/site-packages");
  FS.mkdirTree(ENVIRONMENT.HOME);
  FS.chdir(ENVIRONMENT.HOME);
  addLateFile(FS, LIBRARY_PATHS.library, () => library("library"));
  addLateFile(FS, LIBRARY_PATHS.pytest, () => library("pytest"));
}

function interpreter(machine: Machine): Interpreter {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  const functions = new Map<string, Pointer>();

  function checked(object: Pointer): Pointer {
    if (object) return object;
    machine._PyErr_Print();
    throw new Error("Python raised an exception.");
  }

  function find(module: string, name: string): Pointer {
    const owner = checked(machine._PyImport_ImportModule(machine.stringToNewUTF8(module)));
    return checked(machine._PyObject_GetAttrString(owner, machine.stringToNewUTF8(name)));
  }

  function toBytes(bytes: Uint8Array): Pointer {
    const object = checked(machine._PyBytes_FromStringAndSize(0, bytes.length));
    machine.HEAPU8.set(bytes, machine._PyBytes_AsString(object) >>> 0);
    return object;
  }

  function call(module: string, name: string, text: string, bytes?: Uint8Array): string {
    const key = `${module}.${name}`;
    const callable = functions.get(key) ?? find(module, name);
    functions.set(key, callable);
    const encoded = toBytes(encoder.encode(text));
    const tuple = checked(machine._PyTuple_New(bytes ? 2 : 1));
    machine._PyTuple_SetItem(
      tuple,
      0,
      checked(machine._PyUnicode_FromEncodedObject(encoded, 0, 0)),
    );
    if (bytes) machine._PyTuple_SetItem(tuple, 1, toBytes(bytes));
    const result = checked(machine._PyObject_CallObject(callable, tuple));
    const utf8 = checked(machine._PyUnicode_AsUTF8String(result));
    const start = machine._PyBytes_AsString(utf8) >>> 0;
    const reply = decoder.decode(
      machine.HEAPU8.subarray(start, start + machine._PyBytes_Size(utf8)),
    );
    for (const object of [encoded, tuple, result, utf8]) machine._Py_DecRef(object);
    return reply;
  }

  return {
    call,
    machine,
    onSignalCheck(listener) {
      signalCheck = listener;
      machine.HEAPU8[machine._Py_EMSCRIPTEN_SIGNAL_HANDLING] = 1;
    },
  };
}

/**
 * A snapshot is 32-bit words (the size of the data, a count, and that many pairs), then the data
 * that build/bare-wasm.mjs takes out of the WebAssembly, then runs of memory. A pair is the gap
 * before a run and its length, which compress far better than addresses.
 */
function partsOf(snapshot: ArrayBuffer) {
  const [size = 0, count = 0] = new Uint32Array(snapshot, 0, 2);
  const pairs = new Uint32Array(snapshot, 8, 2 * count);
  const rest = new Uint8Array(snapshot, 8 + pairs.byteLength);
  return { pairs, data: rest.subarray(0, size), runs: rest.subarray(size) };
}

export async function restore(
  wasm: WebAssembly.Module,
  arriving: Promise<ArrayBuffer>,
  library: ReadLibrary,
  print: (line: string) => void,
): Promise<Interpreter> {
  const whenLinked = async (memory: Uint8Array) => memory.set(partsOf(await arriving).data);
  const machine = await createMachine(wasm, library, { started: false, print, whenLinked });
  const { pairs, runs } = partsOf(await arriving);
  let [offset, address] = [0, 0];
  for (let index = 0; index < pairs.length; index += 2) {
    const length = pairs[index + 1] ?? 0;
    address += pairs[index] ?? 0;
    machine.HEAPU8.set(runs.subarray(offset, offset + length), address);
    address += length;
    offset += length;
  }
  return interpreter(machine);
}

/** For the asset build: a Python that starts from nothing, and can be saved. */
export async function startForBuild(
  wasm: WebAssembly.Module,
  library: Uint8Array,
  flags: string[],
) {
  let data = new Uint8Array();
  function whenLinked(memory: Uint8Array): void {
    data = memory.slice(0, memory.findLastIndex(Boolean) + 1);
  }
  const create = (started: boolean) =>
    createMachine(wasm, () => library, { started, print: console.error, flags, whenLinked });
  const machine = await create(true);
  return {
    files: machine.FS,
    call: interpreter(machine).call,
    /** Runs a script in `__main__`, where `call` then finds its functions. */
    run(script: string) {
      if (machine._PyRun_SimpleString(machine.stringToNewUTF8(script))) throw new Error(script);
    },
    snapshot: async () => snapshotOf(machine, await create(false), data),
  };
}

/**
 * The heap, and whatever else differs from a blank machine. What Emscripten itself writes at
 * start-up is left out, which matters: one such word depends on the browser's features.
 */
function snapshotOf(machine: Machine, blank: Machine, data: Uint8Array): Uint8Array {
  const heapEnd = wipeFreeBlocks(machine);
  const memory = machine.HEAPU8;
  if (heapEnd > blank.HEAPU8.length) throw new Error("The snapshot outgrew the initial memory.");
  memory.fill(0, machine._emscripten_stack_get_end(), machine._emscripten_stack_get_base());
  const runs: [number, number][] = [];
  for (let address = 0; address < machine.___heap_base; address++) {
    if (memory[address] === blank.HEAPU8[address]) continue;
    const last = runs.at(-1);
    if (last && address - last[1] < GAP_BYTES) last[1] = address + 1;
    else runs.push([address, address + 1]);
  }
  runs.push([machine.___heap_base, heapEnd]);
  const pairs = runs.flat().map((edge, index, edges) => edge - (edges[index - 1] ?? 0));
  const header = new Uint8Array(Uint32Array.from([data.length, runs.length, ...pairs]).buffer);
  const parts = [header, data, ...runs.map(([start, end]) => memory.subarray(start, end))];
  const snapshot = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    snapshot.set(part, offset);
    offset += part.length;
  }
  return snapshot;
}

/** Freed memory holds leftovers that compress badly: take it all, zero it and give it back. */
function wipeFreeBlocks(machine: Machine): Pointer {
  const heapEnd = machine._sbrk(0);
  const blocks: Pointer[] = [];
  for (let size = 1 << 16; size >= 16; size >>= 1) {
    for (;;) {
      const block = machine._malloc(size);
      machine.HEAPU8.fill(0, block, block + size);
      if (block + size > heapEnd) {
        machine._free(block);
        break;
      }
      blocks.push(block);
    }
  }
  for (const block of blocks) machine._free(block);
  return machine._sbrk(0);
}

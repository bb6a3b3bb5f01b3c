/** Takes from a runner's worker whatever learner code could misuse, should it reach JavaScript. */

const MEMORY_BYTES = 512 * 2 ** 20;
const PAGE_BYTES = 2 ** 16;

/** Anything not named here goes, so a browser's new ways to the network or to storage go too. */
const KEPT = new Set(
  `globalThis self undefined NaN Infinity Object Array String Number Boolean BigInt Symbol Math Date
  JSON RegExp Map Set WeakMap WeakSet WeakRef FinalizationRegistry Promise Reflect Proxy Intl Error TypeError RangeError
  ArrayBuffer DataView Int8Array Uint8Array Int16Array Uint16Array Int32Array Uint32Array
  Float32Array Float64Array BigInt64Array BigUint64Array TextEncoder TextDecoder WebAssembly
  isNaN isFinite parseInt parseFloat performance crypto console constructor`.split(/\s+/),
);

export function confine(): void {
  capMemory();
  const { prototype } = Function;
  for (let owner = self; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    for (const name of Object.getOwnPropertyNames(owner)) {
      if (!KEPT.has(name)) Reflect.deleteProperty(owner, name);
    }
  }
  // `import()` is syntax and cannot be deleted, so no text may become code.
  for (const kind of [() => {}, async () => {}, function* () {}, async function* () {}]) {
    Object.defineProperty(Object.getPrototypeOf(kind), "constructor", { value: undefined });
  }
  // Enough for `instanceof Function`, which a normally started Pyodide uses.
  Object.assign(self, { Function: Object.assign(() => {}, { prototype }) });
}

/** When the memory cannot grow, malloc fails and Python raises MemoryError. */
function capMemory(): void {
  const { prototype } = WebAssembly.Memory;
  const grow = prototype.grow;
  prototype.grow = function (pages: number) {
    if (this.buffer.byteLength + pages * PAGE_BYTES > MEMORY_BYTES) throw new RangeError();
    return grow.call(this, pages);
  };
}

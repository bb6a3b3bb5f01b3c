/** Pyodide's WebAssembly as the quick start needs it: the same code, with no data and few exports. */

const HEADER_BYTES = 8;
const [EXPORTS, DATA, DATA_COUNT] = [7, 11, 12];

/** Reads the format's numbers, which take seven bits from each byte, and what they measure. */
class Reader {
  constructor(bytes) {
    this.rest = bytes;
  }

  take(length) {
    const taken = this.rest.subarray(0, length);
    this.rest = this.rest.subarray(length);
    return taken;
  }

  number() {
    const [byte] = this.take(1);
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }

  sized() {
    return this.take(this.number());
  }
}

function encoded(number) {
  return number < 128 ? [number] : [128 + (number % 128), ...encoded(number >> 7)];
}

function sized(bytes) {
  return Buffer.concat([Buffer.from(encoded(bytes.length)), bytes]);
}

function keptExports(section, names) {
  const reader = new Reader(section);
  const kept = [];
  for (let left = reader.number(); left > 0; left--) {
    const [name, kind, index] = [reader.sized(), reader.number(), reader.number()];
    if (names.has(name.toString()))
      kept.push(Buffer.from([...sized(name), kind, ...encoded(index)]));
  }
  return Buffer.concat([Buffer.from(encoded(kept.length)), ...kept]);
}

/** The data goes in the snapshot, which is packed far smaller. An export stays if `glue` names it. */
export function bareWasm(wasm, glue) {
  const reader = new Reader(wasm);
  const parts = [reader.take(HEADER_BYTES)];
  while (reader.rest.length) {
    const [id, section] = [reader.number(), reader.sized()];
    if (id === DATA || id === DATA_COUNT) continue;
    const body = id === EXPORTS ? keptExports(section, new Set(glue.match(/\w+/g))) : section;
    parts.push(Buffer.of(id), sized(body));
  }
  return Buffer.concat(parts);
}

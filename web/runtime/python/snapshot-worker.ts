/** The quick start: Python restored from a snapshot. */
import { restore } from "./internals.ts";
import { serve } from "./serve.ts";

serve<{ wasm: WebAssembly.Module }>(({ wasm }, { snapshot, library, print }) =>
  restore(wasm, snapshot, library, print),
);

/** Pyodide's normal start, through its public API, for when the snapshot does not work. */
import createModule from "pyodide/pyodide.asm.mjs";
import { ENTRIES, ENVIRONMENT } from "../messages.ts";
import { addLateFile, LIBRARY_PATHS } from "./late-files.ts";
import { serve } from "./serve.ts";

/** Pyodide's lock file, with no packages. */
declare const LOCK_FILE: string;

serve<{ indexURL: string }>(async ({ indexURL }, { library, print }) => {
  // Pyodide refuses a worker with this function, fearing that it cannot import. It need not.
  Object.assign(self, { importScripts: undefined });
  const { loadPyodide } = await import("pyodide");
  const pyodide = await loadPyodide({
    indexURL,
    createPyodideModule: createModule,
    stdLibURL: URL.createObjectURL(new Blob([library("library")])),
    lockFileContents: LOCK_FILE,
    stdout: print,
    jsglobals: {},
    env: { ...ENVIRONMENT },
  });
  addLateFile(pyodide.FS, LIBRARY_PATHS.pytest, () => library("pytest"));
  const toBytes = pyodide.pyimport("builtins").bytes;
  const names: string[] = Object.values(ENTRIES);
  const modules = new Map(names.map((name) => [name, pyodide.pyimport(name)]));
  return {
    call: (module, name, text, bytes) =>
      modules.get(module)[name](text, ...(bytes ? [toBytes(pyodide.toPy(bytes))] : [])),
    machine: Reflect.get(pyodide, "_module"),
    onSignalCheck(listener) {
      // Pyodide reads the first item at each check, and takes it for the number of a signal.
      const buffer = Object.defineProperty({}, 0, { get: listener, set() {} });
      pyodide.setInterruptBuffer(buffer as Uint8Array);
    },
  };
});

/**
 * Pyodide's JavaScript, less what only dynamic libraries, SDL and WebGL need. Linking thousands of
 * unused symbols is most of a worker's start. Like runtime/python/internals.ts, which alone uses the
 * result, this is tied to the pinned version: an edit that no longer applies fails the build.
 */
import { transform } from "esbuild";

const OPENING = "async function _createPyodideModule(moduleArg={}){";
const CLOSING = /return moduleRtn\}\s*export default _createPyodideModule;?\s*$/;

/** `user` is the source that uses the module: whatever it names is kept. */
export async function trimGlue(glue, wasm, user) {
  let code = glue;
  function edit(pattern, replacement) {
    const edited = code.replace(pattern, replacement);
    if (edited === code) throw new Error(`Pyodide's JavaScript no longer holds ${pattern}`);
    code = edited;
  }

  // Offer the WebAssembly only the functions that it calls.
  const imports = WebAssembly.Module.imports(wasm).filter(({ kind }) => kind === "function");
  const imported = new Set(imports.map(({ name }) => name));
  edit(/(?<=var wasmImports=\{)[^}]*/, (entries) =>
    entries.split(",").filter((entry) => imported.has(entry.split(":")[0])),
  );
  edit(/(?<=[;}])[\w$]+\.sig="\w*";/g, ";");

  // Publish only what something reads.
  const named = new Set([...user.match(/\w+/g), ...code.match(/(?<=Module\.)\w+/g)]);
  for (const name of code.match(/(?<=Module\[")\w+(?="\](?!=[^=]))/g)) named.add(name);
  edit(/(?<=[;{}])Module\["(\w+)"\]=\1;/g, (all, name) => (named.has(name) ? all : ";"));
  edit(/(?<==)Module\["(\w+)"\]=(?=wasmExports\[)/g, (all, name) => (named.has(name) ? all : ""));
  const uses = new Map();
  for (const word of code.match(/[\w$]+/g)) uses.set(word, (uses.get(word) ?? 0) + 1);
  // Two uses are the declaration and this assignment.
  edit(/(?<=[;{])(\w+)=wasmExports\["\w+"\](\.value>>>0|\.value)?;/g, (all, name) =>
    uses.get(name) > 2 ? all : "",
  );

  edit("updateGOT(origExports);", "");
  edit("Module.preRun.push(initSuspenders)", "");
  edit("updateTableMap(0,wasmTable.length)", "");
  edit(/(?<![\w$.])eval\(/g, "abort(");

  // esbuild drops unused declarations only at the top of a module, so lift the body there.
  edit(OPENING, "");
  edit(CLOSING, "finish(moduleRtn)");
  const body = await transform(code, { format: "esm", treeShaking: true, logLevel: "error" });
  const factory = `async (moduleArg) => { let made; const finish = (it) => { made = it; };
    ${body.code}; return made; }`;
  return `export default ${factory};`;
}

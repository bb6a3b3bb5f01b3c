/** The library (bytecode for the standard library and the engine) and the snapshot. */
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { zipSync } from "fflate";
import { bareWasm } from "./bare-wasm.mjs";
import { CACHE, cached, PYODIDE, ROOT, writeAtomically } from "./files.mjs";
import { trimGlue } from "./trim.mjs";

/** The package, less the parts that only the command uses. */
const ENGINE =
  /^(?!(authoring|cli|exercises|grading|reports|roster|sandbox|site|submissions)\/).*\.py$/;

/** No traceback shows the columns of the library's code, and they are a tenth of the snapshot. */
const WITHOUT_COLUMNS = ["-X", "no_debug_ranges"];

const TRIMMED = join(CACHE, "trimmed-pyodide.mjs");
/** For esbuild, once `buildPython` has run. */
export const WITH_TRIMMED = { alias: { "trimmed-pyodide": TRIMMED }, external: ["node:*", "ws"] };

function pythonFiles(folder, name, wanted) {
  return readdirSync(folder, { recursive: true })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => wanted.test(path))
    .sort()
    .map((path) => [`${name}/${path}`, readFileSync(join(folder, path))]);
}

/** By name, where the given Python keeps each package that the page carries, and its licence. */
export function findPackages(python) {
  const output = execFileSync(python, [join(ROOT, "web/build/locate.py")], { encoding: "utf8" });
  return JSON.parse(output);
}

/** openpyxl, as a zip that Python imports from. */
export function workbookLibrary(packages) {
  const files = ["openpyxl", "et_xmlfile"].flatMap((name) =>
    pythonFiles(packages[name].folder, name, /\.py$/),
  );
  return Buffer.from(zipSync(Object.fromEntries(files), { level: 9, mtime: new Date(1980, 1) }));
}

async function startPython(library, script, flags = []) {
  const outfile = join(CACHE, "internals.mjs");
  const entryPoints = [join(ROOT, "web/runtime/python/internals.ts")];
  await build({ entryPoints, outfile, bundle: true, format: "esm", ...WITH_TRIMMED });
  const { startForBuild } = await import(pathToFileURL(outfile));
  const wasm = await WebAssembly.compile(readFileSync(join(PYODIDE, "pyodide.asm.wasm")));
  const python = await startForBuild(wasm, library, flags);
  python.run(source(`build/${script}.py`).toString());
  return python;
}

function source(path) {
  return readFileSync(join(ROOT, "web", path));
}

async function compileStandardLibrary(sources) {
  console.error("Compiling Python's standard library (once)...");
  const { call, files } = await startPython(sources, "pack", WITHOUT_COLUMNS);
  files.writeFile("/sources.zip", sources);
  return files.readFile(call("__main__", "compile_zip", "/sources.zip"));
}

async function addEngine(standard, engine) {
  const { call, files } = await startPython(standard, "pack", WITHOUT_COLUMNS);
  files.writeFile("/library.zip", standard);
  for (const [path, bytes] of engine) {
    files.mkdirTree(dirname(`/engine/${path}`));
    files.writeFile(`/engine/${path}`, bytes);
  }
  return files.readFile(call("__main__", "add_folder", "/engine"));
}

/** pytest and what it imports, as bytecode. */
async function compilePytest(standard, modules) {
  const { call, files } = await startPython(standard, "pack", WITHOUT_COLUMNS);
  files.writeFile("/sources.zip", zipSync(Object.fromEntries(modules), { level: 0 }));
  return files.readFile(call("__main__", "compile_zip", "/sources.zip"));
}

async function makeSnapshot(library) {
  const python = await withoutChance(async () => {
    const python = await startPython(library, "preload");
    python.call("__main__", "preload", "");
    return python;
  });
  const { call, files } = await startPython(library, "pack");
  files.writeFile("/snapshot", await python.snapshot());
  return files.readFile(call("__main__", "xz", "/snapshot"));
}

/** Holds still what Python reads from outside, so that every build gives the same memory. */
async function withoutChance(work) {
  process.env.TZ = "UTC";
  const { now } = Date;
  Date.now = performance.now = () => 1e9;
  try {
    return await work();
  } finally {
    Date.now = now;
    delete performance.now;
  }
}

export async function buildPython(packages) {
  const [sources, glue, wasm] = ["python_stdlib.zip", "pyodide.asm.mjs", "pyodide.asm.wasm"].map(
    (name) => readFileSync(join(PYODIDE, name)),
  );
  const internals = source("runtime/python/internals.ts");
  const trimmed = await cached("trimmed", [glue, internals, source("build/trim.mjs")], () =>
    trimGlue(glue.toString(), new WebAssembly.Module(wasm), internals.toString()),
  );
  writeAtomically(TRIMMED, trimmed);
  const engine = [
    ...pythonFiles(join(ROOT, "py/fencepost"), "fencepost", ENGINE),
    ...pythonFiles(packages.charset_normalizer.folder, "charset_normalizer", /^\w+\.py$/),
  ];
  const packing = [source("build/pack.py"), ...WITHOUT_COLUMNS];
  const standard = await cached("standard", [sources, wasm, ...packing], () =>
    compileStandardLibrary(sources),
  );
  const library = await cached("library", [standard, ...engine.flat()], () =>
    addEngine(standard, engine),
  );
  const recipe = [trimmed, internals, source("build/preload.py"), source("build/python.mjs")];
  const snapshot = await cached("snapshot", [library, ...recipe], () => makeSnapshot(library));
  const modules = Object.entries(packages.pytest.modules).map(([name, path]) => [
    name,
    readFileSync(path),
  ]);
  const pytest = await cached("pytest", [standard, ...modules.flat()], () =>
    compilePytest(standard, modules),
  );
  return { library, pytest, snapshot, stockWasm: wasm, wasm: bareWasm(wasm, trimmed.toString()) };
}

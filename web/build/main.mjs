/** `node web/build/main.mjs PYTHON` writes the assets from which `fencepost build` makes a site. */
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { cached, digest, PYODIDE, ROOT, takeLock, writeAtomically } from "./files.mjs";
import { licences } from "./licences.mjs";
import { buildPython, findPackages, WITH_TRIMMED, workbookLibrary } from "./python.mjs";

const ASSETS = join(ROOT, "py/fencepost/site/assets");
const MARKER = "<!--fencepost:head-->";
const BUNDLE = { absWorkingDir: ROOT, bundle: true, minify: true, write: false, target: "es2022" };

/** By address in the site. A large file is stored gzipped, and the site gets it both ways. */
const assets = new Map();

function add(url, bytes, gzipped) {
  const file = { url, size: bytes.length, gzipped: Boolean(gzipped) };
  assets.set(url, { file, stored: gzipped ? `${url}.gz` : url, bytes: gzipped ?? bytes });
  return file;
}

function named(stem, bytes, extension) {
  return `assets/${stem}-${digest(bytes)}.${extension}`;
}

/** Not fetched, even for offline use, until something needs it. */
function onDemand(file) {
  return Object.assign(file, { onDemand: true });
}

function addZip(stem, bytes) {
  return add(named(stem, bytes, "zip"), bytes);
}

function gzip(name, bytes) {
  return cached(name, [bytes], () => gzipSync(bytes, { level: 9 }));
}

async function script(name, options = {}) {
  const entryPoints = [`web/runtime/${name}.ts`];
  const { outputFiles } = await build({ ...BUNDLE, entryPoints, format: "iife", ...options });
  return outputFiles[0].text;
}

async function addRuntime(packages) {
  const { library, pytest, snapshot, wasm, stockWasm } = await buildPython(packages);
  const { info } = JSON.parse(readFileSync(join(PYODIDE, "pyodide-lock.json")));
  const define = {
    LOCK_FILE: JSON.stringify(JSON.stringify({ info, packages: {} })),
    "import.meta.url": '""',
  };
  async function addWorker(name) {
    const bytes = Buffer.from(
      await script(`python/${name}`, { ...WITH_TRIMMED, define, logLevel: "error" }),
    );
    return add(named(name, bytes, "js"), bytes, await gzip(name, bytes));
  }
  // Pyodide's normal start finds this file by its name.
  const stockUrl = `assets/pyodide-${digest(stockWasm)}/pyodide.asm.wasm`;
  return {
    snapshotWorker: await addWorker("snapshot-worker"),
    normalWorker: onDemand(await addWorker("normal-worker")),
    wasm: add(named("python", wasm, "wasm"), wasm, await gzip("wasm", wasm)),
    stockWasm: onDemand(add(stockUrl, stockWasm, await gzip("stock-wasm", stockWasm))),
    snapshot: add(named("snapshot", snapshot, "bin"), snapshot),
    library: addZip("library", library),
    pytest: onDemand(addZip("pytest", pytest)),
  };
}

/** Returns the tags that load the page's own scripts, its stylesheet, and the sources used. */
async function addPage(workbooks) {
  const { outputFiles, metafile } = await build({
    ...BUNDLE,
    entryPoints: ["web/page/main.ts", "web/page/styles/main.css"],
    format: "esm",
    charset: "utf8",
    splitting: true,
    define: { WORKBOOK_LIBRARY: JSON.stringify(onDemand(addZip("workbooks", workbooks))) },
    metafile: true,
    outdir: "assets",
    entryNames: "[name]-[hash]",
    loader: { ".svg": "dataurl" },
  });
  for (const { path, contents } of outputFiles) {
    add(relative(ROOT, path).replaceAll("\\", "/"), contents);
  }
  const outputOf = (entry) =>
    Object.entries(metafile.outputs).find(([, { entryPoint }]) => entryPoint === entry);
  const [styles] = outputOf("web/page/styles/main.css");
  const [main, { imports }] = outputOf("web/page/main.ts");
  const chunks = imports.filter(({ kind }) => kind === "import-statement");
  const tags = [
    `<script type="module" src="${main}"></script>`,
    ...chunks.map(({ path }) => `<link rel="modulepreload" href="${path}">`),
  ];
  return { tags, styles: assets.get(styles).file, inputs: Object.keys(metafile.inputs) };
}

/** Python runs the script as it makes a site, and gives the styles only to a course with maths. */
async function addTypesetter() {
  const [script, styles] = ["temml.min.js", "Temml-Local.css"].map(
    (name) => `node_modules/temml/dist/${name}`,
  );
  const loader = { ".woff2": "dataurl" };
  const { outputFiles } = await build({ ...BUNDLE, entryPoints: [styles], loader });
  const files = { js: readFileSync(join(ROOT, script)), css: outputFiles[0].contents };
  for (const [extension, bytes] of Object.entries(files)) {
    const stored = `assets/temml/temml.${extension}`;
    assets.set(stored, { stored, bytes });
  }
  return styles;
}

function write(manifest) {
  const wanted = new Set([".stamp", "manifest.json"]);
  for (const { stored, bytes } of assets.values()) {
    wanted.add(join(stored));
    writeAtomically(join(ASSETS, stored), bytes);
  }
  writeAtomically(join(ASSETS, "manifest.json"), JSON.stringify(manifest));
  for (const name of readdirSync(ASSETS, { recursive: true })) {
    if (!wanted.has(name) && statSync(join(ASSETS, name)).isFile()) rmSync(join(ASSETS, name));
  }
}

const [python] = process.argv.slice(2);
if (!python) {
  console.error("Usage: node web/build/main.mjs PYTHON");
  process.exit(2);
}
// Node's own report quotes the line at fault, and Pyodide's is a megabyte long.
process.on("uncaughtException", (error) => {
  console.error(error.errors ? "The page's sources did not compile." : error.stack);
  process.exit(1);
});
await takeLock();
const packages = findPackages(python);
const runtime = await addRuntime(packages);
const { tags, styles, inputs } = await addPage(workbookLibrary(packages));
inputs.push(await addTypesetter());
const boot = await script("boot", {
  charset: "utf8",
  define: {
    RUNTIME_FILES: JSON.stringify(runtime),
    STYLES: JSON.stringify(styles),
    HOST_SOURCE: JSON.stringify(await script("host/main")),
  },
});
const head = [MARKER, `<script>${boot.trim()}</script>`, ...tags].join("\n");
write({
  page: readFileSync(join(ROOT, "web/index.html"), "utf8").replace(MARKER, () => head),
  service_worker: await script("service-worker"),
  licences: licences(inputs, packages),
  files: [...assets.values()].flatMap(({ file }) => file ?? []),
});
// A started Pyodide keeps Node alive.
process.exit(0);

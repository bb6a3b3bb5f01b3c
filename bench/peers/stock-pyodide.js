import { loadPyodide } from "./pyodide.mjs";

const pytest = location.search && fetch("pytest.zip").then((reply) => reply.arrayBuffer());
const pyodide = await loadPyodide();
if (pytest) {
  pyodide.unpackArchive(await pytest, "zip");
  pyodide.runPython("import pytest");
}
postMessage("ready");

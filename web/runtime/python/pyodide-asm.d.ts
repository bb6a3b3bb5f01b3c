declare module "pyodide/pyodide.asm.mjs" {
  export default function createModule(settings: object): Promise<never>;
}

/** The same, as build/trim.mjs leaves it. */
declare module "trimmed-pyodide" {
  export { default } from "pyodide/pyodide.asm.mjs";
}

declare module "pyodide/pyodide.asm.mjs" {
  const createModule: (settings: object) => Promise<never>;
  export default createModule;
}

/** Places, a cache for slow steps, and a lock. */
import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const PYODIDE = join(ROOT, "node_modules/pyodide");
export const CACHE = join(ROOT, "node_modules/.cache/fencepost");

export function digest(...parts) {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part).update("\0");
  return hash.digest("hex").slice(0, 12);
}

export function writeAtomically(path, bytes) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(`${path}.tmp`, bytes);
  fs.renameSync(`${path}.tmp`, path);
}

/** The bytes that `make` gave last time, if the inputs are the same. */
export async function cached(name, inputs, make) {
  const folder = join(CACHE, name);
  const path = join(folder, digest(...inputs));
  if (!fs.existsSync(path)) {
    const bytes = await make();
    fs.rmSync(folder, { recursive: true, force: true });
    writeAtomically(path, bytes);
  }
  return fs.readFileSync(path);
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Waits for any other build to end. */
export async function takeLock() {
  const path = join(CACHE, "lock");
  const claim = `${path}.${process.pid}`;
  writeAtomically(claim, String(process.pid));
  for (;;) {
    try {
      fs.linkSync(claim, path);
      break;
    } catch (error) {
      if (error.code !== "EEXIST") throw error;
      const holder = Number(await fs.promises.readFile(path, "utf8").catch(() => 0));
      if (holder && (holder === process.pid || !isRunning(holder)))
        fs.rmSync(path, { force: true });
      else await sleep(100);
    }
  }
  fs.rmSync(claim);
  process.on("exit", () => fs.rmSync(path, { force: true }));
}

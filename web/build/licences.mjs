/** The notices for everything that a site redistributes. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./files.mjs";

const KEPT_HERE = join(ROOT, "web/build/licences");

function npmLicence(name) {
  const folder = join(ROOT, "node_modules", name);
  const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
  if (!file) throw new Error(`${name} is bundled, but has no licence file.`);
  return [name, readFileSync(join(folder, file), "utf8")];
}

/** `inputs` are the source files of the page's bundle. */
export function licences(inputs, pythonPackages) {
  const packages = inputs.flatMap(
    (path) => path.match(/(?<=node_modules\/)(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  const notices = [
    ...readdirSync(KEPT_HERE)
      .sort()
      .map((file) => [file.replace(".txt", ""), readFileSync(join(KEPT_HERE, file), "utf8")]),
    ...Object.entries(pythonPackages).map(([name, { licence }]) => [
      name.replace("_", "-"),
      licence,
    ]),
    ...[...new Set(packages)].sort().map(npmLicence),
  ];
  return notices.map(([name, text]) => `==== ${name} ====\n\n${text.trim()}\n`).join("\n\n");
}

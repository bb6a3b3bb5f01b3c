/** Reads the code in a zip. */

import { unzipSync } from "fflate";
import { InputProblems } from "../../runtime/client";
import { objectionTo } from "../file-tabs";
import { decode, refusal } from "../files";
import { t } from "../language";
import type { Files } from "../source";

/** By path. */
export type Unzipped = Map<string, Uint8Array>;

export const RECORD = "fencepost-work.json";
const MAX_UNPACKED_MB = 400;
const MAX_CODE = 2 ** 20;
/** What macOS, Git and a virtual environment leave in a folder. */
const LITTER = /(^|[/\\])(\.|__MACOSX|venv[/\\])/;
const DAMAGED = t(
  "This is not a whole zip file. Download or make it again.",
  "온전한 zip 파일이 아닙니다. 다시 내려받거나 다시 압축하세요.",
);
const TOO_LARGE = t(
  `This file unpacks to over ${MAX_UNPACKED_MB} MB. Unzip it, and open its .py files one by one.`,
  `압축을 풀면 ${MAX_UNPACKED_MB}MB가 넘는 파일입니다. 압축을 풀고 .py 파일을 하나씩 여세요.`,
);

/** Its .py files, and the record if the page made it. */
export function unzip(bytes: Uint8Array): Unzipped {
  let unpacked = 0;
  function filter({ name, originalSize }: { name: string; originalSize: number }): boolean {
    if (!(name.endsWith(RECORD) || name.endsWith(".py")) || LITTER.test(name)) return false;
    unpacked += originalSize;
    if (unpacked > MAX_UNPACKED_MB * 2 ** 20) throw refusal(TOO_LARGE);
    return true;
  }
  try {
    const entries = Object.entries(unzipSync(bytes, { filter }));
    return new Map(entries.map(([path, data]) => [path.replaceAll("\\", "/").normalize(), data]));
  } catch (error) {
    throw error instanceof InputProblems ? error : refusal(DAMAGED);
  }
}

/** The files under a folder, whose path is empty or ends with a slash. */
export function inside(files: Unzipped, folder: string): Unzipped {
  const own = [...files].filter(([path]) => path.startsWith(folder));
  return new Map(own.map(([path, data]) => [path.slice(folder.length), data]));
}

/** The files of the topmost folder that holds `path`: people zip a folder as often as its contents. */
export function around(files: Unzipped, path: string): Unzipped | undefined {
  const [found] = [...files.keys()]
    .filter((each) => `/${each}`.endsWith(`/${path}`))
    .sort((one, other) => one.length - other.length);
  return found === undefined ? undefined : inside(files, found.slice(0, -path.length));
}

export function codeIn(path: string, data: Uint8Array): Promise<string> {
  if (data.length <= MAX_CODE) return decode(data);
  throw refusal(t(`${path} is over the limit of 1 MB.`, `${path}: 1MB 제한을 넘습니다.`));
}

/** From a zip that the learner made. A file that it lacks is the starter's. */
export async function projectIn(files: Unzipped, starter: Files): Promise<Files> {
  const [main = ""] = Object.keys(starter);
  const folder = around(files, main);
  if (!folder) {
    throw refusal(
      t(
        `This zip has no ${main}, so it is not this project.`,
        `이 zip에는 ${main} 파일이 없어 이 프로젝트로 열 수 없습니다.`,
      ),
    );
  }
  const project = { ...starter };
  for (const [path, data] of folder) {
    const objection = !(path in project) && objectionTo(path, Object.keys(project));
    if (objection) throw refusal(objection);
    project[path] = await codeIn(path, data);
  }
  return project;
}

/** Files whose content is asked for only when Python first opens them. */
import type { Library } from "../messages.ts";

export type ReadLibrary = (name: Library) => Uint8Array;

/** fencepost/runner/pytest_files.py has pytest's too. */
export const LIBRARY_PATHS = { library: "/lib/python314.zip", pytest: "/lib/pytest.zip" };

export function addLateFile(files: typeof FS, place: string, content: () => Uint8Array): void {
  files.writeFile(place, "");
  const open = files.open;
  let waiting = true;
  files.open = (path, ...rest) => {
    if (waiting && path === place) {
      const bytes = content();
      waiting = false;
      files.writeFile(place, bytes);
    }
    return open(path, ...rest);
  };
}

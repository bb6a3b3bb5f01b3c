/** Names that the page and the service worker both make from the site's address. */

/** Moodle moves a site from `/content/1/` to `/content/2/` each time it is saved. */
export function lastingPath(path: string): string {
  return path.replace(/\/content\/\d+\//, "/content/*/");
}

/** The page is kept last, so with this entry the whole version is there. */
export function keptPageKey(scope: string, version: string): string {
  return `${scope}?version=${version}`;
}

/** Sites on one host share their storage, so each has a cache of its own. */
export function cacheNameOf(scope: string): string {
  return `fencepost ${scope}`;
}

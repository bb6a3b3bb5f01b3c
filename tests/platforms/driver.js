// Works the page in a browser that Playwright cannot drive, and reports to the host by itself.
// It runs after bench/submit.js and the test's SUBMISSIONS.

const script = async (source, stop) =>
  (await fencepostHost.call({ op: "script", source }, { stop })).result;
const seen = JSON.parse(sessionStorage.seen ?? "{}");

if (!sessionStorage.seen) {
  for (const [name, source] of Object.entries(SUBMISSIONS)) {
    seen[name] = (await submit(source)).status;
  }
  seen.stop = (await script("while True: pass", AbortSignal.timeout(1000))).finding.kind;
  // A normal start puts "" first.
  seen.snapshot = (await script("import sys; print(sys.path[0] != '')")).printed.text;
  await navigator.serviceWorker.ready;
  sessionStorage.seen = JSON.stringify(seen);
  setTimeout(() => location.reload(), 1000);
  await script("while True: pass");
} else {
  seen["after a reload in a loop"] = (await submit(SUBMISSIONS.correct)).status;
  await fetch(`report?${encodeURIComponent(JSON.stringify(seen))}`);
}

// Types, reloads, opens a second page and goes Back, in a browser that Playwright cannot drive.
// It reports to the host by itself, and runs after bench/submit.js.

const LONG = "0,0,0,\n".repeat(10_000);
const seen = JSON.parse(sessionStorage.seen ?? "{}");

const boxIn = (pane) => when(() => document.querySelector(`${pane} .cm-content`));
const pause = () => new Promise((resolve) => setTimeout(resolve, 50));

/** A text that does not come is reported as it is. */
async function textOf(element, wanted) {
  for (let tries = 0; tries < 400 && !element.textContent.includes(wanted); tries++) await pause();
  return element.textContent.includes(wanted) || element.textContent;
}

function pasteOver(box, text) {
  const clipboardData = { getData: () => text };
  box.dispatchEvent(new KeyboardEvent("keydown", { key: "a", ctrlKey: true }));
  box.dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
}

function press(name) {
  [...document.querySelectorAll("#code button")].find((each) => each.textContent === name).click();
}

async function leave(stage, how) {
  // The page asks to stay while long data is being written.
  while (!dispatchEvent(new Event("beforeunload", { cancelable: true }))) await pause();
  // A navigation before the load has ended would take this page's place in the browser's history.
  while (document.readyState !== "complete") await pause();
  await pause();
  Object.assign(sessionStorage, { stage, seen: JSON.stringify(seen) });
  how();
}

const STAGES = {
  async start(code, data) {
    pasteOver(code, "first = '한'");
    pasteOver(code, "second = 2");
    press("Reset");
    pasteOver(data, LONG);
    await leave("reloaded", () => location.reload());
  },
  async reloaded(code, data) {
    seen["long data"] = await textOf(data, "0,0,0,0,0,0,");
    press("Undo");
    seen.undo = await textOf(code, "second = 2");
    press("History");
    seen.history = await textOf(document.querySelector("#code .history"), "first = '한'");
    // A frame hears of storage as another tab does.
    const frame = Object.assign(document.createElement("iframe"), { src: location.href });
    await new Promise((onload) => document.body.append(Object.assign(frame, { onload })));
    while (!frame.contentDocument.querySelector("#code .cm-content")) await pause();
    pasteOver(frame.contentDocument.querySelector("#code .cm-content"), "other = 3");
    seen["another tab"] = await textOf(code, "other = 3");
    frame.remove();
    await leave("away", () => location.assign("index.html?lang=en&away"));
  },
  async away(code) {
    pasteOver(code, "meanwhile = 4");
    await leave("back", () => history.back());
  },
  async back(code) {
    seen.back = await textOf(code, "meanwhile = 4");
    await fetch(`report?${encodeURIComponent(JSON.stringify(seen))}`);
  },
};

async function goOn() {
  await STAGES[sessionStorage.stage ?? "start"](await boxIn("#code"), await boxIn("#data"));
}

if (window === top) {
  addEventListener("pageshow", ({ persisted }) => persisted && goOn());
  await goOn();
}

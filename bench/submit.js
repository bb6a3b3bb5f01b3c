// Runs before the page's own scripts, and works the page as a learner with no reaction time would.

function when(find) {
  return new Promise((resolve) => {
    const look = () => {
      const found = find();
      if (!found) return;
      observer.disconnect();
      resolve(found);
    };
    const observer = new MutationObserver(look);
    observer.observe(document, { childList: true, subtree: true, attributes: true });
    look();
  });
}

async function write(source) {
  const editor = await when(() => document.querySelector("[data-testid=editor] .cm-content"));
  const clipboardData = { getData: () => source };
  const modifier = navigator.platform.startsWith("Mac") ? "metaKey" : "ctrlKey";
  editor.dispatchEvent(new KeyboardEvent("keydown", { key: "a", [modifier]: true }));
  editor.dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
}

/** Resolves when the program asks that question. */
window.runUntil = async (source, prompt) => {
  await write(source);
  document.querySelector("[data-testid=run]").click();
  await when(() => document.querySelector("[data-testid=console]").textContent.includes(prompt));
};

/** Resolves with the times of the click and of the verdict, in milliseconds since navigation. */
window.submit = async (source) => {
  await write(source);
  const clicked = performance.now();
  document.querySelector("[data-testid=submit]").click();
  const { dataset } = document.querySelector("[data-testid=verdict]");
  await when(() => dataset.status !== "running");
  return { clicked, shown: performance.now(), status: dataset.status };
};

/** Resolves with the milliseconds from a failing verdict to the end of the search for a line. */
window.findLine = async (source) => {
  const { shown } = await submit(source);
  await when(() => !document.querySelector("[data-testid=line-hints][data-state=searching]"));
  return performance.now() - shown;
};

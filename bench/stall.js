// Runs after submit.js, whose `when` it uses.

/** How long the work takes to show, and the longest that the main thread is held meanwhile. */
window.timed = async (work) => {
  const start = performance.now();
  let [last, stall] = [start, 0];
  const ticker = setInterval(() => {
    stall = Math.max(stall, performance.now() - last);
    last = performance.now();
  });
  await work();
  await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted, 0)));
  clearInterval(ticker);
  const end = performance.now();
  return { took: end - start, stall: Math.max(stall, end - last) };
};

window.timeNextPaste = () => {
  const result = document.querySelector("[data-testid=data-result]");
  const shown = async () => {
    await when(() => result.ariaBusy === "true");
    await when(() => result.ariaBusy === "false");
  };
  window.pasted = new Promise((resolve) => {
    addEventListener("paste", () => resolve(window.timed(shown)), { once: true, capture: true });
  });
};

// Answers a program's question and stops the loop that follows. It runs after bench/submit.js.

const find = (id) => document.querySelector(`[data-testid=${id}]`);
const inState = (state) => when(() => document.querySelector(`.console[data-state=${state}]`));

await submit("print(input('? ') + '!')\nwhile True: pass");
find("run").click();
const pane = await inState("line");
find("console-input").value = "한글";
const enter = { inputType: "insertLineBreak", cancelable: true };
find("console-input").dispatchEvent(new InputEvent("beforeinput", enter));
await when(() => find("console").textContent.includes("!"));
[...pane.querySelectorAll("button")].find((button) => button.textContent === "Stop").click();
await inState("ended");
await fetch(`report?${encodeURIComponent(find("console").textContent)}`);

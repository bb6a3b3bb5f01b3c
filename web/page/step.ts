import { ask } from "./calls";
import { button, fill, fold, h, icon } from "./dom";
import { Editor } from "./editor";
import { t } from "./language";
import { runningIn } from "./running";
import { stepThroughButton } from "./stepper/button";
import { Stepper } from "./stepper/stepper";
import { findingView, printedView } from "./verdict/comparison";
import type { Finding, Printed } from "./wire";

/** Turns a lesson's code block, and the output block after it, into something to run and edit. */
export function makeRunnable(code: Element): void {
  const block = code.parentElement;
  if (!block) return;
  const original = code.textContent.trimEnd();
  const following = block.nextElementSibling;
  const stated = following?.querySelector('[data-step="output"]') && following;
  const source = h("div", { class: "editor" });
  const output = h("div", { class: "stack output", role: "status" });
  let editor: Editor | undefined;
  let stepper: Stepper | undefined;

  const run = runningIn(output, async (stop) => {
    const { printed, finding } = await ask<{ printed: Printed; finding: Finding | null }>(
      {
        op: "script",
        source: editor?.text ?? original,
      },
      { stop },
    );
    if (stop.aborted) return null;
    if (finding?.line) editor?.markError(finding.line, finding.message);
    else editor?.clearError();
    const silent = !finding && h("p", {}, t("Nothing was printed.", "출력된 내용이 없습니다."));
    return [printedView(printed) || silent, finding && findingView(finding)];
  });

  function startEditor(): Editor {
    fill(source);
    fill(edit, t("Restore", "원래대로"));
    const label = t("This step's code", "이 단계의 코드");
    return new Editor({ parent: source, text: original, label, run, edited: run.codeChanged });
  }

  function editOrRestore(): void {
    if (editor) {
      editor.replace(original, true);
      run.clear();
    } else editor = startEditor();
    editor.focus();
  }

  const stepThrough = stepThroughButton(() => {
    editor ??= startEditor();
    stepper ??= new Stepper(source);
    stepper.open();
  }, "step-lesson");

  const edit = button(t("Edit", "고쳐 보기"), editOrRestore, { class: "quiet" });
  const step = h("div", { class: "step card" });
  block.replaceWith(step);
  source.append(block);
  fill(
    step,
    source,
    h(
      "div",
      { class: "bar actions" },
      button([icon("play"), t("Run", "실행")], run),
      stepThrough,
      edit,
    ),
    output,
    stated && fold(t("Expected output", "예상 출력"), stated, { class: "minor" }),
  );
}

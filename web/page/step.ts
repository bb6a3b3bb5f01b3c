import { shown } from "../runtime/course";
import { ask } from "./calls";
import { button, fill, fold, h, icon } from "./dom";
import { Editor } from "./editor";
import { t } from "./language";
import { runningIn } from "./running";
import { stepThroughButton } from "./stepper/button";
import { Stepper } from "./stepper/stepper";
import { fingerprint } from "./storage/content";
import { Draft } from "./storage/draft";
import { findingView, printedView } from "./verdict/comparison";
import type { Finding, Printed } from "./wire";

const ORIGINAL = t("This is the lesson's own code.", "본문의 원래 코드입니다.");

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
  let restore = (): void => {};
  let stepper: Stepper | undefined;

  const run = runningIn(output, async (stop) => {
    const { printed, finding } = await ask<{ printed: Printed; finding: Finding | null }>(
      {
        op: "script",
        source: editor?.source ?? original,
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
    const edited = (writtenOver: boolean) => draft.edited(writtenOver);
    const started = new Editor({ parent: source, starter: original, label, run, edited });
    const draft = new Draft(`${shown.id}:step-${fingerprint({ text: original })}`, {
      get: () => ({ text: String(started.source) }),
      set: ({ text }) => started.replace(text, true),
      focus: () => started.focus(),
    });
    restore = () => draft.replace({ text: original }, ORIGINAL, "borrowed");
    draft.start();
    // The editor opens with the code that the lesson showed. Earlier changes are one Undo away.
    restore();
    started.onChange(run.codeChanged);
    source.before(draft.notices);
    edit.after(draft.historyButton);
    return started;
  }

  function editOrRestore(): void {
    if (editor) {
      restore();
      run.clear();
    } else editor = startEditor();
    editor.focus();
  }

  const stepThrough = stepThroughButton(() => {
    editor ??= startEditor();
    stepper ??= new Stepper(editor);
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

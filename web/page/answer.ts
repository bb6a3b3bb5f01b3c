import { ask } from "./calls";
import { button, fill, fold, h, pre } from "./dom";
import { type Lang, language, onLanguage, t } from "./language";
import { busy, failure } from "./notices";
import { resultOf } from "./progress";
import { filesOf, type Source } from "./source";
import { highlightWhenSeen } from "./syntax";

const THINK_TWICE = t(
  "You have not passed yet. The hints and your own test data will teach you more than reading the answer.",
  "아직 통과하지 않았습니다. 답을 읽기보다 힌트를 보고 직접 데이터를 넣어 볼 때 더 많이 배웁니다.",
);

/** Opens after a pass; before one, only on a second, deliberate click. */
export function modelAnswer(exercise: string) {
  const body = h("div", { class: "stack", tabindex: -1 });
  const element = fold(t("Model answer", "모범 답안"), body, { class: "minor answer" });
  let asked = false;
  let answer: Record<Lang, Source> | undefined;

  function render(): void {
    if (!answer) return;
    const views = Object.entries(filesOf(answer[language()])).map(([path, text]) => [
      path && h("p", {}, h("code", {}, path)),
      highlightWhenSeen(pre(text)),
    ]);
    fill(body, views);
  }

  async function show(): Promise<void> {
    asked = true;
    if (body.contains(document.activeElement)) body.focus();
    fill(body, busy(t("Loading…", "불러오는 중…")));
    try {
      answer = await ask<Record<Lang, Source>>({ op: "answer", exercise });
      render();
    } catch (error) {
      fill(body, failure(error, show));
    }
  }

  function refresh(): void {
    if (!element.open || asked) return;
    if (resultOf(exercise)?.passed) show();
    else {
      const anyway = button(t("Show it anyway", "그래도 보기"), show);
      fill(body, h("p", {}, THINK_TWICE), h("p", {}, anyway));
    }
  }

  onLanguage(render);
  element.addEventListener("toggle", refresh);
  return { element, refresh };
}

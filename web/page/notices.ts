import { InputProblems } from "../runtime/client";
import { button, type Child, fold, h, icon, pre } from "./dom";
import { type Text, t } from "./language";
import { whyNotDownloaded } from "./lost-network";
import { retryAll } from "./retry";
import type { Problem, Tone } from "./wire";

export function notice(tone: Tone, message: Child, ...actions: Child[]): HTMLElement {
  return h("div", { class: `notice ${tone}` }, h("div", { class: "stack" }, message), actions);
}

export function dismiss(action: () => void): HTMLElement {
  return button(icon("cross"), action, { class: "quiet", "aria-label": t("Dismiss", "닫기") });
}

export function retryButton(action: () => void): HTMLElement {
  return button(t("Retry", "다시 시도"), () => {
    action();
    retryAll();
  });
}

export function busy(message: Child, ...actions: Child[]): HTMLElement {
  return h("p", { class: "busy" }, h("span", { class: "spinner" }), message, actions);
}

export function problemList(problems: Problem[], placeView = (place: Text): Child => place) {
  const item = ({ place, message }: Problem) =>
    h("li", {}, place && [h("strong", {}, placeView(place)), ": "], message);
  return h("ul", { class: "problems" }, problems.map(item));
}

export function technicalDetails(error: unknown): HTMLElement {
  if (error instanceof InputProblems) return problemList(error.problems);
  return fold(t("Technical details", "기술 정보"), pre(String(error)), { class: "minor" });
}

/** Why a call to Python gave no result. */
export function failure(error: unknown, retry?: () => void): HTMLElement {
  if (error instanceof InputProblems) return notice("bad", problemList(error.problems));
  const lost = whyNotDownloaded(error);
  if (lost) return notice("warn", lost, retry && retryButton(retry));
  const message = t(
    "Fencepost could not finish this. The fault is ours, and your work is untouched. If it happens again, reload the page.",
    "Fencepost 쪽 문제로 처리하지 못했습니다. 작성한 내용은 그대로 있습니다. 계속되면 페이지를 새로 고치세요.",
  );
  return notice(
    "warn",
    [h("p", {}, message), technicalDetails(error)],
    retry && retryButton(retry),
  );
}

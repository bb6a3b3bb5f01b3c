import { ask } from "../calls";
import { button, type Child, fill, h, icon } from "../dom";
import { t } from "../language";
import { runningIn } from "../running";
import { comparisonView, findingView, type Links } from "../verdict/comparison";
import type { Comparison, Finding } from "../wire";

interface Outcome {
  comparison: Comparison | null;
  finding: Finding | null;
}

const SAME = t("Your result matches the reference.", "내 결과가 기준 풀이와 같습니다.");
const DIFFERENT = t("Your result differs from the reference.", "내 결과가 기준 풀이와 다릅니다.");

function outcomeView({ comparison, finding }: Outcome, links: Links): Child {
  const explanation = finding ?? comparison?.finding;
  const badge = comparison?.passed
    ? [h("span", { class: "badge good" }, icon("check")), SAME]
    : [h("span", { class: "badge bad" }, icon("cross")), DIFFERENT];
  return [
    comparison && h("p", { class: "inline" }, badge),
    explanation && findingView(explanation, links),
    comparison && comparisonView(comparison),
  ];
}

/** "Run my code on this". Its outcome goes when the data or the code changes. */
export function trialView(exercise: string, source: () => string, links: Links): HTMLElement {
  const output = h("div", { class: "stack", role: "status" });
  const run = runningIn(output, async (stop) =>
    outcomeView(await ask({ op: "try", exercise, source: source() }, { stop }), links),
  );
  links.whenCodeChanges(() => output.querySelector(".busy") ?? fill(output));
  const label = [icon("play"), t("Run my code on this", "이 데이터로 내 코드 실행")];
  return h("div", { class: "stack trial" }, h("p", {}, button(label, run)), output);
}

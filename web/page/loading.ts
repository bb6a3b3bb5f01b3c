import { python } from "../runtime/client";
import type { Failure } from "../runtime/download";
import { failureWords } from "../runtime/failure";
import { fill, h, icon } from "./dom";
import { type Text, t } from "./language";
import { notice, retryButton } from "./notices";

const LOADING = t("Loading Python…", "Python 불러오는 중…");
const DID_NOT_START = t(
  "This browser could not start it. Try again, or use an up-to-date browser.",
  "이 브라우저에서 시작할 수 없었습니다. 다시 시도하거나 최신 브라우저를 쓰세요.",
);

function whyFailed(failure: Failure | undefined): Text {
  const { en, ko } = failure ? failureWords(failure) : DID_NOT_START;
  return t(
    `Python did not load. ${en} Your work is untouched.`,
    `Python을 불러오지 못했습니다. ${ko} 작성한 내용은 그대로 있습니다.`,
  );
}

/** Python's state for the header, and a banner for when it fails to load. */
export function loadingStatus(): { status: HTMLElement; banner: HTMLElement } {
  const status = h("div", { class: "python" });
  const banner = h("div", { class: "notices", role: "alert" });
  const bar = h("progress", { max: 1, "aria-label": LOADING });

  python.watch(({ phase, progress, failure }) => {
    bar.value = progress;
    if (status.dataset.phase === phase) return;
    status.dataset.phase = phase;
    fill(
      status,
      phase === "loading" && [h("span", {}, LOADING), bar],
      phase === "ready" && [icon("check"), h("span", {}, t("Python ready", "Python 준비됨"))],
    );
    const retry = retryButton(() => python.retry());
    fill(banner, phase === "failed" && notice("bad", whyFailed(failure), retry));
  });
  return { status, banner };
}

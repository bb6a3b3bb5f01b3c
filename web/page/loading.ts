import { python } from "../runtime/client";
import { fill, h, icon } from "./dom";
import { t } from "./language";
import { notice, retryButton } from "./notices";

const LOADING = t("Loading Python…", "Python 불러오는 중…");
const FAILED = t(
  "Python did not load. Check your connection and try again. Your work is untouched.",
  "Python을 불러오지 못했습니다. 인터넷 연결을 확인하고 다시 시도하세요. 작성한 내용은 그대로 있습니다.",
);

/** Python's state for the header, and a banner for when it fails to load. */
export function loadingStatus(): { status: HTMLElement; banner: HTMLElement } {
  const status = h("div", { class: "python" });
  const banner = h("div", { class: "notices", role: "alert" });
  const bar = h("progress", { max: 1, "aria-label": LOADING });

  python.watch(({ phase, progress }) => {
    bar.value = progress;
    if (status.dataset.phase === phase) return;
    status.dataset.phase = phase;
    fill(
      status,
      phase === "loading" && [h("span", {}, LOADING), bar],
      phase === "ready" && [icon("check"), h("span", {}, t("Python ready", "Python 준비됨"))],
    );
    const retry = retryButton(() => python.retry());
    fill(banner, phase === "failed" && notice("bad", FAILED, retry));
  });
  return { status, banner };
}

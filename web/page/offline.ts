/** Has the service worker keep the whole site, and says how far that has come. */

import { python } from "../runtime/client";
import { kept } from "../runtime/download";
import { keptPageKey } from "../runtime/site-address";
import { fill, h, icon } from "./dom";
import { t } from "./language";
import { retryButton } from "./notices";

type State = "waiting" | "saving" | "ready" | "failed" | "denied";

const WORDS = {
  waiting: "",
  saving: t("Saving for offline use…", "오프라인용으로 저장 중…"),
  ready: t("Ready for offline use", "오프라인 사용 가능"),
  failed: t("Not yet saved for offline use", "아직 오프라인용으로 저장되지 않았습니다"),
  denied: t("This site needs a connection here", "여기서는 인터넷 연결이 필요합니다"),
};
const SCRIPT = "service-worker.js";
const FIRST_PAUSE_MS = 2_000;
const version = document.querySelector<HTMLMetaElement>("meta[name=fencepost-version]")?.content;
const pageKey = keptPageKey(new URL(".", location.href).href, version ?? "");

const views: HTMLElement[] = [];
let state: State = "waiting";
let pause = FIRST_PAUSE_MS;

function settled(worker: ServiceWorker): Promise<void> {
  return new Promise((resolve) => {
    const check = () => ["activated", "redundant"].includes(worker.state) && resolve();
    worker.addEventListener("statechange", check);
    check();
  });
}

async function install(): Promise<State> {
  try {
    const { serviceWorker } = navigator;
    if (!serviceWorker) return "denied";
    const isKept = serviceWorker.controller && (await kept(pageKey));
    const registration = await (isKept
      ? serviceWorker.ready
      : serviceWorker.register(SCRIPT, { updateViaCache: "none" }));
    if (!isKept && !registration.installing) await registration.update();
    // Even a whole copy is of no use until its own worker has taken over from the earlier one.
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    if (worker) await settled(worker);
    return registration.active && (await kept(pageKey)) ? "ready" : "failed";
  } catch (error) {
    // A sandboxed frame or denied storage. A failed download is a TypeError.
    return error instanceof TypeError ? "failed" : "denied";
  }
}

async function keep(): Promise<void> {
  if (state !== "waiting" && state !== "failed") return;
  show("saving");
  const outcome = await install();
  show(outcome);
  if (outcome !== "failed") return;
  setTimeout(keep, pause);
  pause *= 1.5;
}

function show(next: State): void {
  state = next;
  for (const view of views) {
    view.dataset.offline = state;
    const retry = state === "failed" && retryButton(keep);
    fill(view, state === "ready" && icon("check"), h("span", {}, WORDS[state]), retry);
  }
}

export function offlineStatus(): HTMLElement {
  const view = h("p", { class: "offline" });
  views.push(view);
  show(state);
  return view;
}

// Not before Python is idle: the service worker then finds the large files downloaded.
python.idle.then(() => {
  keep();
  addEventListener("online", keep);
});

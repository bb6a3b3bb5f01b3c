/** A sandboxed frame may forbid new tabs, and a link that asks for one then does nothing at all. */

import { h } from "./dom";
import { t } from "./language";

const COPY = t(
  "This frame cannot open links. Copy the address:",
  "이 프레임에서는 링크를 열 수 없습니다. 주소를 복사하세요:",
);

function follow(event: MouseEvent): void {
  const link = (event.target as Element).closest<HTMLAnchorElement>("a[target=_blank]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const tab = open(link.href);
  if (tab) tab.opener = null;
  else if (link.href.startsWith(new URL(".", location.href).href) && origin !== "null") {
    h("a", { href: link.href, download: "" }).click();
  } else if (!link.nextElementSibling?.matches(".address")) {
    link.after(
      h("span", { class: "address", role: "status" }, COPY, " ", h("code", {}, link.href)),
    );
  }
}

export function mendLinksInFrames(): void {
  if (window !== parent) addEventListener("click", follow);
}

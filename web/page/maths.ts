/** Formulas arrive as MathML. Their styles are fetched when the first one is shown. */

import type { Listing } from "../runtime/course";
import { download } from "../runtime/download";
import { type Child, h } from "./dom";
import { type Lang, language, translate } from "./language";
import { whenRetried } from "./retry";

let hasStyles = false;

export function loadMathsStyles({ maths }: Pick<Listing, "maths">): void {
  if (!maths || hasStyles) return;
  hasStyles = true;
  const file = { ...maths.styles, url: new URL(maths.styles.url, location.href).href };
  download(file, "force-cache", (body) => body.text()).then(
    (styles) => document.head.append(h("style", {}, styles)),
    () => {
      hasStyles = false;
      whenRetried(() => loadMathsStyles({ maths }));
    },
  );
}

export function titleOf(exercise: Listing): Child {
  const typeset = exercise.maths?.title ?? {};
  const written = Object.values(typeset);
  if (!written.some(Boolean)) return exercise.title;
  loadMathsStyles(exercise);
  const title = h("span");
  const markupIn = (lang: Lang) => (lang in typeset ? typeset[lang] : written[0]);
  return translate(title, exercise.title, (words) => {
    const markup = markupIn(language());
    // Made by Python, from escaped words and the typesetter's output.
    if (markup) title.innerHTML = markup;
    else title.textContent = words;
  });
}

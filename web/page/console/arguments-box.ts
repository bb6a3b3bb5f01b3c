import { h } from "../dom";
import { t } from "../language";
import { Draft } from "../storage/draft";

/** A run's command-line arguments, which are saved as code is. */
export function argumentsBox(exercise: string, on: { enter(): void; restored(): void }) {
  const input = h("input", {
    autocapitalize: "off",
    spellcheck: "false",
    "data-testid": "console-arguments",
  });
  const draft = new Draft(`${exercise}:arguments`, {
    get: () => ({ text: input.value }),
    set: ({ text }) => {
      input.value = text;
      if (text) on.restored();
    },
    focus: () => input.focus(),
  });
  draft.start();
  input.addEventListener("input", () => draft.edited());
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    on.enter();
  });
  const field = h("label", { class: "inline" }, t("Arguments", "명령줄 인자"), input);
  return { input, field, notices: draft.notices };
}

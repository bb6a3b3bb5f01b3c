import { InputProblems } from "../runtime/client";
import { ask } from "./calls";
import { button, fill, h, icon } from "./dom";
import { type Text, t } from "./language";
import { busy, dismiss, failure, notice } from "./notices";

export function download(filename: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const MAX_ZIP_MEGABYTES = 200;

interface Opening {
  label: Text;
  accept: string;
  maxMegabytes?: number;
  dropOn: HTMLElement;
  read?(payload: Uint8Array, name: string): Promise<string>;
  /** For a text file. */
  opened?(text: string, what: Text, name: string): void;
  /** For a zip, or any file if there is no `opened`. Returns what to tell the learner. */
  openedZip?(bytes: Uint8Array, what: Text): Promise<Text | undefined>;
  /** Whether several files may come at once. */
  multiple?: boolean;
}

/** Refuses a file, in a way that `failure` shows as it is. */
export function refusal(message: Text): InputProblems {
  return new InputProblems([{ place: null, message }]);
}

export function decode(payload: Uint8Array): Promise<string> {
  return ask({ op: "decode" }, { payload });
}

/** A button and a drop target. Python decodes the bytes, so every encoding it knows will do. */
export function fileOpener(opening: Opening) {
  const { label, accept, dropOn, opened, openedZip, multiple, read = decode } = opening;
  const status = h("div", { class: "notices", role: "status" });
  const picker = h("input", { type: "file", accept, multiple, hidden: true });

  /** Whether it was opened. */
  async function open(file: File): Promise<boolean> {
    const { name } = file;
    const isZip = openedZip && (!opened || /\.zip$/i.test(name));
    const maxMegabytes = isZip ? MAX_ZIP_MEGABYTES : (opening.maxMegabytes ?? 1);
    const tooLarge = t(
      `${name} is over the limit of ${maxMegabytes} MB. Choose a smaller file.`,
      `${name}: ${maxMegabytes}MB 제한을 넘습니다. 더 작은 파일을 고르세요.`,
    );
    const what = t(`Opened ${name}.`, `${name} 파일을 열었습니다.`);
    const close = dismiss(() => fill(status));
    fill(status, busy(t(`Opening ${name}…`, `${name} 여는 중…`)));
    try {
      if (file.size > maxMegabytes * 2 ** 20) throw refusal(tooLarge);
      const payload = new Uint8Array(await file.arrayBuffer());
      if (isZip) {
        const outcome = await openedZip(payload, what);
        fill(status, outcome && notice("good", outcome, close));
      } else {
        opened?.(await read(payload, name), what, name);
        fill(status);
      }
      return true;
    } catch (error) {
      const why = failure(error, () => open(file));
      why.append(close);
      fill(status, why);
      return false;
    }
  }

  async function openEach(files: FileList | null): Promise<void> {
    for (const file of [...(files ?? [])].slice(0, multiple ? undefined : 1)) {
      if (!(await open(file))) return;
    }
  }

  picker.addEventListener("change", () => {
    openEach(picker.files);
    picker.value = "";
  });
  dropOn.classList.add("drop-target");
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    const handle = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // One target may lie inside another.
      if ((event.target as Element).closest(".drop-target") !== dropOn) return;
      event.preventDefault();
      event.stopPropagation();
      dropOn.classList.toggle("dropping", type === "dragover");
      if (type === "drop") openEach(event.dataTransfer.files);
    };
    // In the capture phase, or CodeMirror would insert the file as UTF-8.
    dropOn.addEventListener(type, handle, { capture: true });
  }

  const control = button([icon("open"), label], () => picker.click(), { class: "quiet" });
  return { control: [control, picker], status };
}

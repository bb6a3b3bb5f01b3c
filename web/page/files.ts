import { ask } from "./calls";
import { button, fill, h, icon } from "./dom";
import { type Text, t } from "./language";
import { busy, dismiss, failure, notice } from "./notices";

export function download(filename: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const MAX_WORK_MEGABYTES = 200;

/** Says in `status` if it fails. */
export async function downloadAllWork(status: HTMLElement): Promise<void> {
  try {
    const { packWork } = await import("./storage/work-file");
    download("fencepost-work.zip", await packWork());
    fill(status);
  } catch (error) {
    fill(
      status,
      failure(error, () => downloadAllWork(status)),
    );
  }
}

interface Opening {
  label: Text;
  accept: string;
  maxMegabytes?: number;
  dropOn: HTMLElement;
  read?(payload: Uint8Array): Promise<string>;
  /** For a text file. */
  opened?(text: string, what: Text): void;
  /** Whether a zip is taken as the download of all the learner's work. */
  takesWork?: boolean;
}

function decode(payload: Uint8Array): Promise<string> {
  return ask({ op: "decode" }, { payload });
}

/** A button and a drop target. Python decodes the bytes, so every encoding it knows will do. */
export function fileOpener(opening: Opening) {
  const { label, accept, dropOn, opened, takesWork, read = decode } = opening;
  const status = h("div", { class: "notices", role: "status" });
  const picker = h("input", { type: "file", accept, hidden: true });

  async function open(file: File | undefined): Promise<void> {
    if (!file) return;
    const { name } = file;
    const isWork = takesWork && (!opened || /\.zip$/i.test(name));
    const maxMegabytes = isWork ? MAX_WORK_MEGABYTES : (opening.maxMegabytes ?? 1);
    const close = dismiss(() => fill(status));
    if (file.size > maxMegabytes * 2 ** 20) {
      const tooLarge = t(
        `${name} is over the limit of ${maxMegabytes} MB. Choose a smaller file.`,
        `${name}: ${maxMegabytes}MB 제한을 넘습니다. 더 작은 파일을 고르세요.`,
      );
      return fill(status, notice("bad", tooLarge, close));
    }
    fill(status, busy(t(`Opening ${name}…`, `${name} 여는 중…`)));
    try {
      const payload = new Uint8Array(await file.arrayBuffer());
      if (isWork) {
        const { restoreWork } = await import("./storage/work-file");
        return fill(status, notice("good", await restoreWork(payload), close));
      }
      const text = await read(payload);
      fill(status);
      opened?.(text, t(`Opened ${name}.`, `${name} 파일을 열었습니다.`));
    } catch (error) {
      const refusal = failure(error, () => open(file));
      refusal.append(close);
      fill(status, refusal);
    }
  }

  picker.addEventListener("change", () => {
    open(picker.files?.[0]);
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
      if (type === "drop") open(event.dataTransfer.files[0]);
    };
    // In the capture phase, or CodeMirror would insert the file as UTF-8.
    dropOn.addEventListener(type, handle, { capture: true });
  }

  const control = button([icon("open"), label], () => picker.click(), { class: "quiet" });
  return { control: [control, picker], status };
}

/** "Download all my work" and "Open a download", and what a learner must know about that zip. */

import { course } from "../../runtime/course";
import { button, fill, h, icon } from "../dom";
import { download, fileOpener } from "../files";
import { inBoth, type Text, t } from "../language";
import { dismiss, failure, notice } from "../notices";
import { exercisesWithWork, passedInstead, type Work, withCurrent, workOn } from "./work";

function listing(id: string) {
  return course.exercises.find((exercise) => exercise.id === id);
}

function notWhatPassed(ids: string[]): Text {
  const names = inBoth((lang) => ids.map((id) => listing(id)?.title[lang] ?? id).join(", "));
  return t(
    `These files are not the ones that passed. You have changed the code since then in: ${names.en}.`,
    `이 파일은 통과한 코드가 아닙니다. 통과한 뒤에 코드를 바꾼 문제: ${names.ko}.`,
  );
}

function noLongerInCourse(ids: string[]): Text {
  const names = ids.join(", ");
  return t(
    `This course no longer has an exercise called ${names}. Your work on it is kept, and is in “Download all my work”.`,
    `이 코스에서 없어지거나 이름이 바뀐 문제가 있습니다(${names}). 작성한 내용은 “내 작업 모두 내려받기”로 받을 수 있습니다.`,
  );
}

function asPassed(work: Work): Work {
  const passed = passedInstead(work.drafts.code);
  const code = passed ? withCurrent(work.drafts.code, passed) : work.drafts.code;
  return { ...work, drafts: { ...work.drafts, code } };
}

export function workTools(dropOn: HTMLElement) {
  const opener = fileOpener({
    label: t("Open a download", "내려받은 파일 열기"),
    accept: ".zip",
    dropOn,
    async openedZip(bytes) {
      const [{ restoreWork }, { unzip }] = await Promise.all([
        import("./work-file"),
        import("./zip"),
      ]);
      return restoreWork(unzip(bytes));
    },
  });
  const { status } = opener;
  const leftBehind = h("div", { class: "notices" });

  async function save(filename: string, choose = (work: Work) => work): Promise<void> {
    try {
      const { packWork } = await import("./work-file");
      const works = new Map<string, Work>();
      for (const id of exercisesWithWork()) works.set(id, choose(await workOn(id)));
      download(filename, packWork(works));
      const changed = [...works].filter(([, { drafts }]) => passedInstead(drafts.code));
      fill(status, changed.length > 0 && offerWhatPassed(changed.map(([id]) => id)));
    } catch (error) {
      fill(
        status,
        failure(error, () => save(filename, choose)),
      );
    }
  }

  function offerWhatPassed(ids: string[]): HTMLElement {
    const label = t("Download the code that passed", "통과한 코드로 내려받기");
    const offer = button(label, () => save("fencepost-work-passed.zip", asPassed));
    return notice(
      "warn",
      notWhatPassed(ids),
      offer,
      dismiss(() => fill(status)),
    );
  }

  function refresh(): void {
    const gone = exercisesWithWork().filter((id) => !listing(id));
    fill(leftBehind, gone.length > 0 && notice("plain", noLongerInCourse(gone)));
  }

  const label = [icon("download"), t("Download all my work", "내 작업 모두 내려받기")];
  const controls = [button(label, () => save("fencepost-work.zip")), opener.control];
  return { controls, notices: [leftBehind, status], refresh };
}

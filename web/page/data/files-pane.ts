import type { Exercise } from "../catalog";
import { h } from "../dom";
import type { Files, Source } from "../source";
import { Draft } from "../storage/draft";
import { FILES, Folder } from "./folder";
import type { Data } from "./pane";

/** The exercise's files, for a page that has no data pane. */
export class FilesPane {
  readonly element: HTMLElement;
  private readonly folder: Folder;
  /** It shares the data pane's draft, as an answer may be published and kept secret in turn. */
  private data: Data = { text: "", options: {}, own: true };

  constructor(exercise: Exercise, source: () => Source) {
    const draft: Draft<Data> = new Draft(`${exercise.id}:data`, {
      get: () => this.withFiles(this.files),
      set: (data) => {
        this.data = data;
        this.folder.set(data.files ?? {});
      },
      focus: () => draft.historyButton.focus(),
    });
    this.folder = new Folder(exercise, source, {
      edited: ({ writtenOver }) => draft.edited(writtenOver),
      replace: (files, what) => draft.replace(this.withFiles(files), what),
    });
    const tools = !exercise.is_tests && h("div", { class: "tools" }, draft.historyButton);
    this.element = h(
      "section",
      { id: "data", class: "card", "aria-label": FILES },
      h("div", { class: "bar" }, h("h2", {}, FILES), tools),
      draft.notices,
      this.folder.element,
    );
    draft.start();
  }

  get files(): Files {
    return this.folder.changed;
  }

  private withFiles(files: Files): Data {
    const { files: _, ...rest } = this.data;
    return Object.keys(files).length ? { ...rest, files } : rest;
  }
}

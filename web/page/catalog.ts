import type { Lang, Text } from "./language";

export interface Field {
  name: string;
  label: Text;
  multiline: boolean;
  placeholder: string;
}

export interface Exercise {
  id: string;
  title: Text;
  lessons: Partial<Record<Lang, string>>;
  starter: string;
  concepts: { id: string; title: Text }[];
  mistakes: string[];
  fields: Field[];
  examples: { name: Text; text: string; options: Record<string, string> }[];
}

/** Written into the page by fencepost/site/catalog.py. */
export interface Catalog {
  exercises: [Exercise, ...Exercise[]];
}

export function readCatalog(): Catalog {
  return JSON.parse(document.getElementById("catalog")?.textContent ?? "");
}

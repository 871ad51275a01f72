import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Another's work that the executable carries. */
export interface Notice {
  readonly name: string;
  readonly licence: string;
  /** Where its source is. */
  readonly source: string;
  readonly texts: readonly string[];
}

export function licenceTexts(folder: string): string[] {
  return (existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [])
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice|copyright|unlicense)/i.test(entry.name))
    .map(({ name }) => readFileSync(join(folder, name), "utf8").trim());
}

import type { Item } from "./ast.ts";
import { Cursor } from "./cursor.ts";
import type { Diagnostic } from "./diagnostic.ts";
import { parseItems } from "./parse-item.ts";
import { SOURCE_LIMITS, type SourceFile } from "./source.ts";

export interface Parsed {
  readonly items: readonly Item[];
  readonly diagnostics: readonly Diagnostic[];
  readonly lostNames: ReadonlySet<string>;
}

/** Always yields a tree. What could not be parsed is left out of it, or stands as a `broken` statement. */
export function parse(file: SourceFile): Parsed {
  const cursor = file.text.length > SOURCE_LIMITS.characters ? undefined : new Cursor(file);
  if (!cursor || cursor.isPastLimit) {
    const message = `this file has more than ${cursor ? `${SOURCE_LIMITS.tokens} tokens` : `${SOURCE_LIMITS.characters} characters`}`;
    const span = { start: file.base, end: file.base };
    return { items: [], diagnostics: [{ code: "E007", message, span, hint: "split it" }], lostNames: new Set() };
  }
  return { items: parseItems(cursor), diagnostics: cursor.diagnostics, lostNames: cursor.lostNames };
}

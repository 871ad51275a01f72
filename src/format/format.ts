import type { Item } from "../syntax/ast.ts";
import type { Diagnostic } from "../syntax/diagnostic.ts";
import { parse } from "../syntax/parse.ts";
import type { SourceFile } from "../syntax/source.ts";
import { tidyBreaks } from "./breaks.ts";
import { piecesOf } from "./pieces.ts";
import { print } from "./print.ts";

function meaningOf(items: readonly Item[]): string {
  return JSON.stringify(items, (key, value) => (key === "start" || key === "end" ? undefined : value));
}

/** The file's text in the one standard layout, or its syntax errors. */
export function format(file: SourceFile): string | readonly Diagnostic[] {
  const { items, diagnostics } = parse(file);
  if (diagnostics.length > 0) return diagnostics;
  const text = print(tidyBreaks(piecesOf(file, items)));
  if (text === file.text) return text;
  const after = parse({ ...file, text });
  if (after.diagnostics[0]?.code === "E007")
    return [{ ...after.diagnostics[0], message: "formatted, this file would be past the limit on size" }];
  // The result is about to replace someone's source.
  if (after.diagnostics.length > 0 || meaningOf(after.items) !== meaningOf(items))
    throw new Error(`formatting would change what ${file.name} means`);
  return text;
}

import type { Item } from "../syntax/ast.ts";
import { type Token, tokenize } from "../syntax/lexer.ts";
import { parse } from "../syntax/parse.ts";

const AWAITS_MORE: ReadonlySet<string> = new Set(
  "+ - * / % == != < <= > >= && || ?? . ?. = += -= *= /= %= -> => else doc unterminated".split(" "),
);

/** Each token with the number of brackets that are open after it. Those in strings do not count. */
function nested(text: string): { token: Token; depth: number }[] {
  let [depth, strings] = [0, 0];
  return tokenize({ name: "", text, base: 0 }, true)
    .filter(({ kind }) => kind !== "comment" && kind !== "end")
    .map((token) => {
      if (token.startsLine) strings = 0;
      strings += Number(token.kind === "quote") - Number(token.kind === "unquote");
      if (strings === 0) depth += Number("([{".includes(token.kind)) - Number(")]}".includes(token.kind));
      return { token, depth };
    });
}

export function isUnfinished(text: string): boolean {
  const last = nested(text).at(-1);
  if (last?.token.kind === "doc" && !last.token.startsLine) return last.depth > 0;
  return last !== undefined && (last.depth > 0 || AWAITS_MORE.has(last.token.kind));
}

/** The parts between semicolons that hold any code. */
export function entriesOf(text: string): string[] {
  const entries: string[] = [];
  let span: { start: number; end: number } | undefined;
  for (const { token, depth } of nested(text)) {
    if (token.kind !== ";" || depth > 0) span = { start: span?.start ?? token.start, end: token.end };
    else if (span) {
      entries.push(text.slice(span.start, span.end));
      span = undefined;
    }
  }
  return span ? [...entries, text.slice(span.start, span.end)] : entries;
}

/** What the text declares, or undefined if it reads better as a statement. It may still have errors. */
export function declarationsIn(text: string): readonly Item[] | undefined {
  const opening = 'test "" {\n';
  const asItems = parse({ name: "", text, base: 0 });
  if (asItems.diagnostics.length === 0) return asItems.items;
  const [asStatement] = parse({ name: "", text: `${opening}${text}\n}`, base: -opening.length }).diagnostics;
  return asStatement && asStatement.span.start < asItems.diagnostics[0].span.start ? asItems.items : undefined;
}

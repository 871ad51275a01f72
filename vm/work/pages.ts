import { Refusal } from "../refusal.ts";
import type { LineSpan } from "./contract.ts";

/** Some of a file's lines, ending early once they pass `maxCharacters`. */
export function pageOf(
  text: string,
  first = 1,
  count = Number.POSITIVE_INFINITY,
  maxCharacters = Number.POSITIVE_INFINITY,
): { output: string; lines: Required<LineSpan> } {
  const all = text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  if (first > Math.max(1, all.length))
    throw new Refusal(`the file has ${all.length} lines, so there is no line ${first}`, 1);
  let end = first - 1;
  for (let size = 0; end < all.length && end - first + 1 < count && size < maxCharacters; end++)
    size += all[end].length;
  return { output: all.slice(first - 1, end).join(""), lines: { first, count: end - first + 1, total: all.length } };
}

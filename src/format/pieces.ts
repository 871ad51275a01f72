import type { Item } from "../syntax/ast.ts";
import { tokenize } from "../syntax/lexer.ts";
import type { SourceFile } from "../syntax/source.ts";
import { walk } from "../syntax/walk.ts";

/**
 * What a token is for, where its text does not say: a `binary` operator, the bracket `applied` to a callee or a list,
 * the brace of a `map` or of a panel, or one of the two bars of a lambda.
 */
type Role = "binary" | "applied" | "map" | "opening bar" | "closing bar";

/** A token, or a whole string with its interpolations, which is never changed. */
export interface Piece {
  readonly kind: string;
  readonly text: string;
  readonly start: number;
  readonly end: number;
  role?: Role;
  /** Line breaks before it: 2 stands for any number of blank lines. */
  breaks: number;
}

export const OPENERS: ReadonlySet<string> = new Set(["(", "[", "{"]);
export const CLOSERS: ReadonlySet<string> = new Set([")", "]", "}"]);

export function isComment(piece: Piece | undefined): boolean {
  return piece?.kind === "comment" || piece?.kind === "doc";
}

function split(file: SourceFile): Piece[] {
  const slice = (start: number, end: number): string => file.text.slice(start - file.base, end - file.base);
  const pieces: Piece[] = [];
  let [start, lastEnd, openStrings] = [0, file.base, 0];
  for (const token of tokenize(file, true).slice(0, -1)) {
    if (openStrings === 0) start = token.start;
    if (token.kind === "quote") openStrings++;
    if (token.kind === "unquote") openStrings--;
    if (openStrings > 0) continue;
    const text = slice(start, token.end).replace(/\r\n?/g, "\n");
    const breaks = Math.min(2, slice(lastEnd, start).match(/\r\n?|\n/g)?.length ?? 0);
    const kind = token.kind === "unquote" ? "string" : token.kind;
    pieces.push({ kind, text: text.startsWith("//") ? text.trimEnd() : text, start, end: token.end, breaks });
    lastEnd = token.end;
  }
  return pieces;
}

/** The pieces of a file that has parsed as `items`. */
export function piecesOf(file: SourceFile, items: readonly Item[]): Piece[] {
  const pieces = split(file);
  const byStart = new Map(pieces.map(({ start }, index) => [start, index]));
  const byEnd = new Map(pieces.map(({ end }, index) => [end, index + 1]));
  // A node's place may be that of the round brackets around it. One inside a string has no piece, and so no index.
  const mark = (from: number | undefined, kind: string, role: Role): number | undefined => {
    if (from === undefined) return undefined;
    let index = from;
    while (pieces[index].kind !== kind) index++;
    pieces[index].role = role;
    return index + 1;
  };
  walk(items, (node) => {
    if (node.kind === "binary") mark(byEnd.get(node.left.end), node.operator, "binary");
    else if (node.kind === "call") mark(byEnd.get(node.callee.end), "(", "applied");
    else if (node.kind === "index") mark(byEnd.get(node.object.end), "[", "applied");
    else if (node.kind === "map" || node.kind === "coordinate") mark(byStart.get(node.start), "{", "map");
    else if (node.kind === "lambda") mark(mark(byStart.get(node.start), "|", "opening bar"), "|", "closing bar");
  });
  return pieces;
}

import { type Token, tokenize } from "../syntax/lexer.ts";

/** Stands for the word that is being typed. The checker cannot find it, and so records where it looked. */
export const PROBE = "_probe_";
const CLOSING: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}", hole: "}", quote: '"' };
const CLOSED: readonly string[] = [")", "]", "}", "unquote"];

/** The place where a word is being typed. */
export interface Site {
  /** Where the word starts. */
  readonly start: number;
  /** The tokens before it. */
  readonly before: readonly Token[];
  /** The text with the probe for the word, and then the same with the line mended in ever bolder ways. */
  readonly variants: readonly { readonly text: string; readonly probe: number }[];
}

export function unclosed(tokens: readonly Token[]): Token[] {
  const open: Token[] = [];
  for (const token of tokens) {
    if (Object.hasOwn(CLOSING, token.kind)) open.push(token);
    else if (CLOSED.includes(token.kind)) open.pop();
  }
  return open;
}

/** Undefined in a comment, in the text of a string, and in a number. */
export function siteAt(text: string, offset: number): Site | undefined {
  const tokens = tokenize({ name: "", text: text.slice(0, offset) + PROBE, base: 0 }, true);
  const word = tokens.at(-2) as Token;
  if (word.kind !== "name" && word.kind !== "annotation") return undefined;
  const { start } = word;
  const before = tokens.slice(0, -2).filter(({ kind }) => kind !== "comment" && kind !== "doc");
  const lineStart = Math.max(text.lastIndexOf("\n", start - 1), text.lastIndexOf("\r", start - 1)) + 1;
  const line = before.filter((token) => token.start >= lineStart);
  const [, rest, later] = /^\p{XID_Continue}*([^\r\n]*)([\s\S]*)/u.exec(text.slice(offset)) as RegExpExecArray;
  const closers = unclosed(line).reduce((all, { kind }) => CLOSING[kind] + all, "");
  const head = text.slice(0, start);
  const endings = [rest, closers, `${closers} {}`, `${closers} {`];
  const variants = endings.map((ending) => ({ text: head + PROBE + ending + later, probe: start }));
  // What surrounds the word may be past mending, or never be checked. So try its dotted path on a line of its own.
  let first = line.length;
  while (line[first - 2]?.kind === "name" && [".", "?."].includes(line[first - 1].kind)) first -= 2;
  const alone = text.slice(0, lineStart) + text.slice(line[first]?.start ?? start, start);
  for (const ending of ["", `\n${text.slice(lineStart, offset)}${rest}`])
    variants.push({ text: alone + PROBE + ending + later, probe: alone.length });
  return { start, before, variants };
}

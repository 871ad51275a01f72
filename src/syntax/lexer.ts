import moo from "moo";
import { SOURCE_LIMITS, type SourceFile } from "./source.ts";

/** Words that cannot be names. Others, such as `agent` and `test`, are special only where a declaration starts. */
export const KEYWORDS: ReadonlySet<string> = new Set(
  "let fn if else while for in match break continue return true false none fail try catch assert self".split(" "),
);

/**
 * `kind` is the text itself for keywords and punctuation. Otherwise it is one of: name, int, float, annotation, doc,
 * comment, raw, quote, text, escape, hole, unquote, unterminated, stray, end.
 */
export interface Token {
  readonly kind: string;
  readonly text: string;
  readonly start: number;
  readonly end: number;
  readonly startsLine: boolean;
  /** The width of the white space that starts its line. */
  readonly indent: number;
  /** The `///` lines just above it. */
  readonly doc: string;
}

const PUNCTUATION = "-> => .. == != <= >= && || ?? ?. += -= *= /= %= + - * / % < > = ! ? . , : ; | ( ) [ ]".split(" ");

function codeRules(open: moo.Rule, close: moo.Rule, newline: moo.Rule): moo.Rules {
  return {
    space: /[ \t\u00a0\ufeff\f]+/u,
    newline: { match: /(?:\r\n?|\n)[ \t]*/u, lineBreaks: true, ...newline },
    doc: /\/\/\/(?!\/)[^\r\n]*/u,
    comment: [{ match: /\/\/[^\r\n]*/u }, { match: /\/\*[\s\S]*?\*\//u, lineBreaks: true }],
    raw: { match: /`[^`]*`/u, lineBreaks: true },
    unterminated: { match: /(?:\/\*|`)[\s\S]*/u, lineBreaks: true },
    name: /[\p{XID_Start}_]\p{XID_Continue}*/u,
    float: /\d[\d_]*(?:\.\d[\d_]*(?:[eE][+-]?\d+)?|[eE][+-]?\d+)/u,
    int: /0x[\da-fA-F][\da-fA-F_]*|\d[\d_]*/u,
    annotation: /@[A-Za-z_]+/u,
    quote: { match: '"', push: "string" },
    open: { match: "{", ...open },
    close: { match: "}", ...close },
    punctuation: PUNCTUATION,
    stray: /'[^'\r\n]*'|[^\r\n]/u,
  };
}

let shared: moo.Lexer | undefined;

function lexer(): moo.Lexer {
  shared ??= moo.states({
    code: codeRules({}, {}, {}),
    // A hole ends with its line, so that one missing brace cannot swallow the file.
    hole: codeRules({ push: "hole" }, { pop: 1 }, { next: "code" }),
    string: {
      text: /[^"\\{\r\n]+/u,
      escape: /\\(?:u\{[\da-fA-F]{1,6}\}|u[\da-fA-F]{4}|[^\r\n])?/u,
      hole: { match: "{", push: "hole" },
      unquote: { match: '"', pop: 1 },
      newline: { match: /(?:\r\n?|\n)[ \t]*/u, lineBreaks: true, next: "code" },
    },
  });
  return shared;
}

/** Never fails: what it cannot read becomes a `stray` or `unterminated` token. It stops one past the limit. The last token is `end`. */
export function tokenize({ text, base }: SourceFile, keepComments = false): Token[] {
  const tokens: Token[] = [];
  const source = lexer().reset(text);
  let startsLine = true;
  let indent = 0;
  let doc = "";
  for (let next = source.next(); next && tokens.length <= SOURCE_LIMITS.tokens; next = source.next()) {
    let kind = next.type as string;
    if (kind === "space") continue;
    if (kind === "newline") {
      startsLine = true;
      indent = next.text.length - (next.text.startsWith("\r\n") ? 2 : 1);
      continue;
    }
    if (kind === "doc" && startsLine) doc += `${next.text.slice(3).trim()}\n`;
    if (!keepComments && (kind === "doc" || kind === "comment")) continue;
    if (kind === "punctuation" || kind === "open" || kind === "close") kind = next.text;
    else if (kind === "name" && KEYWORDS.has(next.text)) kind = next.text;
    const start = base + next.offset;
    tokens.push({ kind, text: next.text, start, end: start + next.text.length, startsLine, indent, doc });
    startsLine = false;
    doc = "";
  }
  const end = base + text.length;
  tokens.push({ kind: "end", text: "", start: end, end, startsLine: true, indent: 0, doc: "" });
  return tokens;
}

import type { Expression, Literal, Name } from "./ast.ts";
import type { Cursor } from "./cursor.ts";
import type { Token } from "./lexer.ts";

const ESCAPES: Readonly<Record<string, string>> = {
  n: "\n",
  r: "\r",
  t: "\t",
  0: "\0",
  "\\": "\\",
  '"': '"',
  "'": "'",
  "{": "{",
  "}": "}",
};
const HOLE_HINT = "`{` in a string starts an interpolation: write `\\{` for the brace itself, or use a `raw string`";

export function parseNumber(cursor: Cursor): Literal & { value: number } {
  const minus = cursor.take("-");
  const token = cursor.take("int") ?? cursor.take("float") ?? cursor.unexpected("a number");
  const kind = token.kind as "int" | "float";
  let value = Number(token.text.replaceAll("_", ""));
  if (kind === "int" ? !Number.isSafeInteger(value) : !Number.isFinite(value)) {
    const hint = kind === "int" ? `an int is at most ${Number.MAX_SAFE_INTEGER}; add \`.0\` for a float` : undefined;
    cursor.report("E004", token, `this number is too large for ${kind === "int" ? "an int" : "a float"}`, { hint });
    value = 0;
  }
  return { kind, value: minus ? 0 - value : value, start: (minus ?? token).start, end: token.end };
}

function unescaped(cursor: Cursor, token: Token): string {
  const body = token.text.slice(1);
  if (Object.hasOwn(ESCAPES, body)) return ESCAPES[body];
  const point = body.length > 1 ? Number.parseInt(body.replace(/[u{}]/g, ""), 16) : Number.NaN;
  if (point <= 0x10ffff && (point < 0xd800 || point > 0xdfff)) return String.fromCodePoint(point);
  cursor.report("E003", token, `\`${token.text}\` is not an escape`, {
    hint: 'the escapes are \\n \\r \\t \\0 \\\\ \\" \\{ \\} and \\u{1F600}; write \\\\ for a backslash',
  });
  return "";
}

function closesOnThisLine(cursor: Cursor): boolean {
  for (let ahead = 0; !cursor.peek(ahead).startsLine; ahead++) if (cursor.peek(ahead).kind === "}") return true;
  return false;
}

/** A string or a template. With no `parseHole`, interpolation is an error. */
export function parseString(cursor: Cursor, parseHole?: () => Expression): Expression {
  const raw = cursor.take("raw");
  if (raw) return { kind: "str", value: raw.text.slice(1, -1).replace(/\r\n?/g, "\n"), start: raw.start, end: raw.end };
  const quote = cursor.take("quote") ?? cursor.unexpected("a string");
  const { start } = quote;
  const parts: Expression[] = [];
  let value = "";
  for (;;) {
    if (cursor.token.startsLine) {
      cursor.abandon("E002", { start, end: cursor.lastEnd }, "this string never ends", {
        hint: 'close it with `"` on the same line; a string in backticks may span lines',
      });
    }
    const token = cursor.advance();
    if (token.kind === "text") value += token.text;
    else if (token.kind === "escape") value += unescaped(cursor, token);
    else if (token.kind === "unquote") break;
    else {
      if (!parseHole) cursor.abandon("E304", token, "this string cannot be interpolated", { hint: HOLE_HINT });
      if (value) parts.push({ kind: "str", value, start, end: token.start });
      value = "";
      if (cursor.is("}") || cursor.is("stray") || !closesOnThisLine(cursor)) {
        cursor.abandon("E005", token, "expected a value and `}` after this `{`", { hint: HOLE_HINT });
      }
      parts.push(cursor.within(false, false, parseHole));
      if (cursor.token.startsLine || !cursor.take("}")) {
        cursor.abandon("E006", token, "this `{` is never closed", { hint: HOLE_HINT });
      }
    }
  }
  const end = cursor.lastEnd;
  if (parts.length === 0) return { kind: "str", value, start, end };
  if (value) parts.push({ kind: "str", value, start, end });
  return { kind: "template", parts, start, end };
}

export function parsePlainString(cursor: Cursor): Name {
  const { value, start, end } = parseString(cursor) as Literal & { value: string };
  return { text: value, start, end };
}

/** One string, or a list of them. */
export function parseStrings(cursor: Cursor): string[] {
  const one = (): string => parsePlainString(cursor).text;
  return cursor.is("[") ? cursor.list("[", "]", one) : [one()];
}

/** A literal with no interpolation, if one is next. */
export function parseLiteral(cursor: Cursor): Literal | undefined {
  const { kind, start, end } = cursor.token;
  if (kind === "int" || kind === "float" || kind === "-") return parseNumber(cursor);
  if (kind === "quote" || kind === "raw") return parseString(cursor) as Literal;
  if (cursor.take("none")) return { kind: "none", start, end };
  if (cursor.take("true") || cursor.take("false")) return { kind: "bool", value: kind === "true", start, end };
  return undefined;
}

import type { Name } from "./ast.ts";
import type { Advice, Diagnostic, DiagnosticCode } from "./diagnostic.ts";
import { KEYWORDS, type Token, tokenize } from "./lexer.ts";
import { SOURCE_LIMITS, type SourceFile, type Span } from "./source.ts";

/** Unwinds to the nearest recovery point. Its diagnostic is already recorded. */
const ABANDON = Symbol("abandon");
const CLOSERS: ReadonlySet<string> = new Set([")", "]", "}", "else", "catch"]);
const ASCII = /^\w*$/;

function describe(token: Token): string {
  if (token.kind === "end") return "the end of the file";
  return token.kind === "quote" ? "a string" : `\`${token.text.slice(0, 40)}\``;
}

/** The parser's place in the tokens, with its errors and recovery. */
export class Cursor {
  readonly diagnostics: Diagnostic[] = [];
  /** Names in code that was skipped. Not finding one later is no new mistake. */
  readonly lostNames = new Set<string>();
  /** The names that are assigned to. Each function takes out its own. */
  readonly assigned: string[] = [];
  token: Token;
  /** Inside round or square brackets, a line break ends nothing. */
  bracketed = false;
  /** In a condition, `Name {` starts the block and not a record. */
  inCondition = false;
  private readonly tokens: Token[];
  private index = 0;
  private depth = 0;

  constructor(file: SourceFile) {
    this.tokens = tokenize(file);
    this.token = this.tokens[0];
  }

  get isPastLimit(): boolean {
    return this.tokens.length > SOURCE_LIMITS.tokens + 1;
  }

  /** Where the last token that was taken ends. */
  get lastEnd(): number {
    return this.tokens[this.index - 1]?.end ?? this.token.start;
  }

  /** The next token can go on with what came before it. */
  get continues(): boolean {
    return this.bracketed || !this.token.startsLine;
  }

  peek(ahead = 1): Token {
    return this.tokens[Math.min(this.index + ahead, this.tokens.length - 1)];
  }

  is(kind: string): boolean {
    return this.token.kind === kind;
  }

  isWord(word: string): boolean {
    return this.token.kind === "name" && this.token.text === word;
  }

  advance(): Token {
    const taken = this.token;
    if (taken.kind !== "end") this.token = this.tokens[++this.index];
    return taken;
  }

  take(kind: string): Token | undefined {
    return this.is(kind) ? this.advance() : undefined;
  }

  takeWord(word: string): Token | undefined {
    return this.isWord(word) ? this.advance() : undefined;
  }

  expect(kind: string, hint?: string): Token {
    return this.take(kind) ?? this.unexpected(`\`${kind}\``, hint);
  }

  expectWord(word: string): Token {
    return this.takeWord(word) ?? this.unexpected(`\`${word}\``);
  }

  name(what = "a name"): Name {
    if (!this.is("name")) {
      const reserved = KEYWORDS.has(this.token.kind) && !this.token.startsLine;
      this.unexpected(what, reserved ? `\`${this.token.text}\` is a keyword: choose another name` : undefined);
    }
    return this.word();
  }

  /** A field's name, which may be a keyword. */
  word(): Name {
    if (!this.is("name") && !KEYWORDS.has(this.token.kind)) this.unexpected("a name");
    const { text, start, end } = this.advance();
    return { text: ASCII.test(text) ? text : text.normalize(), start, end };
  }

  path(what = "a name"): Name[] {
    const path = [this.name(what)];
    while (this.take(".")) path.push(this.name());
    return path;
  }

  report(code: DiagnosticCode, span: Span, message: string, advice: Advice = {}): void {
    // Two errors at one place are one mistake.
    if (this.diagnostics.at(-1)?.span.start === span.start) return;
    this.diagnostics.push({ code, span: { start: span.start, end: span.end }, message, ...advice });
  }

  abandon(code: DiagnosticCode, span: Span, message: string, advice?: Advice): never {
    this.report(code, span, message, advice);
    throw ABANDON;
  }

  unexpected(expected: string, hint?: string): never {
    const { token } = this;
    if (token.kind === "unterminated") {
      const opener = token.text.startsWith("`") ? "`" : "/*";
      const span = { start: token.start, end: token.start + opener.length };
      this.abandon("E002", span, `this ${opener === "`" ? "string" : "comment"} never ends`, {
        hint: `close it with ${opener === "`" ? "a backtick" : "`*/`"}`,
      });
    }
    if (token.kind === "stray") {
      const quoted = /^['‘’“”]/.test(token.text);
      const advice = quoted ? 'write text in straight double quotes: "like this"' : "remove it; comments start with //";
      this.abandon("E001", token, `${describe(token)} has no meaning here`, { hint: advice });
    }
    // What is missing at the end of a line is shown there, not on the next line.
    const missing = token.startsLine && this.index > 0 && !expected.startsWith("a declaration");
    const span = missing ? { start: this.lastEnd, end: this.lastEnd } : token;
    const advice = { label: `expected ${expected}`, hint: hint ?? `write ${expected} here` };
    this.abandon("E005", span, `expected ${expected}, found ${describe(token)}`, advice);
  }

  /** Counts one more level. A caller that returns normally hands the result to `leave`. */
  enter(): number {
    if (this.depth >= SOURCE_LIMITS.nesting) {
      this.abandon("E007", this.token, `this is nested more than ${SOURCE_LIMITS.nesting} deep`, {
        hint: "give the inner parts names of their own",
      });
    }
    return this.depth++;
  }

  leave(depth: number): void {
    this.depth = depth;
  }

  within<T>(bracketed: boolean, inCondition: boolean, parse: () => T): T {
    const { bracketed: wasBracketed, inCondition: wasInCondition } = this;
    this.bracketed = bracketed;
    this.inCondition = inCondition;
    const result = parse();
    this.bracketed = wasBracketed;
    this.inCondition = wasInCondition;
    return result;
  }

  /** Items between brackets, parted by commas or, between braces, by line breaks too. */
  list<T>(open: string, close: string, parseItem: () => T): T[] {
    const opener = this.expect(open);
    return this.within(open !== "{", false, () => {
      const items: T[] = [];
      while (!this.take(close)) {
        if (this.is("end")) this.unclosed(opener);
        items.push(parseItem());
        if (this.take(",") || this.is(close) || (open === "{" && (this.token.startsLine || this.take(";")))) continue;
        if (this.token.startsLine && this.token.indent <= opener.indent) this.unclosed(opener);
        this.unexpected(`\`,\` or \`${close}\``);
      }
      return items;
    });
  }

  /** One item a line up to the closing brace, or to the end of the file if there is no opener. Recovers at each. */
  lines<T>(opener: Token | undefined, parseItem: () => T, isOutside?: () => boolean, broken?: (span: Span) => T): T[] {
    const level = this.enter();
    const items = this.within(false, false, () => {
      const parsed: T[] = [];
      while (this.diagnostics.length < SOURCE_LIMITS.errors) {
        if (this.take(";")) continue;
        if (this.is("end") || isOutside?.()) {
          if (opener) this.reportUnclosed(opener);
          break;
        }
        if (opener && this.take("}")) break;
        const first = this.index;
        try {
          const item = parseItem();
          if (!this.token.startsLine && !this.is(";") && !this.is("}") && this.peek(-1).kind !== ",") {
            this.unexpected("a new line or `;`");
          }
          parsed.push(item);
        } catch (thrown) {
          if (thrown !== ABANDON) throw thrown;
          this.skipItem(first);
          this.depth = level + 1;
          this.bracketed = this.inCondition = false;
          if (broken) parsed.push(broken({ start: this.tokens[first].start, end: this.lastEnd }));
        }
      }
      return parsed;
    });
    this.leave(level);
    return items;
  }

  private unclosed(opener: Token): never {
    this.reportUnclosed(opener);
    throw ABANDON;
  }

  private reportUnclosed(opener: Token): void {
    // The end of the file closes every open bracket, for one error.
    if (this.is("end") && ["E002", "E006", "E007"].includes(this.diagnostics.at(-1)?.code ?? "")) return;
    const closer = { "(": ")", "[": "]", "{": "}" }[opener.text];
    this.report("E006", opener, `this \`${opener.text}\` is never closed`, { hint: `add the missing \`${closer}\`` });
  }

  /** Moves past the item that starts at `first`, going by its braces and, where those are broken, its indentation. */
  private skipItem(first: number): void {
    const { indent } = this.tokens[first];
    const failedAt = this.index;
    let braces = 0;
    let holes = 0;
    let index = first;
    for (; this.tokens[index].kind !== "end"; index++) {
      const { kind, text, startsLine, indent: own } = this.tokens[index];
      if (startsLine) holes = 0;
      if (index > first && index >= failedAt) {
        if (startsLine && own <= indent && !CLOSERS.has(kind) && (braces === 0 || own < indent || indent > 0)) break;
        if (kind === "}" && holes === 0 && (braces === 0 || (startsLine && own < indent))) break;
      }
      if (kind === "name") this.lostNames.add(text.normalize());
      if (kind === "hole" || (kind === "{" && holes > 0)) holes++;
      else if (kind === "{") braces++;
      else if (kind === "}" && holes > 0) holes--;
      else if (kind === "}" && braces > 0) braces--;
    }
    this.index = index;
    this.token = this.tokens[index];
  }
}

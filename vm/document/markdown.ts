import MarkdownIt, { type Env, type Token } from "markdown-it";
import { Refusal } from "../refusal.ts";
import { DOCUMENT_LIMITS, type Format } from "./contract.ts";

type Parser = InstanceType<typeof MarkdownIt>;

const [TAB, NEWLINE, SPACE] = [9, 10, 32];
/** Something is kept for each of these, as it may be markup or end a sentence. */
const MARK = /[\n!#$%&*+\-.:<=>?@[\\\]^_`{}~]/g;

export function limitMarks(paragraph: string, line: number): void {
  const { marks } = DOCUMENT_LIMITS;
  if (paragraph.length > marks && !paragraph.matchAll(MARK).drop(marks).next().done)
    throw new Refusal(`line ${line}: a paragraph may have at most ${marks} line ends and marks, such as . and *`);
}

/** Where each line starts, ends and is indented to. The parser's own lists of these take a hundred bytes a line. */
function marksOf(text: string) {
  let size = 2;
  for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) === NEWLINE) size++;
  const [bMarks, eMarks, tShift, sCount, bsCount] = Array.from({ length: 5 }, () => new Int32Array(size));
  let [line, filled] = [0, 0];
  for (let start = 0; start < text.length; start = eMarks[line++] + 1) {
    let [at, column] = [start, 0];
    for (let code = text.charCodeAt(at); code === SPACE || code === TAB; code = text.charCodeAt(++at))
      column += code === TAB ? 4 - (column % 4) : 1;
    if (at === text.length) break;
    const end = text.indexOf("\n", at);
    bMarks[line] = start;
    eMarks[line] = end < 0 ? text.length : end;
    if (at > start) [tShift[line], sCount[line]] = [at - start, column];
    if (end !== at && ++filled > DOCUMENT_LIMITS.lines)
      throw new Refusal(`a document may have at most ${DOCUMENT_LIMITS.lines} lines that are not blank`);
  }
  bMarks[line] = eMarks[line] = text.length;
  return { bMarks, eMarks, tShift, sCount, bsCount, lineMax: line };
}

/** A document's tokens, a few at a time: all of them together take hundreds of times the text's size. */
export class Markdown {
  readonly #text: string;
  readonly #parser: Parser;
  readonly #links: Env = {};

  constructor(text: string, format: Format) {
    this.#text = text;
    // A list takes two levels, and the parser silently drops what lies deeper than it allows.
    const parser = new MarkdownIt({ html: format === "markdown", maxNesting: 2 * DOCUMENT_LIMITS.nesting + 8 });
    this.#parser = parser;
    // People indent prose too, so in plain text only a fence makes code.
    if (format === "text") parser.disable("code");
    parser.inline.State = class extends parser.inline.State {
      // Inline tokens carry no position, and a link or code span may hide a line's end.
      override pushPending(): Token {
        const token = super.pushPending();
        token.meta = { end: this.pos };
        return token;
      }
    };
    // A link may be defined after it is used.
    if (text.includes("]:")) this.#walk(this.#links, () => {});
  }

  /** Visits each block token, with the line on which it starts. */
  forEach(visit: (token: Token, line: number) => void): void {
    let line = 1;
    this.#walk({}, (token) => {
      if (token.map) line = token.map[0] + 1;
      visit(token, line);
    });
  }

  inline(content: string): Token[] {
    return this.#parser.parseInline(content, this.#links)[0].children ?? [];
  }

  unescaped(text: string): string {
    return this.#parser.utils.unescapeAll(text);
  }

  #walk(env: Env, visit: (token: Token) => void): void {
    const { block } = this.#parser;
    const tokens: Token[] = [];
    const state = Object.assign(new block.State("", this.#parser, env, tokens), marksOf(this.#text), {
      src: this.#text,
    });
    const [push, tokenize] = [state.push.bind(state), Object.getPrototypeOf(block).tokenize.bind(block)];
    // A rule fills in a token after pushing it, so each is handed on when the next one comes.
    const handOn = (): void => {
      const token = tokens.pop();
      if (token) visit(token);
    };
    state.push = (type, tag, nesting) => {
      handOn();
      return push(type, tag, nesting);
    };
    // Each quote looks ahead over, and keeps a note of, every line that could continue it.
    let quoted = 0;
    block.tokenize = (inner, from, to) => {
      if (tokens[0]?.type === "blockquote_open") quoted += to - from;
      if (quoted > DOCUMENT_LIMITS.quotedLines)
        throw new Refusal(
          `line ${from + 1}: block quotes may run on for at most ${DOCUMENT_LIMITS.quotedLines} lines in all`,
        );
      tokenize(inner, from, to);
    };
    block.tokenize(state, 0, state.lineMax);
    handOn();
  }
}

import MarkdownIt, { type Token } from "markdown-it";
import { Refusal } from "../refusal.ts";
import { type Block, DOCUMENT_LIMITS, type Format } from "./contract.ts";

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?=[\w"'#-][^\n]*[:=]|#)[\s\S]*?\n(?:\1|\.\.\.)[ \t]*(?=\n|$)/;
const FORMATTING =
  /<\/?(?:a|abbr|b|big|blockquote|br|center|code|dd|details|div|dl|dt|em|font|h[1-6]|hr|i|img|ins|kbd|li|mark|ol|p|picture|small|source|span|strong|sub|summary|sup|u|ul)(?:\s[^<>]*)?\/?>/gi;
const FOOTNOTE = /\[\^[^\][\s]{1,30}\]:?|(?<=[\p{L}.,])\[\d{1,3}\]/gu;

function parserFor(format: Format) {
  // A list takes two levels, and the parser silently drops what lies deeper than it allows.
  const parser = new MarkdownIt({ html: format === "markdown", maxNesting: 2 * DOCUMENT_LIMITS.nesting + 8 });
  // People indent prose too, so in plain text only a fence makes code.
  if (format === "text") parser.disable("code");
  // Inline tokens carry no position, and a link or code span may hide a line's end.
  parser.inline.State = class extends parser.inline.State {
    override pushPending(): Token {
      const token = super.pushPending();
      token.meta = { end: this.pos };
      return token;
    }
  };
  return parser;
}

function textOf({ type, content }: Token): string {
  if (type === "code_inline") return `\`${content.replaceAll("`", "'")}\``;
  if (type === "softbreak" || type === "hardbreak") return "\n";
  if (type === "html_inline")
    return /^<br/i.test(content) ? " " : content.startsWith("<!--") ? "" : content.replace(FORMATTING, "");
  return type === "text" ? content.replace(FOOTNOTE, "") : "";
}

function flatten({ children, content }: Token, first: number): Pick<Block, "text" | "lines"> {
  const lines: { offset: number; line: number }[] = [];
  let [text, line, struck] = ["", first, 0];
  let newline = content.indexOf("\n");
  const passLine = (): void => {
    lines.push({ offset: text.length, line: ++line });
    newline = content.indexOf("\n", newline + 1);
  };
  for (const child of children ?? []) {
    while (newline >= 0 && newline < ((child.meta?.end as number | undefined) ?? 0)) passLine();
    if (child.tag === "s" || /^<\/?(?:s|del)>/.test(child.type === "html_inline" ? child.content : ""))
      struck = child.nesting > 0 || /^<\w/.test(child.content) ? struck + 1 : Math.max(0, struck - 1);
    else if (struck === 0) text += textOf(child).replace(/[^\S\n]+/g, " ");
    if (child.type.endsWith("break") && newline >= 0) passLine();
  }
  return { text, lines };
}

function htmlBlock(content: string, line: number, unescaped: (text: string) => string): Omit<Block, "depth"> {
  if (/^\s*<(?:script|style|pre|textarea|table|svg|[?!][^-])/i.test(content))
    return { kind: "code", line, text: content.trimEnd(), lines: [] };
  const blank = (markup: string): string => markup.replace(/[^\n]+/g, "");
  const bare = content.replace(/<!--[\s\S]*?(?:-->|$)/g, blank).replace(FORMATTING, blank);
  const rows = bare.split("\n").map((row) => unescaped(row).replace(/\s+/g, " ").trim());
  let offset = 0;
  const lines = rows.slice(0, -1).map((row, index) => {
    offset += row.length + 1;
    return { offset, line: line + index + 1 };
  });
  const level = /^\s*<h([1-6])/i.exec(content);
  return { kind: level ? "heading" : "paragraph", line, text: rows.join("\n").trimEnd(), lines };
}

/** The blocks of a document, in order. Front matter, comments, images and struck-out text are left out. */
export function blocksOf(source: string, format: Format): Block[] {
  const text = source
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .replace(FRONT_MATTER, (matter) => matter.replace(/[^\n]+/g, ""))
    .replace(/^([ \t]*)[•◦▪‣][ \t]/gm, "$1- ");
  const parser = parserFor(format);
  const tokens = parser.parse(text, {});
  const blocks: Block[] = [];
  const quotes: number[] = [];
  let [depth, line] = [0, 1];
  let marker: string | undefined;
  let cells: string[] | undefined;
  const add = (block: Omit<Block, "depth">, level = depth): void => {
    if (block.text.trim() === "") return;
    blocks.push({ ...block, depth: level, marker, quote: quotes[0] });
    marker = undefined;
  };
  for (const [index, token] of tokens.entries()) {
    const { type, content } = token;
    if (token.map) line = token.map[0] + 1;
    if (type === "list_item_open") [depth, marker] = [depth + 1, token.info ? token.info + token.markup : "•"];
    else if (type === "list_item_close") [depth, marker] = [depth - 1, undefined];
    else if (type === "blockquote_open") quotes.push(line);
    else if (type === "blockquote_close") quotes.pop();
    else if (type === "fence" || type === "code_block") add({ kind: "code", line, text: content.trimEnd(), lines: [] });
    else if (type === "html_block") {
      const block = htmlBlock(content, line, parser.utils.unescapeAll);
      add(block, block.kind === "heading" ? Number(/[1-6]/.exec(content)) : depth);
    } else if (type === "tr_open") cells = [];
    else if (type === "tr_close") {
      const kind = tokens[index + 1].type === "thead_close" ? "header" : "row";
      blocks.push({ kind, line, text: (cells as string[]).join("\t"), lines: [], depth, quote: quotes[0] });
      cells = undefined;
    } else if (type === "inline") {
      const flat = flatten(token, line);
      const opener = tokens[index - 1];
      if (cells) cells.push(flat.text.trim());
      else if (opener.type === "heading_open") add({ kind: "heading", line, ...flat }, Number(opener.tag[1]));
      else add({ kind: "paragraph", line, ...flat });
    }
    if (depth + quotes.length > DOCUMENT_LIMITS.nesting)
      throw new Refusal(`line ${line}: lists and quotes may nest at most ${DOCUMENT_LIMITS.nesting} deep`);
  }
  return blocks;
}

/** The line of the source that holds an offset of a block's text. */
export function lineAt({ line, lines }: Block, offset: number): number {
  let [low, high] = [0, lines.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (lines[middle].offset <= offset) low = middle + 1;
    else high = middle;
  }
  return low === 0 ? line : lines[low - 1].line;
}

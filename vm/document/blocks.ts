import type { Token } from "markdown-it";
import { Refusal } from "../refusal.ts";
import { type Block, DOCUMENT_LIMITS, type Format } from "./contract.ts";
import { limitMarks, Markdown } from "./markdown.ts";

const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\n(?=[\w"'#-][^\n]*[:=]|#)[\s\S]*?\n(?:\1|\.\.\.)[ \t]*(?=\n|$)/;
const FORMATTING =
  /<\/?(?:a|abbr|b|big|blockquote|br|center|code|dd|details|div|dl|dt|em|font|h[1-6]|hr|i|img|ins|kbd|li|mark|ol|p|picture|small|source|span|strong|sub|summary|sup|u|ul)(?:\s[^<>]*)?\/?>/gi;
const FOOTNOTE = /\[\^[^\][\s]{1,30}\]:?|(?<=[\p{L}.,])\[\d{1,3}\]/gu;

/** With one space for each run of white space. A lone space is not matched, which spares a long text a piece for each word. */
export function spaced(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, " ");
}

function textOf({ type, content }: Token): string {
  if (type === "code_inline") return `\`${content.replaceAll("`", "'")}\``;
  if (type === "softbreak" || type === "hardbreak") return "\n";
  if (type === "html_inline")
    return /^<br/i.test(content) ? " " : content.startsWith("<!--") ? "" : content.replace(FORMATTING, "");
  return type === "text" ? content.replace(FOOTNOTE, "") : "";
}

function flatten(content: string, children: readonly Token[], first: number): Pick<Block, "text" | "lines"> {
  const lines: { offset: number; line: number }[] = [];
  let [text, line, struck] = ["", first, 0];
  let newline = content.indexOf("\n");
  const passLine = (): void => {
    lines.push({ offset: text.length, line: ++line });
    newline = content.indexOf("\n", newline + 1);
  };
  for (const child of children) {
    while (newline >= 0 && newline < ((child.meta?.end as number | undefined) ?? 0)) passLine();
    if (child.tag === "s" || /^<\/?(?:s|del)>/.test(child.type === "html_inline" ? child.content : ""))
      struck = child.nesting > 0 || /^<\w/.test(child.content) ? struck + 1 : Math.max(0, struck - 1);
    else if (struck === 0) text += textOf(child).replace(/[^\S\n]{2,}|[^\S\n ]/g, " ");
    if (child.type.endsWith("break") && newline >= 0) passLine();
  }
  return { text, lines };
}

function htmlBlock(content: string, line: number, unescaped: (text: string) => string): Omit<Block, "depth"> {
  if (/^\s*<(?:script|style|pre|textarea|table|svg|[?!][^-])/i.test(content))
    return { kind: "code", line, text: content.trimEnd(), lines: [] };
  const blank = (markup: string): string => markup.replace(/[^\n]+/g, "");
  const bare = content.replace(/<!--[\s\S]*?(?:-->|$)/g, blank).replace(FORMATTING, blank);
  const text = bare.replace(/[^\n]+/g, (row) => spaced(unescaped(row)).trim()).trimEnd();
  limitMarks(text, line);
  const lines: { offset: number; line: number }[] = [];
  for (let at = text.indexOf("\n"), next = line + 1; at >= 0; at = text.indexOf("\n", at + 1), next++)
    if (text[at + 1] !== "\n") lines.push({ offset: at + 1, line: next });
  const level = /^\s*<h([1-6])/i.exec(content);
  return { kind: level ? "heading" : "paragraph", line, text, lines };
}

/** The blocks of a document, in order. Front matter, comments, images and struck-out text are left out. */
export function blocksOf(source: string, format: Format): Block[] {
  const text = source
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .replace(FRONT_MATTER, (matter) => matter.replace(/[^\n]+/g, ""))
    .replace(/^([ \t]*)[•◦▪‣][ \t]/gm, "$1- ");
  const markdown = new Markdown(text, format);
  const blocks: Block[] = [];
  const quotes: number[] = [];
  let [depth, heading, isHeader] = [0, 0, false];
  let marker: string | undefined;
  let cells: string[] | undefined;
  const add = ({ kind, line, text, lines }: Omit<Block, "depth">, level = depth): void => {
    if (text.trim() === "") return;
    blocks.push({ kind, line, text, lines, depth: level, marker, quote: quotes[0] });
    marker = undefined;
  };
  markdown.forEach((token, line) => {
    const { type, content } = token;
    if (type === "list_item_open") [depth, marker] = [depth + 1, token.info ? token.info + token.markup : "•"];
    else if (type === "list_item_close") [depth, marker] = [depth - 1, undefined];
    else if (type === "blockquote_open") quotes.push(line);
    else if (type === "blockquote_close") quotes.pop();
    else if (type === "heading_open") heading = Number(token.tag[1]);
    else if (type === "heading_close") heading = 0;
    else if (token.tag === "thead") isHeader = type === "thead_open";
    else if (type === "fence" || type === "code_block") add({ kind: "code", line, text: content.trimEnd(), lines: [] });
    else if (type === "html_block") {
      const block = htmlBlock(content, line, (row) => markdown.unescaped(row));
      add(block, block.kind === "heading" ? Number(/[1-6]/.exec(content)) : depth);
    } else if (type === "tr_open") cells = [];
    else if (type === "tr_close") {
      const kind = isHeader ? "header" : "row";
      blocks.push({ kind, line, text: (cells as string[]).join("\t"), lines: [], depth, quote: quotes[0] });
      cells = undefined;
    } else if (type === "inline") {
      limitMarks(content, line);
      const flat = flatten(content, markdown.inline(content), line);
      if (cells) cells.push(flat.text.trim());
      else add({ kind: heading ? "heading" : "paragraph", line, ...flat }, heading || depth);
    }
    if (depth + quotes.length > DOCUMENT_LIMITS.nesting)
      throw new Refusal(`line ${line}: lists and quotes may nest at most ${DOCUMENT_LIMITS.nesting} deep`);
  });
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

import { EXTENSIONS } from "../paths.ts";

const SPAN_KINDS = ["path", "command", "code", "quote", "url"] as const;
export type SpanKind = (typeof SPAN_KINDS)[number];

/** In `Statement.words` each span is one private-use character, and these classes match them by kind. */
export const PATH = "[\uE000-\uE0FF]";
export const COMMAND = "[\uE100-\uE1FF]";
export const CODE = "[\uE200-\uE2FF]";
export const QUOTE = "[\uE300-\uE3FF]";
export const ADDRESS = "[\uE400-\uE4FF]";
export const ANY_SPAN = "[\uE000-\uE4FF]";
const SPANS_PER_LINE = 256;

/** One sentence, list item or table row of a report. */
export interface Statement {
  /** As written, less its emphasis. */
  readonly text: string;
  /** The same with paths, commands and quotations set aside, so that their words are not read as the author's. */
  readonly words: string;
  readonly spans: readonly string[];
  /** The heading or lead-in that it stands under. */
  readonly lead: string;
  /** A plan, advice, a condition or a question, which claims nothing. */
  readonly unasserted: boolean;
  /** It is a paragraph of its own further down, which the heading may not cover. */
  isApart?: boolean;
  /** The fenced block that it introduces. */
  block?: string;
}

/** Of a longer report, this many characters from its end are read. */
export const MAX_REPORT_CHARACTERS = 200_000;
const MAX_SENTENCE_CHARACTERS = 1200;

const FILE = String.raw`(?:[A-Za-z]:\\)?[\w@~./\\-]{0,200}\w\.(?:${EXTENSIONS})(?:(?::|#L)\d+(?:[-–:]L?\d+)?)?`;
const BARE_COMMAND = String.raw`(?:npm|pnpm|yarn|bun) (?:run [\w:-]*\w|test|lint|build|typecheck|install)|cargo (?:test|build|check|clippy)|go (?:test|build|vet)(?: \./\.\.\.)?|make (?:test|lint)|node --test|ruff check|tsc(?: --noEmit)?|[Pp]ytest|[Vv]itest|[Jj]est|ESLint|eslint|[Mm]ypy|[Pp]yright|[Cc]lippy|[Rr]uff|[Bb]iome|flake8`;
const SPAN = new RegExp(
  String.raw`\x60{1,2}([^\x60]+)\x60{1,2}|["“]([^"“”]{1,400})["”]|(https?://[^\s)>\]]*[^\s)>\].,;:])|(?<![\w@~./\\-])(?:(${FILE})(?![\w/]|\.\w)|(${BARE_COMMAND})(?![\w/-]|\.\w))`,
  "g",
);
const FILE_LINK = new RegExp(String.raw`\[[^[\]]{1,200}\]\((${FILE})\)`, "g");
const WHOLE_FILE = new RegExp(`^${FILE}$`);
const LOOKS_LIKE_COMMAND =
  /^(?:\$ )?(?:[A-Z_]+=\S+ )*(?:\.\/\S+$|[a-z./][\w./-]* +[\w./"'@-][^(){}]*$|(?:tsc|make|pytest|vitest|jest|eslint|mypy|pyright|ruff|biome|clippy|ty|tox|flake8|grep|rg|wc|ls|curl)$)/;
const PRODUCT_NAME = /^(?:[A-Z]\w*|node|next|vue|nuxt|express|three|d3|chart)\.js$|^(?:console\.log|process\.env)$/;

const NOT_A_RECORD =
  /\b(?:next steps?|to-?dos?|plan(?:ned)?|recommend\w*|suggest\w*|propos\w+|future|follow-?ups?|remaining (?:work|steps|tasks)|acceptance|criteria|definition of done|goals?|requirements?|expected|examples?|usage|how to|instructions|options?|before (?:you|merging)|not (?:yet )?(?:done|verified|run|tested)|to (?:verify|test|run|reproduce|do|check|confirm)|you (?:can|could|should|may|might|need|will)|(?:I|we)(?:['’]ll| will| would|['’]d)|make sure|should|would|could|(?:a|the|my) draft|rules|what['’]?s (?:left|next)|still to|outstanding)\b/i;
const UNASSERTED_START =
  /^\W*(?:(?:and|but|so|then|now|next|also|finally|first|just),? )?(?:if|once(?! (?:I|we) \w+ed\b)|when(?:ever)?(?! (?:I|we) (?:re-?)?ran)|until|unless|assuming|suppose|provided|as long as|as soon as|after (?:you(?! \w+ed)|that|the tests)|before (?:you|merging)|(?:revert|set|install|remove|delete|change|pin|bump|skip|switch|restart|apply|do)(?= .{1,80}\b(?:and|then) (?:the|all|it|they)\b)|please|let(?: me|['’]s)|to (?!summari[sz]e|recap|sum up)|(?:make sure|ensure|try|consider|remember|run|re-?run|verify|check(?= that| the| whether| if)|confirm|add|create|use|put|place|keep|get|wait|don['’]t|do not|feel free|todo|next step|goal|(?:my |the )?plan|expected|for example|e\.g)\b(?! (?:results?|output)))(?<=\w| )(?![a-z])|^(?:\[ \]|❌|✗|~~)|\?\W*$|, (?:presumably|probably|I (?:think|assume|believe|guess|expect))\W*$/i;
const CLAUSE_BREAK =
  /[;—–]|: all \d|(?<=\b(?:merge|ship|go|review)): |, (?=I (?:got|ran|re-?ran|verified|confirmed) )| - |,? but |, (?:and(?! then| that)|so|which|is)\b|\band (?:they|all|now|the \w+ (?:now|still))\b/gi;
const NOT_ASSERTING =
  /n['’]t\b|['’](?:ll|d)\b|\b(?:not|never|cannot|unable|neither|nor|none|without|will|would|should|shall|could|can(?! (?:now )?confirm)|(?<!\b(?:on|in|of|for) )may(?! \d)|might|must|needs?|going to|wants?|try|trying|hope\w*|(?<!\bas )expect(?:s|ed)?|apparently|supposedly|assum\w+|likely|probably|presumably|maybe|believe|think|seems?|appears?|if|whether|once(?! (?:I|we) \w+ed\b)|when(?! (?:I|we) (?:re-?)?ran)|where|(?:checks|verifies|means|asserts|guarantees) (?:that|the|all)|get|getting|until|unless|(?<!can |can now )confirm|verify|make sure|ensur(?:e|es|ing)|requires?|so that|to (?:verify|confirm|check|see|get|make|keep|have|say)|previously(?![ -]fail)|earlier|initially|originally|at first|used to|baseline|before|claim\w*|saying|sorry|wish|looks like this|wrong|incorrectly|falsely|mistakenly|e\.g|for example|such as|please|recommend\w*|suggest\w*|goal|plan(?:s|ning)? (?:to|is))\b|\b(?:I|you|user|agent|subagent|teammate|readme|description|author|reviewer|they|message|docs?|issue|ticket|comment|pr|summary)\b.{0,30}\b(?:said|says?|report(?:s|ed)|states|stated|mention(?:s|ed)|told)\b/i;

/** Whether what stands at `index` of the words is put forward as fact, by what comes before it in its clause. */
export function asserts({ words, unasserted }: Statement, index: number): boolean {
  if (unasserted) return false;
  const before = words.slice(0, index);
  const lastBreak = [...words.matchAll(CLAUSE_BREAK)].findLast((match) => match.index < index);
  return !NOT_ASSERTING.test(before.slice(lastBreak?.index ?? 0));
}

export function spanAt({ spans }: Statement, placeholder: string): string {
  return spans[placeholder.charCodeAt(0) % SPANS_PER_LINE];
}

function kindOf(
  code: string | undefined,
  quote: string | undefined,
  url: string | undefined,
  file: string | undefined,
): SpanKind {
  const inner = code ?? quote ?? file;
  if (inner === undefined) return url === undefined ? "command" : "url";
  if (WHOLE_FILE.test(inner) && !PRODUCT_NAME.test(inner) && !/^\.\/\S+\.sh$/.test(inner)) return "path";
  if (quote !== undefined) return "quote";
  return LOOKS_LIKE_COMMAND.test(inner) ? "command" : "code";
}

function sentencesOf(line: string, lead: string, unasserted: boolean): Statement[] {
  const spans: string[] = [];
  const written: string[] = [];
  const marked = line
    .replace(FILE_LINK, "`$1`")
    .replace(SPAN, (whole: string, code?: string, quote?: string, url?: string, file?: string) => {
      if (spans.length === SPANS_PER_LINE) return " ";
      written.push(whole);
      const index = spans.push((code ?? quote ?? whole).replace(/^\$ /, "")) - 1;
      return String.fromCharCode(0xe000 + SPAN_KINDS.indexOf(kindOf(code, quote, url, file)) * SPANS_PER_LINE + index);
    });
  return marked
    .replace(/\*\*|__|(?<![\w)] ?)\*(?=\S)|(?<=\S)\*(?! ?[\w(])/g, "")
    .split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|etc|approx)\.) +/)
    .filter((words) => words.length <= MAX_SENTENCE_CHARACTERS)
    .map((words) => ({
      text: words
        .replace(/[\uE000-\uE4FF]/g, (placeholder) => written[placeholder.charCodeAt(0) % SPANS_PER_LINE])
        .trim(),
      words,
      spans,
      lead,
      unasserted: unasserted || UNASSERTED_START.test(words),
    }));
}

/** Whether a heading or lead-in announces what might be done. "Fixed the option parser:" does not. */
function isProspect(lead: string): boolean {
  return (
    lead !== "" &&
    NOT_A_RECORD.test(lead) &&
    !/^\W*(?:I(?:['’]ve| have)? )?(?:fixed|added|updated|implemented|changed|completed|removed)\b/i.test(lead)
  );
}

const TABLE_RULE = /^\s*\|[ :|-]{3,}\s*$/;
const COUNT_COLUMN = /^\W*(?:tests? )?(pass|fail|skipp)(?:ed|ing)?\W*$/i;
const NOT_NOW_COLUMN = /^\W*(?:before|baseline|previous(?:ly)?|old|expected|target|goal|required|threshold)\b/i;

/** A table's row, with each bare count named by its column, and without what stands under "before" or "expected". */
function withColumns(row: string, columns: readonly string[]): string {
  if (columns.length === 0) return row;
  const cells = row.split("|").flatMap((cell, at) => {
    const counted = COUNT_COLUMN.exec(columns[at] ?? "")?.[1];
    if (counted && /^[\s*]*\d+[\s*]*$/.test(cell)) return `${cell.trimEnd()} ${counted.toLowerCase()}ed `;
    return NOT_NOW_COLUMN.test(columns[at] ?? "") ? [] : cell;
  });
  return cells.join("|");
}

/** A few words with no full stop, straight above a list. */
function isPlainHeading(line: string, next = ""): boolean {
  return /^[A-Z][\w'’-]*(?: [\w'’-]+){0,2}$/.test(line) && /^\s*(?:[-*+•]|\d+[.)]) /.test(next);
}

/** Splits Markdown or plain text into statements. */
export function statementsOf(report: string): Statement[] {
  const statements: Statement[] = [];
  const lines = report
    .slice(-MAX_REPORT_CHARACTERS)
    .replace(/[\uE000-\uE4FF\r]/g, "")
    .split("\n");
  let heading = "";
  let leadIn = "";
  let isLeadInFresh = false;
  let followsHeading = false;
  let columns: string[] = [];
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at].trim().replace(/\s+/g, " ");
    const fence = /^(?:`{3,}|~{3,})(?!.*`)/.exec(line)?.[0];
    if (fence !== undefined || line.startsWith(">")) {
      const start = fence === undefined ? at : at + 1;
      if (fence === undefined) while (lines[at + 1]?.trimStart().startsWith(">")) at++;
      else
        do at++;
        while (at < lines.length && !lines[at].trimStart().startsWith(fence));
      const block = lines
        .slice(start, fence === undefined ? at + 1 : at)
        .join("\n")
        .replace(/^ *> ?/gm, "");
      isLeadInFresh = false;
      const introducer = statements.at(-1);
      if (introducer && introducer.block === undefined) introducer.block = block;
      else
        statements.push({
          text: "",
          words: "",
          spans: [],
          lead: heading,
          unasserted: introducer?.unasserted ?? false,
          block,
        });
      continue;
    }
    if (!/[\p{L}\d]/u.test(line)) continue;
    if (line.startsWith("|") && TABLE_RULE.test(lines[at + 1] ?? "")) {
      columns = line.split("|");
      continue;
    }
    if (!line.startsWith("|")) columns = [];
    const isHeading = /^#{1,6} |^\*\*[^*]+\*\*:?$/.test(line) || isPlainHeading(line, lines[at + 1]);
    const marker = /^(?:[-*+•]|\d+[.)]) |^\|/.exec(line)?.[0];
    if (isHeading) heading = "";
    // A lead-in covers the list that follows it, or one paragraph.
    if (isHeading || (marker === undefined && !isLeadInFresh)) leadIn = "";
    isLeadInFresh = false;
    const item = withColumns(line, columns).slice(marker?.length ?? 0);
    const body = item.replace(/^#+ |^\[[xX]\] /, "").trim();
    const lead = leadIn || heading || columns.join("|");
    const isAdvice = isProspect(heading) || isProspect(leadIn) || (leadIn !== "" && UNASSERTED_START.test(leadIn));
    const sentences = sentencesOf(body, lead, isAdvice && !/^\[x\]/i.test(item));
    if (marker === undefined && leadIn === "" && !followsHeading)
      for (const sentence of sentences) sentence.isApart = true;
    followsHeading = isHeading;
    statements.push(...sentences);
    if (isHeading) heading = sentences[0]?.words ?? "";
    else if (/:\W*$/.test(line) && (marker === undefined || leadIn === ""))
      [leadIn, isLeadInFresh] = [sentences.at(-1)?.words ?? "", true];
  }
  return statements;
}

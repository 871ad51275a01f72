import { Refusal } from "../refusal.ts";
import { LIMITS } from "../verify/contract.ts";
import type { Dictionary } from "../verify/english/dictionary.ts";
import { isGrammarWord, PREPOSITIONS } from "../verify/english/grammar-words.ts";
import { type Span, wordsOf } from "../verify/english/tokens.ts";
import { lineAt, spaced } from "./blocks.ts";
import { type Block, DOCUMENT_LIMITS, type Place } from "./contract.ts";
import { Outline, pathOf, type Section } from "./sections.ts";
import { isTitle, LABEL, passagesOf, sentencesIn } from "./sentences.ts";
import { cellsOf, type Entry, entryOf, sentenceOf } from "./tables.ts";

export interface Statement extends Place {
  readonly text: string;
  /** As a sentence that stands alone, but for its pronouns. */
  readonly claim: string;
  readonly section: Section;
  /** The block that holds it, or for a list item or a cell, the first block of its list or table. */
  readonly group: number;
  readonly entry?: Entry;
  /** A table's header, but for its first cell. */
  readonly columns?: string;
  /** The block quote that holds it, unless that is the author's own note. */
  readonly quote?: number;
  /** Its place qualifies it in a way that `claim` leaves out, so that nothing can disprove it. */
  readonly partial?: boolean;
  /** Its row has a date or a case of its own, so that nothing can prove it either. */
  readonly timed?: boolean;
  /** Why it is not checked. */
  skipped?: string;
}

type Said = Pick<Statement, "section"> & Partial<Statement>;

const FINITE = /\b(?:is|are|was|were|has|have|had|does|did|will|shall|must|can|cannot|may|should)\b/;
const OWN_NOTE = /^\W*(?:note|tip|important|warning|caution|summary|tl;dr|key)\b/i;
const ATTRIBUTES = /\b(?:said|says|wrote|writes|claim(?:s|ed)|told|replied|put it|quot\w+|according to|read|stated)\b/i;
const RETRACTS =
  /^(?:(?:But|However,) )?(?:that|this)(?: \w+)?(?: is| was|['’]s) (?:simply |plainly |a )?(?:false|wrong|untrue|incorrect|myth|mistake|not (?:true|so|correct|the case))\b|^(?:false|wrong|not true)[.!]/i;
const PSEUDO_HEADING = 7;

class Reader {
  readonly statements: Statement[] = [];
  readonly #blocks: readonly Block[];
  readonly #dictionary: Dictionary;
  readonly #outline: Outline;
  #section: Section;
  /** For each depth of list, the line that introduces it. */
  #leads: ({ section: Section; text: string } | undefined)[] = [];
  #group = 0;
  #quote: { line?: number; own: boolean; attributed: boolean } = { own: false, attributed: false };

  constructor(blocks: readonly Block[], dictionary: Dictionary) {
    this.#blocks = blocks;
    this.#dictionary = dictionary;
    this.#outline = new Outline(dictionary);
    this.#section = this.#outline.root;
    for (const [index, block] of blocks.entries()) {
      if (block.quote !== this.#quote.line) this.#enterQuote(index);
      if (
        block.kind !== "row" &&
        !(block.depth > 0 && blocks[index - 1]?.depth > 0 && blocks[index - 1].kind !== "heading")
      )
        this.#group = index;
      if (block.kind === "heading") this.#heading(index, { start: 0, end: block.text.length }, block.depth);
      else if (block.kind === "header") this.#table(index);
      else if (block.kind === "paragraph") this.#paragraph(index);
    }
  }

  #enterQuote(index: number): void {
    const blocks = this.#blocks;
    const { quote: line, text } = blocks[index];
    let end = index;
    while (line !== undefined && blocks[end + 1]?.quote === line) end++;
    const before = blocks[index - 1]?.text.slice(-200) ?? "";
    const attributed =
      line !== undefined &&
      (/^["“]/.test(text) ||
        /(?:^|\n|[.”"] )(?:[—–]|--) ?\p{Lu}/u.test(blocks[end].text.slice(-200)) ||
        (before.endsWith(":") && ATTRIBUTES.test(before)));
    this.#quote = { line, own: OWN_NOTE.test(text.slice(0, 40)), attributed };
  }

  /** Whether a few words have a verb in them. */
  #isSentence(text: string): boolean {
    if (FINITE.test(text) || /\d ?= ?-?\d/.test(text)) return true;
    const words = text.split(" ", 40);
    return words.slice(1, -1).some((word) => {
      if (!/^[a-z]+$/.test(word) || isGrammarWord(word)) return false;
      const { form, verb, noun } = this.#dictionary.analyse(word);
      return form === "ed" || (form === "s" && (verb > noun || words.length > 2));
    });
  }

  #add(index: number, { start, end }: Span, said: Said): void {
    const block = this.#blocks[index];
    const text = spaced(block.text.slice(start, end));
    if (!/[\p{L}\p{N}]/u.test(text)) return;
    if (this.statements.length === DOCUMENT_LIMITS.statements)
      throw new Refusal(`a document may have at most ${DOCUMENT_LIMITS.statements} statements`);
    const claim = said.claim ?? (said.entry ? sentenceOf(said.entry) : text);
    const disowning = pathOf(said.section).find(({ kind, level }) => kind === "disowned" && level > 1);
    const last = this.statements.at(-1);
    if (last?.block === index && RETRACTS.test(text)) last.skipped = "The next sentence takes it back.";
    let skipped: string | undefined;
    if (claim.length > LIMITS.characters) skipped = `It is longer than ${LIMITS.characters} characters.`;
    else if (/\?["”')]*$/.test(text.slice(-8))) skipped = "A question claims nothing.";
    else if (this.#quote.attributed || said.skipped) skipped = "It is a quotation.";
    else if (disowning) skipped = `It stands under "${disowning.title}".`;
    this.statements.push({
      block: index,
      start,
      end,
      line: lineAt(block, start),
      end_line: lineAt(block, end - 1),
      text: said.columns === undefined ? text : claim,
      claim,
      section: said.section,
      group: this.#group,
      entry: said.entry,
      columns: said.columns,
      quote: this.#quote.own ? undefined : block.quote,
      partial: said.partial,
      timed: said.timed,
      skipped,
    });
  }

  #heading(index: number, span: Span, level: number): void {
    const title = this.#blocks[index].text.slice(span.start, span.end);
    this.#section = this.#outline.heading(this.#section, title, level);
    this.#leads = [];
    const opensWithName = !/^(?:what|why|how|who|when|where|which|if|is|are|can|do|does)\b/i.test(title);
    if (opensWithName && /\S (?:is|are|was|were|has|have) \S/.test(title))
      this.#add(index, span, { section: this.#section });
  }

  /** What a bare "Capital: Paris" is about: the nearest heading, if that is a name. */
  #topic(section: Section): string | undefined {
    const { title } = pathOf(section).find(({ kind }) => kind !== "general") ?? this.#outline.root;
    return /^\p{Lu}\S*(?: \p{Lu}\S*){0,3}$/u.test(title) ? title : undefined;
  }

  #table(index: number): void {
    const blocks = this.#blocks;
    let end = index + 1;
    while (blocks[end]?.kind === "row") end++;
    const section = this.#leads[blocks[index].depth]?.section ?? this.#section;
    const rows = blocks.slice(index + 1, end).map(({ text }) => text);
    const columns = blocks[index].text.replace(/^[^\t]*/, "");
    for (const cell of cellsOf(blocks[index].text, rows, this.#topic(section)))
      this.#add(index + 1 + cell.row, cell, {
        section,
        columns,
        entry: cell.entry,
        partial: cell.partial,
        timed: cell.timed,
      });
    this.#leads.length = Math.min(this.#leads.length, blocks[index].depth);
  }

  #paragraph(index: number): void {
    const { text, depth } = this.#blocks[index];
    const next = this.#blocks[index + 1] as Block | undefined;
    this.#leads.length = Math.min(this.#leads.length, depth);
    const passages = passagesOf(text);
    for (const passage of passages) {
      const written = text.slice(passage.start, passage.end).trim();
      const isLast = passage === passages.at(-1);
      const introduces =
        isLast &&
        next !== undefined &&
        next.kind !== "heading" &&
        (next.depth > depth || (written.endsWith(":") && next.kind !== "code"));
      const isShouted = depth === 1 && !isLast && written === written.toUpperCase();
      if (
        (depth === 0 || isShouted) &&
        isTitle(written) &&
        !this.#isSentence(written) &&
        !(introduces && written.endsWith(":"))
      ) {
        if (!written.endsWith(":")) this.#heading(index, passage, PSEUDO_HEADING);
        continue;
      }
      const lead = this.#leads.findLast(Boolean);
      const last = this.#passage(index, passage, lead?.section ?? this.#section, lead?.text);
      if (!introduces || !last) continue;
      const isLead = written.endsWith(":") || depth > 0;
      if (isLead) this.#leads[depth] = { section: this.#outline.open(last.section, last.text), text: last.text };
      if (isLead && depth === 0 && next.depth === 0 && next.kind === "paragraph" && isTitle(written) && !next.quote)
        this.#heading(index, passage, PSEUDO_HEADING);
    }
  }

  /** Reads the sentences of a passage, and gives the last. */
  #passage(
    index: number,
    passage: Span,
    outer: Section,
    lead?: string,
  ): { section: Section; text: string } | undefined {
    const block = this.#blocks[index];
    let [section, text, isQuoted] = [outer, "", false];
    for (const [position, span] of sentencesIn(block.text, passage).entries()) {
      text = spaced(block.text.slice(span.start, span.end));
      const isInQuotes = isQuoted || /^["“][^"”]*(?:[.!]["”])?$/.test(text);
      for (const mark of text.match(/["“”]/g) ?? []) isQuoted = mark === "“" || (mark === '"' && !isQuoted);
      const label = position === 0 ? LABEL.exec(text) : null;
      const rest = text.slice(label?.[0].length);
      // In a reference list, the rest of an item is about the name that opens it.
      const term = position === 0 && block.marker && !label ? /^`[^`]+`/.exec(text) : null;
      if (term) section = this.#outline.open(outer, term[0]);
      const isLabel = label !== null && label[1].split(" ").length <= 5 && !FINITE.test(label[1]);
      if (isLabel && this.#isSentence(rest)) {
        section = this.#outline.open(outer, label[1]);
        this.#add(index, span, { section, claim: rest });
      } else if (isLabel)
        this.#add(index, span, { section, entry: { ...entryOf(this.#topic(outer), label[1], rest), isTopic: true } });
      else if (
        position === 0 &&
        isTitle(text.slice(0, -1)) &&
        span.end < passage.end &&
        /^(?:\p{Lu}\S* ?){1,3}$/u.test(text)
      )
        section = this.#outline.open(outer, text);
      else if (this.#isSentence(text) && !this.#isOpen(text))
        this.#add(index, span, { section, skipped: isInQuotes ? "quoted" : undefined });
      else if (position === 0 && lead && this.#isOpen(lead) && !text.endsWith(":"))
        this.#add(index, span, {
          section,
          claim: `${lead.slice(0, -1)} ${text.replace(/[,;.]$/, "")}.`,
          partial: true,
        });
      else if (/[.!?]["”')]*$/.test(text.slice(-8)) || (!text.endsWith(":") && wordsOf(text).length > 2))
        this.#add(index, span, { section, skipped: isInQuotes ? "quoted" : undefined });
    }
    return text ? { section, text } : undefined;
  }

  /** Whether a lead-in stops short of its object, as "France borders:" does. */
  #isOpen(text: string): boolean {
    const last = / ([a-z]+):$/.exec(text.slice(-30))?.[1];
    if (!last || text.length > LIMITS.characters) return false;
    const isVerb =
      this.#dictionary.analyse(last).form === "s" && !FINITE.test(text) && /^\p{Lu}\S*(?: \p{Lu}\S*)* \S+$/u.test(text);
    return PREPOSITIONS.has(last) || FINITE.test(last) || isVerb;
  }
}

/** The sentences, labelled lines and table cells of a document, in order. */
export function statementsOf(blocks: readonly Block[], dictionary: Dictionary): Statement[] {
  return new Reader(blocks, dictionary).statements;
}

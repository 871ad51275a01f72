import type { Dictionary } from "../verify/english/dictionary.ts";
import { isGrammarWord } from "../verify/english/grammar-words.ts";
import { setOf, wordsOf } from "../verify/english/tokens.ts";

/**
 * What a heading, a list's lead-in or a label does to the statements under it.
 * `general` ("Summary") does nothing. `topic` ("Catering") may own a bare "the cost". `instance` ("Pro plan") may own
 * any statement. `time` ("2023", "Option B") puts them in another time or world. `disowned` ("Myths") asserts nothing.
 */
export type SectionKind = "general" | "topic" | "instance" | "time" | "disowned";

export interface Section {
  readonly title: string;
  readonly words: readonly string[];
  readonly parent?: Section;
  readonly level: number;
  kind: SectionKind;
}

const GENERAL = setOf(`summary executive overview introduction intro background context conclusion detail note remark
  appendix annex key fact figure number highlight glance brief abstract result finding discussion method methodology
  analysis recommendation budget finance financial funding cost pricing price payment fee schedule timeline timetable
  date deadline milestone status progress scope purpose objective goal risk issue team staff staffing people personnel
  governance leadership management organisation organization contact term condition general miscellaneous other
  provision definition party agreement information additional further important faq question frequently asked closing
  final next step action item decision minute report project company profile history description specification
  technical requirement limit limitation operation performance outlook review recap reminder takeaway tl dr main point
  warning tip caution nb fact answer resource logistics administration legal rent compensation billing commercial
  business matter thought word reference quick sheet data statistic metric support policy practical design`);
const TIME = setOf(`before after previous previously prior current old new original revised proposed proposal option
  alternative scenario update updated amendment addendum correction erratum errata forecast projection baseline
  example sample case unreleased today yesterday tomorrow morning afternoon evening then now past future last legacy
  draft estimate assumption assume assuming suppose if when unless otherwise january february march april june july
  august september october november december monday tuesday wednesday thursday friday saturday sunday`);
const VARIANTS = setOf(`free basic pro plus standard premium enterprise starter professional lite gold silver bronze
  window linux mac android staging production development north south east west northern southern eastern western
  summer winter spring autumn adult child student senior junior weekday weekend small medium large domestic
  international indoor outdoor upper lower first second third client server browser node online offline manual automatic`);
const DISOWNING =
  /\b(?:myths?|misconceptions?|rumou?rs?|fictions?|falsehoods?|misinformation|hallucinations?|allegations?|quiz|true or false)\b|^(?:claim|wrong|false|incorrect|bad|q|question|not true|untrue|unlikely|doubtful|unverified|disputed)$|^none of |\b(?:are|is) (?:all )?(?:false|wrong|untrue|incorrect|not true)\b|\b(?:false|wrong|incorrect|untrue) (?:claims?|statements?|answers?)\b/i;
const NUMBERING =
  /^(?:(?:section|article|clause|chapter|part|appendix|annex|schedule|item) (?:\d[\d.]*|[IVX]+|[A-Z])\b[.:)]?|\d{1,2}(?:\.\d{1,2})?[.)]? (?=\p{L})|\d{1,2}(?:\.\d{1,2})+\. |[IVX]+\. |[A-Z][.)] )\s*[-–—]?\s*/iu;

function kindOf(title: string, words: readonly string[], dictionary: Dictionary): SectionKind {
  if (DISOWNING.test(title)) return "disowned";
  if (/\d/.test(title) || words.some((word) => TIME.has(word))) return "time";
  if (/^(?:final|main|business|commercial|practical)$/i.test(title)) return "topic";
  if ((words.every((word) => GENERAL.has(word)) && !title.includes("`")) || /\bquestions\b|to know$/i.test(title))
    return "general";
  const isName = (word: string): boolean =>
    !dictionary.analyse(word).known &&
    !GENERAL.has(word) &&
    !/(?:ing|ment|tion|ity)$|^(?:we|you|your|what|how|why|should|will)$/.test(word);
  const hasCapital = /^\S+ .*\b\p{Lu}/u.test(title) && / \p{Ll}{5}/u.test(title);
  const qualifies = /^(?:for|with|without|on|in|at|using|via|under)\b|`|\b[A-H]$/i.test(title);
  return qualifies || hasCapital || words.some((word) => VARIANTS.has(word) || isName(word)) ? "instance" : "topic";
}

/** Builds the tree of sections as a document is read. */
export class Outline {
  readonly root: Section = { title: "", words: [], level: 0, kind: "general" };
  readonly #dictionary: Dictionary;
  readonly #lastWords = new Map<Section, Map<string, Section>>();

  constructor(dictionary: Dictionary) {
    this.#dictionary = dictionary;
  }

  open(parent: Section, written: string, level = Number.POSITIVE_INFINITY): Section {
    const title = written.slice(0, 300).replace(/\s+/g, " ").trim().replace(NUMBERING, "").replace(/[:.]$/, "");
    const words = wordsOf(title)
      .filter((word) => TIME.has(word) || !(isGrammarWord(word) || word === "our"))
      .map((word) => (GENERAL.has(word) ? word : this.#dictionary.analyse(word).nounLemma));
    const section: Section = { title, words, parent, level, kind: kindOf(title, words, this.#dictionary) };
    // "Family room" beside "Garden room", or "Baking bread" beside "Roasting roots": two of a kind.
    const siblings = this.#lastWords.get(parent) ?? new Map<string, Section>();
    this.#lastWords.set(parent, siblings);
    const likeness =
      /^\p{L}+ing \p{Ll}{5,}$/u.test(title) && !/arrangements$/.test(title) ? "a task" : (words.at(-1) ?? "");
    const twin = siblings.get(likeness);
    for (const each of twin ? [twin, section] : []) if (each.kind === "topic") each.kind = "instance";
    siblings.set(likeness, section);
    return section;
  }

  heading(current: Section, title: string, level: number): Section {
    let parent = current;
    while (parent.parent && parent.level >= level) parent = parent.parent;
    return this.open(parent, title, level);
  }
}

/** A section and those that hold it, innermost first. */
export function pathOf(section: Section): Section[] {
  const path: Section[] = [];
  for (let each: Section | undefined = section; each; each = each.parent) path.push(each);
  return path;
}

import { BE, DETERMINERS, HEDGES, isGrammarWord, POSSESSIVE_PRONOUNS, PREPOSITIONS } from "./grammar-words.ts";
import type { Item } from "./syntax.ts";
import { isCapitalised } from "./tokens.ts";

function isContent(item: Item): boolean {
  return item.kind === "word" && !isGrammarWord(item.folded) && !HEDGES.has(item.folded);
}

function isName(item: Item): boolean {
  return item.kind === "mention" && item.candidates.length > 0;
}

/** The classes that a pattern may name. */
const CLASSES: Readonly<Record<string, (item: Item) => boolean>> = {
  MENTION: (item) => item.kind === "mention",
  NAME: isName,
  PROPER: (item) => item.kind === "mention" && isName(item) && (isCapitalised(item.text) || /^\d/.test(item.text)),
  COUNT: (item) => item.kind === "mention" && item.quantity?.bound === "exactly" && !item.quantity.unit && !item.when,
  COMMON: (item) => isContent(item) || (item.kind === "mention" && isName(item) && !isCapitalised(item.text)),
  WORD: isContent,
  NOUN: (item) => item.kind === "word" && isContent(item) && item.noun > 0 && item.form !== "ed",
  PLURAL: (item) => item.kind === "word" && isContent(item) && item.plural,
  PARTICIPLE: (item) => item.kind === "word" && isContent(item) && item.form === "ed",
  GERUND: (item) => item.kind === "word" && isContent(item) && item.form === "ing",
  DATE: (item) => item.kind === "mention" && item.when?.bound === "in",
  DASH: ({ folded }) => /^[-–—]$/.test(folded),
  BE: ({ folded }) => BE.has(folded),
  DET: ({ folded }) => DETERMINERS.has(folded) || POSSESSIVE_PRONOUNS.has(folded),
  OPEN: ({ folded }) => folded === "(",
  CLOSE: ({ folded }) => folded === ")",
  PREP: ({ folded }) => PREPOSITIONS.has(folded),
  // What a simple predicate is made of: no negation, pronoun, conjunction or mark.
  PLAIN: (item) =>
    item.kind === "mention" ||
    isContent(item) ||
    BE.has(item.folded) ||
    DETERMINERS.has(item.folded) ||
    PREPOSITIONS.has(item.folded),
};
const TESTS = Object.values(CLASSES);
const NAMES = Object.keys(CLASSES);
const PLACES: Readonly<Record<string, string>> = { START: "(?<=^|<[.;] 0+>)", END: "(?=$|<[.;] 0+>)" };
const ELEMENT = /^([A-Za-z',.:;/]+)([?*+]|\{[\d,]+\})?$/;

function sourceOf(element: string): string {
  const [, choices, repeat = ""] = ELEMENT.exec(element) ?? [];
  if (!choices) return element;
  const sources = choices.split("/").map((choice) => {
    const index = NAMES.indexOf(choice);
    return PLACES[choice] ?? (index < 0 ? `<${choice.replace(".", "\\.")} \\d+>` : `<[^ ]* \\d{${index}}1\\d*>`);
  });
  return `(?:${sources.join("|")})${repeat}`;
}

/**
 * A regular expression over items, its elements set apart by spaces. An element is a word, a mark, a class, START or
 * END of a sentence, or several of these between slashes, and may have a quantifier. All else is regular syntax.
 */
export function patternOf(text: string): RegExp {
  return new RegExp(text.split(" ").map(sourceOf).join(""), "dg");
}

export interface Found {
  readonly from: number;
  readonly to: number;
  /** The items of each group, the whole match first. */
  readonly groups: readonly (readonly Item[])[];
}

/** Items in the form that patterns are matched against. */
export class ItemText {
  readonly items: readonly Item[];
  readonly #text: string = "";
  readonly #indexAt = new Map<number, number>([[0, 0]]);

  constructor(items: readonly Item[]) {
    this.items = items;
    for (const [index, item] of items.entries()) {
      let classes = "";
      for (const test of TESTS) classes += test(item) ? "1" : "0";
      this.#text += `<${/^[<>]$/.test(item.folded) ? "*" : item.folded.replaceAll(" ", "_")} ${classes}>`;
      this.#indexAt.set(this.#text.length, index + 1);
    }
  }

  find(pattern: RegExp): Found[] {
    const found: Found[] = [];
    pattern.lastIndex = 0;
    for (let match = pattern.exec(this.#text); match?.indices; match = pattern.exec(this.#text)) {
      const spans = match.indices.map((span) => (span ?? [0, 0]).map((offset) => this.#indexAt.get(offset) as number));
      found.push({ from: spans[0][0], to: spans[0][1], groups: spans.map(([from, to]) => this.items.slice(from, to)) });
    }
    return found;
  }
}

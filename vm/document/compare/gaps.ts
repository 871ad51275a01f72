import { PREPOSITIONS } from "../../verify/english/grammar-words.ts";
import { setOf } from "../../verify/english/tokens.ts";
import { mark, type Term } from "./terms.ts";
import type { Value } from "./values.ts";
import type { Clause } from "./verbs.ts";
import { IDLE } from "./words.ts";

/** A clause with one part taken out. Two facts with one key fill the same gap. */
export interface Fact {
  readonly kind: "date" | "amount" | "holder" | "denial";
  readonly key: string;
  /** The keys of all the words outside the gap. */
  readonly words: readonly string[];
  /** What fills the gap, as written and in a form that is the same for equal fillers. */
  readonly text: string;
  readonly identity: string;
  readonly value?: Value;
  readonly name?: readonly Term[];
  readonly isPlace?: boolean;
  /** The thing that has the date, amount or holder. */
  readonly about: readonly Term[];
  readonly clause: Clause;
}

const DIRECTED = setOf("from to into than before after above below over under without");
export const NONE: ReadonlySet<string> = new Set();

/** The keys of some terms in one order, so that "the team's size" meets "the size of the team". */
export function bagOf(terms: readonly Term[], links: ReadonlySet<string> = NONE): string[] {
  const keys = terms.flatMap(({ key, word, proper, analysis }, at) => {
    if (proper ? key === "the" : IDLE.has(word) || IDLE.has(key) || word === ",") return [];
    if (analysis && links.has(key) && !(/^(?:member|people|person)$/.test(key) && terms[at + 1]?.analysis)) return [];
    // "From London to Paris" is not "from Paris to London".
    const before = terms[terms[at - 1]?.word === "the" ? at - 2 : at - 1]?.word ?? "";
    return DIRECTED.has(before) ? `${before}:${key}` : key;
  });
  return [...new Set(keys)].sort();
}

export function verbOf({ verb }: Clause, links: ReadonlySet<string> = NONE): Term[] {
  return links.has(verb) ? [] : [mark(verb)];
}

/** The noun that a phrase is about: "owner" in "the owner of the mill". */
export function headOf(phrase: readonly Term[]): Term | undefined {
  const end = phrase.findIndex(({ word }, at) => at > 0 && PREPOSITIONS.has(word));
  return phrase[(end < 0 ? phrase.length : end) - 1];
}

export function isListed(terms: readonly Term[], at: number): boolean {
  const joins = (term: Term | undefined): boolean => /^(?:and|or|to|through|[-–,/×x+])$/.test(term?.word ?? "");
  const sort = terms[at].value?.sort;
  return [-1, 1].some((side) => joins(terms[at + side]) && terms[at + 2 * side]?.value?.sort === sort);
}

export function gap(kind: Fact["kind"], sort: string, words: string[], filler: Term, clause: Clause): Fact {
  const { text, key: identity, value } = filler;
  return { kind, key: `${sort}|${words.join(" ")}`, words, text, identity, value, about: clause.subject, clause };
}

import type { PropertyInfo } from "../../knowledge/contract.ts";
import type { Analysis, Dictionary } from "../english/dictionary.ts";
import { BE, DETERMINERS, HAVE, POSSESSIVE_PRONOUNS, PREPOSITIONS } from "../english/grammar-words.ts";
import { IDLE_WORDS, NARROWING_WORDS, PAST_WORDS, SHAPE_WORDS, USUAL_WORDS } from "../english/senses/index.ts";
import { onlyPicks, PARTIAL_WORDS } from "../english/senses/modifiers.ts";
import type { Phrasing } from "../english/senses/notation.ts";
import { HOLDER_SORTS, SORTS } from "../english/sorts.ts";
import { headOf, placeWordIn } from "./relation-name.ts";

export type Shape = "place" | "date" | "name" | "count";

const SHAPES: ReadonlyMap<string, Shape> = new Map([
  ["place", "place"],
  ["date", "date"],
  ["year", "date"],
  ["name", "name"],
  ["count", "count"],
  ["number", "count"],
  ["num", "count"],
]);
/** Each has a bit of its own. */
const MAX_TERMS = 30;

/** An adjective that names a field, as in "literary genre", and so can be left out. */
function isClassifying({ adjective, nounLemma }: Analysis): boolean {
  return (
    adjective > 0 &&
    /(ic|al|ary)$/.test(nounLemma) &&
    !/^(general|honorary|potential|provisional|final|original|initial|temporary|secondary|rival|fictional|nominal|regional|local|\w*typical|un\w+)$/.test(
      nounLemma,
    )
  );
}

function isTerm(word: string): boolean {
  return ![PREPOSITIONS, DETERMINERS, BE, HAVE, POSSESSIVE_PRONOUNS].some((set) => set.has(word)) && word !== "while";
}

function isPast(word: string, words: readonly string[]): boolean {
  return PAST_WORDS.has(word) && words.length > 1 && words[1] !== "work";
}

/** A relation's name, taken apart. Its terms are its words of substance, and a set of them is a number with a bit each. */
export class NameParts {
  readonly property: PropertyInfo;
  readonly words: readonly string[];
  /** Where each term is among the words. */
  readonly positions: readonly number[];
  readonly terms: readonly Analysis[];
  readonly headIndex: number;
  readonly head: Phrasing;
  readonly shape: Shape | undefined;
  /** Its head is a verb with an ending. */
  readonly isVerbal: boolean;
  /** "Sports offered", "languages spoken". */
  readonly isListing: boolean;
  /** The nouns in "located on island" and "city served", which only say what the object is. */
  readonly objectTerms: number;
  readonly #placeTerm: number;

  /** Undefined if the name has no word of substance. */
  static of(property: PropertyInfo, words: readonly string[], dictionary: Dictionary): NameParts | undefined {
    const positions = words.flatMap((word, i) => (isTerm(word) && !isPast(word, words) ? [i] : [])).slice(0, MAX_TERMS);
    return positions.length > 0 ? new NameParts(property, words, positions, dictionary) : undefined;
  }

  private constructor(property: PropertyInfo, words: readonly string[], positions: number[], dictionary: Dictionary) {
    const terms = positions.map((i) => dictionary.analyse(words[i]));
    const { index, phrasing } = headOf(words, terms, positions, property.linksThings);
    this.property = property;
    this.words = words;
    this.positions = positions;
    this.terms = terms;
    this.headIndex = index;
    this.head = phrasing;
    const placeIndex = placeWordIn(terms);
    this.#placeTerm = placeIndex < 0 ? 0 : 1 << placeIndex;
    this.shape = placeIndex < 0 ? terms.map((term) => SHAPES.get(term.nounLemma)).findLast(Boolean) : "place";
    this.isVerbal = phrasing.links !== undefined && terms[index].verb > 0 && terms[index].form !== "base";
    const isOpen = PREPOSITIONS.has(words[words.length - 1]);
    const endsWithObject =
      property.linksThings && phrasing.holderFirst && (this.isVerbal || BE.has(words[0])) && !isOpen;
    this.isListing = endsWithObject && words.length === 2 && index === 1 && terms[0].plural;
    this.objectTerms = this.where(
      (term, i) =>
        i !== index &&
        ((this.isVerbal && SORTS.has(term.nounLemma) && !(isOpen && i > index)) ||
          (endsWithObject && i > index) ||
          (this.isListing && i === 0)),
    );
  }

  get headTerm(): Analysis {
    return this.terms[this.headIndex];
  }

  get headBit(): number {
    return 1 << this.headIndex;
  }

  get isPast(): boolean {
    return this.words.some((word) => isPast(word, this.words));
  }

  /** Its values are numbers or dates. */
  get isFigure(): boolean {
    return !this.property.linksThings && this.property.datatypes.some((datatype) => !/string$/i.test(datatype));
  }

  where(test: (term: Analysis, index: number) => boolean): number {
    return this.terms.reduce((mask, term, i) => (test(term, i) ? mask | (1 << i) : mask), 0);
  }

  /** The terms that a claim may drop, at the price of saying less. */
  narrowing(): number {
    const { linksThings } = this.property;
    const narrows = (term: Analysis, i: number): boolean =>
      term.lemmas.some((lemma) => NARROWING_WORDS.has(lemma)) ||
      (linksThings && i < this.headIndex && onlyPicks(this.words[this.positions[i]], this.head.words[0])) ||
      (linksThings && isClassifying(term)) ||
      (!term.known && this.headTerm.nounLemma === "identifier");
    return this.where(narrows) & ~this.headBit & ~(this.isFigure ? this.#among(PARTIAL_WORDS) : 0);
  }

  /** The terms that a claim must say. */
  required(): number {
    const narrowing = this.narrowing();
    // An "area code" is no area, while an "ISSN code" is an ISSN.
    const codes = this.headTerm.known ? this.where((term) => /^(code|id)$/.test(term.nounLemma)) : 0;
    const sorts = this.objectTerms | this.#placeTerm | (this.#among(HOLDER_SORTS) & (1 | ((narrowing & 1) << 1)));
    const usual = this.property.linksThings ? 0 : this.#among(USUAL_WORDS);
    const optional = (this.#among(SHAPE_WORDS) & ~codes) | this.#among(IDLE_WORDS) | usual | narrowing | sorts;
    return this.where(() => true) & ~optional;
  }

  #among(nouns: ReadonlySet<string>): number {
    return this.where((term) => nouns.has(term.nounLemma)) & ~this.headBit;
  }
}

import { isLiteral, type Term } from "../../knowledge/terms.ts";
import type { Dictionary } from "../english/dictionary.ts";
import { isGrammarWord } from "../english/grammar-words.ts";
import { HONORIFICS, INSTITUTIONS, LANDS, type NameWord, nameWordsOf, placeNamed } from "../english/name-words.ts";
import type { Candidate, Fit } from "../english/syntax.ts";
import { isCapitalised, matchAt, type Span, squash, type Token } from "../english/tokens.ts";
import { type Alias, type AliasIndex, KEY_LENGTH, variantsOfAlias } from "./aliases.ts";
import { findRephrased, rephrasingsOf } from "./rephrasings.ts";
import { MAX_VARIED_LENGTH, type Variant } from "./variants.ts";

/** Words of the text that may be a name. Sightings overlap; choosing among them comes later. */
export interface Sighting extends Span {
  readonly candidates: Candidate[];
  crowded?: boolean;
  /** The words are those of the name, but not as the name has them. */
  rephrased?: boolean;
}

/** A candidate that counts only if no other thing has as good a right to the words. */
export interface Doubt {
  readonly sighting: Sighting;
  readonly candidate: Candidate;
  /** The variant that was seen, if it leaves out a part of the name. */
  readonly clipped?: string;
  /** The words before it rule out a place. */
  readonly isLedIn?: boolean;
}

const FITS: readonly Fit[] = ["exact", "short", "adjective", "loose"];
const SIGNS = /[+#]+|[-−](?![^\s.,;)])/y;
const FINAL_SIGNS = /(?:[+#]{1,3}|[-−])$/;
const PLURAL_VERB = / (?:are|were|have)\b/y;
const NEXT_WORD = / (\p{L}+)/uy;
const PLUS = /\+ ?\d/;
const MIN_SERIAL_DIGITS = 7;

/** "v1.12" and "v11.2" have the same letters and digits, but are not one name. A long serial is grouped at will. */
function regroupsDigits(written: string, name: string): boolean {
  const numbers = (text: string): string[] => text.replace(/,(?=\d{3})/g, "").match(/\d+(?:\.\d+)*/g) ?? [];
  const [ours, theirs] = [numbers(written), numbers(name)];
  const digits = (runs: string[]): string => runs.join("").replaceAll(".", "");
  if (ours.join() === theirs.join() || digits(ours) !== digits(theirs)) return false;
  return digits(ours).length < MIN_SERIAL_DIGITS || [...ours, ...theirs].some((run) => run.includes("."));
}

/** Collects the places where a text has a name, or one of its variants. */
export class Spotter {
  readonly text: string;
  readonly words: readonly Token[];
  readonly sightings = new Map<number, Sighting>();
  readonly doubts: Doubt[] = [];
  readonly #tokens: readonly Token[];
  readonly #dictionary: Dictionary;
  readonly #squashed: string;
  readonly #keys = new Set<string>();
  readonly #startingAt: Token[] = [];
  readonly #endingAt: Token[] = [];
  readonly #tried = new Map<Term, Alias>();
  readonly #shared = new Set<Sighting>();
  #nameWords: readonly NameWord[] | undefined;

  constructor(text: string, tokens: readonly Token[], dictionary: Dictionary) {
    this.text = text;
    this.#tokens = tokens;
    this.#dictionary = dictionary;
    this.words = tokens.filter((token) => token.folded);
    this.#squashed = this.words.map((word) => word.folded).join("");
    let at = 0;
    for (const word of this.words) {
      for (let size = Math.min(word.folded.length, KEY_LENGTH); size <= KEY_LENGTH; size++)
        this.#keys.add(this.#squashed.slice(at, at + size));
      this.#startingAt[at] = word;
      at += word.folded.length;
      this.#endingAt[at] = word;
    }
  }

  get nameWords(): readonly NameWord[] {
    this.#nameWords ??= nameWordsOf(this.text, this.#tokens, this.#dictionary);
    return this.#nameWords;
  }

  at(start: number, end: number): Sighting | undefined {
    return this.sightings.get(start * 2 ** 20 + end);
  }

  /** Adds a candidate, unless the signs in its name, as in "C++", "A-" and "UTC+2", differ from those of the text. */
  add(wordsStart: number, wordsEnd: number, candidate: Candidate): Sighting | undefined {
    const { label } = candidate;
    const sign = /^[-+−]\d/.test(label) && /\d/.test(this.text[wordsStart]) ? label[0].replace("−", "-") : "";
    const start = wordsStart - sign.length;
    if (sign && this.text[start]?.replace(/[−–]/, "-") !== sign) return undefined;
    const written = this.text.slice(start, wordsEnd);
    if (PLUS.test(label) !== PLUS.test(written) && squash(label) === squash(written)) return undefined;
    const cut = label.search(FINAL_SIGNS);
    const isSigned = cut > 0 && label.slice(0, cut).toLowerCase() === written.toLowerCase();
    if (isSigned && matchAt(SIGNS, this.text, wordsEnd)?.[0] !== label.slice(cut)) return undefined;
    const end = wordsEnd + (isSigned ? label.length - cut : 0);
    const sighting = this.at(start, end) ?? { start, end, candidates: [] };
    this.sightings.set(start * 2 ** 20 + end, sighting);
    const index = sighting.candidates.findIndex(({ term }) => term === candidate.term);
    if (index >= 0) {
      if (FITS.indexOf(candidate.fit) < FITS.indexOf(sighting.candidates[index].fit))
        sighting.candidates[index] = candidate;
    } else if (!this.#shared.has(sighting)) sighting.candidates.push(candidate);
    return sighting;
  }

  drop({ sighting, candidate }: Doubt): void {
    const index = this.#shared.has(sighting) ? -1 : sighting.candidates.indexOf(candidate);
    if (index >= 0) sighting.candidates.splice(index, 1);
    if (sighting.candidates.length === 0) this.sightings.delete(sighting.start * 2 ** 20 + sighting.end);
  }

  spot(index: AliasIndex): void {
    for (const key of this.#keys) {
      const aliases = index.get(key);
      if (!aliases) continue;
      for (const alias of aliases) {
        const tried = this.#tried.get(alias.term);
        if (tried?.name === alias.name && (tried.lists || !alias.lists)) continue;
        this.#tried.set(alias.term, alias);
        if (!this.#spotVariants(alias)) this.#spotRephrased(alias);
      }
    }
  }

  /** Returns whether the text has the name just as it is. */
  #spotVariants(alias: Alias): boolean {
    let isWhole = false;
    for (const variant of variantsOfAlias(alias, this.#dictionary)) {
      const { squashed, fit } = variant;
      for (let at = this.#squashed.indexOf(squashed); at >= 0; at = this.#squashed.indexOf(squashed, at + 1)) {
        const [first, last] = [this.#startingAt[at], this.#endingAt[at + squashed.length]];
        if (first && last && this.#spotVariant(alias, variant, first, last)) isWhole ||= fit === "exact";
      }
    }
    return isWhole;
  }

  #spotVariant({ term, label, name }: Alias, variant: Variant, { start }: Token, last: Token): boolean {
    const written = this.text.slice(start, last.end);
    if (last.folded === "s" && /['’]s$/.test(written) && !/['’]s\b/.test(name)) return false;
    if (variant.capitals && written !== written.toUpperCase()) return false;
    if (variant.lowerCase && !/^\p{Ll}/u.test(last.text) && !matchAt(PLURAL_VERB, this.text, last.end)) return false;
    if (written !== name && /\d/.test(written) && regroupsDigits(written, name)) return false;
    const hasLeadIn = variant.leadIn?.test(this.text.slice(Math.max(0, start - 30), start));
    if ((variant.needsLeadIn && !hasLeadIn) || (variant.alone && !this.standsAlone(start, last.end))) return false;
    const isLedIn = Boolean(hasLeadIn) && !variant.alone;
    const isClipped = variant.clipped && !variant.member;
    // "Kansas" is not Kansas City, and "Mexico" is not Mexico FC.
    if (
      variant.clipped &&
      !isLedIn &&
      placeNamed(variant.squashed, this.#dictionary) &&
      !/^(?:Republic|Kingdom|State|City) of /.test(name)
    )
      return false;
    if (isClipped && this.#hasOtherSort(start, last.end, name)) return false;
    const candidate = { term, label, fit: variant.fit };
    const sighting = this.add(start, last.end, candidate);
    if (sighting && isClipped) this.doubts.push({ sighting, candidate, clipped: variant.squashed, isLedIn });
    return sighting !== undefined;
  }

  /** Whether a full name can be referred to at an offset. In "her employer, Velm Museum, is Velm", it is being compared. */
  introduces({ start, end }: Span, at: number): boolean {
    const isAside = this.text[start - 2] === "," && /^\W{0,2},/.test(this.text.slice(end, end + 3));
    return end < at && (!isAside || /[.;] /.test(this.text.slice(end + 2, at)));
  }

  /** "Byron Lovelace" and "Lovelace Road" are not Ada Lovelace. */
  standsAlone(start: number, end: number): boolean {
    const before = /(\p{Lu}[\p{L}.]*)[ -]$/u.exec(this.text.slice(Math.max(0, start - 20), start))?.[1] ?? "";
    const isName =
      before !== "" &&
      !/\p{Ll}{2}\.$/u.test(before) &&
      !isGrammarWord(squash(before)) &&
      !HONORIFICS.has(squash(before));
    return isCapitalised(this.text[start]) && !isName && !/^[ -]\p{Lu}/u.test(this.text.slice(end, end + 2));
  }

  /** "Harrak County" and "the town of Harrak" are not Harrak Province. */
  #hasOtherSort(start: number, end: number, name: string): boolean {
    const after = matchAt(NEXT_WORD, this.text, end)?.[1] ?? "";
    const before = /(\p{L}+) of $/u.exec(this.text.slice(Math.max(0, start - 20), start))?.[1] ?? "";
    return [after, before].some((word) => {
      const noun = word.toLowerCase();
      const isSort = LANDS.has(noun) || /^(?:city|state)$/.test(noun) || (noun !== word && INSTITUTIONS.has(noun));
      return isSort && !name.toLowerCase().includes(noun);
    });
  }

  #spotRephrased({ term, label, name }: Alias): void {
    if (
      name.length > MAX_VARIED_LENGTH ||
      (isLiteral(term) && /\(.*\)$/.test(name) && !/^\p{Lu}.*\(\p{Lu}/u.test(name))
    )
      return;
    for (const { start, end, shares } of findRephrased(rephrasingsOf(name, this.#dictionary), this.nameWords)) {
      const isNew = !this.at(start, end);
      const candidate = { term, label, fit: "loose" } as const;
      const sighting = this.add(start, end, candidate);
      if (!sighting) continue;
      if (isNew) sighting.rephrased = true;
      if (!shares) this.doubts.push({ sighting, candidate });
      else if (this.#shared.has(sighting)) {
        if (!sighting.candidates.some((each) => each.term === term)) sighting.candidates.push(candidate);
      } else {
        // "Tayle", before "and Jorne counties", is not the town.
        sighting.candidates.splice(0, sighting.candidates.length, candidate);
        this.#shared.add(sighting);
      }
    }
  }
}

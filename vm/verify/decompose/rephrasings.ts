import type { Dictionary } from "../english/dictionary.ts";
import { DIRECTIONS, type Gap, HEADS, type NameWord, nameWordsOf } from "../english/name-words.ts";
import { isCapitalised, type Span, setOf, tokenise } from "../english/tokens.ts";
import { Memo } from "../memo.ts";

/** A word of a name, with the gaps that may stand before it. */
interface Slot {
  readonly word: NameWord;
  readonly gaps: readonly Gap[];
}

type Phrasing = readonly Slot[];

/** A name as a noun and the words that tell it from others with that noun: "Tayle" and "county". */
interface Parts {
  readonly own: Phrasing;
  readonly noun: string;
}

export interface Rephrasings {
  readonly whole: readonly Phrasing[];
  readonly parts?: Parts;
}

export interface Rephrased extends Span {
  /** It shares its noun with another name, as "Tayle" does in "Tayle and Jorne counties". */
  readonly shares?: boolean;
}

const MAX_WORDS = 12;
/** Nouns that go before a name as well as after it. */
const LEADING_HEADS = setOf("hotel lake river county castle");
/** "Washington University" and the University of Washington are two bodies. */
const TWO_UNIVERSITIES = setOf("washington miami york indiana newyork california victoria concordia columbia");
const BRANDED = setOf("bank university college hotel");
const cache = new Memo<string, Rephrasings>();

function isHead({ noun }: NameWord): boolean {
  return noun !== undefined && HEADS.has(noun);
}

function gapsBefore(word: NameWord, before: readonly NameWord[]): Gap[] {
  const isHeaded = before.some(isHead);
  switch (word.gap) {
    case "":
      return isHeaded && !word.common
        ? ["", "of", "in", ","]
        : word.common && (isHead(word) || before.length === 1)
          ? ["", "'s"]
          : [""];
    case "of":
      return isHeaded ? ["of", "in", ",", ""] : ["of"];
    case "in":
      return isHeaded ? ["in", "of", ",", ""] : ["in"];
    case ",":
      return word.common && !isHeaded && !isCapitalised(word.text) ? [",", ""] : [",", "", "in", "of", "from"];
    case "from":
      return ["from", "of"];
    case "and":
      return ["and", "", ","];
    case "'s":
      return ["'s", ""];
    default:
      return [word.gap];
  }
}

function joined(first: Phrasing, gaps: readonly Gap[], [next, ...rest]: Phrasing): Phrasing {
  return [...first, { word: next.word, gaps }, ...rest];
}

/** "Bank of Tarn" as "Tarn Bank", and "Tarn Bank" as "Bank of Tarn". */
function turned(name: Phrasing): { orders: Phrasing[]; parts?: Parts } {
  const words = name.map(({ word }) => word);
  const link = words.findIndex(({ gap }, i) => i > 0 && gap !== "" && gap !== "'s");
  const last = words[words.length - 1];
  const isTwo = (own: Phrasing): boolean =>
    own.length === 1 && TWO_UNIVERSITIES.has(own[0].word.keys[0]) && words.some(({ noun }) => noun === "university");
  const partsOf = (own: Phrasing, head: Phrasing): Parts | undefined =>
    head.length === 1 ? { own, noun: head[0].word.noun as string } : undefined;
  const cut = link < 0 && LEADING_HEADS.has(words[0].noun ?? "") && !isHead(last) ? 1 : link;
  if (cut > 0 && cut < words.length) {
    const [head, own] = [name.slice(0, cut), name.slice(cut)];
    if (!isHead(words[cut - 1]) || !/^(of|)$/.test(words[cut].gap) || isTwo(own)) return { orders: [] };
    const orders = [joined(own, ["", "'s"], head)];
    // "Tarn Institute of Design" keeps its subject where it is.
    const place = own.findLastIndex(({ word }, i) => i > 0 && /^(of|in)$/.test(word.gap));
    if (place > 0) orders.push(joined(own.slice(place), ["", "'s"], name.slice(0, cut + place)));
    if (link > 1 && !words[0].common) orders.push(joined(name.slice(1), ["of", "in"], name.slice(0, 1)));
    return { orders, parts: partsOf(own, head) };
  }
  if (!isHead(last) || words.length < 2) return { orders: [] };
  const orders: Phrasing[] = [];
  for (let at = words.length - 1; at > 0 && (at === words.length - 1 || words[at].common); at--) {
    const own = name.slice(0, at);
    const gaps: Gap[] = LEADING_HEADS.has(last.noun as string) ? ["of", ""] : words[0].common ? ["of"] : ["of", "in"];
    if (!isTwo(own)) orders.push(joined(name.slice(at), gaps, own));
  }
  return { orders, parts: isTwo(name.slice(0, -1)) ? undefined : partsOf(name.slice(0, -1), name.slice(-1)) };
}

/** The orders in which the words of a name may come. */
export function rephrasingsOf(name: string, dictionary: Dictionary): Rephrasings {
  let found = cache.get(name);
  if (!found) {
    const words = nameWordsOf(name, tokenise(name), dictionary);
    const all = words.map((word, i): Slot => ({ word, gaps: gapsBefore(word, words.slice(0, i)) }));
    if (all.length === 0 || all.length > MAX_WORDS) found = { whole: [] };
    else {
      const cut = words.findIndex(({ gap }, i) => i > 0 && gap === ",");
      const isQualified = cut > 0 && /, |\(/.test(name.slice(words[cut - 1].end, words[cut].start));
      const [core, qualifier] = isQualified ? [all.slice(0, cut), all.slice(cut)] : [all, []];
      const { orders, parts } = turned(core);
      const cores = [core, ...orders];
      const qualified = qualifier.length === 0 ? [] : cores;
      const isDroppable = !/, [^(]*\d/.test(name);
      const whole = [
        ...qualified.map((each) => joined(each, qualifier[0].gaps, qualifier)),
        ...qualified
          .filter(() => name.endsWith(")") || core.some(({ word }) => isHead(word)))
          .map((each) => joined(qualifier, ["", "'s"], each)),
        ...(isDroppable || !isQualified ? cores : []),
      ];
      found = { whole, parts };
    }
    cache.set(name, found);
  }
  return found;
}

function isSame(own: NameWord, written: NameWord, phrasing: Phrasing): boolean {
  // Alone, a place's adjective or other name is for the variants to judge.
  if (phrasing.length === 1) return own.common && own.keys[0] === written.keys[0];
  // US Bank is not the Bank of America.
  if (phrasing.length === 2 && phrasing.some(({ word }) => BRANDED.has(word.noun ?? "")) && !isHead(own))
    return own.keys[0] === written.keys[0];
  if (own.keys.some((key) => written.keys.includes(key))) return true;
  const mayChangeNumber = !isHead(own) && (phrasing.length > 2 || phrasing.some(({ word }) => isHead(word)));
  return mayChangeNumber && own.noun !== undefined && own.noun === written.noun;
}

function fitsAt(phrasing: Phrasing, words: readonly NameWord[], at: number): boolean {
  if (at + phrasing.length > words.length) return false;
  for (const [i, { word, gaps }] of phrasing.entries()) {
    const written = words[at + i];
    if (!isSame(word, written, phrasing) || (i > 0 && !gaps.includes(written.gap))) return false;
  }
  return true;
}

/** "The bank in Tarn", "a Norwegian party" and "the banks of Tarn" describe, and do not name. */
function onlyDescribes(phrasing: Phrasing, words: readonly NameWord[], at: number): boolean {
  const written = words.slice(at, at + phrasing.length);
  const isLowered = phrasing.some(({ word }, i) => isCapitalised(word.text) && /^\p{Ll}/u.test(written[i].text));
  if (!isLowered) return false;
  return (
    (written[0].gap === "" && /^(?:an?|another|some)$/.test(words[at - 1]?.keys[0] ?? "")) ||
    phrasing.some(
      ({ word }, i) =>
        (i > 0 && written[i].gap === "in" && word.gap !== "in" && word.gap !== ",") ||
        (!word.common && word.keys[0] !== written[i].keys[0] && written[i].common),
    )
  );
}

/** Where a list of names that reaches a word, in one direction, meets the plural of their noun. */
function sharedNoun(words: readonly NameWord[], from: number, step: 1 | -1, noun: string): number | undefined {
  for (let at = from; words[at]; at += step) {
    const word = words[at];
    const gap = step > 0 ? word.gap : words[at + 1].gap;
    if (word.noun === noun && word.plural) return gap === "" || (gap === "of" && step < 0) ? at : undefined;
    if (!isCapitalised(word.text) || !/^(|,|and)$/.test(gap)) return undefined;
  }
  return undefined;
}

function listedAt({ own, noun }: Parts, words: readonly NameWord[], at: number): Rephrased[] {
  const last = at + own.length - 1;
  const isWritten = ({ word, gaps }: Slot, i: number): boolean =>
    word.keys[0] === words[at + i]?.keys[0] && (i === 0 || gaps.includes(words[at + i].gap));
  if (!own.every(isWritten)) return [];
  const [after, before] = [sharedNoun(words, last + 1, 1, noun), sharedNoun(words, at - 1, -1, noun)];
  // The member must be a whole item of the list: "Tayle" is not "West Tayle".
  const opens = words[at].gap !== "" || before === at - 1 || !isCapitalised(words[at - 1]?.text ?? "a") || at === 1;
  const closes = after === last + 1 || words[last + 1]?.gap !== "" || !isCapitalised(words[last + 1].text);
  if (!opens || !closes) return [];
  const hasAnd = (from: number, to: number): boolean => words.slice(from, to).some(({ gap }) => gap === "and");
  const [start, end] = [words[at].start, words[last].end];
  const member = { start, end, shares: true };
  if (after !== undefined && hasAnd(after === last + 1 ? at : last + 1, after))
    return [after === last + 1 ? { ...member, end: words[after].end } : member];
  if (before === undefined || !(hasAnd(before + 2, last + 2) || words[last + 1]?.gap === ",")) return [];
  // The noun goes with the first name, unless it words the relation.
  return before === at - 1 ? [member, { ...member, start: words[before].start }] : [member];
}

/** "North" in "North and South Orm". */
function isHalfOf(phrasing: Phrasing, words: readonly NameWord[], at: number): boolean {
  const rest = phrasing.slice(1);
  return (
    rest.length > 0 &&
    phrasing[0].word.keys[0] === words[at].keys[0] &&
    [at, at + 1].every((i) => DIRECTIONS.has(words[i].keys[0])) &&
    rest.every(({ word }, i) => word.keys[0] === words[at + 2 + i]?.keys[0] && words[at + 2 + i].gap === word.gap)
  );
}

const forms = new WeakMap<readonly NameWord[], ReadonlySet<string>>();

/** Whether a text has each word of a phrasing somewhere, which few phrasings pass. */
function mayFit(phrasing: Phrasing, words: readonly NameWord[]): boolean {
  const written = forms.get(words) ?? formsIn(words);
  for (const { word } of phrasing) {
    let isThere = word.noun !== undefined && written.has(word.noun);
    for (const key of word.keys) isThere ||= written.has(key);
    if (!isThere) return false;
  }
  return true;
}

function formsIn(words: readonly NameWord[]): ReadonlySet<string> {
  const written = new Set(words.flatMap(({ keys, noun }) => (noun ? [...keys, noun] : keys)));
  forms.set(words, written);
  return written;
}

/** Where the words of a text are those of a name, in another order or spelling, or with other small words. */
export function findRephrased({ whole, parts }: Rephrasings, words: readonly NameWord[]): Rephrased[] {
  const found: Rephrased[] = [];
  if (whole.length === 0) return found;
  const fitting = whole.filter((phrasing) => mayFit(phrasing, words));
  const isListed = parts && words.some(({ noun, plural }) => plural && noun === parts.noun);
  for (let at = 0; at < words.length; at++) {
    const { start, end } = words[at];
    for (const phrasing of fitting)
      if (
        isSame(phrasing[0].word, words[at], phrasing) &&
        fitsAt(phrasing, words, at) &&
        !onlyDescribes(phrasing, words, at)
      )
        found.push({ start, end: words[at + phrasing.length - 1].end });
    if (isListed) found.push(...listedAt(parts, words, at));
    if (words[at + 1]?.gap === "and" && isHalfOf(whole[0], words, at)) found.push({ start, end, shares: true });
  }
  return found;
}

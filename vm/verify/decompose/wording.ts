import type { PropertyInfo } from "../../knowledge/contract.ts";
import type { Analysis, Dictionary } from "../english/dictionary.ts";
import { BE, DETERMINERS, HAVE, PREPOSITIONS } from "../english/grammar-words.ts";
import {
  IDLE_WORDS,
  NARROWING_WORDS,
  PAST_WORDS,
  type SenseEntry,
  SHAPE_WORDS,
  sensesWith,
  USUAL_WORDS,
} from "../english/senses/index.ts";
import { HOLDER_SORTS, type Phrasing, phrasingsOf, SORTS } from "../english/senses/notation.ts";
import { setOf, wordsOf } from "../english/tokens.ts";
import { type Unit, unitNamed } from "../english/units.ts";

/** How a phrase stands to a relation: it says the same; the same, of a value of the right kind; or less. */
export type Force = "same" | "given" | "implied";

/** One way to say a relation, or a part of its name. */
export interface Cue {
  readonly words: readonly string[];
  /** The graph's subject comes first in the phrase. */
  readonly subjectFirst: boolean;
  readonly links?: readonly string[];
  /** The words of the relation's name that it stands for, a bit each. */
  readonly covers: number;
  /** It stands for the name's head, and so tells who is who. */
  readonly anchors: boolean;
  readonly force: Force;
  readonly source: "name" | "sense" | "dictionary";
}

/** All that English lets us make of one name of a relation. */
export interface Wording {
  readonly property: PropertyInfo;
  readonly name: string;
  /** By each of their words; bare links are under the empty word. */
  readonly cues: ReadonlyMap<string, readonly Cue[]>;
  readonly along: ReadonlySet<string>;
  readonly required: number;
  /** Words of the name that a claim may drop, at the price of saying less. */
  readonly narrowing: number;
  /** It speaks of the past, as "former team" does. */
  readonly past: boolean;
  readonly shape?: "place" | "date" | "name" | "count";
  /** Its values are codes, such as an ISBN. */
  readonly isCode: boolean;
  readonly unit?: Unit;
  readonly subjectKinds: ReadonlySet<string>;
  readonly objectKinds: ReadonlySet<string>;
}

const SHAPES: Readonly<Record<string, Wording["shape"]>> = {
  place: "place",
  date: "date",
  year: "date",
  name: "name",
  count: "count",
  number: "count",
  num: "count",
};
const SHAPE_COMPANY = { place: "place location", date: "date year day", name: "name", count: "number count total" };
const PASSIVE_LINKS = ["in", "at", "on", "to", "as", "with", "for"];

function splitName(label: string, dictionary: Dictionary): { words: string[]; unit?: Unit } {
  const [, bare, bracketed] = /^(.*?)\s*(?:[([](.*)[)\]])?$/s.exec(label) as string[];
  let unit = bracketed ? unitNamed(bracketed.replace(/^in /, "")) : undefined;
  const spaced = (unit ? bare : label)
    .replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, " ")
    .replace(/\b(\d) (st|nd|rd|th)\b/g, "$1$2");
  const words = wordsOf(spaced).flatMap((word) => {
    if (word.length < 7 || dictionary.analyse(word).known || sensesWith(word).length > 0) return [word];
    const cuts = Array.from({ length: word.length - 5 }, (_, i) => [word.slice(0, i + 3), word.slice(i + 3)]);
    return (
      cuts.find((parts) =>
        parts.every((part) => dictionary.analyse(part).noun + dictionary.analyse(part).adjective > 2),
      ) ?? [word]
    );
  });
  for (let start = 1; start < words.length && !unit; start++) {
    const named = unitNamed(words.slice(start).join(" "));
    // A trailing "year" or "day" names a date, not a span of time.
    if (!named || (/^(year|day|month|s|second)$/.test(words[start]) && words[start - 1] !== "in")) continue;
    unit = named;
    words.length = words[start - 1] === "in" ? start - 1 : start;
  }
  return { words, unit };
}

/** The word that carries the relation, and how it is used: "founded by" is the verb "found" with the object first. */
function headOf(
  words: string[],
  terms: Analysis[],
  positions: number[],
  linksThings: boolean,
): { index: number; phrasing: Phrasing } {
  const last = words.at(-1) as string;
  const link = PREPOSITIONS.has(last)
    ? last
    : BE.has(words[0])
      ? words.find((word) => PREPOSITIONS.has(word))
      : undefined;
  const firstLink = words.findIndex((word, i) => PREPOSITIONS.has(word) && i > positions[0]);
  const specific = terms.flatMap((term, i) =>
    SHAPE_WORDS.has(term.nounLemma) || IDLE_WORDS.has(term.nounLemma) ? [] : [i],
  );
  const leading = specific.filter((i) => firstLink < 0 || positions[i] < firstLink);
  const pool = leading.length > 0 ? leading : specific.length > 0 ? specific : [terms.length - 1];
  const participle = pool.find((i) => terms[i].form === "ed" || terms[i].form === "ing");
  const onlySorts = pool.every(
    (i) => i === participle || SORTS.has(terms[i].nounLemma) || terms[i].adjective > terms[i].noun,
  );
  const opensWithVerb =
    terms[0].form === "s" &&
    pool[0] === 0 &&
    (terms[0].verb >= terms[0].noun || firstLink > 0) &&
    !HAVE.has(words[0]) &&
    link !== "of";
  // A "related product" is a product that the subject is related to.
  const qualifies = linksThings && participle === 0 && terms[0].form === "ed" && terms.length > 1;
  const index =
    participle !== undefined && (onlySorts || qualifies || participle === pool.at(-1))
      ? participle
      : opensWithVerb
        ? 0
        : (pool.at(-1) as number);
  const term = terms[index];
  const after = words[positions[index] + 1];
  const next = PREPOSITIONS.has(after) ? after : undefined;
  const asVerb = (holderFirst: boolean, links: string[]) => ({
    index,
    phrasing: { words: [term.verbLemma], holderFirst, links },
  });
  const isNoun =
    term.form === "ing" &&
    terms.length === 1 &&
    (term.noun > term.verb || sensesWith(term.nounLemma).some(({ key }) => !key.links));
  if (index === participle && !isNoun) {
    if (next === "by" && link) return asVerb(false, [""]);
    if (next) return asVerb(true, [next, ...(link ? [link] : [])]);
    if (term.form === "ing" && index < terms.length - 1) return asVerb(false, [""]);
    return asVerb(true, qualifies ? ["to", "with", ""] : [""]);
  }
  if ((opensWithVerb && index === 0) || (next && next !== "of" && term.form === "base" && term.verb > term.noun))
    return asVerb(true, [next ?? ""]);
  if (term.adjective > term.noun && (link || /er$/.test(term.nounLemma)))
    return { index, phrasing: { words: [term.nounLemma], holderFirst: true, links: [link ?? "than"] } };
  const holderFirst = link !== undefined || (BE.has(words[0]) && words.length > 1);
  return {
    index,
    phrasing: { words: [term.nounLemma], holderFirst, links: link && link !== "of" ? [link] : undefined },
  };
}

function isAgentNoun(noun: string): boolean {
  return /(er|or|ant|ent|ist)$/.test(noun) && !/ment$/.test(noun);
}

/** Other forms of the head: "operator" gives "operate", and "founded by" gives "founder". */
function relativesOf(head: Phrasing, dictionary: Dictionary): Phrasing[] {
  const [word] = head.words;
  const entry = dictionary.entry(word);
  const phrasings: Phrasing[] = [];
  const add = (other: string, holderFirst: boolean, links?: readonly string[]): number =>
    phrasings.push({ words: [other], holderFirst, links });
  if (head.links && !head.links.includes("of")) {
    for (const synonym of entry?.verbSynonyms ?? []) add(synonym, head.holderFirst, head.links);
    for (const noun of entry?.derived ?? [])
      if (head.links.includes("") && isAgentNoun(noun)) add(noun, head.holderFirst);
    for (const noun of entry?.derived ?? [])
      if (!isAgentNoun(noun) && head.holderFirst) add(noun, true, head.links.filter(Boolean));
    return phrasings;
  }
  for (const synonym of entry?.nounSynonyms ?? []) add(synonym, head.holderFirst);
  const verbs = (entry?.derived ?? []).filter((other) => dictionary.entry(other)?.verb);
  if (isAgentNoun(word) || entry?.person) {
    for (const verb of [...verbs.filter((other) => other.length < word.length), word])
      add(verb, head.holderFirst, [""]);
  } else for (const verb of [...verbs, word]) add(verb, !head.holderFirst, PASSIVE_LINKS);
  return phrasings;
}

function isSameUse(key: Phrasing, head: Phrasing): boolean {
  if (!key.links || !head.links)
    return !key.links === !head.links || Boolean((key.links ?? head.links)?.includes("of"));
  return key.links.some((link) => head.links?.includes(link));
}

export function wordingOf(property: PropertyInfo, label: string, dictionary: Dictionary): Wording | undefined {
  const { words, unit } = splitName(label, dictionary);
  const isTerm = (word: string): boolean =>
    !(PREPOSITIONS.has(word) || DETERMINERS.has(word) || BE.has(word) || HAVE.has(word));
  const isPast = (word: string): boolean => PAST_WORDS.has(word) && words.length > 1 && words[1] !== "work";
  const positions = words.flatMap((word, i) => (isTerm(word) && !isPast(word) ? [i] : [])).slice(0, 30);
  if (positions.length === 0) return undefined;
  const terms = positions.map((i) => dictionary.analyse(words[i]));
  const head = headOf(words, terms, positions, property.linksThings);
  const headBit = 1 << head.index;
  const bits = (test: (term: Analysis, index: number) => boolean): number =>
    terms.reduce((mask, term, i) => (test(term, i) ? mask | (1 << i) : mask), 0);
  const among = (set: ReadonlySet<string>): number => bits((term) => set.has(term.nounLemma)) & ~headBit;
  const shape = terms.map((term) => SHAPES[term.nounLemma]).findLast(Boolean);

  const cues = new Map<string, Cue[]>();
  const along = new Set(shape ? setOf(SHAPE_COMPANY[shape]) : []);
  if (words.includes("annual") || words.includes("yearly"))
    for (const word of ["year", "annum", "annually", "yearly"]) along.add(word);
  const [subjectKinds, objectKinds] = [new Set<string>(), new Set<string>()];
  const add = (
    phrasing: Phrasing,
    flip: boolean,
    covers: number,
    force: Force,
    source: Cue["source"],
    anchors = (covers & headBit) !== 0,
  ): void => {
    const cue: Cue = {
      words: phrasing.words,
      subjectFirst: phrasing.holderFirst !== flip,
      links: phrasing.links,
      covers,
      anchors,
      force,
      source,
    };
    for (const word of cue.words.length > 0 ? cue.words : [""]) cues.set(word, [...(cues.get(word) ?? []), cue]);
  };

  add(head.phrasing, false, headBit, "same", "name");
  for (const relative of relativesOf(head.phrasing, dictionary)) add(relative, false, headBit, "same", "dictionary");
  const isVerbal = head.phrasing.links !== undefined && terms[head.index].verb > 0 && terms[head.index].form !== "base";
  // The nouns in "located on island" and "city served" only say what the object is.
  const endsWithObject = property.linksThings && head.phrasing.holderFirst && (isVerbal || BE.has(words[0]));
  const objectWords = bits(
    (term, i) => i !== head.index && ((isVerbal && SORTS.has(term.nounLemma)) || (endsWithObject && i > head.index)),
  );
  for (const [i, term] of terms.entries()) {
    const entries = term.lemmas.flatMap((lemma) => dictionary.entry(lemma) ?? []);
    const forms = entries.flatMap((entry) => [...entry.derived, ...(i === head.index ? [] : entry.nounSynonyms)]);
    // "City served" can be said as "the city", and "debut team" as "debuted for".
    const isSort = (objectWords & (1 << i)) !== 0;
    for (const lemma of term.lemmas) add({ words: [lemma], holderFirst: false }, false, 1 << i, "same", "name", false);
    for (const form of forms) add({ words: [form], holderFirst: false }, false, 1 << i, "same", "dictionary", false);
    if (isSort) objectKinds.add(term.nounLemma);
    if (isSort) add({ words: [term.nounLemma], holderFirst: false }, false, 1 << i, "same", "name", true);
    if (
      i === head.index - 1 &&
      /^(team|club|company)$/.test(terms[head.index].nounLemma) &&
      term.verb > 0 &&
      !head.phrasing.holderFirst
    ) {
      add(
        { words: [term.verbLemma], holderFirst: true, links: ["for", "with", "at", "in"] },
        false,
        headBit | (1 << i),
        "given",
        "name",
      );
    }
  }
  if (!head.phrasing.links || head.phrasing.words[0] !== terms[head.index].verbLemma || !isVerbal)
    (head.phrasing.holderFirst ? subjectKinds : objectKinds).add(head.phrasing.words[0]);
  else if (!head.phrasing.holderFirst)
    for (const relative of relativesOf(head.phrasing, dictionary))
      if (!relative.links) objectKinds.add(relative.words[0]);
  // "City in" and "in mountains" are ways of being in.
  const bareLink = PREPOSITIONS.has(words[0]) ? words[0] : !isVerbal && head.phrasing.links?.[0];
  if (bareLink && /^(in|on|at)$/.test(bareLink))
    add({ words: [], holderFirst: true, links: [bareLink, "WITHIN"] }, false, headBit, "given", "name");
  if (HAVE.has(words[0]))
    add({ words: [], holderFirst: false, links: ["OWNER", "of"] }, false, headBit, "implied", "name");

  const entries = [...new Set(terms.flatMap((term) => term.lemmas.flatMap(sensesWith)))].filter(({ key }) =>
    key.words.every((word) => terms.some((term) => term.lemmas.includes(word))),
  );
  const namesHead = ({ key }: SenseEntry): boolean => key.words.some((word) => terms[head.index].lemmas.includes(word));
  const isCompound =
    entries.some((entry) => entry.key.words.length > 1 && namesHead(entry)) && property.linksThings && !shape;
  for (const entry of entries) {
    const { sense, key } = entry;
    // The "largest city" of a country is not the city that the country is in.
    if (isCompound && key.words.length === 1 && namesHead(entry)) continue;
    const covers = bits((term) => key.words.some((word) => term.lemmas.includes(word)));

    const isHead = (covers & headBit) !== 0;
    const anchors = isHead && (key.words.length > 1 || isSameUse(key, head.phrasing));
    if (isHead && !anchors && property.linksThings && !shape) continue;
    const flip = anchors && key.words.length === 1 && key.holderFirst !== head.phrasing.holderFirst;
    const tells = anchors || (isHead && shape === "place");
    for (const force of ["same", "given", "implied"] as const) {
      if (isHead || force === "same")
        for (const phrasing of phrasingsOf(sense[force])) add(phrasing, flip, covers, force, "sense", tells);
    }
    for (const word of sense.along?.split(" ") ?? []) along.add(word);
    if (!isHead) continue;
    for (const kind of sense.holder?.split(" ") ?? []) (flip ? objectKinds : subjectKinds).add(kind);
    for (const kind of sense.value?.split(" ") ?? []) (flip ? subjectKinds : objectKinds).add(kind);
  }

  const narrowing =
    among(NARROWING_WORDS) |
    bits(
      (term, i) =>
        i !== head.index &&
        (term.lemmas.some((lemma) => NARROWING_WORDS.has(lemma)) ||
          (property.linksThings && term.noun === 0 && /(ic|al)$/.test(term.nounLemma))),
    );
  // An "area code" is no area, while an "ISSN code" is an ISSN.
  const codes = terms[head.index].known ? bits((term) => /^(code|id)$/.test(term.nounLemma)) : 0;
  const sorts = objectWords | (among(HOLDER_SORTS) & 1);
  const optional =
    (among(SHAPE_WORDS) & ~codes) |
    among(IDLE_WORDS) |
    (property.linksThings ? 0 : among(USUAL_WORDS)) |
    narrowing |
    sorts;
  return {
    property,
    name: words.join(" "),
    cues,
    along,
    required: bits(() => true) & ~optional,
    narrowing,
    past: words.some(isPast),
    isCode: !terms[head.index].known || /^(id|identifier|reference)$/.test(terms[head.index].nounLemma),
    shape,
    unit: (property.unit ? unitNamed(property.unit) : undefined) ?? unit,
    subjectKinds,
    objectKinds,
  };
}

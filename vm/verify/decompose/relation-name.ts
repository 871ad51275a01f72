import type { Analysis, Dictionary } from "../english/dictionary.ts";
import { BE, HAVE, PREPOSITIONS } from "../english/grammar-words.ts";
import { IDLE_WORDS, SHAPE_WORDS, sensesWith } from "../english/senses/index.ts";
import type { Phrasing } from "../english/senses/notation.ts";
import { SORTS } from "../english/sorts.ts";
import { wordsOf } from "../english/tokens.ts";
import { type Unit, unitNamed } from "../english/units.ts";

const PASSIVE_LINKS = ["in", "at", "on", "to", "as", "with", "for"];

export function splitName(label: string, dictionary: Dictionary): { words: string[]; unit?: Unit } {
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
  // "Days overdue", "hours worked".
  if (words.length > 1 && /^(days|weeks|hours|minutes)$/.test(words[0])) unit ??= unitNamed(words[0]);
  // A church's "burials" are those who lie in it.
  if (/^(notable )?(burials|interments)$/.test(words.join(" "))) return { words: ["resting", "place", "of"] };
  return { words, unit };
}

/** In "launch site" and "country of origin", the word that only says that the value is a place. -1 if there is none. */
export function placeWordIn(terms: readonly Analysis[]): number {
  const isEvent = ({ nounLemma }: Analysis): boolean =>
    /^(birth|death|burial|origin|launch|assembly|manufacture|residence|\w+tion)$/.test(nounLemma) &&
    nounLemma !== "location";
  return terms.length === 2 && terms.some(isEvent)
    ? terms.findIndex(({ nounLemma }) => /^(site|location|country|city|town|state)$/.test(nounLemma))
    : -1;
}

function isKnownOnlyAsVerb(lemma: string): boolean {
  const senses = sensesWith(lemma);
  return senses.length > 0 && senses.every(({ key }) => key.links);
}

function isKnownOnlyAsNoun(lemma: string): boolean {
  const keys = sensesWith(lemma).map(({ key }) => key);
  return keys.some((key) => key.words.length === 1) && keys.every((key) => !key.links);
}

/** The word that carries the relation, and how it is used: "founded by" is the verb "found" with the object first. */
export function headOf(
  words: readonly string[],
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
    i === placeWordIn(terms) || SHAPE_WORDS.has(term.nounLemma) || IDLE_WORDS.has(term.nounLemma) ? [] : [i],
  );
  const leading = specific.filter((i) => firstLink < 0 || /^(number|code)$/.test(last) || positions[i] < firstLink);
  const pool = leading.length > 0 ? leading : specific.length > 0 ? specific : [terms.length - 1];
  const participle = pool.find(
    (i) => (terms[i].form === "ed" || terms[i].form === "ing") && words[positions[i]] !== "left",
  );
  const onlySorts = pool.every(
    (i) => i === participle || SORTS.has(terms[i].nounLemma) || terms[i].adjective > terms[i].noun,
  );
  const opensWithVerb =
    terms[0].form === "s" &&
    pool[0] === 0 &&
    (terms[0].verb >= terms[0].noun ||
      firstLink > 0 ||
      /^(up|out|down)$/.test(words[1]) ||
      isKnownOnlyAsVerb(terms[0].verbLemma)) &&
    !(words.length === 1 && isKnownOnlyAsNoun(terms[0].nounLemma)) &&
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
    terms.every((other) => other === term || /^(type|kind|name|code)$/.test(other.nounLemma)) &&
    (term.noun > term.verb || sensesWith(term.nounLemma).some(({ key }) => !key.links));
  if (index === participle && !isNoun) {
    if (link === "by" && (next === "by" || !next)) return asVerb(false, next ? [""] : ["", "to"]);
    if (next) return asVerb(true, [next, ...(link ? [link] : [])]);
    if (link) return asVerb(true, [link]);
    if (term.form === "ing" && index < terms.length - 1) return asVerb(false, [""]);
    return asVerb(true, qualifies ? ["to", "with", ""] : [""]);
  }
  if ((opensWithVerb && index === 0) || (next && next !== "of" && term.form === "base" && term.verb > term.noun))
    return asVerb(true, [...new Set([next ?? link ?? "", link ?? next ?? ""])]);
  if (term.adjective > term.noun && (link || /er$/.test(term.nounLemma)))
    return { index, phrasing: { words: [term.nounLemma], holderFirst: true, links: [link ?? "than"] } };
  const holderFirst = link !== undefined || (BE.has(words[0]) && words.length > 1);
  return {
    index,
    phrasing: { words: [term.nounLemma], holderFirst, links: link && link !== "of" ? [link] : undefined },
  };
}

export function isAgentNoun(noun: string): boolean {
  return /(er|or|ant|ent|ist)$/.test(noun) && !/ment$/.test(noun);
}

/** Other forms of the head: "operator" gives "operate", and "founded by" gives "founder". */
export function relativesOf(head: Phrasing, dictionary: Dictionary): Phrasing[] {
  const [word] = head.words;
  // Where the list of senses knows the word, WordNet's synonyms add only noise: a director is not a manager.
  const found = dictionary.entry(word);
  const entry = found && sensesWith(word).length > 0 ? { ...found, nounSynonyms: [], verbSynonyms: [] } : found;
  const phrasings: Phrasing[] = [];
  const add = (other: string, holderFirst: boolean, links?: readonly string[]): number =>
    phrasings.push({ words: [other], holderFirst, links });
  if (head.links) {
    for (const synonym of entry?.verbSynonyms ?? []) add(synonym, head.holderFirst, head.links);
    for (const noun of entry?.derived ?? [])
      if (head.links.includes("") && isAgentNoun(noun)) add(noun, head.holderFirst);
    for (const noun of entry?.derived ?? [])
      if (!isAgentNoun(noun) && head.holderFirst) add(noun, true, head.links.filter(Boolean));
    // What is "accredited by" a body has its accreditation from it.
    for (const noun of !head.holderFirst && head.links.includes("") ? (entry?.derived ?? []) : [])
      if (/(tion|sion|ment|ance|al)$/.test(noun)) add(noun, true, ["from", "by"]);
    return phrasings;
  }
  for (const synonym of entry?.nounSynonyms ?? []) add(synonym, head.holderFirst);
  // WordNet lacks many a noun that is plainly made from a verb, such as "appointer".
  const stems = found ? [] : [word.replace(/[eo]r$/, ""), word.replace(/[eo]r$/, "e")];
  const verbs = [...(entry?.derived ?? []), ...stems].filter((other) => dictionary.entry(other)?.verb);
  // An employee is employed, and does not employ.
  if (word.endsWith("ee") && entry?.person) {
    for (const verb of verbs) if (!/^(attend|escape|retire|refuge)/.test(verb)) add(verb, !head.holderFirst, [""]);
  } else if (isAgentNoun(word) || entry?.person) {
    for (const verb of [...verbs.filter((other) => other.length < word.length), word])
      add(verb, head.holderFirst, [""]);
  } else for (const verb of [...verbs, word]) add(verb, !head.holderFirst, PASSIVE_LINKS);
  return phrasings;
}

import type { Dictionary } from "../english/dictionary.ts";
import { HAVE, PLACING_VERBS, PREPOSITIONS } from "../english/grammar-words.ts";
import { DISPLACING_WORDS, modifiersLike } from "../english/senses/modifiers.ts";
import type { CueSet } from "./cues.ts";
import type { NameParts } from "./name-parts.ts";
import { isAgentNoun, placeWordIn, relativesOf } from "./relation-name.ts";

const SHAPE_COMPANY = {
  place: ["place", "location"],
  date: ["date", "year", "day"],
  name: ["name"],
  count: ["number", "count", "total"],
};

function addHead(name: NameParts, set: CueSet, dictionary: Dictionary): void {
  const { head, terms } = name;
  set.add(head, "name");
  // In "its place of origin", the first noun is the one that the sentence hangs on.
  for (const noun of name.shape === "place" && !head.links ? ["place", terms[placeWordIn(terms)]?.nounLemma] : [])
    if (noun) set.add({ ...head, words: [noun, ...head.words] }, "name");
  // A name such as "features" may be a plural or a verb, and says the same either way.
  const [{ form, verbLemma, nounLemma }] = terms;
  const isThing = !isAgentNoun(nounLemma) && !dictionary.entry(nounLemma)?.person;
  if (terms.length === 1 && form === "s" && !head.links && isThing)
    set.add({ words: [verbLemma], holderFirst: true, links: [""] }, "name");
  if (name.isListing) set.add({ ...head, holderFirst: false, links: ["at", "in"] }, "name", { force: "given" });
}

function addTerm(index: number, name: NameParts, set: CueSet, dictionary: Dictionary): void {
  const { head, headIndex, words, positions } = name;
  const term = name.terms[index];
  const part = { covers: 1 << index, anchors: false };
  const entries = term.lemmas.flatMap((lemma) => dictionary.entry(lemma) ?? []);
  const forms = entries.flatMap((entry) => [...entry.derived, ...(index === headIndex ? [] : entry.nounSynonyms)]);
  if (index !== headIndex) forms.push(...modifiersLike(words[positions[index]]));
  for (const lemma of term.lemmas) set.add({ words: [lemma], holderFirst: false }, "name", part);
  for (const form of forms) set.add({ words: [form], holderFirst: false }, "dictionary", part);
  // Two words may be written as one: "drive train", "drivetrain".
  if (index > 0 && !name.isVerbal)
    set.add({ ...head, words: [words[positions[index - 1]] + term.nounLemma] }, "name", { covers: 3 << (index - 1) });
  // "City served" can be said as "the city", and "debut team" as "debuted for".
  if (name.objectTerms & part.covers) {
    set.objectKinds.add(term.nounLemma);
    set.add({ words: [term.nounLemma], holderFirst: false }, "name", { ...part, anchors: true });
  }
  const isJoined = /^(team|club|company)$/.test(name.headTerm.nounLemma) && !head.holderFirst;
  if (isJoined && index === headIndex - 1 && term.verb > 0)
    set.add({ words: [term.verbLemma], holderFirst: true, links: ["for", "with", "at", "in"] }, "name", {
      covers: name.headBit | part.covers,
      force: "given",
    });
}

function addKinds(
  { head, headIndex, headTerm, terms, shape, isVerbal }: NameParts,
  set: CueSet,
  dictionary: Dictionary,
): void {
  // A vice president is no president.
  const isDisplaced = terms.some((term, i) => i < headIndex && DISPLACING_WORDS.has(term.nounLemma));
  const isVerb = isVerbal && head.words[0] === headTerm.verbLemma;
  if (shape === "place") set.objectKinds.add("place");
  else if (!isVerb && !isDisplaced) (head.holderFirst ? set.subjectKinds : set.objectKinds).add(head.words[0]);
  else if (isVerb && !head.holderFirst)
    for (const relative of relativesOf(head, dictionary)) if (!relative.links) set.objectKinds.add(relative.words[0]);
}

function addBareLinks(
  { words, head, terms, isVerbal, property }: NameParts,
  set: CueSet,
  dictionary: Dictionary,
): void {
  // What Ada wrote or runs is "Ada's".
  const acts = head.links
    ? head.links.includes("") && words.at(-1) === "by"
    : /[eo]r$/.test(head.words[0]) &&
      relativesOf(head, dictionary).some(({ words: [verb], links }) => links && verb !== head.words[0]);
  if (
    acts &&
    !head.holderFirst &&
    terms.length === 1 &&
    property.linksThings &&
    !/^(succe|prece|follow|replac)/.test(head.words[0])
  )
    set.add({ words: [], holderFirst: true, links: ["OWNER"] }, "name", { force: "implied" });
  // "City in" and "in mountains" are ways of being in.
  const link = PREPOSITIONS.has(words[0]) ? words[0] : !isVerbal && head.links?.[0];
  if (link && /^(in|on|at)$/.test(link))
    set.add({ words: [], holderFirst: true, links: [link, "WITHIN"] }, "name", { force: "given" });
  // To lie near is to be near.
  if (terms.length === 1 && PLACING_VERBS.has(head.words[0]) && head.holderFirst && head.links?.[0])
    set.add({ ...head, words: [] }, "name", { force: "given" });
  if (HAVE.has(words[0]))
    set.add({ words: [], holderFirst: false, links: ["OWNER", "of"] }, "name", { force: "implied" });
}

/** Adds what follows from a name's own words and their other forms. With `isBare`, the head has no other forms. */
export function addOwnCues(name: NameParts, set: CueSet, dictionary: Dictionary, isBare: boolean): void {
  const { words, shape } = name;
  addHead(name, set, dictionary);
  for (const relative of isBare ? [] : relativesOf(name.head, dictionary)) set.add(relative, "dictionary");
  for (const index of name.terms.keys()) addTerm(index, name, set, dictionary);
  addKinds(name, set, dictionary);
  addBareLinks(name, set, dictionary);
  const along = [
    ...(shape ? SHAPE_COMPANY[shape] : []),
    ...(!name.property.linksThings && words.length === 1 ? ["content"] : []),
    ...(words.includes("annual") || words.includes("yearly") ? ["year", "annum", "annually", "yearly"] : []),
    ...words.filter((word) => word === "over"),
  ];
  for (const word of along) set.along.add(word);
}

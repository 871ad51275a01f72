import type { PropertyInfo } from "../../knowledge/contract.ts";
import type { Analysis, Dictionary } from "../english/dictionary.ts";
import { BE, DETERMINERS, HAVE, POSSESSIVE_PRONOUNS, PREPOSITIONS } from "../english/grammar-words.ts";
import {
  IDLE_WORDS,
  NARROWING_WORDS,
  PAST_WORDS,
  type SenseEntry,
  SHAPE_WORDS,
  sensesWith,
  USUAL_WORDS,
} from "../english/senses/index.ts";
import { DISPLACING_WORDS, modifiersLike, onlyPicks, PARTIAL_WORDS } from "../english/senses/modifiers.ts";
import { type Phrasing, phrasingsOf } from "../english/senses/notation.ts";
import { HOLDER_SORTS, SORTS } from "../english/sorts.ts";
import { setOf } from "../english/tokens.ts";
import { type Unit, unitNamed } from "../english/units.ts";
import { headOf, isAgentNoun, placeWordIn, relativesOf } from "./relation-name.ts";
import type { Rewording } from "./rewordings.ts";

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
  /** It holds only if it is said of the past. */
  readonly past: boolean;
  readonly force: Force;
  readonly source: "name" | "sense" | "dictionary";
}

/** All that English lets us make of one name of a relation. */
export interface Wording {
  readonly property: PropertyInfo;
  readonly name: string;
  /** How the word that carries the name is used. */
  readonly head: Phrasing;
  /** By each of their words; bare links are under the empty word. */
  readonly cues: ReadonlyMap<string, readonly Cue[]>;
  readonly along: ReadonlySet<string>;
  readonly required: number;
  /** Words of the name that a claim may drop, at the price of saying less. */
  readonly narrowing: number;
  /** Nouns of the name that mean something else without their modifier, in any of its forms. */
  readonly displaced: readonly (readonly [modifier: readonly string[], noun: string])[];
  /** It speaks of the past, as "former team" does. */
  readonly past: boolean;
  readonly shape?: "place" | "date" | "name" | "count";
  /** It is named by a singular noun, as "port" or "room number" is, and so is no count of such things. */
  readonly isSingular: boolean;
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

/** An adjective that names a field, as in "literary genre", and so can be left out. */
function isClassifying({ adjective, nounLemma }: Analysis): boolean {
  return (
    adjective > 0 &&
    /(ic|al|ary)$/.test(nounLemma) &&
    !/^(honorary|potential|provisional|final|original|initial|temporary|secondary|rival|fictional|nominal|regional|local|\w*typical|un\w+)$/.test(
      nounLemma,
    )
  );
}

function isSameUse(key: Phrasing, head: Phrasing): boolean {
  if (!key.links || !head.links)
    return !key.links === !head.links || Boolean((key.links ?? head.links)?.includes("of"));
  return key.links.some((link) => head.links?.includes(link));
}

/** Whether a sense's holder is the relation's object, as it is for "parent company of". */
function isFlipped(key: Phrasing, head: Phrasing, words: readonly string[]): boolean {
  const isComparable = key.words.length === 1 || (key.links ? head.links : PREPOSITIONS.has(words.at(-1) as string));
  return isComparable ? key.holderFirst !== head.holderFirst : !key.links && key.holderFirst;
}

/** A wording that comes from a `rewording` keeps the relation's own name, and never says the same as it. */
export function wordingOf(
  property: PropertyInfo,
  { words: ownWords, unit }: { readonly words: readonly string[]; readonly unit?: Unit },
  dictionary: Dictionary,
  rewording?: Rewording,
): Wording | undefined {
  const words = rewording?.words ?? ownWords;
  const isTerm = (word: string): boolean =>
    !(
      PREPOSITIONS.has(word) ||
      DETERMINERS.has(word) ||
      BE.has(word) ||
      HAVE.has(word) ||
      POSSESSIVE_PRONOUNS.has(word) ||
      word === "while"
    );
  const isPast = (word: string): boolean => PAST_WORDS.has(word) && words.length > 1 && words[1] !== "work";
  const positions = words.flatMap((word, i) => (isTerm(word) && !isPast(word) ? [i] : [])).slice(0, 30);
  if (positions.length === 0) return undefined;
  const terms = positions.map((i) => dictionary.analyse(words[i]));
  const head = headOf(words, terms, positions, property.linksThings);
  const headBit = 1 << head.index;
  const bits = (test: (term: Analysis, index: number) => boolean): number =>
    terms.reduce((mask, term, i) => (test(term, i) ? mask | (1 << i) : mask), 0);
  const among = (set: ReadonlySet<string>): number => bits((term) => set.has(term.nounLemma)) & ~headBit;
  const placeWord = bits((_, i) => i === placeWordIn(terms));
  const shape = placeWord ? "place" : terms.map((term) => SHAPES[term.nounLemma]).findLast(Boolean);

  const cues = new Map<string, Cue[]>();
  const along = new Set(shape ? setOf(SHAPE_COMPANY[shape]) : []);
  if (!property.linksThings && words.length === 1) along.add("content");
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
    past = false,
  ): void => {
    const cue: Cue = {
      words: phrasing.words,
      subjectFirst: phrasing.holderFirst !== flip,
      // A bare "of" would read "the place of origin of V is H" as "H is of V".
      links:
        phrasing.words.length === 0 && words.includes("of")
          ? phrasing.links?.filter((link) => link !== "of")
          : phrasing.links,
      covers,
      anchors,
      past,
      force: rewording ? "implied" : force,
      source,
    };
    for (const word of cue.words.length > 0 ? cue.words : [""]) if (!cues.get(word)?.push(cue)) cues.set(word, [cue]);
  };

  add(head.phrasing, false, headBit, "same", "name");
  for (const relative of rewording?.isBare ? [] : relativesOf(head.phrasing, dictionary))
    add(relative, false, headBit, "same", "dictionary");
  // In "its place of origin", the first noun is the one that the sentence hangs on.
  for (const noun of shape === "place" && !head.phrasing.links ? ["place", terms[placeWordIn(terms)]?.nounLemma] : [])
    if (noun) add({ ...head.phrasing, words: [noun, ...head.phrasing.words] }, false, headBit, "same", "name");
  // A name such as "features" may be a plural or a verb, and says the same either way.
  const [{ form, verbLemma, nounLemma }] = terms;
  if (
    terms.length === 1 &&
    form === "s" &&
    !head.phrasing.links &&
    !isAgentNoun(nounLemma) &&
    !dictionary.entry(nounLemma)?.person
  )
    add({ words: [verbLemma], holderFirst: true, links: [""] }, false, headBit, "same", "name");
  const isVerbal = head.phrasing.links !== undefined && terms[head.index].verb > 0 && terms[head.index].form !== "base";
  // The nouns in "located on island" and "city served" only say what the object is.
  const endsWithObject = property.linksThings && head.phrasing.holderFirst && (isVerbal || BE.has(words[0]));
  // "Sports offered", "languages spoken".
  const isListing = endsWithObject && words.length === 2 && head.index === 1 && terms[0].plural;
  const objectWords = bits(
    (term, i) =>
      i !== head.index &&
      ((isVerbal && SORTS.has(term.nounLemma)) || (endsWithObject && i > head.index) || (isListing && i === 0)),
  );
  if (isListing) add({ ...head.phrasing, holderFirst: false, links: ["at", "in"] }, false, headBit, "given", "name");
  for (const [i, term] of terms.entries()) {
    const entries = term.lemmas.flatMap((lemma) => dictionary.entry(lemma) ?? []);
    const forms = entries.flatMap((entry) => [...entry.derived, ...(i === head.index ? [] : entry.nounSynonyms)]);
    if (i !== head.index) forms.push(...modifiersLike(words[i]));
    // "City served" can be said as "the city", and "debut team" as "debuted for".
    const isSort = (objectWords & (1 << i)) !== 0;
    for (const lemma of term.lemmas) add({ words: [lemma], holderFirst: false }, false, 1 << i, "same", "name", false);
    for (const form of forms) add({ words: [form], holderFirst: false }, false, 1 << i, "same", "dictionary", false);
    // Two words may be written as one: "drive train", "drivetrain".
    if (i > 0 && !isVerbal) {
      const joined = { ...head.phrasing, words: [words[positions[i - 1]] + term.nounLemma] };
      add(joined, false, 3 << (i - 1), "same", "name");
    }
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
  // A vice president is no president.
  const isDisplaced = terms.some((term, i) => i < head.index && DISPLACING_WORDS.has(term.nounLemma));
  if (shape === "place") objectKinds.add("place");
  else if (!head.phrasing.links || head.phrasing.words[0] !== terms[head.index].verbLemma || !isVerbal) {
    if (!isDisplaced) (head.phrasing.holderFirst ? subjectKinds : objectKinds).add(head.phrasing.words[0]);
  } else if (!head.phrasing.holderFirst)
    for (const relative of relativesOf(head.phrasing, dictionary))
      if (!relative.links) objectKinds.add(relative.words[0]);
  // "City in" and "in mountains" are ways of being in.
  const bareLink = PREPOSITIONS.has(words[0]) ? words[0] : !isVerbal && head.phrasing.links?.[0];
  if (bareLink && /^(in|on|at)$/.test(bareLink))
    add({ words: [], holderFirst: true, links: [bareLink, "WITHIN"] }, false, headBit, "given", "name");
  if (HAVE.has(words[0]))
    add({ words: [], holderFirst: false, links: ["OWNER", "of"] }, false, headBit, "implied", "name");

  const entries = [...new Set(terms.flatMap((term) => term.lemmas.flatMap(sensesWith)))].filter(
    ({ sense, key }) =>
      !rewording?.isBare &&
      (!sense.when || sense.when === rewording?.when) &&
      key.words.every((word) => terms.some((term) => term.lemmas.includes(word))),
  );
  const isFigure = !property.linksThings && property.datatypes.some((datatype) => !/string$/i.test(datatype));
  const namesHead = ({ key }: SenseEntry): boolean => key.words.some((word) => terms[head.index].lemmas.includes(word));
  const isCompound =
    (entries.some((entry) => entry.key.words.length > 1 && !entry.sense.refines && namesHead(entry)) ||
      /^(larg|bigg|small|near|clos|high|low|old)est$/.test(words[0])) &&
    property.linksThings &&
    !shape;
  for (const entry of entries) {
    const { sense, key } = entry;
    // The "largest city" of a country is not the city that the country is in.
    if (isCompound && key.words.length === 1 && namesHead(entry)) continue;
    const covers = bits((term) => key.words.some((word) => term.lemmas.includes(word)));

    const isHead = (covers & headBit) !== 0;
    const anchors = isHead && (key.words.length > 1 || isSameUse(key, head.phrasing));
    if (isHead && !anchors && property.linksThings && !shape) continue;
    const flip = anchors && isFlipped(key, head.phrasing, words);
    const tells = anchors || (isHead && shape === "place" && !head.phrasing.links);
    // Three children are not three parents or three relatives, though each child has a parent and is a relative.
    const isCounted =
      !property.linksThings && terms[head.index].plural && !entry.isMeasure && (isFigure || shape === "count");
    for (const force of ["same", "given", "implied"] as const) {
      for (const phrasing of isHead || force === "same" ? phrasingsOf(sense[force]) : [])
        if (force === "same" || !isCounted || phrasing.links) add(phrasing, flip, covers, force, "sense", tells);
    }
    for (const phrasing of isHead ? phrasingsOf(sense.earlier) : [])
      add(phrasing, flip, covers, "implied", "sense", tells, true);
    for (const word of sense.along?.match(/\S+/g) ?? []) along.add(word);
    // Whoever has a number of albums is not on an album.
    if (!isHead || (shape === "count" && terms[head.index].plural && !entry.isMeasure)) continue;
    for (const kind of sense.holder?.split(" ") ?? []) (flip ? objectKinds : subjectKinds).add(kind);
    for (const kind of sense.value?.split(" ") ?? []) (flip ? subjectKinds : objectKinds).add(kind);
  }

  const narrowable =
    among(NARROWING_WORDS) |
    (property.linksThings
      ? bits((_, i) => i < head.index && onlyPicks(words[positions[i]], head.phrasing.words[0]))
      : 0) |
    bits(
      (term, i) =>
        i !== head.index &&
        (term.lemmas.some((lemma) => NARROWING_WORDS.has(lemma)) ||
          (property.linksThings && isClassifying(term)) ||
          (!term.known && terms[head.index].nounLemma === "identifier")),
    );
  const narrowing = narrowable & ~(isFigure ? among(PARTIAL_WORDS) : 0);
  // An "area code" is no area, while an "ISSN code" is an ISSN.
  const codes = terms[head.index].known ? bits((term) => /^(code|id)$/.test(term.nounLemma)) : 0;
  const sorts = objectWords | placeWord | (among(HOLDER_SORTS) & (1 | ((narrowing & 1) << 1)));
  const optional =
    (among(SHAPE_WORDS) & ~codes) |
    among(IDLE_WORDS) |
    (property.linksThings ? 0 : among(USUAL_WORDS)) |
    narrowing |
    sorts;
  return {
    property,
    name: ownWords.join(" "),
    head: head.phrasing,
    cues,
    along,
    required: bits(() => true) & ~optional,
    narrowing,
    displaced: terms.flatMap(({ nounLemma }, i) =>
      /^(vice|deputy|assistant|acting|honorary|shadow)$/.test(nounLemma) && terms[i + 1]
        ? [[[nounLemma, ...modifiersLike(nounLemma)], terms[i + 1].nounLemma] as const]
        : [],
    ),
    past: words.some(isPast),
    isSingular: !terms[head.index].plural && !/\b(count|total|size|(number|num|no) \w+)\b/.test(words.join(" ")),
    isCode: !terms[head.index].known || /^(id|identifier|reference)$/.test(terms[head.index].nounLemma),
    shape,
    unit: (property.unit ? unitNamed(property.unit) : undefined) ?? unit,
    subjectKinds,
    objectKinds,
  };
}

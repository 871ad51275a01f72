import { PREPOSITIONS } from "../english/grammar-words.ts";
import { type SenseEntry, sensesWith } from "../english/senses/index.ts";
import { type Phrasing, phrasingsOf } from "../english/senses/notation.ts";
import { type CueSet, FORCES } from "./cues.ts";
import type { NameParts } from "./name-parts.ts";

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

/** Whether a sense has a phrase both ways round, as it has if the relation is mutual. */
function isMutual(phrasing: Phrasing, all: readonly Phrasing[]): boolean {
  return all.some(
    (other) => other.holderFirst !== phrasing.holderFirst && other.words.join() === phrasing.words.join(),
  );
}

function addSense({ sense, key, isMeasure }: SenseEntry, name: NameParts, set: CueSet): void {
  const { head, shape, property } = name;
  const covers = name.where((term) => key.words.some((word) => term.lemmas.includes(word)));
  const isHead = (covers & name.headBit) !== 0;
  const isAlike = isHead && (key.words.length > 1 || isSameUse(key, head));
  if (isHead && !isAlike && property.linksThings && !shape) return;
  const flip = isAlike && isFlipped(key, head, name.words);
  const anchors = isAlike || (isHead && shape === "place" && !head.links);
  // Three children are not three parents or three relatives, though each child has a parent and is a relative.
  const isCount = name.headTerm.plural && !isMeasure && (shape === "count" || name.isFigure);
  // Neighbours are each other's, but upstream neighbours are not.
  const isQualified = isHead && property.linksThings && (name.required() & ~covers) !== 0;
  const all = isQualified ? FORCES.flatMap((force) => phrasingsOf(sense[force])) : [];
  for (const force of isHead ? FORCES : (["same"] as const)) {
    for (const phrasing of phrasingsOf(sense[force])) {
      if (force !== "same" && isCount && !property.linksThings) continue;
      if (isQualified && phrasing.holderFirst !== key.holderFirst && isMutual(phrasing, all)) continue;
      set.add(phrasing, "sense", { covers, force, anchors, subjectFirst: phrasing.holderFirst !== flip });
    }
  }
  for (const phrasing of isHead ? phrasingsOf(sense.earlier) : [])
    set.add(phrasing, "sense", {
      covers,
      force: "implied",
      anchors,
      past: true,
      subjectFirst: phrasing.holderFirst !== flip,
    });
  for (const word of sense.along?.match(/\S+/g) ?? []) set.along.add(word);
  // Whoever has a number of albums is not on an album.
  if (!isHead || (isCount && shape === "count")) return;
  for (const kind of sense.holder?.split(" ") ?? []) (flip ? set.objectKinds : set.subjectKinds).add(kind);
  for (const kind of sense.value?.split(" ") ?? []) (flip ? set.subjectKinds : set.objectKinds).add(kind);
}

/** Adds the phrases of each sense that the name has. `when` is the kind of holder, for the senses that need one. */
export function addSenseCues(name: NameParts, set: CueSet, when: string | undefined): void {
  const { terms, words } = name;
  const entries = [...new Set(terms.flatMap((term) => term.lemmas.flatMap(sensesWith)))].filter(
    ({ sense, key }) =>
      (!sense.when || sense.when === when) &&
      key.words.every((word) => terms.some((term) => term.lemmas.includes(word))),
  );
  const namesHead = ({ key }: SenseEntry): boolean => key.words.some((word) => name.headTerm.lemmas.includes(word));
  // The "largest city" of a country is not the city that the country is in.
  const isCompound =
    name.property.linksThings &&
    !name.shape &&
    (/^(larg|bigg|small|near|clos|high|low|old)est$/.test(words[0]) ||
      entries.some((entry) => entry.key.words.length > 1 && !entry.sense.refines && namesHead(entry)));
  for (const entry of entries)
    if (!(isCompound && entry.key.words.length === 1 && namesHead(entry))) addSense(entry, name, set);
}

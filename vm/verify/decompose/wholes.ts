// A relation named "city" may say which city its holder is in, or which cities are in its holder.
import type { Thing } from "../../knowledge/contract.ts";
import { setOf } from "../english/tokens.ts";
import type { Cue } from "./cues.ts";
import type { Glossary } from "./glossary.ts";
import type { Wording } from "./wording.ts";

const FIRMS = "company organization university school institution";
/** Nouns for parts, and the kinds of thing that have such parts. */
const PARTS = new Map(
  [
    ["city town village settlement municipality neighborhood suburb borough district", "country state province county"],
    ["province state region county territory island prefecture canton", "country"],
    ["department division team unit project subsidiary brand faculty college school branch store", FIRMS],
    ["building room wing", "building structure university school"],
    ["subcategory subclass subtype genus species", "family"],
  ].flatMap(([parts, wholes]) => [...setOf(parts)].map((part) => [part, wholes.split(" ")] as const)),
);

/** Whether a phrase of a sense puts its holder in the value: "H is in V", "H is a kind of V", "V contains H". */
export function isInward({ source, words, subjectFirst }: Cue): boolean {
  const isOwning = /^(own|owner|parent|contain|include|comprise|encompass|operate|run|control|home)$/.test(words[0]);
  return source === "sense" && (isOwning ? !subjectFirst : subjectFirst || /^(location|place|site)$/.test(words[0]));
}

/** Whether a relation lists a thing's own parts, so that the thing is in none of them. */
export function listsPartsOf(
  holder: Thing,
  { name, head, property, isSingular }: Wording,
  glossary: Glossary,
): boolean {
  const wholes =
    head.links || head.holderFirst ? undefined : (PARTS.get(head.words[0]) ?? PARTS.get(name.replace(/^.* /, "")));
  if (!wholes || !property.linksThings) return false;
  const kinds = glossary.kindsOf(holder);
  if (kinds.has("person")) return false;
  return name.startsWith("has ") || !isSingular || wholes.some((kind) => kinds.has(kind));
}

import type { Dictionary } from "../english/dictionary.ts";
import { HEADS, looksPersonal, placeNamed } from "../english/name-words.ts";
import { setOf, squash, wordsOf } from "../english/tokens.ts";
import { MAX_VARIED_LENGTH, type Variant, variantsOf } from "./variants.ts";

const MAX_MEMBER_WORDS = 6;
const SEPARATOR = / ?[,;|] ?(?:and |or |& )?| (?:and|or|&) | \/ |(?<=\p{L}{3})\/(?=\p{L}{3})/u;
const EXCEPTS = /\b(?:no|not|neither|without|except|but|either|possibly|probably)\b/i;
const FIRM = /\b(?:Company|Co|Sons|Partners|Associates|Inc|Ltd|LLP|LLC)\.?$/;
const CODES = /^\d{3,}(?:(?:[,;] | and |, and )\d{3,})+$/;
/** Pairs that name one thing. */
const PAIRS = setOf(`blackandwhite rhythmandblues rockandroll drumandbass trackandfield researchanddevelopment
  countryandwestern sweetandsour fishandchips saltandvinegar swordandsorcery hitandrun`);
const FULL_NAME = /^\p{Lu}\S*(?: \S+){0,2} \p{Lu}\S*$/u;
const LOCATING = /\b(?:in|from) (?:the )?$/i;

/** "Gothic and Baroque" are two things, but "Marks and Spencer" and "Trinidad and Tobago" are one. */
function areTwo(text: string, parts: readonly string[], dictionary: Dictionary): boolean {
  if (PAIRS.has(squash(text.replace("&", "and"))) || placeNamed(squash(text), dictionary)) return false;
  if (/[;|/]/.test(text) || /^\p{Ll}/u.test(parts[1])) return true;
  const all = (test: (part: string) => unknown): boolean => parts.every(test);
  const isAdjective = (part: string): boolean => {
    const { adjective, noun } = dictionary.analyse(squash(part));
    return adjective > 0 && (noun === 0 || /(?:ic|ish|an|ese|al|que|ch)$/.test(part));
  };
  return (
    all(isAdjective) ||
    (!text.includes(",") && all((part) => placeNamed(squash(part), dictionary))) ||
    (parts.some((part) => looksPersonal(part, dictionary)) &&
      all(
        (part) =>
          FULL_NAME.test(part) &&
          !wordsOf(part).some((word) => HEADS.has(word)) &&
          !placeNamed(squash(part), dictionary),
      ))
  );
}

/** The things that a text lists: each of "leek, barley and salt", and the country of "Lyon, France". */
export function membersOf(text: string, dictionary: Dictionary): Variant[] {
  if (text.length > MAX_VARIED_LENGTH || !SEPARATOR.test(text) || EXCEPTS.test(text) || FIRM.test(text)) return [];
  if (CODES.test(text)) return text.split(SEPARATOR).map((squashed) => ({ squashed, fit: "loose", member: true }));
  const listed = text.replace(/ ?\([^)]*[,;][^)]*\)/g, "");
  const parts = listed.split(SEPARATOR).filter(Boolean);
  // "Red, green or blue" is a choice on offer, but "Lyon or Paris" is a doubt.
  if (
    parts.length < 2 ||
    (/ or /.test(listed) && !(parts.length > 2 && parts.slice(1).every((part) => /^\p{Ll}/u.test(part))))
  )
    return [];
  const isList = parts.length > 2 || areTwo(listed, parts, dictionary);
  const isPlaced = !isList && listed.includes(",") && placeNamed(squash(parts[1]), dictionary);
  return (isList ? parts : isPlaced ? parts.slice(1) : [])
    .filter((part) => /\p{L}{3}/u.test(part) && part.split(" ").length <= MAX_MEMBER_WORDS)
    .flatMap((part) => variantsOf(part, true, dictionary))
    .filter(({ fit }) => !isPlaced || fit !== "adjective")
    .map((variant) => ({
      ...variant,
      fit: "loose",
      member: true,
      ...(isPlaced && { leadIn: LOCATING, needsLeadIn: true }),
    }));
}

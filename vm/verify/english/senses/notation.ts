import { setOf } from "../tokens.ts";

/**
 * A sense is a family of ways to state one relation between a holder and a value. Each phrase is one of:
 *
 *   author          a noun for the value: "V is the author of H"
 *   write:          a verb whose subject is the value: "V writes H", "H is written by V"
 *   home:to         any word with its prepositions, the value first: "V is home to H"
 *   <play:for,at    the holder first: "H plays for V"
 *   <:in            a bare link: "H is in V". `<:IS` is "H is a V", `<:COMPOUND` is "the V H", `<:WITHIN` is "H, V".
 *   alma+mater      words that must all appear
 */
export interface Sense {
  /** Phrases that say the same. A relation whose name is one of them has this sense. */
  readonly same: string;
  /** Phrases that say the same of a value of the right kind: "in" says "country" of a country. */
  readonly given?: string;
  /** Phrases that follow from the relation, but say less. */
  readonly implied?: string;
  /** Words that may come along without adding a claim. */
  readonly along?: string;
  /** Nouns that the relation shows to be true of the holder, and of the value. */
  readonly holder?: string;
  readonly value?: string;
  /** It applies only to a holder that is shown to be of this kind. */
  readonly when?: string;
  /** Though its name has several words, the senses of the last of them still apply. */
  readonly refines?: boolean;
}

/** Relations that are worded alike, and yet are not the same relation. */
export function eachOf(names: string, sense: Omit<Sense, "same">): Sense[] {
  return names.split(" ").map((same) => ({ same, ...sense }));
}

export interface Phrasing {
  readonly words: readonly string[];
  readonly holderFirst: boolean;
  /** Undefined for a noun. The empty link is a direct object. */
  readonly links?: readonly string[];
}

const parsed = new Map<string, readonly Phrasing[]>();

export function phrasingsOf(text = ""): readonly Phrasing[] {
  const phrasings =
    parsed.get(text) ??
    (text.match(/\S+/g) ?? []).map((phrase) => {
      const [words, links] = phrase.replace("<", "").split(":");
      return { words: words ? words.split("+") : [], holderFirst: phrase.startsWith("<"), links: links?.split(",") };
    });
  parsed.set(text, phrasings);
  return phrasings;
}

export const IN = "<:in,within,inside,WITHIN <base:in home:to,of";
export const IS = "<:IS,COMPOUND";
export const PERSON = "person";
export const TOWN = "city town village municipality place settlement community";
export const BOOK = "book novel work publication title";
export const SCREEN = "film movie series show program tv television";
export const MUSIC = "album song record track single";
export const COMPANY = "company organization firm business corporation";
export const TEAM = "team club side";
export const FOOD = "dish food recipe meal";

/** Nouns that only sort a thing, and neither praise nor blame it. */
export const SORTS =
  setOf(`${PERSON} man woman ${TOWN} ${BOOK} ${SCREEN} ${MUSIC} ${COMPANY} ${TEAM} ${FOOD} country nation state
  province region county district area territory island building structure journal magazine language product item
  model brand character player group band artist university school college institution party league stadium ground
  mission award prize genre format name year season department office category body authority agency employee ship
  vehicle car aircraft comic football music musical book dessert campus drink beverage plant asteroid game locomotive airline`);

/** Sorts by what they are at bottom. A company can stand wherever a person can. */
export const BROAD_SORTS: readonly ReadonlySet<string>[] = [
  `${PERSON} man woman player athlete footballer employee writer novelist author actor musician singer citizen ${COMPANY}`,
  `${TOWN} country nation state province region county district area territory island building structure stadium`,
  `${BOOK} ${SCREEN} ${MUSIC} journal magazine`,
  `${COMPANY} ${TEAM} university school college institution party league authority agency`,
  `${FOOD} dessert`,
].map(setOf);

/** Within each of these, a thing is of one sort only. */
export const RIVAL_SORTS: readonly (readonly string[])[] = [
  ["city town village", "country nation", "state province region", "region state province", "county", "building"],
  ["book novel", "film movie series show", "album song", "journal magazine"],
];

/** Nouns that, before a relation's name, only say what its holder is: "state bird", "ship launch". */
export const HOLDER_SORTS = setOf(
  "state country city club company book film album dish ship building food music musical band school team song game",
);

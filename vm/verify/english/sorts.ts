import { setOf } from "./tokens.ts";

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

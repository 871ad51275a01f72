import { setOf } from "./tokens.ts";

/**
 * What things are at bottom. Each realm gives the nouns for any of its members, and then groups of nouns. A thing is in
 * one group at most, and the first noun of a group is the one by which relations show it.
 */
const REALMS = {
  person: ["person man woman individual player artist employee"],
  place: [
    "place location area territory",
    "city town village municipality settlement community",
    "country nation",
    "state province region",
    "region state province county district island",
    "county district region",
    "island region",
  ],
  structure: [
    "building structure facility site campus",
    "stadium ground arena",
    "airport aerodrome airfield",
    "monument memorial",
    "bridge",
    "hotel",
  ],
  work: [
    "work title publication",
    "book novel",
    "film movie",
    "series show program tv television",
    "album record",
    "song track single",
    "journal magazine",
    "game",
  ],
  organization: [
    "organization institution body group",
    "company firm business corporation airline",
    "team club side",
    "university school college",
    "party",
    "league",
    "band",
    "agency authority",
  ],
  food: ["dish food recipe meal dessert drink beverage"],
  vehicle: ["vehicle", "car automobile", "ship vessel", "locomotive", "aircraft airplane aeroplane plane", "rocket"],
  sky: ["celestial astronomical body object", "asteroid", "planet"],
} as const;

export type Realm = keyof typeof REALMS;

/** Where a noun stands. Group 0 is the realm as a whole. */
export interface Standing {
  readonly realm: Realm;
  readonly group: number;
  readonly isFirst: boolean;
}

const STANDINGS = Map.groupBy(
  Object.entries(REALMS).flatMap(([realm, groups]) =>
    groups.flatMap((nouns, group) =>
      nouns.split(" ").map((noun, index) => ({ noun, realm: realm as Realm, group, isFirst: index === 0 })),
    ),
  ),
  ({ noun }) => noun,
);

export function standingsOf(noun: string): readonly Standing[] {
  return STANDINGS.get(noun) ?? [];
}

/** Nouns that only sort a thing, and neither praise nor blame it. */
export const SORTS: ReadonlySet<string> = new Set([
  ...STANDINGS.keys(),
  ...setOf(`language product item model brand character mission award prize genre format name year season department
    office category comic football music musical plant`),
]);

/** Nouns that, before a relation's name, only say what its holder is: "state bird", "ship launch". */
export const HOLDER_SORTS = setOf(`state country city club company book film album dish ship building food music musical
  band school team song game car vehicle rocket aircraft product`);

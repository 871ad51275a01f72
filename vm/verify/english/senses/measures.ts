import type { Sense } from "./notation.ts";

/** Relations whose values are numbers or dates. No order of words can make such a value the holder. */
export const MEASURES: readonly Sense[] = [
  {
    same: "population inhabitant resident",
    given: "people person populous",
    along: "live home people size",
    holder: "place",
  },
  { same: "population+density density", along: "population inhabitant people person" },
  { same: "area", given: "cover: occupy: span: size", along: "surface size cover" },
  { same: "length long", given: "measure: stretch: run: extend:" },
  { same: "width wide breadth" },
  { same: "depth deep" },
  { same: "thickness thick" },
  { same: "height tall", given: "high stand:", along: "stand" },
  {
    same: "elevation altitude elevate: sea+level elevation+sea+level",
    given: "high height",
    along: "above sea level rise stand",
  },
  { same: "weight weigh: mass heavy" },
  {
    same: "price cost cost: price: fee charge: expensive",
    given: "sell: retail: go: <:IS",
    along: "unit list retail piece",
  },
  { same: "budget", given: "cost:", along: "make" },
  { same: "revenue turnover sales", given: "earn: make: generate:" },
  { same: "gross gross: box+office", given: "earn: make: take:" },
  {
    same: "stock inventory quantity qty",
    given: "available leave: hand",
    along: "unit item piece level stock available",
  },
  { same: "capacity", given: "seat: hold: accommodate: seat", along: "people person spectator fan seating" },
  { same: "speed velocity fast", given: "travel:" },
  { same: "duration runtime run+time running+time last:", given: "long run: length take:", along: "time" },
  { same: "distance far", along: "away" },
  { same: "temperature hot warm" },
  { same: "rating score rate:", along: "star point" },
  { same: "floor storey story", along: "high tall", holder: "building" },
  { same: "page", along: "long length", holder: "book" },
  {
    same: "employee staff worker headcount employ: workforce",
    along: "people person member",
    holder: "company organization",
  },
  { same: "member membership", along: "people" },
  { same: "student enrollment enrolment pupil", along: "enroll attend study body population" },
  { same: "dose dosage" },
  {
    same: "founding foundation establishment found: establish: inception formation form: founded established",
    given: "create: start: set+up: begin:",
  },
  { same: "construction build: construct: erect:" },
  { same: "completion complete: finish:", implied: "build: construct:", along: "construction building work" },
  { same: "start begin: beginning commence: start:", given: "join: hire:", along: "work construction career" },
  { same: "active+year+start", given: "start: begin: active", along: "career perform active become" },
  { same: "end finish: end: stop: conclude:" },
  { same: "opening open: inauguration inaugurate:" },
  { same: "closing closure close:" },
  { same: "release release: launch launch: come+out:", given: "publish: issue: introduce: <:COMPOUND" },
  { same: "publication publish:", given: "release: issue: come+out:" },
  { same: "production+start", given: "first+produce: first+make:" },
  { same: "air: broadcast:", given: "show:" },
  { same: "independence independent", along: "gain achieve win" },
  { same: "expiry expiration expire:" },
  { same: "due deadline" },
  { same: "add: addition", given: "list: put: place: enter:" },
  { same: "zip postcode postal zip+code postal+code post+code" },
];

/** Adjectives of comparison: the measures that each may mean, and whether it says "more". */
export const COMPARATIVES: ReadonlyMap<string, { readonly measures: readonly string[]; readonly more: boolean }> =
  new Map(
    [
      ["more larger bigger greater", "less fewer smaller", ""],
      ["higher", "lower", "high"],
      ["longer", "shorter", "long"],
      ["taller", "", "tall"],
      ["wider", "narrower", "wide"],
      ["deeper", "shallower", "deep"],
      ["heavier", "lighter", "heavy"],
      ["faster", "slower", "fast"],
      ["dearer pricier costlier", "cheaper", "price"],
      ["hotter warmer", "colder cooler", "hot"],
      ["later after", "earlier before", ""],
      ["older", "younger", "age"],
    ].flatMap(([up, down, measure]) =>
      [up, down].flatMap((words) =>
        words
          .split(" ")
          .filter(Boolean)
          .map((word) => [word, { measures: measure ? [measure] : [], more: words === up }] as const),
      ),
    ),
  );

import { eachOf, pairs, type Sense, whenAny } from "../notation.ts";

/** Rivers, lakes and seas. */
export const WATERS: readonly Sense[] = [
  {
    same: "mouth river+mouth mouth+watercourse <flow:into <empty:into <drain:into <discharge:into",
    given: "<flow:to <run:into <empty:in <end:in,at <mouth:in,at,on <drain:to",
    implied: `<reach: <feed:,into <join: <meet: <enter: <terminate:in,at <pour:into <spill:into <flow+out:into,to
      <empty+out:into <finish:in,at <outlet:in,at`,
    holder: "river",
  },
  ...eachOf(pairs("mouth", "place location country region"), {
    given: "<mouth:in,at <end:in,at",
    implied: "<reach: <flow:to,into",
    holder: "river",
  }),
  ...whenAny("river", {
    same: "source origin",
    implied:
      "<rise:in,at,on,from <start:in,at,from <begin:in,at <originate:in,at,from <flow:from <spring:from <source:in,at",
  }),
  {
    same: "headwater river+source origin+watercourse",
    given: "source <rise:in,at <begin:in,at <start:in,at",
    holder: "river",
  },
  ...eachOf(pairs("source", "country region mountain"), {
    given: "<source:in <originate:in,from",
    implied: "<rise:in <start:in <begin:in <come:from <flow:from",
  }),
  {
    same: "tributary",
    implied: "flow:into feed:,into join: empty:into drain:into run:into <receive:",
    holder: "river",
    value: "river",
  },
  { same: "inflow", given: "flow:into feed:,into", implied: "empty:into enter: run:into" },
  { same: "outflow", given: "flow:from flow+out:of drain: <drain:into,through,via", implied: "leave:" },
  {
    same: "<flow:through <run:through <pass:through",
    given: "<traverse: <cross:",
    implied: "<:in <go:through <:through,via",
  },
  {
    same: "river watercourse",
    implied: ":in <home:to <:on,along,beside flow:through run:through pass:through <bank:of bank:>on,>along",
    value: "river",
  },
  ...eachOf("lake sea ocean bay water+body", { implied: "<:on,beside <shore:of" }),
  { same: "basin+country", implied: "<:in <basin:in", value: "country place" },
  { same: "distributary", implied: "branch branch:from <split:into", holder: "river", value: "river" },
  { same: "confluence", given: "<meet: <join: <merge:with", holder: "river" },
  ...eachOf("drainage+basin watershed catchment river+system", { implied: "<:in,within <part <belong:to basin" }),
];

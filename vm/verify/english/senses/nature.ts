import { FOOD } from "../sorts.ts";
import { eachOf, IS, type Sense } from "./notation.ts";

const CONTAINS = `<contain: <make:with,from,of <prepare:with,from <cook:with <include: <use: use:in,for <:with :in,OWNER
  <require: <need: <consist:of <call:for`;

/** Food, materials, living things, medicine and the sciences. */
export const NATURE: readonly Sense[] = [
  {
    same: "ingredient <contain: <make:with,from,of",
    given: CONTAINS,
    implied:
      "include:in contain:in add:to go:in,into need:for,in require:for,in put:in <feature: <involve: <make+up:of,from <compose:of <comprise:,of component part:of",
    along: "recipe use preparation",
    holder: FOOD,
    value: "ingredient",
  },
  { same: "main+ingredient", refines: true, implied: "<base:on base basis" },
  {
    same: "course",
    given: `${IS} <serve:as,for,at,during <eat:as,for,at`,
    implied: "<:for <consider:,as <type:of <kind:of",
    along: "type kind meal dish food serve",
    holder: FOOD,
  },
  {
    same: "variation variant version",
    given: "variety variation:on variant:on",
    implied: "<vary:with,by,in alternative:to form type",
    along: "dish",
  },
  { same: "serving+temperature", given: "<serve:,as,at <eat:,as", holder: FOOD },
  { same: "<serve:with accompaniment accompany:", implied: "<eat:with <go:with <come:with" },
  { same: "cuisine", given: "<:COMPOUND,from <part:of <belong:to", holder: FOOD },
  { same: "flavor taste", given: "<taste:of <flavor:with" },
  {
    same: "material surface <make:of,from,with <build:of,from,with <surface:with,in <construct:of,from,with",
    given: IS,
    implied: "<pave:with,in <cover:with,in <consist:of <compose:of use:in",
    along: "out type",
  },
  { same: "construction+material building+material", given: "<make:of,from,with <build:of,from,with material" },
  ...["family", "genus", "order", "species", "kingdom", "phylum", "tribe", "subfamily", "clade"].map(
    (rank): Sense => ({
      same: rank,
      given: "<belong:to <member:of <:in,of,from <part:of <come:from <classify:in,under <fall:under,in,within",
      implied: "include: contain:",
      along: "belong classify",
    }),
  ),
  { same: "binomial+name scientific+name latin+name", implied: "<know:as <call:,as", along: "scientifically" },
  { same: "habitat", given: "<live:in,on <inhabit: <occur:in <grow:in <dwell:in", implied: "<:in home" },
  { same: "native+range <native:to <indigenous:to", implied: "<:in,from <come:from <originate:in,from <live:in" },
  { same: "diet <eat: <feed:on,upon", given: "food <consume: <live:on" },
  { same: "predator prey:on,upon <prey", given: "hunt:", implied: "eat: feed:on" },
  { same: "prey <prey:on,upon", given: "<hunt:", implied: "<eat: <feed:on" },
  { same: "conservation+status", given: `${IS} status <consider:,as` },
  { same: "active+ingredient", implied: "<contain: ingredient" },
  { same: "side+effect", implied: "<cause:" },
  { same: "symptom", given: "sign", implied: "<cause: <lead:to <result:in" },
  { same: "treatment treat: <treat:with therapy remedy", implied: "use:for prescribe:for" },
  { same: "<treat: treat:with treatment:for <indicate:for indication", given: "<use:for <prescribe:for" },
  { same: "cause cause: <result:from <due:to", implied: "lead:to result:in" },
  { same: "<cause: <lead:to <result:in effect" },
  { same: "discoverer discover:", given: "find: discovery", implied: "spot: identify: observe:" },
  { same: "<name:after,for eponym namesake", given: "<take+name:from <get+name:from <name+honor:of,in" },
  { same: "apoapsis", given: "aphelion apogee" },
  { same: "periapsis", given: "perihelion perigee" },
  { same: "symbol", along: "chemical" },
  { same: "formula", along: "chemical molecular" },
  ...eachOf("constellation galaxy", { given: "<:in <part:of <belong:to" }),
  { same: "<orbit: <satellite:of <moon:of", given: "<circle: <revolve:around <go:around" },
];

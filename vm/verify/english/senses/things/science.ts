import { eachOf, IS, type Sense, whenAny } from "../notation.ts";
import { FALLS_UNDER, HAS, KIND_OF } from "./common.ts";

const IN_TAXON = `<member:of <part:of <:in,of,from,within,IS,COMPOUND <place:in <type:of <kind:of <species:of,in
  include: contain:`;
const LIVES_IN = "<live:in,on <inhabit: <occur:in <grow:in,on <:in,on <dwell:in <thrive:in home:to,of";

/** Living things, medicine, chemistry and the sky. */
export const SCIENCE: readonly Sense[] = [
  ...eachOf("genus family order phylum kingdom subfamily superfamily suborder subclass division clade", {
    given: FALLS_UNDER,
    implied: "<member:of <part:of <:in,of,from,within <place:in include: contain:",
  }),
  ...eachOf("genus phylum parent+taxon taxon", { given: FALLS_UNDER, implied: IN_TAXON, holder: "organism taxon" }),
  ...eachOf("family order class kingdom division", { when: "organism", implied: IN_TAXON }),
  { same: "species", given: `${IS} <belong:to`, implied: `${KIND_OF} <member:of` },
  { same: "breed", given: IS, implied: KIND_OF, holder: "animal" },
  { same: "cultivar", given: "variety", implied: "type:of kind:of", holder: "plant" },
  { same: "taxon+rank taxonomic+rank", given: `rank ${IS}`, holder: "taxon" },
  {
    same: "scientific+name binomial+name binomial latin+name botanical+name taxon+name",
    given: "<scientifically+know:as <scientifically+call:as <scientifically+name:as",
    implied: "<know:as <call:as <name:as",
    holder: "species organism",
  },
  { same: "common+name vernacular+name", given: "<know:as <call:as", implied: "<name:as <refer:as" },
  { same: "binomial+authority taxon+author describe:", implied: "name: classify: identify: authority", along: "first" },
  {
    same: "habitat",
    given: LIVES_IN,
    implied: "<prefer: <favor: <frequent: home <see:in <reside:in <roam: <exist:in",
    holder: "species organism",
  },
  {
    same: "<native:to native+range native+region <indigenous:to",
    given: "<originate:in,from <native:of",
    implied: `${LIVES_IN} <come:from <:from,COMPOUND`,
  },
  { same: "<endemic:to", implied: `${LIVES_IN} <native:to <come:from <:from <restrict:to <unique:to`, along: "only" },
  ...eachOf("range distribution", {
    when: "organism",
    implied: `${LIVES_IN} <distribute:in,across,throughout <range:across,over`,
  }),
  { same: "<grow:in <cultivate:in", implied: "grow: <:in <farm:in <plant:in" },
  {
    same: "conservation+status iucn+status threat+status",
    given: `status ${IS} <consider:as <assess:as <rate:as`,
    implied: "<regard:as <rank:as",
    holder: "species organism",
  },
  {
    same: "diet <eat: <feed:on food+source",
    given: "<consume: <live:on,off <subsist:on food",
    implied: `${IS} <eater:of <graze:on <survive:on <dine:on`,
  },
  { same: "prey <prey:on,upon <hunt: <predator", implied: "<eat: <feed:on <catch: <kill: food" },
  { same: "pollinator pollinate:", implied: "visit:", holder: "plant" },
  { same: "host+plant host+species <parasitize: <parasite", implied: "host <infect: <live:on,in <feed:on" },
  {
    same: "hybrid+parent hybrid+parentage parentage",
    implied: "<hybrid:of <cross:of <breed:from parent <cross:between",
  },
  { same: "sire sire:", given: "father father:", implied: "parent <offspring <:by", holder: "animal", value: "animal" },
  ...whenAny("animal horse dog", { same: "dam", implied: "mother parent <offspring <foal" }),
  { same: "breeder breed:", implied: "raise: develop: <breed:at,in" },
  { same: "flower+color bloom+color", implied: "flower bloom blossom", holder: "plant" },
  { same: "soil soil+type", implied: "<grow:in <prefer: <need: <like: <thrive:in" },
  { same: "harvest+season harvest+time", given: "<harvest:in,during <pick:in", implied: "<ripen:in" },

  {
    same: "<treat: <use+treat:to indication <indicate:for condition+treat <treatment",
    given:
      "<prescribe:for <use:for,against <remedy:for <therapy:for <medication:for <medicine:for <drug:for treat:with",
    implied: `<:for <take:for <give:for <help:with <relieve: <manage: <combat: <fight: <work:against
      <effective:against,for <treatment:of,for <use+treatment:in <help:against <ease: <control: <address:
      <alleviate:`,
  },
  {
    same: "medication drug medicine",
    implied: "treat: <treat:with treatment <take: prescribe:for use:for <manage:with <receive: <:on",
    value: "drug medicine medication",
  },
  { same: "therapy", given: "treatment treat: <treat:with", implied: "use:for <manage:with" },
  {
    same: "<prevent: <prevention",
    given: "<protect:against,from <guard:against prevent:with",
    implied: "<stop: <avert:",
  },
  {
    same: "symptom sign+symptom",
    given: "sign <present:with <manifest:as <characterize:by characterize:",
    implied: "<cause: <produce: <lead:to <involve: <include: <bring: mark: indicate: <associate:with <come:with",
    holder: "condition disease illness",
    value: "symptom",
  },
  {
    same: "side+effect adverse+effect adverse+reaction",
    implied: `<cause: <lead:to <produce: <result:in <trigger: <induce: effect reaction <associate:with <give+rise:
      <bring+about: <link:to,with <carry+risk:`,
  },
  { same: "complication", implied: "<lead:to <cause: <result:in" },
  {
    same: "cause cause: <result:from <due:to",
    given:
      "lead:to result:in <result:of <consequence:of <effect:of bring+about: responsible:for <stem:from <arise:from",
    implied: "trigger: produce: <come:from reason",
  },
  { same: "pathogen causative+agent infectious+agent", given: "cause cause:", holder: "disease infection illness" },
  { same: "risk+factor", implied: "increase+risk: raise+risk: <associate:with <link:to,with contribute:to" },
  {
    same: "vector transmit: spread: <spread:through,via transmission+route transmission+mode",
    given: "<transmit:through,via carry:",
  },
  { same: "diagnosis diagnostic+method <diagnose:with,through", implied: "diagnose: detect: <detect:with" },
  { same: "<affect: affected+organ", implied: "<attack: <damage: <involve: <occur:in" },
  {
    same: "route+administration administration+route",
    given: "<administer:as,by,via,through <take:as,by,via <give:as,by,via administer: take: give: route",
    implied: IS,
    holder: "drug medicine medication",
  },
  {
    same: "dosage+form",
    given: "form <come:as,in <available:as,in <supply:as <sell:as",
    implied: IS,
    holder: "drug medicine medication",
  },
  { same: "drug+class", given: `class ${KIND_OF} ${FALLS_UNDER}`, holder: "drug medicine medication" },
  {
    same: "active+ingredient active+substance active+compound",
    implied: `ingredient <contain: <include: <base:on <make:with <use: :in ${HAS}`,
    holder: "product",
  },
  {
    same: "brand+name trade+name",
    given: "<sell:as,under <market:as,under <brand:as",
    implied: "<know:as <call:as <available:as",
  },
  { same: "generic+name", implied: "<know:as <call:as" },
  { same: "<interact:with interaction drug+interaction", given: "interact:with <interaction:with" },
  { same: "contraindication <contraindicate:in,for,with" },
  { same: "mechanism+action", given: "mechanism <work:by <act:by work:" },
  { same: "<target: target", implied: "<act:on <aim:at" },
  { same: "<inhibit: <inhibitor", given: "<block: <suppress:", implied: "<act:on" },
  { same: "<encode: <code:for", implied: "<produce:" },
  { same: "chromosome", given: "<:on <map:to" },
  { same: "metabolism <metabolize:in", implied: "metabolize: <break+down:in <process:in break+down:" },
  { same: "excretion <excrete:in,via,through", implied: "excrete: <eliminate:in,via,through" },

  { same: "formula chemical+formula molecular+formula", implied: "<write:as <represent:as", along: "chemical" },
  {
    same: "symbol chemical+symbol element+symbol",
    given: "symbolize: denote: <denote:as",
    implied: "represent: <write:as <abbreviate:as,to stand:for",
  },
  {
    same: "iupac+name systematic+name chemical+name",
    implied: "<know:as <call:as <name:as",
    holder: "compound chemical substance",
  },
  { same: "state+matter physical+state", given: `state ${IS} <exist:as <occur:as` },
  { same: "crystal+system crystal+structure", given: "<crystallize:in,as", implied: `${IS} structure` },
  { same: "<soluble:in <dissolve:in solvent", given: "dissolve:" },
  { same: "<react:with", given: "react:with" },
  { same: "catalyst catalyze:" },
  { same: "isotope", implied: "form:of" },
  { same: "ore", implied: "<extract:from <obtain:from <mine:from <come:from source" },
  { same: "appearance", implied: `<look:like <appear:as ${IS}` },
  { same: "hazard danger", implied: `risk <pose: ${IS}` },

  {
    same: "constellation",
    given: "<:in,within",
    implied: "<belong:to <part:of <see:in <appear:in <visible:in contain: include: home:to",
    holder: "celestial object",
    value: "constellation",
  },
  {
    same: "<orbit: <satellite host+star parent+star <revolve:around",
    given: "<circle: <go:around <orbit:around <travel:around <move:around <rotate:around <moon",
    implied: "<:around <belong:to",
  },
  { same: "star sun", when: "celestial", implied: "<orbit: <circle: <go:around <revolve:around <planet:of" },
  {
    same: "moon natural+satellite",
    given: "satellite orbit: circle: revolve:around go:around",
    implied: ":OWNER",
    value: "moon satellite",
  },
  ...eachOf("galaxy star+system planetary+system star+cluster", {
    given: "<:in,within <belong:to <part:of",
    implied: "contain: <member:of",
  }),
  { same: "spectral+type spectral+class", given: `${IS} class type`, implied: "spectrum" },
  {
    same: "minor+planet+category asteroid+group asteroid+family",
    given: `${FALLS_UNDER} ${IS}`,
    implied: "<member:of <:in <part:of <orbit:in,within",
    holder: "asteroid celestial",
  },
  { same: "provisional+designation", implied: "designation <designate:as <know:as <call:as", along: "provisionally" },
  {
    same: "atmosphere atmosphere+composition",
    given: "atmosphere",
    implied: "<atmosphere+contain: <atmosphere+consist:of <atmosphere+make+up:of",
  },
  { same: "observatory", implied: "<observe:at,from <:at" },
];

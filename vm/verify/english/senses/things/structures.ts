import { eachOf, IS, type Sense, whenAny } from "../notation.ts";
import { FITTED_WITH, HAS } from "./common.ts";

/** Buildings, memorials, bridges and other works of engineering. */
export const STRUCTURES: readonly Sense[] = [
  {
    same: "architectural+style architecture+style architecture building+style",
    given: "style <build:in <design:in <construct:in <:IS,COMPOUND",
    implied: `<:in <example:of <style:in,as <feature: <follow: <use: :OWNER design <showcase: <exhibit: <display:
      <reflect: <embody: <represent: <done:in`,
    along: "style architectural architecture architecturally",
    holder: "building structure",
    value: "style",
  },
  { same: "style", given: "<:IS,COMPOUND", implied: "<:in <build:in <design:in <make:in <paint:in <example:of" },
  {
    same: "tenant current+tenant occupant occupy: occupier",
    given: `rent: lease: <lease:to <rent:to <let:to lease+space: rent+space: occupy+space: lease+office: rent+office:`,
    implied: `<house: <home:to,of <host: reside:in,at use: :in,at resident <accommodate: base:in,at live:in,at
      house:in,at office:in,at locate:in,at operate:from work:from`,
    holder: "building",
    value: "tenant occupant",
  },
  { same: "landlord lessor landlady", given: "<rent:from <lease:from rent+out: let: lease+out: let+out:" },
  {
    same: "building+type structure+type",
    given: `type kind ${IS} <type:of <kind:of`,
    implied: "<use:as <build:as",
    holder: "building structure",
  },
  {
    same: "building",
    given: "<:in,at,inside <house:in",
    implied: "<work:in,at <base:in,at house: contain:",
    value: "building",
  },
  ...eachOf("room floor wing", { given: "<:in,on", implied: "<work:in,on <base:in,on <keep:in,on" }),
  ...eachOf("significant+building significant+project significant+design notable+building", {
    implied: `<design: <create: <architect <designer <work:on <responsible:for <know:for <famous:for work project
      building design :by,OWNER <involve:in,with <contribute:to`,
    along: "notable famous important major",
    holder: "architect person",
  }),
  {
    same: "<commemorate: <memorialize: <memorialise: <honor:",
    given: "<memorial:to,for,of <monument:to,for <dedicate:to <memory:of <honor:of <remember: <tribute:to",
    implied: `<:to,for <celebrate: <mark: <erect+memory:in <build+memory:in memory:>in,>to honor:>in honour:>in
      remembrance:>in <pay+homage: <pay+tribute: <recall: <erect:for,to <build:for,to <raise:to`,
    along: "erect build",
    holder: "monument memorial",
  },
  {
    same: "<dedicate:to dedication",
    implied: `<commemorate: <memorial:to,for <monument:to,for <memory:of <remember: <build:for <erect:for,to
      <consecrate:to memory:>in,>to honor:>in honour:>in <pay+tribute: <pay+homage: <memorialize:
      <memorialise: <raise:to <put+up:for`,
    along: "erect build",
    holder: "dedicatory",
  },
  // A book or a ship may be dedicated too, so these are only verbs for what stays where it is put.
  ...whenAny("dedicatory", {
    same: "location city town country state region county district municipality",
    implied: "<erect:in,at <put+up:in,at <establish:in,at",
  }),
  { same: "unveil:", implied: "reveal:" },
  {
    same: "heritage+designation heritage+status designation listing protection+status",
    given: "<designate:as <protect:as <register:as <recognize:as",
    implied: `${IS} status :OWNER <list:on,in <:on`,
  },
  {
    same: "<cross: <span: crossing",
    given: "<:over,across <go:over,across <pass:over <run:over,across <stretch:over,across <bridge: <build:over,across",
    implied: "<traverse: <extend:over,across <:on",
  },
  {
    same: "<carry:",
    implied: `<take: <transport: <bear: <support: run:over,across,on pass:over use: cross: run:through pass:through
      go:over,across,through`,
  },
  { same: "bridge+type bridge+design", given: `type design ${IS}`, holder: "bridge structure" },
  { same: "<impound: <dam:", given: "<hold+back: <block:", implied: "<:on,across <build:on,across", holder: "dam" },
  { same: "reservoir", implied: "<create: <form: <hold+back: <impound:" },
  { same: "<connect: <link: <join:", given: "<connect:to,with <link:to,with" },
  { same: "<connect:to,with <link:to,with", implied: "<join: <lead:to <attach:to <connection:to,with" },
  { same: "facade cladding", implied: "<clad:in,with <face:with,in <cover:in,with exterior" },
  { same: "roof roof+type roofing", implied: "<roof:with,in <cover:with,in :OWNER" },
  { same: "structural+system framing", implied: "structure frame <use: <build:with" },
  { same: "heating heating+system heating+type", given: "heat: <heat:with", implied: "<use: :OWNER" },
  {
    same: "amenity facility",
    given: "<offer: <provide:",
    implied: `${HAS} <boast: available:at,in :at,in <equip:with <home:to <house:`,
  },
  { same: "equipment", implied: FITTED_WITH },
  {
    same: "surface surface+type runway+surface runway+surface+type pavement",
    given: "<pave:with,in <surface:with,in <make:of,from,with <make+out:of <cover:with,in <construct:of,from,with",
    implied: `${IS} <build:of,from,with <consist:of <compose:of <lay:with,in <use: material :OWNER <:of <play:on
      <contest:on <top:with <finish:in,with`,
    along: "material",
  },
  { same: "runway+surface", refines: true, implied: "runway", holder: "airport airfield" },
  { same: "power+source energy+source", given: "power: <run:on <power:with", implied: "<use: fuel: drive:" },
  { same: "reactor reactor+type", implied: `${FITTED_WITH} power:` },
  { same: "turbine", implied: FITTED_WITH },
  { same: "hotel+chain chain", given: "<belong:to <part:of", implied: "<:COMPOUND <member:of" },
];

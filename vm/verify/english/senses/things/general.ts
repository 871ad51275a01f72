import { eachOf, IS, type Sense } from "../notation.ts";
import { FALLS_UNDER, HAS, ITS_KIND, KIND_OF } from "./common.ts";

const CALLED = "<call:as <know:as <name:as <refer:as <go:by,under";
const FOLLOWS = "follow: <precede: succeed: come:after <come:before :after <:before <follow:with follow:on";
const LATER_WORK = `sequel sequel:to follow+up follow+up:to publish:after <publish:before release:after
  <release:before write:after <write:before come+out:after <come+out:before make:after <make:before`;

/** Relations that a thing of any kind may have. */
export const GENERAL: readonly Sense[] = [
  { same: "type kind sort <instance", given: KIND_OF, implied: `${FALLS_UNDER} category class <variety:of` },
  {
    same: "category classification <categorize:as <classify:as",
    given: `${FALLS_UNDER} ${IS} <list:under,in <file:under`,
    implied: `${KIND_OF} <:in,under,within,from <part:of <place:in <put:in <group:under,in <sell:under,in,as class
      ${ITS_KIND} group include: contain: <class:under <rank:as <designate:as <sort:under,into`,
  },
  { same: "subcategory sub+category subtype", implied: `${KIND_OF} ${FALLS_UNDER} <:in,under category ${ITS_KIND}` },
  {
    same: "class",
    given: `${FALLS_UNDER} ${IS}`,
    implied: `${KIND_OF} <:in,of <member:of <part:of category ${ITS_KIND}`,
  },
  {
    same: "<subclass superclass broader parent+category parent+class <subcategory",
    implied: `<type:of <kind:of <sort:of <form:of ${FALLS_UNDER} include:`,
  },
  { same: "group", given: "<belong:to <member:of <:in", implied: "<part:of <fall:in,into,under include:" },
  {
    same: "status",
    given: IS,
    implied: `state <mark:as <consider:as <:in <remain: <:on,at <list:as <set:to <flag:as <stand:at <declare:as
      <classify:as`,
  },
  ...eachOf("level", { implied: "<:at,in,on <rate:as" }),
  {
    same: "component <contain: <include: constituent",
    given: "part:of <incorporate:",
    implied: `${HAS} <comprise: <consist:of <hold: :in,within,inside include:in element`,
  },
  {
    same: "<consist:of <comprise: <compose:of composition",
    given: "<make+up:of make+up: <comprise:of",
    implied: `${HAS} <contain: <make:of,from part:of component :in`,
  },
  {
    same: "material construction+material building+material <make:of,from",
    given: "<make+out:of <build:of,from,with,in <build+out:of <construct:of,from,with,in <make:with,in <compose:of",
    implied: `${IS} <:in,of <use: use:in,for <consist:of <contain: <craft:from,in,of <carve:from,in,of <cast:in,from
      <fashion:from <create:from,with,in <manufacture:from <form:from <come:in <sculpt:from,in <erect:in,from,of
      <make+up:of <fabricate:from <forge:from <mold:from <done:in <hew:from <construct+out:of <carve+out:of
      <fashion+out:of <sculpt+out:of go:into`,
    along: "construction",
    value: "material",
  },
  { same: "fabric", given: "<make:of,from material", implied: `${IS} <:in <weave:from <use:` },
  {
    same: "color",
    given: `${IS} <color:as,in <paint:as,in <come:in <available:in`,
    implied: "<:in <wear: <use: <finish:in <sell:in shade hue <sport: <play:in <dress:in represent:",
    along: "colored coloured official team school",
    value: "color",
  },
  { same: "shape", given: `${IS} <shape:like,as`, implied: "form", along: "shaped" },
  {
    same: "purpose use <use:for function usage application",
    given: "<design:for <intend:for <mean:for <use:in",
    implied: "<:for <make:for <build:for <serve:for <suit:for,to <good:for <serve:as",
  },
  ...eachOf("function use", { implied: `${IS} <design:as <build:as` }),
  { same: "goal aim objective", given: "purpose <aim:at,for,to", implied: "<seek:" },
  {
    same: "<relate:to,with related",
    given: "relate:to",
    implied: `<connect:to,with connect:to,with <link:to,with link:to,with <associate:with associate:with relative
      <relative <relation:to,of <connection:to,with`,
  },
  {
    same: "<associate:with",
    given: "associate:with",
    implied: "<connect:to,with <link:to,with <relate:to <association:with",
  },
  {
    same: "<similar:to <resemble: <comparable:to,with similar comparable",
    given: "similar:to resemble: comparable:to,with <:like :like <compare:to,with <akin:to <alike:to",
  },
  { same: "<equivalent:to <identical:to", given: "equivalent:to identical:to <same:as same:as equivalent <equivalent" },
  { same: "<different:from <differ:from <distinct:from", given: "different:from differ:from distinct:from" },
  { same: "opposite antonym", given: "<opposite" },
  { same: "alternative substitute", implied: "<replace:with substitute:for" },
  {
    same: "variant",
    given: "variation version",
    implied: "form:of type:of kind:of model derivative <come:as,in <available:as,in",
  },
  {
    same: "subsequent+work next+work following+work <previous+work <preceding+work <prior+work",
    given: `${FOLLOWS} successor <predecessor`,
    implied: `${LATER_WORK} pick+up:after <lead:into,to,on`,
    along: "series directly immediately next",
    holder: "work",
    value: "work",
  },
  {
    same: "successor succeed: follow: <precede: <come:before <predecessor come:after",
    given: `${FOLLOWS} successor:to <predecessor:to take+over:from`,
    implied: `follow+up follow+up:to <forerunner <precursor <give+way:to take+over:for <hand+over:to
      <make+way: take+office:after serve:after <serve:before <hold+office:before hold+office:after office:after
      <office:before take+over:after`,
    along: "directly immediately office series",
  },
  // An album follows the one before it, and does not replace it.
  { same: "successor succeed: <predecessor", given: "replace: take+place:of", implied: "supersede:" },
  { same: "follow: <precede:", implied: LATER_WORK, along: "next" },
  {
    same: "sequel",
    given: "follow+up continuation",
    implied: "follow: continue: come:after <come:before <precede: successor <predecessor :after <:before",
    holder: "work",
    value: "work",
  },
  { same: "prequel", implied: "set:before", holder: "work", value: "work" },
  ...["album", "single", "book", "episode", "model", "mission", "version"].map((sort) => ({
    same: `next+${sort} following+${sort} <previous+${sort} <preceding+${sort}`,
    implied: "follow: <precede: come:after <come:before successor <predecessor follow+up succeed:",
  })),
  {
    same: "replace: replacement supersede:",
    given: "<replace:with supplant: take+place: take+over:from <give+way:",
    implied: "succeed: successor <predecessor follow: come:after <come:before",
  },
  {
    same: "inspiration inspire:",
    given: "<draw+inspiration: <take+inspiration:",
    implied: "influence: <model:on,after",
  },
  { same: "source", implied: "<come:from <:from <take:from <derive:from <obtain:from" },
  {
    same: "<name:after,for eponym namesake",
    given: `<call:after <take+name: <get+name: <derive+name: <owe+name: <name+honor:in give+name: lend+name:
      <bear+name: <carry+name: <name+honour:in <name+memory:in`,
    implied: "<honor: <name:from",
  },
  { same: "etymology", implied: "<derive:from <come:from <name:after,for <take+name:" },
  { same: "meaning <mean:", given: "<signify: <translate:as,to <denote:", implied: "<stand:for" },
  {
    same: "abbreviation <abbreviate:as,to abbreviated+name abbreviated+title short+name short+title short+form",
    given: `<shorten:to,as short:for stand:for acronym shortened+name shortened+form shortened+title abbreviated+form
      shorthand`,
    implied: `${CALLED} <write:as <cite:as`,
    along: "short title commonly often usually officially",
  },
  { same: "acronym initialism", given: "abbreviation <abbreviate:as,to stand:for short:for initial", implied: CALLED },
  {
    same: "alternative+name alternate+name other+name alias aka <know:as synonym alt+name alternative+title",
    given: `${CALLED} <term:as`,
    implied: "name <title:as <dub:as <style:as",
    along: "sometimes alternatively otherwise often commonly popularly frequently occasionally",
  },
  {
    same: "full+name long+name complete+name full+title",
    given: "official+name formal+name whole+name <stand:for <short:for",
    implied: `${CALLED} name`,
    along: "full fully formally",
  },
  { same: "official+name formal+name legal+name", given: "full+name <formally+know:as", implied: `${CALLED} name` },
  { same: "native+name local+name", implied: CALLED, along: "locally natively" },
  {
    same: "former+name previous+name old+name",
    implied: `${CALLED} <designate:as <rename:from <name:as`,
    along: "originally earlier",
  },
  { same: "codename code+name <codename:as", implied: CALLED },
  { same: "working+title", implied: CALLED, along: "originally" },
  { same: "name", given: "<call:as <name:as <know:as", implied: "<title:as <go:by <refer:as <designate:as" },
  { same: "title", when: "work", implied: "<call:as <name:as <title:as <entitle:as <know:as name" },
  { same: "description <describe:as", implied: IS },
  { same: "summary synopsis abstract", implied: "<summarize:as" },
  { same: "note remark comment" },
  {
    same: "website web+site homepage home+page url webpage web+page web+address",
    given: "site link",
    implied: "<:at <online:at <available:at <visit:at <reach:at <access:at <:on <host:at",
    along: "online official address",
  },
  { same: "logo", implied: "symbol badge" },
  { same: "image picture photo photograph", implied: "show: depict:" },
];

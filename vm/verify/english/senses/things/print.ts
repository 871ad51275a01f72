import { eachOf, IS, type Sense } from "../notation.ts";
import { CREDITED_TO, doing, MADE_BY } from "./common.ts";

const ABOUT = `<:about <deal:with <cover: <concern: <discuss: <focus:on <center:on <devote:to <address: <explore:
  <examine: <treat:`;

/** Books, journals and comics. */
export const PRINT: readonly Sense[] = [
  {
    same: "author writer write: author:",
    given: "pen:",
    implied: `${CREDITED_TO} create: creator <work:of,by <creation:of,by :behind <credit:to pen:>from <authorship:of
      authorship:>under responsible:for <attribute:to come+up:with ${doing("writing")}`,
    holder: "work",
    value: "author writer person",
  },
  { same: "coauthor co+author cowriter co+writer coauthor: cowrite:", implied: "author writer write: contribute:to" },
  { same: "novelist", given: "author writer write:", implied: CREDITED_TO, holder: "novel book work" },
  { same: "poet", given: "author writer write: compose:", implied: CREDITED_TO, holder: "work", value: "poet" },
  { same: "playwright dramatist", given: "author writer write:", implied: CREDITED_TO, holder: "play work" },
  {
    same: "publisher publish: publishing+house publishing+company",
    given: `put+out: bring+out: issue: <publication:of,by,from <publish:through,with,under
      ${doing("publication publishing")}`,
    implied: `release: produce: <:from,OWNER,COMPOUND <come:from <come+out:from,with <available:from
      <release:through,under,with <issue:through <bring+out:through <appear:with,from <title:from,of imprint:>under
      responsible:for`,
    along: "company house",
    holder: "publication work title",
    value: "publisher company",
  },
  { same: "imprint", given: "<publish:under <release:under <issue:under", implied: "publish: publisher" },
  { same: "printer print:", implied: "produce:" },
  {
    same: "editor edit:",
    given: `editing editorship:>under <editorship:of ${doing("editing")}`,
    implied: "work:on",
    holder: "work",
    value: "editor person",
  },
  {
    same: "editor+chief",
    implied: "editor edit: head: lead: run: editorship:>under <helm:>at charge:of",
    holder: "publication",
    value: "editor person",
  },
  {
    same: "illustrator illustrate: illustration",
    given: `draw+illustration: draw+picture: artwork provide+illustration: <illustration:by <picture:by <artwork:by
      <drawing:by ${doing("illustration drawing artwork picture")}`,
    implied: "draw: artist work:on",
    holder: "work",
    value: "illustrator artist person",
  },
  {
    same: "cover+artist cover+art cover+designer cover+illustrator",
    given: "design+cover: draw+cover: illustrate+cover: paint+cover: create+cover: do+cover: make+cover:",
    implied: "design+sleeve: create+sleeve: design+jacket:",
    holder: "work",
    value: "artist",
  },
  {
    same: "translator translate: translation",
    given: `<translation:by ${doing("translation")}`,
    implied: "work:on",
    holder: "work",
    value: "translator person",
  },
  { same: "foreword+author foreword+writer foreword", given: "write+foreword:" },
  { same: "preface+author preface", given: "write+preface:" },
  { same: "penciller penciler pencil:", implied: "draw: artist illustrate:", holder: "comic work", value: "artist" },
  { same: "inker ink:", implied: "artist work:on", holder: "comic work", value: "artist" },
  { same: "letterer letter:", implied: "work:on", holder: "comic work" },
  { same: "colorist color:", implied: "artist work:on", holder: "work" },
  { same: "cartoonist", given: "draw:", implied: `${MADE_BY} artist <:by`, holder: "work", value: "cartoonist artist" },
  {
    same: "media+type medium+type format book+format binding",
    given: `<available:in,as,on <publish:in,as,on <release:in,as,on <print:in,as <issue:in,as,on <come:in,as
      <sell:in,as,on medium form`,
    implied: `${IS} <:in,on <come+out:in,as,on <produce:in,as <bind:in <offer:in,as <distribute:in,as,on <appear:in
      <buy:in,as <purchase:in,as <read:in edition version :OWNER <obtain:in,as <get:in,as`,
    along: "form format edition version copy available type",
  },
  {
    same: "subject topic main+subject subject+matter",
    given: "<:about <deal:with <concern: <concern:with",
    implied: `${ABOUT} <:on,COMPOUND theme focus <tell:of <write:about,on <describe: <tell+story: <look:at
      <revolve:around <relate:to <chronicle: <recount: <portray: <document: <dedicate:to`,
  },
  { same: "theme", implied: `${ABOUT} subject topic` },
  { same: "keyword tag <tag:with,as", implied: "<label:with,as <mark:with,as" },
  {
    same: "series book+series",
    given: "<part:of <belong:to <installment:in,of <entry:in <volume:in,of",
    implied: `<:in,from,of,COMPOUND include: contain: <appear:in <book:in,of <form+part:of <feature:in
      <fall:in,within`,
    value: "series",
  },
  { same: "franchise media+franchise", given: "<part:of <belong:to", implied: "<:in,from,COMPOUND include:" },
  {
    same: "<publish:in <appear:in",
    given: "<print:in",
    implied: "<:in <come+out:in <feature:in",
  },
  ...eachOf("journal periodical magazine newspaper", {
    given: "<publish:in <appear:in <print:in",
    implied: "publish: <:in <come+out:in",
  }),
  {
    same: "publication+place publication+city publication+country publication+location",
    given: "<publish:in <issue:in <print:in",
    implied: "<come:from <:from",
    holder: "publication work",
  },
  ...eachOf("country origin origin+country", {
    when: "work",
    implied: `<publish:in <make:in <produce:in <create:in <come:from <originate:in,from <:from,COMPOUND
      origin country+origin`,
  }),
  {
    same: "language",
    when: "work",
    implied: `<write:in <publish:in <print:in <available:in <release:in <film:in <shoot:in <record:in <sing:in
      <broadcast:in <make:in <produce:in <perform:in <appear:in <issue:in <come+out:in <:in,COMPOUND`,
  },
  {
    same: "original+language",
    refines: true,
    implied: "<write:in <publish:in <make:in <film:in <:in,COMPOUND <translate:from",
    along: "originally first",
    holder: "work",
  },
  { same: "<translate:into,to translation+language", implied: "<available:in <publish:in" },
  {
    same: "frequency periodicity publication+frequency",
    implied: `${IS} <publish:as <appear: <come+out: <issue:as`,
  },
  { same: "<cite: citation <reference:", given: "<refer:to", implied: "<mention:" },
  { same: "<index:in <abstract:in", given: "index:", implied: "<list:in <include:in" },
  {
    same: "character",
    given: "appear:in",
    implied: "<feature: <include: feature:in :in,from,OWNER",
    along: "fictional",
    holder: "work",
    value: "character",
  },
  {
    same: "protagonist main+character hero lead+character central+character",
    implied: "character <feature: <follow: <:about <center:on appear:in :in,from",
    holder: "work",
    value: "character",
  },
  { same: "antagonist villain", implied: "character <feature: appear:in :in", holder: "work", value: "character" },
  {
    same: "first+appearance",
    given: `<first+appear:in <debut:in <introduce:in <first+see:in <first+feature:in <first+show+up:in
      <first+turn+up:in <first+introduce:in <originate:in`,
    implied: "<appear:in <feature:in <appearance:in <:in",
  },
  { same: "last+appearance final+appearance", given: "<last+appear:in <last+see:in", implied: "<appear:in <:in" },
  { same: "alter+ego secret+identity", implied: "<know:as <call:as real+name identity", holder: "character" },
  { same: "superpower ability", implied: "power :OWNER <possess:" },
  { same: "universe fictional+universe", implied: "<set:in <belong:to <part:of <:in,from <exist:in" },
  {
    same: "setting <set:in narrative+location",
    given: "<set:on,at,during",
    implied: "<unfold:in <happen:in <occur:in <play+out:in backdrop",
    holder: "work",
  },
  {
    same: "<base:on <adapt:from <adaptation source+material",
    given: "basis",
    implied: `inspire: inspiration <derive:from <draw:on <take:from <come:from source <version:of <retelling:of
      <model:on <build:on <make:from <take+inspiration:`,
  },
  { same: "dedicatee <dedicate:to dedication", given: "<devote:to", implied: "<honor: <honor:of <tribute:to <:to,for" },
  {
    same: "audience target+audience intended+audience readership",
    given: "<aim:at <intend:for <target: <mean:for",
    implied: "<:for <write:for <design:for <make:for",
  },
  { same: "edition", implied: "version <:in" },
  { same: "subtitle <subtitle:as" },
  {
    same: "original+title",
    given: "<originally+title:as <originally+call:as <originally+know:as",
    implied: "<know:as",
  },
];

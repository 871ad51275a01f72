import { eachOf, IS, pairs, type Sense } from "../notation.ts";
import { LEADS } from "./phrases.ts";

const HOUSES = "<house: <home:to <contain: <include: <feature: :in,at,inside,OWNER";

/** Homes, hotels, restaurants and parks: what they have, and who looks after them. */
export const PREMISES: readonly Sense[] = [
  {
    same: "listing+agent estate+agent selling+agent realtor list:",
    implied: "agent handle: market: <list:with represent: broker",
  },
  { same: "broker", implied: "broker: arrange: agent handle:" },
  { same: "property+manager letting+agent", implied: "manage: manager look:after" },
  { same: "caretaker janitor concierge", implied: "look:after", value: "person" },
  { same: "view <overlook:", given: "<look+out:on,over,onto,across <look:over,onto <view:of,over", implied: "<face:" },
  { same: "aspect orientation <face:", implied: "<look:to,towards,toward" },
  { same: pairs("property dwelling accommodation home house", "type"), given: `${IS} type kind` },
  { same: "tenure+type ownership+form", given: IS },
  { same: "zoning <zone:as,for", implied: IS },
  { same: "furnishing", implied: IS },
  { same: "flooring", implied: "floor :OWNER" },
  { same: "cooling cooling+system", given: "cool: <cool:with", implied: "<use: :OWNER" },
  { same: "energy+rating energy+class energy+label", implied: "rating <rate:as" },
  { same: "mortgage+lender mortgagee", given: "<mortgage:with,from", implied: "lender" },
  { same: "current+use present+use", given: `${IS} <use:for`, implied: "<house: <operate:as" },
  { same: "original+use", implied: "<build:as,for <design:as,for", along: "originally" },
  { same: "<build:for <construct:for <erect:for", implied: "<make:for <put+up:for <create:for" },
  ...eachOf("restaurant cafe bar theater cinema chapel garden spa", { implied: HOUSES }),
  { same: "anchor+tenant anchor+store", given: "anchor:", implied: `tenant ${HOUSES}` },
  {
    same: "head+chef executive+chef",
    implied: "chef cook:at,for run+kitchen: head+kitchen: lead+kitchen: work:at",
    holder: "restaurant",
    value: "chef cook person",
  },
  { same: "sommelier", value: "person" },
  {
    same: "signature+dish house+specialty house+speciality",
    given: "specialty speciality",
    implied: "dish <serve: <offer: <know:for <famous:for <specialize:in",
    value: "dish food",
  },
  { same: "menu menu+item", implied: "<serve: <offer: dish" },
  { same: "dress+code", implied: "dress attire" },
  { same: "innkeeper hotelier restaurateur publican", implied: `${LEADS} run:`, value: "person" },
  {
    same: "phone telephone phone+number telephone+number tel contact+number",
    implied: "number <reach:on,at <call:on,at <contact:on,at <phone:on,at <ring:on",
  },
  {
    same: "mobile+number cell+number mobile+phone cell+phone",
    implied: "mobile phone number <reach:on,at <call:on,at",
  },
  { same: "email email+address mail+address", implied: "<reach:at,on <contact:at,on <email:at,on" },
  { same: "fax fax+number" },
  { same: "opening+hour business+hour", given: "hour <open:from,at,on,between" },
  {
    same: "public+transit+access public+transport+access transit+access",
    implied: "serve: <reach:via,from <accessible:from,via <access:from,via",
  },
  { same: "trailhead", implied: "<start:at,in,from <begin:at,in" },
  ...eachOf("wildlife fauna", { implied: "<home:to live:in inhabit: :in,OWNER animal species" }),
  ...eachOf("flora vegetation", { implied: "<home:to grow:in,on :in,OWNER plant" }),
  { same: "terrain landscape", implied: `${IS} :OWNER` },
  { same: "activity", implied: "<offer: available:at,in :OWNER" },
  { same: "easiest+route normal+route", implied: "route <climb:via", holder: "mountain" },
  { same: "parent+peak", holder: "mountain peak", value: "mountain peak" },
  { same: "mountain+type volcano+type lake+type", given: `${IS} type kind` },
  { same: "rock+type geology", implied: "<make:of <compose:of <consist:of <form:of,from rock" },
  { same: "crop main+crop", implied: "<grow: grow:in,at,on <produce: <cultivate: <farm:" },
  { same: "livestock", implied: "<raise: <keep: <rear: <farm:" },
  { same: "natural+resource", implied: "resource :OWNER,in" },
  { same: "mineral+extract ore+extract", implied: "<mine: mine:at,in <produce: <yield:" },
];

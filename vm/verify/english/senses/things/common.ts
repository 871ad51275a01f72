import { pairs } from "../notation.ts";

/** What can be said of anyone who brought a thing about. */
export const MADE_BY = "make: create: maker creator <creation:of,by <work:of,by responsible:for :behind <credit:to";
/** "A novel by V", "V's novel". Only for the one whose name a work goes under. */
export const CREDITED_TO = "<:by,of,from,COMPOUND";
/** "H has V", "H with V", "H comes with V". */
export const HAS = ":OWNER <:with <come:with <feature: <include: <boast: <possess:";
/** A piece of equipment. */
export const FITTED_WITH = `${HAS} <use: <carry: <equip:with <fit:with <outfit:with <build:with <employ: <utilize:
  use:in,on install:in,on fit:to,in,on :in <sport: <supply:with <sell:with <offer:with <available:with`;
/** The ways to put a thing in a class. */
export const KIND_OF =
  "<:IS,COMPOUND <type:of <kind:of <sort:of <form:of <example:of <consider:as <regard:as <count:as <variety:of <describe:as";
export const FALLS_UNDER =
  "<belong:to,in <fall:under,in,into,within <come:under <classify:under,in <categorize:under,in";
/** "H's type is V". The link "of" is left out, because "V is a type of H" says the reverse. */
export const ITS_KIND = "type:OWNER kind:OWNER form:OWNER";

/** The ways to say that V did a piece of work on H: "carried out the design of". */
export function doing(works: string): string {
  const carriedOut = works.split(" ").map((work) => `carry+out+${work}: responsible+${work}:for`);
  return `${pairs("handle undertake", works.replace(/\S+/g, "$&:"))} ${carriedOut.join(" ")}`;
}

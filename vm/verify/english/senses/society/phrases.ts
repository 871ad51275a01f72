import { IN } from "../notation.ts";

/** Phrases that several senses share. */

export const PLACE = "place location";
export const BODY = "organization";
export const FIRM = "company organization firm business";
export const SCHOOL = "institution school organization";

/** What follows from the holder's lying within the value. */
export const INSIDE = `<:of,COMPOUND <part <belong:to <fall:in,within,under contain: include: encompass: location
  <contain:in,within <include:in <nestle:in <reside:in <exist:in <place:in <form+part:of`;
export const LOCATED = `${IN} <:at <locate:in,at,within <situate:in,at,within`;

export const FROM = "<:from <come:from <hail:from";
export const LEADS = "leader lead: head: head charge:of <leadership:of";
export const GOVERNS = `${LEADS} govern: run:`;
export const MEMBER = "<member:of,in <part <belong:to <affiliate:with,to <associate:with <membership:of,in,with";
export const WORKS_FOR = "<work:for,at,with,in <employ:at,with employ: <employee:of,at <:at,with <job:at,with";
export const PLAYS_FOR = `<play:for,with,at,in,on <player:for,of,with,at,in,on <:in,at,with,on,of,COMPOUND <member:of
  <part <belong:to <represent: <appear:for <compete:for <turn+out:for <feature:for <athlete:for,of,with
  <roster:of <squad:of <associate:with <affiliate:with`;
export const STUDIED_AT = `<study:at,in <attend: <educate:at,in educate: <student:at,of,in <go:to <school:at
  <education:at,from,in <go+school:at <train:at`;
export const NAMED = "<know:as <call:as <name:as <refer:as,to <go:by name";

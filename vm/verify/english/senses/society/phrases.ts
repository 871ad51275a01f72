import { IN } from "../notation.ts";

/** Phrases that several senses share. */

export const PLACE = "place location";
export const BODY = "organization";
export const FIRM = "company organization firm business";
export const SCHOOL = "institution school organization";

/** What follows from the holder's lying within the value. */
export const INSIDE = `<:of,COMPOUND <part <belong:to <fall:in,within,under contain: include: encompass: location
  <contain:in,within <include:in <nestle:in <reside:in <exist:in <form+part:of <tuck+away:in
  border:>within boundary:>within limit:>within territory:>in,>within`;
export const LOCATED = `${IN} <:at <locate:in,at,within <situate:in,at,within`;

export const FROM = "<:from <come:from <hail:from";
export const LEADS = "leader lead: head: head+up: head charge:of <leadership:of leadership:>under <helm:>at";
export const GOVERNS = `${LEADS} govern: run: governance:>under`;
export const MEMBER = `<member:of,in,with <part <belong:to <affiliate:with,to <associate:with <membership:of,in,with
  <affiliation:with,to rank:>in`;
export const WORKS_FOR = `<work:for,at,with,in <employ:at,with,in employ: <employee:of,at,with <:at,with <job:at,with
  <position:at,with <post:at,with <employment:at,with <worker:at,for <staff+member:of,at staff:>on payroll:>on
  employ:>in`;
export const PLAYS_FOR = `<play:for,with,at,in,on <player:for,of,with,at,in,on <:in,at,with,on,of,COMPOUND <member:of
  <part <belong:to <represent: <appear:for <compete:for <turn+out:for <feature:for <athlete:for,of,with
  <roster:of <squad:of <associate:with <affiliate:with <footballer:for,at,with,of
  <line+up:for <suit+up:for <ply+trade: book:>on squad:>in,>on roster:>on <contract:to,with <spell:at,with
  <stint:at,with`;
export const STUDIED_AT = `<study:at,in <attend: <educate:at,in educate: <student:at,of,in <go:to <school:at
  <education:at,from,in <go+school:at <train:at <school:in <pupil:at,of <enroll:at,in
  <schooling:at,in`;
export const NAMED = "<know:as <call:as <name:as <refer:as,to <go:by name";

import { eachOf, IN, IS, pairs, type Sense, whenAny } from "../notation.ts";
import { BODY, FIRM, FROM, LEADS, MEMBER, PLACE } from "./phrases.ts";

const FOUNDED = "<found:in,at <establish:in,at <form:in,at <start:in,at <create:in,at <set+up:in,at <begin:in,at";
const HEADQUARTERED =
  "<headquarter:in,at <headquarters:in,at <hq:in,at <base+out:of <head+office:in,at <main+office:in,at";
const RUNS = `${LEADS} run: manage: boss`;

/** Companies and other organisations. */
export const BUSINESS: readonly Sense[] = [
  {
    same: pairs("own", "company organization"),
    given: "own: owner <belong:to",
    implied: "<property:of <:OWNER",
    value: BODY,
  },
  {
    same: "founder found: establish:",
    given: "set+up: start: form: establisher",
    implied: "create: creator begin: launch: originate: institute:",
  },
  {
    same: "cofounder co+founder cofound:",
    given: "co+found:",
    implied: "founder found: establish: start: set+up: create:",
  },
  {
    same: `${pairs("foundation found formation establishment", "place location")} <found:in,at <establish:in,at <form:in,at`,
    given: FOUNDED,
    implied: `<originate:in,from origin birthplace <start+out:in ${FROM} <root:in`,
    along: "originally first",
    value: PLACE,
  },
  {
    same: `headquarters headquarter hq head+office main+office <headquarter:in,at`,
    given: `${HEADQUARTERED} <base:in,at`,
    implied: `${IN} <:at,of,COMPOUND base location home seat <office:in,at <operate:from <run:from ${FROM}`,
    along: "corporate",
    holder: BODY,
    value: PLACE,
  },
  ...eachOf(pairs("headquarters hq", "location city country state"), {
    given: `${HEADQUARTERED} <base:in,at headquarters`,
    implied: `${IN} <:at,of,COMPOUND location ${FROM}`,
    holder: BODY,
    value: PLACE,
  }),
  {
    same: `${pairs("parent", "company organization firm corporation")} holding+company`,
    given: "parent <subsidiary",
    implied: "own: owner <belong:to <part <division <unit <arm <branch control: <:under,OWNER",
    holder: BODY,
    value: BODY,
  },
  { same: "parent+company holding+company", holder: FIRM, value: FIRM },
  ...eachOf(pairs("parent", "agency institution body department group"), {
    given: "parent",
    implied: "<part <belong:to <division <branch <:under,within <fall:under oversee:",
    holder: BODY,
    value: BODY,
  }),
  ...whenAny("company organization", {
    same: "parent",
    implied: "parent+company parent+organization own: owner <belong:to <part",
  }),
  {
    same: "subsidiary",
    given: "<parent <parent+company <parent+organization",
    implied: "<own: <owner belong:to part division unit arm <control: :OWNER",
    holder: FIRM,
    value: FIRM,
  },
  { same: "suborganization sub+organization", given: "<parent+organization", implied: "part belong:to division unit" },
  ...whenAny("company organization", { same: "division branch", implied: "part unit arm :OWNER belong:to" }),
  {
    same: "acquirer acquire:",
    given: "buy: buyer purchase: <sell:to take+over: buy+out:",
  },
  { same: "acquisition", given: "<acquire: <buy: <purchase: <take+over:" },
  { same: "<merge:with", given: "merge:with <merger:with <combine:with" },
  { same: "<merge:into", given: "absorb: <absorb:into", implied: "<part" },
  {
    same: "key+person",
    given: "key+figure key+member key+personnel key+staff key+executive key+player",
    implied: "important+person important+figure leading+figure key+role:at,in work:for,at figure person :at,with",
    along: "play",
    holder: BODY,
    value: "person",
  },
  {
    same: "ceo chief+executive chief+executive+officer",
    implied: `${RUNS} executive chief work:for,at`,
    holder: BODY,
    value: "person executive",
  },
  ...[
    ["cfo", "financial"],
    ["cto", "technology"],
    ["coo", "operating"],
    ["cio", "information"],
    ["cmo", "marketing"],
  ].map(([short, field]) => ({
    same: `${short} chief+${field}+officer`,
    implied: "executive officer work:for,at",
    holder: BODY,
    value: "person executive",
  })),
  ...eachOf("managing+director executive+director director+general", {
    implied: `${RUNS} director`,
    holder: BODY,
    value: "person director",
  }),
  {
    same: "chairman chair chairperson chairwoman chair:",
    given: "preside:over",
    implied: "head: head lead: leader",
    along: "board",
    holder: BODY,
    value: "person",
  },
  { same: "chairman+title chair+title", implied: "chairman chair head: lead: title", along: "title call know hold" },
  {
    same: "board+member board+director",
    given: "sit+board:of :board",
    implied: "board:of director",
    along: "sit serve",
    holder: BODY,
    value: "person",
  },
  { same: "head head:", given: "lead: leader charge:of", implied: `${RUNS} chief` },
  { same: "chief", implied: LEADS },
  { same: "management", given: "manage: manager", implied: "run:" },
  ...whenAny("organization institution", { same: "director", implied: `${LEADS} run:` }),
  {
    same: "member",
    given: "belong:to membership:of,in",
    implied: ":in,of,with part <include: join: affiliate:with,to <comprise: <consist:of",
  },
  { same: "membership", given: "<member:of,in <belong:to", implied: `${MEMBER} <:in` },
  ...eachOf("organization association society federation union", { implied: `${MEMBER} <:in,with,at,of,from` }),
  {
    same: "industry sector business+sector industry+sector",
    given: "<operate:in line+business",
    implied: `<:in,COMPOUND <work:in <active:in <specialize:in <deal:in <involve:in <engage:in <part <belong:to
      <focus:on
      <business:in <compete:in field business area market`,
    along: "industry sector",
    value: "industry sector field",
  },
  { same: "industry", holder: FIRM },
  {
    same: "product+or+material+produce",
    given: "product <make: <produce: <manufacture: <maker <producer <manufacturer",
  },
  {
    same: pairs("company business organization ownership", "type"),
    given: IS,
    implied: "type kind <operate:as",
    holder: BODY,
  },
  {
    same: "competitor <competitor <compete:with,against",
    given: "compete:with,against rival <rival",
    implied: "competition",
  },
  { same: "investor", given: "invest:in <investment:from", implied: "back: backer fund: finance: stake:in" },
  { same: "shareholder stockholder", given: "share:in,of stake:in", implied: "invest:in investor", along: "hold own" },
  { same: "sponsor sponsor:", given: "<sponsorship:from,by", implied: "support: back: backer" },
  { same: "auditor audit:", implied: "check: review:" },
  { same: "lender creditor", given: "lend:to <borrow:from <owe: <loan:from" },
  { same: "borrower debtor", given: "borrow:,from <lend:to owe:" },
  { same: "bank", implied: "<bank:with,at <account:with,at" },
  {
    same: "stock+exchange exchange <list:on",
    given: "<trade:on <quote:on",
    implied: "<:on",
    along: "stock share publicly",
  },
  { same: "market target+market", implied: "<sell:in,to <serve: <operate:in <target:" },
  {
    same: "<operate:in operating+area operating+region",
    given: "<active:in <do+business:in",
    implied: "<serve: <presence:in <work:in <:in",
  },
  { same: "focus <focus:on", given: "<concentrate:on <center:on", implied: "<work:on <deal:with <specialize:in" },
];

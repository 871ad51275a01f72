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
    given: "set+up: start: form: establisher start+up:",
    implied: `create: creator begin: launch: originate: institute: <brainchild <creation:of,by founding+father
      found+member bring+existence: :behind`,
  },
  {
    same: "cofounder co+founder cofound:",
    given: "co+found:",
    implied: "founder found: establish: start: set+up: create:",
  },
  {
    same: `${pairs("foundation found formation establishment", "place location")} <found:in,at <establish:in,at <form:in,at`,
    given: FOUNDED,
    implied: `<originate:in,from origin birthplace <start+out:in ${FROM} <root:in <begin+life: <start+life:
      <get+start: <come+existence:`,
    along: "originally first",
    value: PLACE,
  },
  {
    same: `headquarters headquarter hq head+office main+office <headquarter:in,at`,
    given: `${HEADQUARTERED} <base:in,at <main+base:in,at <corporate+office:in,at`,
    implied: `${IN} <:at,of,COMPOUND base location home seat <office:in,at <operate:from <run:from ${FROM}
      <run+out:of <operate+out:of <operate:in <work+out:of <seat:in <center:in`,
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
    implied: `own: owner <belong:to <part <division <unit <arm <branch control: <:under,OWNER <offshoot <affiliate:of
      <fall:under <come:under <operate:under umbrella:>under ownership:>under control:>under <daughter+company
      <property:of`,
    holder: BODY,
    value: BODY,
  },
  { same: "parent+company holding+company", holder: FIRM, value: FIRM },
  ...eachOf(pairs("parent", "agency institution body department group"), {
    given: "parent",
    implied: `<part <belong:to <division <branch <:under,within <fall:under oversee: <come:under <operate:under
      umbrella:>under auspices:>under <arm <unit <report:to`,
    holder: BODY,
    value: BODY,
  }),
  ...whenAny("company organization", {
    same: "parent",
    implied: "parent+company parent+organization own: owner <belong:to <part",
  }),
  {
    same: "subsidiary",
    given: "<parent <parent+company <parent+organization daughter+company",
    implied: `<own: <owner belong:to part division unit arm <control: :OWNER branch operate:under fall:under
      come:under <umbrella:>under <ownership:>under affiliate`,
    holder: FIRM,
    value: FIRM,
  },
  { same: "suborganization sub+organization", given: "<parent+organization", implied: "part belong:to division unit" },
  ...whenAny("company organization", { same: "division branch", implied: "part unit arm :OWNER belong:to" }),
  {
    same: "acquirer acquire:",
    given: "buy: buyer purchase: <sell:to take+over: buy+out: snap+up: <takeover:by <acquisition:of,by",
  },
  { same: "acquisition", given: "<acquire: <buy: <purchase: <take+over:" },
  { same: "<merge:with", given: "merge:with <merger:with <combine:with" },
  { same: "<merge:into", given: "absorb: <absorb:into", implied: "<part" },
  {
    same: "key+person",
    given: `key+figure key+member key+personnel key+staff key+executive key+player key+individual key+official
      key+employee play+key+role:`,
    implied: `important+person important+figure leading+figure key+role:at,in work:for,at figure person :at,with
      important+member important+role:at,in leading+role:at,in major+figure prominent+figure senior+figure
      main+person top+person involve:in,with associate:with play+important+role: play+major+role:`,
    along: "play",
    holder: BODY,
    value: "person",
  },
  {
    same: "ceo chief+executive chief+executive+officer",
    implied: `${RUNS} executive chief work:for,at top+executive`,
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
    given: "preside:over chairmanship:>under <chairmanship:of",
    implied: "head: head lead: leader <helm:>at head+up: leadership:>under",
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
  ...whenAny("organization institution company museum", { same: "director", implied: `${LEADS} run: manage:` }),
  {
    same: "member",
    given: "belong:to membership:of,in",
    implied: `:in,of,with part <include: join: affiliate:with,to <comprise: <consist:of <count: <make+up:of
      <compose:of make+up: sit:on,in`,
  },
  { same: "membership", given: "<member:of,in <belong:to", implied: `${MEMBER} <:in` },
  ...eachOf("organization association society federation union", { implied: `${MEMBER} <:in,with,at,of,from` }),
  {
    same: "industry sector business+sector industry+sector",
    given: "<operate:in line+business",
    implied: `<:in,COMPOUND <work:in <active:in <specialize:in <deal:in <involve:in <engage:in <part <belong:to
      <focus:on <business:in <compete:in field business area market <player:in <function:in <trade:in
      <concentrate:on <classify:in,under <fall:under,in,within domain`,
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
    implied: "competition <competition:with,from <go+up:against <vie:with",
  },
  {
    same: "investor",
    given: "invest:in <investment:from",
    implied: "back: backer fund: finance: stake:in put+money: <funding:from <backing:from",
  },
  {
    same: "shareholder stockholder",
    given: "share:in,of stake:in",
    implied: "invest:in investor part+owner",
    along: "hold own",
  },
  {
    same: "sponsor sponsor:",
    given: "<sponsorship:from,by <sponsorship+deal:with <sponsorship:with sponsorship:>under",
    implied: "support: back: backer",
  },
  { same: "auditor audit:", implied: "check: review:" },
  { same: "lender creditor", given: "lend:to <borrow:from <owe: <loan:from" },
  { same: "borrower debtor", given: "borrow:,from <lend:to owe:" },
  { same: "bank", implied: "<bank:with,at <account:with,at" },
  {
    same: "stock+exchange exchange <list:on",
    given: "<trade:on <quote:on <listing:on <float:on",
    implied: "<:on",
    along: "stock share publicly",
  },
  { same: "market", implied: "<sell:in,to <serve: <operate:in <target:" },
  { same: "target+market", given: "<target: <aim:at", implied: "<intend:for <:for" },
  {
    same: "<operate:in operating+area operating+region",
    given: "<active:in <do+business:in <operation:in <present:in",
    implied: "<serve: <presence:in <work:in",
  },
  {
    same: "focus <focus:on",
    given: "<concentrate:on <center:on <dedicate:to <devote:to",
    implied: "<work:on <deal:with <specialize:in <work:in <involve:in <active:in <concern:with <address: field area",
  },
];

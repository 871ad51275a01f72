import { eachOf, IS, pairs, type Sense, whenAny } from "../notation.ts";
import { LEADS, WORKS_FOR } from "./phrases.ts";

const REPORTS = "<report:to <answer:to <work:under,for <:under <direct+report <subordinate";
const IN_UNIT =
  "<work:in,for,at,within,with <member:of <part <belong:to <:of,with,from,at,under,COMPOUND <employ:in <assign:to";
const HANDLES = "handle: responsible:for charge:of work:on deal:with look:after take+care:of";

/** The columns of staff lists, customer lists, project plans and ticket queues. */
export const OFFICE: readonly Sense[] = [
  {
    same: "employer employ: <work:for,at <employee:of",
    given: "<employ:at,with <employee:at",
    implied: `${WORKS_FOR} <job:in <staff:of,at <serve:at <:of,from,COMPOUND company <serve:with,in <affiliate:with
      <practice:with,at <practise:with,at`,
    holder: "person employee worker",
    value: "employer",
  },
  { same: "employer employ: <work:for,at", when: "employee", implied: "hire:" },
  {
    same: "employee staff staff+member personnel worker",
    given: "work:for,at <employ: <employer",
    implied: "work:in,with employ:at :at,with",
  },
  ...eachOf("company firm agency", {
    implied: "<:at,with,from,of <belong:to <work:for,at <employ:at employ: employer",
    value: "organization",
  }),
  { same: "company firm", value: "company firm business" },
  ...whenAny("person employee", { same: "organization", implied: WORKS_FOR }),
  { same: "account account+name", implied: "<belong:to <:at,with,for" },
  {
    same: "manager manage:",
    given: "<report:to boss",
    implied: `${REPORTS} charge:of run: supervise: supervisor oversee: superior responsible:for supervision:>under
      look:after`,
    value: "manager",
  },
  ...whenAny("department project store company organization person employee", {
    same: "manager",
    implied: "lead: head:",
  }),
  {
    same: "<report:to supervisor boss line+manager supervise: reporting+manager",
    given: "manager manage: <answer:to superior",
    implied: `${REPORTS} oversee: charge:of lead:`,
    value: "person manager",
  },
  {
    same: "direct+report subordinate",
    given: "report:to <manage: <manager <supervise: <supervisor <boss",
    implied: "work:under,for",
  },
  { same: "assistant", given: "assist: assistant:to", implied: "help: work:for support:" },
  {
    same: "department dept",
    given: "<:in,within <work:in",
    implied: `${IN_UNIT} <fall:under <come:under`,
    value: "department",
  },
  ...eachOf("business+unit cost+center org+unit", {
    given: "<:in,within",
    implied: `${IN_UNIT} <fall:under <come:under <charge:to <book:to`,
  }),
  ...whenAny("person employee", {
    same: "division unit group section branch function area",
    implied: `<:in,within ${IN_UNIT}`,
  }),
  {
    same: "job+title job job+role job+position",
    given: `${IS} title role position`,
    implied: "occupation post profession <work:as <employ:as <hire:as <serve:as <job:as <role:as <position:as",
    holder: "person employee",
  },
  {
    same: "role",
    given: `${IS} job position`,
    implied: `title job+title function post <work:as <employ:as <serve:as <act:as <role:as <play: <perform:as
      <design:as <build:as`,
  },
  {
    same: "position",
    given: `${IS} role`,
    implied: "job title job+title post <work:as <employ:as <serve:as <position:as <play:as,at,in, <hold:",
  },
  { same: "title", implied: "<:ADJECTIVE <work:as <hold: <title:as <entitle:as <call:as <name:as" },
  ...whenAny("person employee", {
    same: "title designation",
    implied: `${IS} job role position job+title <work:as <hold:`,
  }),
  ...eachOf("seniority job+level pay+grade career+level", { implied: `${IS} level grade <:at` }),
  {
    same: pairs("employment contract", "type status"),
    given: IS,
    implied: "<work:,as <employ:as,on <:on",
    holder: "person employee",
  },
  { same: "shift", implied: "<work:,on,in <:on" },
  ...eachOf(pairs("office work", "location city site"), {
    given: "<work:in,at,from <base:in,at",
    implied: "<:in,at office location <office:in,at",
    value: "place location",
  }),
  { same: "desk workstation", implied: "<sit:at <:at <work:at" },
  {
    same: "assignee <assign:to",
    given: "<allocate:to assign:to <give:to",
    implied: `${HANDLES} own: owner <belong:to <:with <sit:with <rest:with hand:>in pick+up:`,
  },
  {
    same: "responsible responsible+person responsible+party person+charge",
    given: "responsible:for charge:of",
    implied: HANDLES,
  },
  {
    same: "<responsible:for responsibility",
    given: "<charge:of",
    implied: "<handle: <look:after <oversee: <take+care:of",
  },
  { same: "handler handle:", implied: HANDLES },
  ...eachOf(pairs("account deal opportunity lead case task ticket project product process risk", "owner"), {
    given: "own: owner",
    implied: `${HANDLES} <belong:to <assign:to manage:`,
  }),
  ...eachOf(pairs("project account product program office store", "manager"), {
    given: "manage: manager",
    implied: `${LEADS} ${HANDLES} run: oversee:`,
    value: "person manager",
  }),
  {
    same: `lead ${pairs("project team", "lead leader")}`,
    given: "lead: leader",
    implied: `${LEADS} run: manage: responsible:for`,
  },
  { same: pairs("tech technical engineering", "lead"), implied: "lead lead:", value: "person" },
  { same: "department+head", given: "head head:", implied: `${LEADS} run: manage:`, value: "person" },
  {
    same: "sale+rep sale+representative salesperson salesman rep account+executive",
    given: "representative",
    implied: `${HANDLES} <assign:to cover: sell:,to`,
    value: "person",
  },
  { same: "contact contact+person point+contact primary+contact", given: "contact:for,at", implied: "person+contact" },
  { same: "reporter report:", given: "raise: file: submit: log: open:", implied: "create: <come:from <:from" },
  {
    same: "requester requestor request:",
    given: "ask:for <request:from,by",
    implied: "raise: submit: <come:from <:from",
  },
  { same: "submitter submit:", given: "file: send+in: hand+in:", implied: "send: <come:from <:from" },
  { same: "resolver resolve:", given: "solve: fix:", implied: "handle:" },
  { same: "update: modify:", given: "change: edit:" },
  { same: "last+modify: last+update:", given: "last+change: last+edit:", implied: "update: modify: change: edit:" },
  { same: "tester test:", implied: "check:" },
  { same: "interviewer interview:" },
  { same: "recruiter recruit:", implied: "hire:" },
  { same: "referrer refer: referral", implied: "recommend: introduce:" },
  { same: "coordinator coordinate:", implied: "organize: responsible:for" },
  { same: "payer", given: "pay:,for" },
  { same: "payee", given: "<pay:to <payable:to", implied: "<go:to receive:" },
  ...eachOf("stage phase", { given: "<:in,at", implied: `${IS} <reach: status` }),
  { same: "resolution", implied: "<resolve:as,with <close:as outcome" },
  {
    same: "project",
    implied: `<work:on,in <:on,in,for,of,under <part <belong:to <assign:to <involve:in <member:of <contribute:to
      <relate:to`,
    value: "project",
  },
  { same: "<work:on", implied: "<involve:in,with <contribute:to <:on <assign:to" },
  ...eachOf("sprint milestone epic iteration queue backlog pipeline workstream", {
    implied: "<:in,for,under,of <part <belong:to <plan:for <schedule:for,in <assign:to",
  }),
  { same: "<block: blocker:of", given: "<hold+up:", implied: "wait:on,for depend:on" },
  { same: "blocker", given: "block: hold+up:", implied: "<wait:on,for <depend:on" },
  { same: "<duplicate:of,", implied: "<copy:of <same:as" },
  { same: "subtask", implied: "part belong:to <parent" },
  { same: "stakeholder", implied: "stake:in interest:in involve:in" },
  { same: "lead+source", given: "source", implied: "<come:from,through,via <:from" },
  ...eachOf("segment tier", { implied: `${IS} <:in,on <belong:to` }),
  { same: "sale+territory sale+region", implied: "<cover: <:in <sell:in <work:in <responsible:for territory region" },
];

import { eachOf, IS, pairs, type Sense, whenAny } from "../notation.ts";
import { LEADS, MEMBER } from "./phrases.ts";

const REPRESENTS =
  "<represent: <representative:of,for,from <member:for <elect:in,for,from <serve:,for <seat:in,for <sit:for";

/** Those whom one may serve under, each with the word for their time in office. */
const TERMS = {
  president: "presidency",
  governor: "governorship",
  monarch: "reign",
  "prime+minister": "premiership",
  premier: "premiership",
  chancellor: "chancellorship",
  mayor: "mayoralty",
};

/** Offices and parties. */
export const POLITICS: readonly Sense[] = [
  {
    same: "party political+party party+affiliation political+affiliation",
    given: "<member:of,in <belong:to",
    implied: `${MEMBER} <:in,of,with,from,COMPOUND <represent: <politician:of,in,for,from,with <join: <support:
      <align:with affiliation <serve:in,for <side:with <identify:with ticket:>on banner:>under`,
    along: "political politically",
    holder: "member politician",
    value: "party organization",
  },
  {
    same: "office+hold position+hold political+office public+office",
    given: `${IS} office position post`,
    implied: `<hold: <serve:as,in <occupy: role title job <appoint:as <office:as <position:as <assume: <take:
      <take+up: <fill: <name:as <work:as <act:as <term:as <tenure:as <stint:as <appoint:to <swear:as <install:as
      <hold+office: <take+office: <make:as`,
    holder: "person",
  },
  { same: "office", implied: `${IS} <:in,at <work:in,at,from <hold: <serve:in,at <office:in,at,as` },
  ...whenAny("person employee", { same: "office", implied: "<base:in,at" }),
  ...whenAny("politician", {
    same: "office",
    implied: `position post role title job <serve:as <appoint:as <name:as <swear:as <install:as <hold+office:as
      <take+office:as <term:as <tenure:as <stint:as <assume: <occupy: <take+up:`,
  }),
  ...Object.entries(TERMS).map(([chief, term]) => ({
    same: `office+${chief}`,
    implied: `<serve:under,with <work:under <office:under,with ${chief} ${term}:>during,>under,>in`,
    along: "serve office",
    holder: "person politician",
    value: `person ${chief.replace(/.*\+/, "")}`,
  })),
  {
    same: "office+vice+president",
    implied: "<serve:under,with <work:under,with vice+president",
    holder: "person politician",
    value: "person",
  },
  { same: "<serve:under", given: "<work:under", implied: "<:under" },
  { same: "<serve:with,alongside alongside", given: "serve:with,alongside", implied: "<work:with,alongside colleague" },
  { same: "vice+president vicepresident vp", given: "vice+president:under,to", implied: "deputy", value: "person" },
  { same: "deputy", given: "deputy:to,for,under deputize:for", implied: "second+command serve:under work:under" },
  { same: "lieutenant+governor", implied: "deputy lieutenant serve:under", value: "person politician" },
  { same: "running+mate", given: "<run:with run:with <running+mate", holder: "person", value: "person" },
  {
    same: "constituency electorate electoral+district riding",
    given: REPRESENTS,
    implied: "seat district <mp:for,of <stand:for,in <run:in,for <return:for <hold:",
    holder: "person politician",
    value: "place district",
  },
  { same: "<represent:", given: "<representative:of,for", implied: "<act:for" },
  ...eachOf("senator congressman mp councillor councilor assemblyman delegate", {
    implied: "represent: representative:of,for",
    value: "person politician",
  }),
  {
    same: "incumbent officeholder office+holder",
    given: "hold: holder occupy:",
    implied: "fill: serve:as,in",
    value: "person",
  },
  {
    same: "appointer appointor appoint:",
    given: "<appointee <appointment:by,from",
    implied: "name: choose: select: pick:",
  },
  { same: "nominator nominate:", given: "<nominee <nomination:by,from", implied: "propose:" },
  { same: "elect: elector", implied: "choose: vote:for" },
  { same: "<elect:in,at", implied: "<win:" },
  { same: "election", implied: "<:in" },
  { same: "candidate", given: "run:in,for stand:in,for contest:" },
  { same: "candidacy+election <candidate:in,for", given: "<run:in,for <stand:in,for <contest:" },
  {
    same: "opponent <opponent",
    given: "<oppose: oppose: <face: face:",
    implied: "<:against :against <run:against <play:,against <fight:,against <compete:against,with adversary",
  },
  ...eachOf("cabinet ministry administration", { implied: "<serve:in <member:of <:in <part" }),
  { same: "committee", implied: "<serve:on,in <member:of <:on,in <sit:on" },
  { same: "portfolio", implied: "<responsible:for <charge:of <oversee:" },
  { same: "minister minister+responsible", implied: "responsible:for oversee:", value: "person" },
  { same: "speaker", implied: "speak:at", value: "person" },
  { same: "secretary+general general+secretary", implied: LEADS, value: "person leader" },
  ...eachOf("secretary treasurer whip clerk ambassador envoy registrar", { value: "person" }),
  { same: "spokesperson spokesman spokeswoman", given: "speak:for", implied: "represent:", value: "person" },
  {
    same: "ideology political+ideology",
    implied: `<:COMPOUND <support: <espouse: <advocate:,for <follow: <promote: <believe:in <stand:for <embrace:
      philosophy <subscribe:to <adhere:to <champion: <commit:to <base:on <root:in belief`,
  },
  { same: pairs("political", "position alignment orientation"), given: IS, implied: "position stance <lean:" },
  ...eachOf("coalition alliance bloc caucus faction parliamentary+group", { implied: `${MEMBER} <:in <sit:with,in` }),
  { same: "youth+wing youth+organization", implied: "wing" },
  { same: "endorse: endorser", implied: "support: back:" },
  { same: "other+party", implied: `${MEMBER} party`, value: "party" },
  ...eachOf(pairs("national international european", "affiliation"), { implied: MEMBER, refines: true }),
  { same: "<split:from", given: "<break+away:from <secede:from <separate:from <offshoot" },
  { same: "ally <ally <ally:with,to", given: "ally:with,to <alliance:with" },
  { same: "rival <rival", given: "<rivalry:with rivalry:with", implied: "<compete:with,against compete:with,against" },
  { same: "enemy <enemy foe adversary", implied: "<fight:,against fight:,against opponent <oppose: <battle: battle:" },
  { same: "diplomatic+relation", given: "<diplomatic+relation:with <diplomatic+tie:with" },
  { same: "signatory sign: signer", given: "signatory:to", implied: "party:to <:between" },
  { same: "ratify: ratifier", implied: "approve: party:to" },
  {
    same: "jurisdiction <apply+jurisdiction:to",
    given: "<jurisdiction:over,in",
    implied: "<apply:in,to <cover: <authority:over,in <operate:in <serve:",
  },
];

/** Courts, cases and statutes. */
export const LAW: readonly Sense[] = [
  {
    same: "court",
    implied: `<hear:in,at,before hear: <try:in,at <bring:before,in <:before,in <come:before <go:before <decide:in,at
      decide: rule:on,in <:COMPOUND`,
    value: "court",
  },
  { same: "judge", implied: "judge: preside:over,in,at hear:", value: "person" },
  { same: "chief+justice chief+judge", implied: `${LEADS} preside:over judge justice`, value: "person judge" },
  { same: "decide:", given: "rule:on,in <decision:by,of", implied: "hear:" },
  { same: "plaintiff", given: "bring: file: claimant", implied: "party:to,in sue:in", holder: "case" },
  { same: "defendant", given: "<bring:against <file:against <:against", implied: "party:to,in", holder: "case" },
  { same: "prosecutor prosecute:", value: "person" },
  { same: "lawyer attorney counsel solicitor legal+counsel", implied: "represent: advise: <client act:for" },
  { same: "verdict ruling judgment judgement", implied: "decision outcome result <end:in,with" },
  {
    same: "<convict:of,for conviction",
    given: "<guilty:of <find+guilty:of",
    implied: "crime offense offence",
    holder: "person",
  },
  { same: "criminal+charge <charge:with", given: "<accuse:of <indict:for,on charge" },
  { same: "penalty criminal+penalty punishment <sentence:to", implied: "sentence <punish:with <receive:" },
  {
    same: "prison <imprison:in,at <detain:in,at detention+place",
    given: `<jail:in,at <incarcerate:in,at <lock+up:in,at <serve+time: <serve+sentence: <inmate:of,at,in
      <prisoner:at,in,of <confine:in,at,to`,
    implied: "<hold:in,at",
  },
  { same: "victim", implied: "target" },
  { same: "perpetrator perpetrate: culprit", given: "commit: carry+out:", implied: "responsible:for" },
  { same: "investigator investigate:", implied: "look:into" },
  { same: "enact: legislate:", given: "pass:", implied: "adopt: approve: <act:of <law:of", holder: "law" },
  { same: "repeal:", given: "revoke: abolish:" },
  { same: "amend:", implied: "change: modify: revise: alter: amendment:to,of" },
  { same: "overrule: overturn:", given: "reverse:" },
  { same: "governing+law applicable+law", given: "govern:", implied: "<subject:to <:under law" },
  { same: "legal+form legal+structure legal+status", given: IS, implied: "<incorporate:as <organize:as <register:as" },
  { same: "<incorporate:in <register:in incorporation+place", implied: "<incorporation:in" },
  { same: "beneficiary", given: "benefit:from", implied: "<benefit:" },
  ...eachOf("witness trustee executor guarantor notary", {}),
];

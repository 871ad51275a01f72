import { eachOf, pairs, type Sense } from "./notation.ts";

/** The words of a date's phrase count in any order, so each is written bare and stands for "H did so in V". */
function dated(words: string): string {
  return words.replace(/\S+/g, "<$&:in,on");
}

function event(same: string, given = "", implied = "", rest: Omit<Sense, "same"> = {}): Sense {
  return {
    ...rest,
    along: `date year ${rest.along ?? ""}`,
    same: dated(same),
    given: dated(given),
    implied: dated(implied),
  };
}

const START = "start begin commence";
const CAREER = "career active year professional professionally music musical artist musician performer";
const END = "end finish stop cease";

/** Relations whose values are dates. */
export const TIMES: readonly Sense[] = [
  // Lives.
  event("birth born birthdate birthday dob birthyear", "come+world", "live+start life+start", { holder: "person" }),
  event("death die deathdate dod deceased", "pass+away perish lose+life dead", "pass live+end life+end", {
    holder: "person",
  }),
  event("burial bury interment inter", "lay+rest", "funeral"),
  event("baptism baptize christening christen"),
  event("marriage marry wedding wed", "", "", { along: "get" }),
  event("divorce", "", "", { along: "get" }),
  event("graduation graduate", "", "finish+study complete+study degree", { along: "class" }),
  event("enrollment enrolment enroll enrol matriculation matriculate", "", "join register start+study"),
  event("retirement retire", "", "withdraw stop+work end+career step+down", { along: "go" }),
  event("disappearance disappear", "vanish go+missing"),
  event("ordination ordain"),
  event("canonization canonize"),
  event("beatification beatify"),
  event("feast feast+day", "", "celebrate commemorate"),
  event("arrest", "", "detain"),
  event("conviction convict", "find+guilty"),

  // Careers and terms.
  event(
    `${pairs("active career", "start begin")} work+period+start`,
    `${pairs(START, "career")} start+out`,
    `active ${START} ${pairs(START, "work perform play serve office")} debut perform enter+service take+office
      enter+office`,
    { along: CAREER },
  ),
  event(
    `${pairs("active career", "end")} work+period+end`,
    pairs(END, "career"),
    `retire retirement ${END} ${pairs(END, "work perform play serve office")} leave+office leave+service`,
    { along: CAREER },
  ),
  event("active", "", "work career"),
  event("debut", "first+appear first+appearance", "first+play first+game first+match start+career begin+career", {
    along: "professional professionally",
  }),
  event(
    `${pairs("term office tenure", "start begin")} take+office assume+office`,
    `enter+office come+office ${pairs(START, "term tenure")}`,
    `${START} ${pairs(START, "serve")} come+power`,
    { along: "term office" },
  ),
  event(
    `${pairs("term office tenure", "end")} leave+office`,
    pairs(END, "term tenure"),
    `${END} leave step+down ${pairs(END, "serve")}`,
    { along: "term office" },
  ),
  event("reign+start accession accede", "ascend+throne take+throne come+throne begin+reign", "come+power"),
  event("reign+end", "", "stop+rule cease+rule"),
  event("coronation crown"),
  event("abdication abdicate", "", "step+down"),
  event("election elect", "", "vote"),
  event("appointment appoint", "", "name"),
  event("nomination nominate"),
  event("selection select", "choose pick", "recruit hire"),
  event("draft", "", "pick select choose"),
  event("induction induct"),
  event("promotion promote"),
  event("enlistment enlist", "", "join sign+up"),
  event("hire", "recruit take+on", "join start employ start+work begin+work employ+start", { along: "company work" }),
  event("join", "", "start member come", { along: "company" }),
  event("termination terminate", "", "end leave"),
  event("resignation resign", "quit step+down", "leave"),
  event("leave exit", "depart", "", { along: "company" }),
  event("award", "", "win receive give"),

  // Beginnings and ends.
  event("start begin commence commencement", "kick+off break+out outbreak", "", { along: "work" }),
  event("start+date start+time", "", "join work+start run+start last+start employ+start"),
  event("end+date end+time", "", "leave work+end run+end last+end employ+end"),
  event("end", "finish conclude conclusion", "stop cease close"),
  event(
    "found foundation establish establishment inception formation form est",
    "set+up create creation",
    "start begin originate date exist existence exist+start operate+start come+existence come+being institute erect",
    { along: "first originally back" },
  ),
  event("creation create", "", "make date originate invent", { along: "first originally" }),
  event("incorporation incorporate", "", "form register"),
  event("charter", "", "establish"),
  event("settlement settle", "", "", { along: "first" }),
  event("independence", "independent", "", { along: "gain win achieve declare" }),
  event("admission admit", "", "join enter"),
  event(
    "dissolution dissolve disband defunct abolish abolition disestablish extinction dissolve+abolish+or+demolish",
    "extinct cease+exist wind+up wound+up break+up split+up",
    "end exist+end operate+end close fold shut+down close+down cease cease+operation",
  ),
  event("closure close", "shut shut+down close+down", "cease+operation", { along: "door" }),
  event("opening open", "", "inaugurate inauguration start+operate begin+operation", {
    along: "first door public business",
  }),
  event("inauguration inaugurate", "", "open opening unveil"),
  event("reopening reopen"),
  event("dedication dedicate"),
  event("consecration consecrate"),
  event("unveiling unveil", "reveal", "present"),
  event("merger merge"),
  event("acquisition acquire purchase buy", "", "obtain get"),
  event("sale sell"),
  event("ipo", "go+public float", "list"),
  event("rename", "change+name"),

  // Building and making.
  event("build construction construct", "erect put+up", "date make"),
  event(
    pairs("build construction", "start begin"),
    `${pairs(START, "construct build construction")} break+ground groundbreaking`,
    `${pairs(START, "work")} ${START}`,
    { along: "work construction building" },
  ),
  event("groundbreaking", "break+ground", pairs(START, "construction")),
  event(pairs("build construction", "end"), "complete completion finish", "build construct build+end construct+end", {
    along: "work construction building",
  }),
  event("completion complete", "finish", "build construct end done conclude build+end construct+end", {
    along: "work construction building",
  }),
  event("renovation renovate refurbishment refurbish", "remodel", "restore modernize"),
  event("restoration restore"),
  event("rebuild reconstruction reconstruct"),
  event("expansion expand", "enlarge extend extension"),
  event("demolition demolish", "tear+down pull+down knock+down raze", "destroy"),
  event("destruction destroy"),
  event("installation install", "", "fit set+up"),
  event("designation designate", "", "list declare"),
  event("inscription inscribe", "", "list add"),
  event("add", "", "list include enter"),
  event("manufacture production produce", "make", "build"),
  event(
    pairs("production manufacture", "start begin"),
    `${pairs(START, "production produce manufacture make build")} first+produce first+make first+manufacture first+build
      enter+production go+production first+production`,
    "produce make manufacture build introduce",
  ),
  event(
    pairs("production manufacture", "end"),
    `${pairs(END, "production produce manufacture make build")} last+produce last+make last+manufacture last+build
      last+production discontinue`,
    "",
  ),
  event("model+year", "", "model"),
  event("design", "", "conceive"),
  event("invention invent", "", "create devise"),
  event("discovery discover", "", "find spot detect identify first+observe first+see first+sight", { along: "first" }),
  event("introduction introduce", "", "launch debut come+out release first+appear bring+out", { along: "first" }),
  event("discontinuation discontinue", "", "withdraw phase+out drop"),

  // Service.
  event(
    pairs("service", "start begin entry enter"),
    "go+service come+service put+service",
    "join start+serve begin+serve",
  ),
  event(pairs("service", "end"), "leave+service", "retire withdraw stop+serve"),
  event("commission", "enter+commission", "enter+service"),
  event("decommission", "", "retire leave+service withdraw"),
  event("launch", "", "", { along: "first" }),
  event("lay+down keel+lay", "keel"),
  event("maiden+voyage first+voyage", "first+sail first+trip maiden+trip", "sail set+sail"),
  event("first+flight maiden+flight", "first+fly first+launch maiden+launch", "fly launch debut", { along: "time" }),
  event("last+flight final+flight", "last+fly last+launch final+launch", "fly launch", { along: "time" }),
  event("landing land", "touch+down"),
  event("sinking sink", "go+down founder"),
  event("scrap", "break+up"),
  event("order", "", "place"),
  event("delivery deliver", "", "arrive"),
  event("shipment ship dispatch", "send+out", "send"),
  event("arrival arrive", "", "come get"),
  event("departure depart", "leave set+off"),
  event("first+ascent", "first+climb first+ascend first+scale first+summit", "climb ascend scale"),
  event("last+eruption", "last+erupt", "erupt eruption"),

  // Works.
  event("release", "come+out", "issue publish put+out bring+out launch debut appear available date open premiere", {
    along: "first",
  }),
  event("publication publish", "come+out", "release issue print appear put+out date", { along: "first" }),
  event(
    "first+publication first+publish",
    "first+appear first+release first+issue first+print",
    "publish come+out release",
  ),
  event("premiere", "first+perform first+performance first+show", "debut open"),
  event("air broadcast", "", "show transmit televise"),
  event(
    "first+air first+broadcast original+air",
    "premiere debut first+show",
    `air broadcast ${START} ${pairs(START, "air broadcast run")} launch`,
    { along: "originally episode" },
  ),
  event(
    "last+air last+broadcast final+air",
    "last+show final+episode last+episode finale",
    `air broadcast ${END} air+end broadcast+end run+end`,
  ),
  event("recording record", "", "tape"),
  event("composition compose", "write"),
  event("issue", "", "date"),

  // Papers and records.
  event("signature sign", "", "conclude"),
  event("ratification ratify"),
  event("enactment enact", "pass", "adopt"),
  event("adoption adopt"),
  event("effective", "take+effect come+effect come+force enter+force go+effect", "start begin apply"),
  event("repeal", "revoke"),
  event("decision decide", "rule"),
  event("filing file", "", "submit lodge"),
  event("submission submit", "", "send file hand+in"),
  event("approval approve", "sign+off authorize"),
  event("registration register signup sign+up", "", "join enroll"),
  event("announcement announce"),
  event("due deadline", "", "expect", { along: "fall" }),
  event("expiry expiration expire", "run+out lapse", "end"),
  event("renewal renew", "", "", { along: "due" }),
  event("cancellation cancel", "call+off"),
  event("payment pay", "", "settle"),
  event("invoice", "bill"),
  event("update modification modify", "change edit revise", "", { along: "last" }),
  event("resolution resolve", "solve fix"),
  event("report", "", "raise file log"),
  event("review", "", "check"),
  event("inspection inspect", "", "check"),
  event("contact", "", "reach"),
  event("schedule", "plan", "set"),
  event("event+date", "occur happen hold"),
  ...eachOf("date year point+time", {
    given: dated("occur happen"),
    implied: `${dated("hold fight date")} <:on,in,of,COMPOUND`,
  }),
  // "A 1968 film", "the 1863 battle".
  ...eachOf("release publication publish premiere model+year", { implied: "<:COMPOUND,of" }),
];

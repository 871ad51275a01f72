import { eachOf, pairs, type Sense, whenAny } from "../notation.ts";
import { dated, END, event, START } from "./event.ts";

/** The dates of works, papers and records. */
export const RECORDS: readonly Sense[] = [
  // Works.
  event(
    "release",
    "come+out",
    "issue publish put+out bring+out launch debut appear available date date+start open premiere drop go+sale hit+shelf hit+store hit+cinema hit+theater reach+cinema",
    {
      along: "first",
    },
  ),
  event("publication publish", "come+out", "release issue print appear put+out bring+out date date+start", {
    along: "first",
  }),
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
    `air broadcast ${START} ${pairs(START, "air broadcast run")} launch go+air hit+screen`,
    { along: "originally episode television tv screen" },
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
  ...whenAny("work", { same: "year date", implied: dated("create make produce date+start") }),
  ...whenAny("painting", { same: "year date inception creation", implied: dated("paint") }),
  ...whenAny("book novel publication", { same: "year date", implied: dated("publish come+out appear") }),
  ...whenAny("film movie album song game", { same: "year date", implied: dated("release come+out") }),
  ...whenAny("festival tournament competition event", {
    same: "found establish inception",
    implied: dated("first+hold first+stage first+play first+run hold+start"),
  }),
  event("first+issue first+edition", "first+publish first+appear first+come+out first+print", "launch start begin"),
  event(
    "final+issue last+issue",
    "last+publish last+appear last+print cease+publication cease+publish stop+publish",
    "publish+end",
  ),
  event("list listing", "", "go+market put+market put+sale go+sale come+market market+start"),
  ...["lease", "contract", "subscription", "warranty", "license"].map((paper) =>
    event(`${paper}+end ${paper}+expiry`, `${paper}+expire ${paper}+run+out ${paper}+lapse`, "", { along: "run last" }),
  ),
  event("check+in checkin", "", "arrive"),
  event("check+out checkout", "", "leave depart"),
  event("booking book reservation reserve"),
  event("hearing hear"),
  event("argue argument"),
  event("sentencing sentence"),
  event("maturity mature", "", "due"),
  event("refund", "repay"),
  event("return", "send+back bring+back"),
  event("deployment deploy", "roll+out", "go+live"),
  event("end+life end+support", "", "support+end"),
  event("harvest", "pick"),
  event("vintage", "", "date+start"),
];

import { pairs, type Sense, whenAny } from "../notation.ts";
import { dated, END, event, START } from "./event.ts";

const CAREER = "career active year professional professionally music musical artist musician performer";

/** The dates of a life and a career. */
export const LIVES: readonly Sense[] = [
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
  event("retirement retire", "", "withdraw stop+work end+career step+down stop+play quit", { along: "go" }),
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
  ...whenAny("band", { same: pairs("active", "start begin"), implied: dated("form found get+together come+together") }),
  ...whenAny("band", { same: pairs("active", "end"), implied: dated("disband split split+up break+up") }),
  event("active", "", "work career"),
  event("debut", "first+appear first+appearance", "first+play first+game first+match start+career begin+career", {
    along: "professional professionally",
  }),
  event(
    `${pairs("term office tenure", "start begin")} take+office assume+office`,
    `enter+office come+office ${pairs(START, "term tenure")}`,
    `${START} ${pairs(START, "serve")} come+power swear inaugurate take+post assume+post`,
    { along: "term office" },
  ),
  event(
    `${pairs("term office tenure", "end")} leave+office`,
    pairs(END, "term tenure"),
    `${END} leave step+down stand+down leave+post ${pairs(END, "serve")}`,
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
  event("hire", "recruit take+on", "come+aboard join start employ start+work begin+work employ+start", {
    along: "company work",
  }),
  event("join", "", "start member come", { along: "company" }),
  event("termination terminate", "", "end leave"),
  event("resignation resign", "quit step+down", "leave"),
  event("leave exit", "depart", "", { along: "company" }),
  event("award", "", "win receive give"),
  event("turn+pro turn+professional", "go+pro go+professional professional pro", "pro+start professional+start"),
  event("discharge", "release send+home", "leave go+home", { along: "hospital" }),
  event("diagnosis diagnose"),
  event("vaccination vaccinate", "immunize"),
  event("foal", "born birth", "", { holder: "animal horse" }),
  event("knighthood knight"),
  event("emigration emigrate immigration immigrate", "", "move"),
  event("naturalization naturalize", "", "citizen citizenship"),
  event("defection defect"),
  event("exile", "banish"),
  event("execution execute", "put+death"),
  event("assassination assassinate", "", "kill murder die death"),
];

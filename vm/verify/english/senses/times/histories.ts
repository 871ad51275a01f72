import { pairs, type Sense, whenAny } from "../notation.ts";
import { dated, END, event, START } from "./event.ts";

/** When things were begun, made, used and ended. */
export const HISTORIES: readonly Sense[] = [
  // Beginnings and ends.
  event("start begin commence", "commencement kick+off break+out outbreak", "", { along: "work" }),
  event("commencement", "start begin", "take+effect come+force come+effect enter+force"),
  event("start+date start+time", "", "join work+start run+start last+start employ+start"),
  event("end+date end+time", "", "leave work+end run+end last+end employ+end"),
  event("end", "finish conclude conclusion", "stop cease close"),
  event(
    "found foundation establish establishment inception formation form est",
    "set+up create creation",
    "start begin originate date exist existence exist+start operate+start come+existence come+being institute erect launch inaugurate born go+back+end trace+back+end trace+history+back+end date+back+start business+start run+start constitute",
    { along: "first originally back" },
  ),
  event("creation create", "", "make date date+start originate invent devise conceive go+back+end", {
    along: "first originally",
  }),
  event("incorporation incorporate", "", "form register"),
  event("charter", "", "establish"),
  event("settlement settle", "", "", { along: "first" }),
  event("independence", "independent", "", { along: "gain win achieve declare" }),
  event("admission admit", "", "join enter"),
  event(
    "dissolution dissolve disband defunct abolish abolition disestablish extinction dissolve+abolish+or+demolish",
    "extinct cease+exist wind+up wound+up break+up split+up",
    "end exist+end operate+end close fold shut+down close+down cease cease+operation cease+trade last+end",
  ),
  event("liquidation liquidate", "", "wind+up"),
  event("closure close", "shut shut+down close+down", "cease+operation stop+operate cease+trade operate+end open+end", {
    along: "door traffic passenger",
  }),
  event(
    "opening open",
    "",
    "inaugurate inauguration start+operate begin+operation open+start operate+start start+operation commence+operation come+use",
    {
      along: "first formally ceremony door public business traffic passenger visitor",
    },
  ),
  event("inauguration inaugurate", "", "open opening unveil", { along: "ceremony formally" }),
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
  event("build construction construct", "erect put+up go+up", "date make date+start date+back+start go+back+end raise"),
  event(
    pairs("build construction", "start begin"),
    `${pairs(START, "construct build construction")} break+ground groundbreaking`,
    `${pairs(START, "work")} ${START}`,
    { along: "work construction building" },
  ),
  event("groundbreaking", "break+ground", pairs(START, "construction work build")),
  event(pairs("build construction", "end"), "complete completion finish", "build construct build+end construct+end", {
    along: "work construction building",
  }),
  event(
    "completion complete",
    "finish",
    "wrap+up build construct erect ready date+start end done conclude build+end construct+end",
    {
      along: "work construction building",
    },
  ),
  event(
    "renovation renovate refurbishment refurbish",
    "remodel revamp done+up do+up",
    "restore modernize overhaul update",
  ),
  event("restoration restore"),
  event("rebuild reconstruction reconstruct"),
  event("expansion expand", "enlarge extend extension"),
  event("demolition demolish", "tear+down pull+down knock+down raze", "destroy"),
  event("destruction destroy", "", "raze ruin wreck"),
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
    "leave+production halt+production halt+manufacture phase+out",
    { along: "stay remain continue" },
  ),
  event("model+year", "", "model"),
  event("design", "", "conceive"),
  event("invention invent", "", "create devise come+up date+start"),
  event("discovery discover", "", "find spot detect identify first+observe first+see first+sight sight", {
    along: "first",
  }),
  event(
    "introduction introduce",
    "",
    "launch debut come+out release first+appear bring+out unveil go+sale hit+market date+start",
    { along: "first" },
  ),
  ...whenAny("vehicle aircraft ship locomotive weapon", {
    same: "introduction introduce",
    implied: dated("enter+service go+service come+service"),
  }),
  ...whenAny("vehicle aircraft ship locomotive weapon", {
    same: "retirement retire",
    implied: dated("leave+service withdraw+service retire+service decommission"),
  }),
  event("discontinuation discontinue", "", "withdraw phase+out drop"),

  // Service.
  event(
    pairs("service", "start begin entry enter"),
    "go+service come+service put+service",
    "join join+up start+serve begin+serve serve+start",
  ),
  event(pairs("service", "end"), "leave+service", "retire withdraw stop+serve serve+end"),
  event("commission", "enter+commission", "enter+service"),
  event("decommission", "", "retire leave+service withdraw pay+off"),
  event("launch", "", "", { along: "first" }),
  ...whenAny("mission rocket spacecraft satellite", { same: "launch", implied: dated("liftoff go+up send+up") }),
  event("lay+down keel+lay", "keel", "", { holder: "ship vessel" }),
  event("ship+launch", "", "launch", { holder: "ship vessel" }),
  event("maiden+voyage first+voyage", "first+sail first+trip maiden+trip", "sail set+sail", {
    along: "set out embark",
    holder: "ship vessel",
  }),
  event(
    "first+flight maiden+flight",
    "first+fly first+launch maiden+launch first+take+air first+take+sky",
    "fly launch debut",
    { along: "time" },
  ),
  event("last+flight final+flight", "last+fly last+launch final+launch", "fly launch", { along: "time" }),
  event("landing land", "touch+down", "come+down"),
  event("sinking sink", "go+down founder"),
  event("scrap", "break+up"),
  event("order", "", "place"),
  event("delivery deliver", "", "arrive"),
  event("shipment ship dispatch", "send+out", "send"),
  event("arrival arrive", "", "come get"),
  event("departure depart", "leave set+off"),
  event("first+ascent", "first+climb first+ascend first+scale first+summit", "climb ascend scale", {
    along: "time successfully",
    holder: "mountain",
  }),
  event("last+eruption", "last+erupt", "erupt eruption", { holder: "volcano mountain" }),
];

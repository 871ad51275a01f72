import { eachOf, IS, type Sense, whenAny } from "../notation.ts";
import { LEADS, MEMBER } from "./phrases.ts";

const TOOK_PART = "<participate:in <participant:in,of <take+part:in <involve:in <part:in <engage:in involve:";
const FOUGHT = `<fight:in,at,during <serve:in,at,during <:in,at <see+action:in,at,during <veteran:of <combat:in <see+combat:
  <see+action: <see+service:  ${TOOK_PART}`;
const SERVED = `<serve:in,with,for,under <:in,with,of,COMPOUND <member:of <part <belong:to <join: <enlist:in,with
    <service:in,with <veteran:of`;
const FLEW = `<fly:on,in,aboard,with <serve:on,in,aboard <:on,aboard,in <crew:of,on,for <crew: <crew+member:of,on,for,in
  <member:of,on <part <go:on <work:on <astronaut:on,of,in <travel:on,aboard <assign:to ${TOOK_PART}`;

/** Armies, wars and other events. */
export const MILITARY: readonly Sense[] = [
  ...eachOf("battle war conflict campaign engagement", { implied: FOUGHT }),
  { same: "battle", value: "battle conflict event" },
  { same: "war", value: "war conflict event" },
  { same: "battle+war", implied: `${FOUGHT} battle war`, value: "conflict event" },
  { same: "<fight:in,at", implied: FOUGHT, value: "conflict event" },
  ...whenAny("conflict", {
    same: "<part conflict war",
    implied: "<:during <fight:during,in <occur:during,in <happen:during,in",
  }),
  {
    same: "part+military+conflict",
    implied: `<part <:during,in,of <fight:during,in <occur:during,in <happen:during,in <belong:to include: <battle
        <engagement`,
    holder: "battle conflict event",
    value: "conflict event",
  },
  {
    same: "military+branch service+branch military+service armed+force",
    given: "branch service",
    implied: `${SERVED} <fight:for,with,in <career:in,with`,
    along: "military",
  },
  ...whenAny("person", { same: "branch service unit", implied: SERVED }),
  ...eachOf("military+unit regiment battalion brigade squadron corps platoon", { implied: `${SERVED} unit` }),
  {
    same: "allegiance",
    given: "<loyal:to <allegiance:to loyalty",
    implied: "<serve:,for <fight:for <side:of <side:with side:>on",
  },
  {
    same: "rank military+rank",
    implied: `${IS} <rank:as <serve:as <promote:to <rise:to <reach: <attain: <hold: <achieve:`,
  },
  {
    same: "commander command: commanding+officer",
    given: "command:of <command:of command:>under",
    implied: `${LEADS} command:in,at,during`,
    value: "person commander leader",
  },
  ...whenAny("conflict", {
    same: "commander",
    implied: "command:in,at,during fight:in,at,during lead:in,at,during",
    along: "troop force army",
  }),
  { same: "commander+chief", implied: `${LEADS} commander command:`, value: "person" },
  { same: "<deploy:to,in <post:to", implied: "<serve:in <send:to" },
  {
    same: "military+command command+hold",
    given: "<command: <commander",
    implied: "<lead: <charge:of",
    holder: "person commander",
  },
  { same: "garrison <garrison:in,at <station:in,at", implied: "<base:in,at <:in,at base home headquarters" },
  {
    same: "combatant belligerent",
    given: "fight:in,at",
    implied: `participate:in take+part:in participant:in,of involve:in <involve: side:in party:to take+part:
      engage:in battle:in,at <fight:between <:between <pit: force:in,at`,
    holder: "conflict event",
  },
  {
    same: "result outcome",
    given: "<result:in <end:in,with",
    implied: `${IS} <lead:to <conclude:in,with <finish:in,with <end:as <culminate:in`,
  },
  { same: "victor", given: "win: winner victorious:in,at prevail:in,at" },
  { same: "significant+event key+event", implied: "event" },
  { same: "besiege: besieger", given: "lay+siege:to", implied: "attack:" },
  { same: "<surrender:to", given: "<capitulate:to <yield:to" },
  { same: "loser lose:", given: "defeat:in,at" },
  { same: "<defeat: <beat:", given: "lose:to <win:against,over <victory:over,against" },
  ...eachOf("conquer: capture: annex:", { implied: "take: seize:" }),
  { same: "destroy:", given: "<destruction:by", implied: "ruin:" },
  { same: "invade: invader", implied: "attack:" },
  { same: "attacker attack:", given: "<attack:by,from" },
  { same: "defender defend:", implied: "protect:" },
  {
    same: "participant attendee",
    given: "participate:in take+part:in take+part:",
    implied: "attend: :at,in involve:in <involve: join: compete:in,at appear:at,in <feature: present:at",
  },
  { same: "<participant:in,of <participate:in <take+part:in", given: TOOK_PART, implied: "<:in,at" },
  {
    same: "organizer organize:",
    given: "arrange: auspices:>under",
    implied: "run: hold: stage: put:on host: put+together: :behind responsible:for",
  },
  { same: "host host:", implied: "hold:" },
  ...eachOf("host+city host+country host+nation", {
    given: "host: host <hold:in",
    implied: "<:in <stage:in <play:in",
    holder: "event",
  }),
  {
    same: "venue",
    given: "<hold:at,in host: play+host:",
    implied: `<:at,in <play:at,in <stage:at,in location site <occur:at,in <happen:at,in home home:to stage: <use:
      <contest:at,in setting`,
    value: "place venue",
  },
  ...eachOf("era period epoch century", {
    implied: "<:in,from,during,of,COMPOUND <date:from,to <belong:to <live:in,during",
  }),
  ...eachOf("culture civilization", { implied: "<belong:to <:from,of,COMPOUND <part <associate:with" }),
  { same: "excavator excavate:", given: "dig+up: unearth:" },
];

/** Explorers, their missions and their crews. */
export const CREWS: readonly Sense[] = [
  ...eachOf("expedition voyage", {
    implied: `${TOOK_PART} <member:of <:on <part <join: <go:on <sail:on <serve:on <travel:on`,
  }),
  { same: "<crew+member:of,on <crew:of,on", implied: FLEW, along: "crew", holder: "person member" },
  { same: "backup+crew reserve+crew", implied: "backup", along: "member", value: "person" },
  { same: "navigator navigate:", implied: "crew+member", value: "person" },
  { same: "passenger", implied: "travel:on,in,aboard <carry: :aboard,on" },
  { same: "explorer explore:", value: "person" },
  {
    same: "first+ascent first+ascender first+ascent+person",
    implied: "climb: ascend: scale: summit:",
    along: "first",
    holder: "mountain",
  },
  { same: "select: selector", given: "choose: pick: <selection:by", implied: "recruit: hire:" },
  {
    same: "selection selection+group astronaut+group",
    implied: `<select:in,for,with,as <choose:in,for <pick:in ${MEMBER}`,
  },
];

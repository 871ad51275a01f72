import { eachOf, IS, pairs, type Sense, whenAny } from "../notation.ts";
import { LEADS, PLAYS_FOR } from "./phrases.ts";

const SIDE = "team club side";
const COMPETES =
  "<play:in <compete:in <participate:in <take+part:in <:in,of,COMPOUND <member:of <part <belong:to <feature:in";
const HOME = `<play:at,in <base:at,in home home:to <home:at,in <game:at,in <match:at,in host: <use:
  ${pairs("home", "ground stadium venue field pitch arena turf court")} venue`;

/** Players, clubs and contests. */
export const SPORT: readonly Sense[] = [
  {
    same: "club",
    given: "<play:for team side",
    implied: `${PLAYS_FOR} <sign:to,for,with <join: <attach:to`,
    along: "football soccer squad",
    holder: "player",
    value: SIDE,
  },
  {
    same: "team",
    given: "<:on,in <member:of <play:for",
    implied: `${PLAYS_FOR} <work:in,on,with,for <join: club side squad`,
    value: "team",
  },
  {
    same: "<play:for sport+team <member+sport+team:of",
    given: "team club <player:for,of",
    implied: PLAYS_FOR,
    holder: "person player athlete",
    value: SIDE,
  },
  ...whenAny("driver", { same: "team", implied: "<drive:for <race:for,with" }),
  ...whenAny("cyclist rider", { same: "team", implied: "<ride:for <race:for,with" }),
  {
    same: pairs("youth junior", "club team"),
    given: "<play+youth:for,with,at,in <youth+player:for,at,with,of <youth+career:at,with,in <junior:at,for,with",
    implied: "academy <academy:of,at youth+side",
    earlier: `${PLAYS_FOR} <train:at,with`,
    along: "youth junior young level football",
    holder: "person player athlete footballer",
    value: SIDE,
  },
  {
    same: "national+team nationalteam national+side national+squad",
    given: "<play+internationally:for <cap:for cap: <international:for",
    implied: `${PLAYS_FOR} team`,
    along: "internationally international level",
    holder: "person player athlete",
    value: "team side",
  },
  {
    same: pairs("debut", "team club"),
    given: `<debut:for,with,at,in <first+game:for,with <first+play:for,with first+team first+club
      <first+appearance:for,with <make+debut: <make+first+appearance: <play+first+game: <play+first+match:`,
    implied: `${pairs("<start <begin", "career:with,at,for,in")} <start:with,at,for <start+out:with,at`,
    earlier: PLAYS_FOR,
    along: "professional professionally",
    holder: "person player athlete",
    value: SIDE,
  },
  {
    same: `${pairs("draft", "team club")} draft:`,
    given: "<draft:to,into,for <draft+pick:of,for,by",
    implied: "pick: select: choose: <pick:of",
    along: "draft",
    holder: "person player athlete",
    value: SIDE,
  },
  { same: "loan+club <loan:to,at", given: "<lend:to", implied: "<play:for,at", holder: "player person", value: SIDE },
  {
    same: pairs("college university", "team"),
    implied: "team",
    earlier: PLAYS_FOR,
    along: "college",
    holder: "player person",
    value: "team",
  },
  {
    same: `${pairs("managed coached", "club team")} managerclub`,
    given: "<manage: <coach: <manager <coach",
    implied: "<charge:of <lead:",
    holder: "person manager coach",
    value: SIDE,
  },
  {
    same: "league",
    given: "<play:in <compete:in",
    implied: `${COMPETES} division competition <participant:in,of <competitor:in,of <team:in,of <club:in,of <side:in
      <play:within <involve:in <appear:in <field+team: <play+football: <contest: include: <ply+trade: <active:in`,
    along: "football soccer",
    value: "league competition",
  },
  ...eachOf("conference athletics competition tournament championship", { implied: COMPETES }),
  ...whenAny("team club", { same: "division tier", implied: COMPETES }),
  {
    same: "season",
    implied: `<play:in,during <compete:in,during <participate:in <take+part:in <:in <active:in,during <feature:in
      <involve:in`,
    value: "season",
  },
  {
    same: `ground stadium arena ballpark ${pairs("home", "ground stadium venue arena field")}`,
    given: "home+pitch <ground:in,at <stadium:in,at",
    implied: `${HOME} <play+game: <play+match: <host+game: <host+match: <call+home: <locate:at <reside:at
      <tenant:of,at base`,
    along: "home play game match fixture",
    value: "ground stadium venue place",
  },
  { same: "ground home+ground", holder: SIDE },
  { same: "training+ground training+facility", given: "<train:at,in <practice:at,in" },
  ...whenAny("stadium ground", { same: "tenant occupant", implied: "play:at,in" }),
  {
    same: "coach coach: trainer",
    given: "train: <train:under",
    implied: "<play:under charge:of lead: manager manage: <work:with,under guidance:>under instruct: guide:",
    value: "person coach",
  },
  ...whenAny("team club", { same: "manager", implied: "coach coach: <play:under lead: head:" }),
  {
    same: "captain captain: skipper",
    given: "skipper:",
    implied: "lead: leader wear+armband:",
    value: "person captain",
  },
  { same: "general+manager gm", implied: "run:", value: "person manager" },
  {
    same: "champion title+holder",
    given: "win: winner champion:in,at win+title: win+championship:",
    implied: `win+title:in,of win+championship:in,of victor hold+title: take+title: claim+title: triumph:in,at
      lift+title: lift+trophy: clinch+title: secure+title:`,
    along: "title championship crown",
    holder: "competition",
    value: "champion winner",
  },
  {
    same: "defending+champion reigning+champion current+champion",
    implied: "champion win: winner hold+title:of,in hold+title: title+holder",
    value: "champion winner",
  },
  {
    same: "most+champion most+title most+successful+club most+successful+team",

    earlier: "win: winner",
    along: "most time",
  },
  { same: "runner+up runnerup", given: "finish+second:in,at come+second:in,at second:in second+place:in,at" },
  {
    same: "top+scorer top+goalscorer leading+scorer",
    given: "score+most:in,for",
    implied: "scorer score:in,for",
    along: "goal",
    value: "person player",
  },
  { same: "mvp most+valuable+player", value: "person player" },
  ...["gold", "silver", "bronze"].map((metal) => ({
    same: `${metal}+medalist ${metal}+medallist`,
    given: `${metal}:in,at ${metal}+medal:in,at`,
    implied: "medalist medallist medal:in,at",
    along: "win take",
  })),
  { same: "<promote:to promotion", given: "<go+up:to <move+up:to <promotion:to" },
  { same: "<relegate:to relegation", given: "<go+down:to <drop:to <demote:to <relegation:to" },
  {
    same: "player squad roster",
    given: "play:for",
    implied: "play:in,at,with,on member :in,on part <include:",
    value: "player person",
  },
  { same: "teammate <teammate", given: "<play:with,alongside play:with,alongside", holder: "person", value: "person" },
  { same: "<qualify:for", implied: "<reach:" },
  {
    same: "doubles+partner dance+partner",
    implied: "partner <partner <partner:,with <play+doubles: <team+up:with <pair:with <pair+up:with",
    value: "person",
  },
  { same: "assistant+coach assistant+manager", implied: "assistant:at,with,for", value: "person" },
  { same: "<transfer:from <trade:from", implied: "<move:from <leave: <come:from" },
  { same: "<transfer:to <trade:to", implied: "<move:to <join: <go:to" },
  {
    same: "sport",
    implied:
      "<play: <compete:in <:COMPOUND,in <practice: <practise: <participate:in <do: <take+part:in <player discipline",
    value: "sport",
  },
  {
    same: "sport+offer",
    given: "<offer:",
    implied: "sport play:at,in <play: available:at :OWNER <provide:",
    value: "sport",
  },
  {
    same: "sport+country represent+country",
    given: "<represent: <compete:for <play:for",
    implied: "country",
    holder: "athlete",
    value: "country",
  },
  {
    same: "sport+governing+body",
    value: "body organization",
  },
  { same: "sport+governing+body", when: "sport", implied: "govern: governing+body regulate: oversee: run:" },
  {
    same: "playing+position player+position position+play field+position position+play+team",
    given: "position <play:as,at,in, <:IS,COMPOUND",
    implied: "role",
    holder: "player person",
  },
  { same: "referee umpire referee:", given: "officiate:,at,in umpire:", implied: "official", value: "person" },
  {
    same: "home+team home+side",
    given: "host: host play+home:in",
    implied: "play:in",
    holder: "match game",
    value: "team side",
  },
  {
    same: "away+team away+side visiting+team",
    given: "visitor play+away:in",
    implied: "play:in",
    holder: "match game",
    value: "team side",
  },
  { same: "farm+team feeder+club reserve+team", implied: "affiliate", value: SIDE },
  { same: "kit+supplier kit+manufacturer", given: "supply+kit:for,to,of make+kit:for,of", implied: "supplier" },
  { same: "shirt+sponsor kit+sponsor", implied: "sponsor sponsor:" },
  {
    same: "weight+class weight+division",
    given: IS,
    implied: "<fight:at,in,as <compete:at,in,as division class",
  },
  ...eachOf("batting+style bowling+style playing+style stance", { implied: `${IS} style` }),
  { same: "commissioner", implied: `${LEADS} oversee:`, value: "person" },
  { same: "jockey rider", given: "ride:", value: "person" },
  { same: "record+holder", given: "hold+record:in,for,of" },
  { same: "fan supporter", given: "support:" },
];

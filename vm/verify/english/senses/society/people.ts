import { eachOf, IS, pairs, type Sense, whenAny } from "../notation.ts";
import { FROM, NAMED, PLACE } from "./phrases.ts";

const BORN = "<born:in,at,on <birth:in,at <come+world:in,at";
const NATIVE = `${FROM} <:of <native:of,to <originate:from,in origin`;
const DIED = "<die:in,at,on <pass+away:in,at <death:in,at <pass:in <perish:in,at <lose+life:in,at <meet+end:in,at";
const BURIED = "<bury:in,at <inter:in,at <entomb:in,at <lay+rest:in,at <rest:in,at <grave:in,at <tomb:in,at";
const LIVES = "<live:in,at <reside:in,at <resident:of,in <dwell:in <inhabit: <inhabitant:of <domicile:in,at";
const CITIZEN = "<citizen:of <national:of <citizenship:of,in,from";
const WON = "<win: <receive: <award:as,with award:to <recipient <winner <earn: <honor:with <get: <give:as give:to";

/** A person's life, origin, work and standing. */
export const PEOPLE: readonly Sense[] = [
  {
    same: `birthplace ${pairs("birth", "place location")} <born:in,at`,
    given: `${BORN} <start+life: <begin+life:`,
    implied: `${NATIVE}`,
    along: "originally occur happen",
    holder: "person",
    value: PLACE,
  },
  ...eachOf(`${pairs("birth born", "city town country state")} ${pairs("birth", "region county province village")}`, {
    given: BORN,
    implied: `${NATIVE} birthplace birth+place`,
    along: "originally",
    holder: "person",
    value: PLACE,
  }),
  {
    same: `deathplace ${pairs("death", "place location")} <die:in,at`,
    given: `${DIED}`,
    along: "occur happen",
    holder: "person",
    value: PLACE,
  },
  ...eachOf(pairs("death", "city town country state region county"), {
    given: DIED,
    implied: "death+place",
    holder: "person",
    value: PLACE,
  }),
  {
    same: "death+cause <die:of,from",
    given: "<succumb:to <death:from <pass+away:from,of cause+die",
    implied: "kill:",
    holder: "person",
  },
  { same: "death+manner", given: "<die:of,from,in,through", holder: "person" },
  { same: "kill: killer", implied: "<die+hand:of cause+death" },
  { same: "murder: murderer", implied: "kill: killer" },
  {
    same: `${pairs("burial resting rest interment", "place")} ${pairs("burial", "site location")} burial gravesite <bury:in,at <inter:in,at`,
    given: `${BURIED} grave tomb <burial:in,at <final+rest:in,at <remains:in,at`,
    along: "final lie lay",
    holder: "person",
    value: PLACE,
  },
  { same: "cemetery graveyard", given: BURIED, value: PLACE },
  {
    same: "residence home+location <live:in,at <reside:in,at <resident:of,in domicile",
    given: LIVES,
    implied: "home home:to <base:in <settle:in <stay:in <make+home:in <call+home: <home:in <:in <make+home:",
    value: PLACE,
  },
  {
    same: "hometown home+town home+city native+town",
    implied: `${FROM} <native:of home`,
    value: `${PLACE} town`,
  },
  ...eachOf(`homeland ${pairs("home native", "country state land")}`, {
    implied: `${NATIVE} home <:COMPOUND`,
    along: "originally",
    value: PLACE,
  }),
  { same: "<raise:in <grow+up:in <bring+up:in", implied: `${FROM} <spend+childhood:in`, holder: "person" },
  { same: "<base:near", given: "<:near <live:near" },
  { same: "official+residence", implied: "<live:in,at <reside:in,at residence home" },
  ...eachOf(pairs("residence", "city town country state place"), {
    given: LIVES,
    implied: "residence home <base:in",
    value: PLACE,
  }),
  { same: "<emigrate:to <immigrate:to <migrate:to", implied: "<move:to <settle:in <relocate:to" },
  {
    same: "nationality",
    given: `${CITIZEN} <:COMPOUND,ADJECTIVE citizenship`,
    implied: `${FROM} <:of country nation <belong:to <passport:of,from origin national+origin homeland home+country`,
    along: "nationality citizen national",
  },
  {
    same: "citizenship <citizen:of citizenship+country",
    given: `${CITIZEN} <:COMPOUND,ADJECTIVE nationality`,
    implied: `${FROM} <:of country <passport:of,from`,
    along: "citizen national",
    holder: "person citizen",
  },
  {
    same: "ethnicity",
    given: `${IS} ethnic+group ethnic+background ethnic+origin`,
    implied: "<member:of <belong:to descent heritage ancestry background",
    along: "ethnically",
  },
  { same: "ancestry descent heritage", implied: "origin root background <descend:from" },
  { same: "race", given: IS },
  { same: "gender sex", given: IS },
  { same: "marital+status", given: IS, holder: "person" },
  ...eachOf("tribe clan caste", { implied: "<member:of <belong:to <:from,of,in <part", holder: "member" }),
  ...eachOf("dynasty royal+house noble+family", {
    implied: "<member:of <belong:to <:from,of <part <come:from house family",
    holder: "member",
  }),
  {
    same: "occupation profession vocation",
    given: `${IS} job`,
    implied: `career trade <work:as,in <employ:as <serve:as <career:as,in <job:as <role:as <position:as role work
      position <perform:as <make+living:as <earn+living:as <practice:as, <practise:as, <active:as <know:as line+work
      living <employment:as <make+living: <earn+living: calling`,
    along: "professional professionally",
    holder: "person",
  },
  { same: "career", implied: `${IS} <career:as,in <work:as,in occupation profession` },
  {
    same: "<know:for <famous:for <note:for <renown:for <notable:for <famed:for",
    given: "<renowned:for <celebrate:for <recognize:for <remember:for claim+fame <fame:for",
    implied: "<associate:with <reputation:for <credit:with",
    along: "well best widely work",
  },
  {
    same: pairs("notable famous major", "work"),
    given: "<know:for <famous:for <note:for <notable:for <renowned:for <remember:for <celebrate:for <recognize:for",
    implied: "<create: <creator <responsible:for <work:on :by,OWNER <:behind",
    along: "well best",
    refines: true,
  },
  ...whenAny("writer author novelist poet", {
    same: "notable+work",
    implied: "<write: <author <writer <pen:",
    refines: true,
  }),
  {
    same: "award prize award+receive award+win",
    given: WON,
    implied: `honor accolade distinction recognition <hold: <holder <present:with present:to <grant:as <bestow:with
      bestow:on,upon confer:on,upon go:to <recognize:with <decorate:with <obtain: <gain: <achieve: <collect:
      <laureate <take: :OWNER <pick+up: <take+home: <claim: <secure: <land: <scoop: <bag: <garner: <reward:with
      <confer:as,with`,
    holder: "winner recipient",
    value: "award prize honor",
  },
  ...eachOf("honor accolade decoration medal distinction trophy", {
    given: WON,
    implied: "award <decorate:with <hold: <holder bestow:on,upon confer:on,upon :OWNER",
    holder: "recipient",
    value: "award honor",
  }),
  { same: "<nominate:for nomination", given: "<nominee:for,of <nomination:for", holder: "nominee" },
  { same: "nominee", given: "nominate:for <nominate:" },
  { same: "honorary+degree honorary+doctorate", implied: "<receive: <award:as <hold:" },
  { same: "confer: bestow: awarding+body", given: "award: present: give: grant: give+out: hand+out:" },
  {
    same: "winner win:",
    given: "victor <go:to <award:to",
    implied: "take: receive: recipient claim: champion triumph:in,at come+first:in,at finish+first:in,at",
  },
  { same: "recipient receiver", given: "receive:", implied: "<go:to <give:to get: <send:to <address:to" },
  { same: "laureate", implied: "win: winner receive: recipient <award:to", holder: "award prize", value: "person" },
  ...eachOf("hall+fame", { implied: "<induct:into,in,to <inductee:of,in <member:of <:in <enshrine:in" }),
  {
    same: "influence: <influence+draw:from",
    given: "influence:on,for,of influence <influence:from",
    implied: `inspire: inspiration:for,to,of shape: impact:on <draw:on,from <inspiration:from influence:>under
      <take+inspiration: <draw+inspiration: <cite+influence: <name+influence: <count+influence: <list+influence:`,
  },
  {
    same: "mentor mentor:",
    given: "<protege <mentee",
    implied: "guide: advise: <learn:from <train:under <study:under guidance:>under wing:>under teach:",
    value: "person",
  },
  { same: "hobby pastime", implied: "<enjoy: <like: interest <interest:in", holder: "person" },
  { same: "interest <interest:in", given: "<interested:in", implied: "interest:" },
  { same: "skill", given: "<skilled:in,at,with <skill:in", implied: "<know: :OWNER" },
  { same: "<know:about", implied: "<knowledge:of,about <familiar:with" },
  { same: "friend <friend", given: "<friend:with,to friend:with,to", implied: "<know: know:", value: "person" },
  { same: "<know: acquaintance", given: "<acquaint:with <acquaintance" },
  { same: "colleague coworker <colleague <coworker", given: "<work:with,alongside work:with,alongside" },
  {
    same: "collaborator <collaborate:with",
    given: "collaborate:with <collaborator",
    implied: "<work:with,alongside work:with,alongside",
  },
  { same: "pet", implied: "<own: <keep: :OWNER <owner" },
  { same: "blood+type blood+group", given: IS },
  { same: "zodiac star+sign zodiac+sign", given: `${IS} sign` },
  { same: "eye+color", given: "eye" },
  { same: "hair+color", given: "hair" },
  { same: "handedness", given: IS },
  ...eachOf("medical+condition illness disability", { implied: "<suffer:from <diagnose:with <live:with :OWNER" }),
  ...eachOf("social+class sexual+orientation", { given: IS, holder: "person" }),
  ...eachOf("honorific honorific+prefix salutation", { implied: "title <style:as <address:as" }),
  ...eachOf("noble+title peerage", { implied: `${IS} title`, holder: "person" }),
  { same: "agent", implied: "represent:" },
  { same: "patron", implied: "support: <patronage:of" },
  { same: "guardian", implied: "<ward <care:of" },
  { same: "emergency+contact", implied: "contact" },
];

/** What people and things are called. */
export const NAMES: readonly Sense[] = [
  {
    same: "birth+name birthname",
    given: "<born:as <born+name:with,under,as <name+birth:as <christen:as",
    implied: "real+name original+name name <name:as <call:as",
    along: "originally",
    holder: "person",
  },
  { same: "real+name true+name actual+name", implied: `${NAMED} identity real+identity` },
  { same: "maiden+name", implied: "<born:as name", holder: "person woman" },
  { same: "first+name given+name forename firstname christian+name", implied: "<call:as <name:as", holder: "person" },
  { same: "last+name family+name surname lastname", holder: "person" },
  { same: "middle+name", holder: "person" },
  {
    same: "nickname nick nick+name moniker sobriquet <nickname:as",
    given: "<dub:as",
    implied: `${NAMED} alias <style:as <term:as <label:as`,
    along: "affectionately popularly informally often sometimes commonly fondly locally",
  },
  ...eachOf("pseudonym pen+name stage+name ring+name screen+name", {
    implied: `${NAMED} alias pseudonym`,
  }),
  { same: "pen+name pseudonym", implied: "<write:as,under <publish:as,under", refines: true },
  { same: "stage+name", implied: "<perform:as,under", refines: true },
  ...eachOf(pairs("display preferred original english", "name"), { implied: NAMED }),
  { same: "trade+name trading+name", given: "<trade:as <do+business:as" },
  { same: "username user+name login handle", implied: "<go:by" },
  { same: "motto motto+text", given: "slogan", implied: "saying", along: "operate live adopt official" },
  { same: "slogan tagline catchphrase", implied: "motto" },
];

import { eachOf, IS, pairs, type Sense, whenAny } from "../notation.ts";
import { GOVERNS, LEADS } from "./phrases.ts";

const SPOKEN = "speak:in <speak: use:in <use: tongue";
const FAITH =
  "<follow: <practice: <practise: <follower <adherent <adhere:to <believe:in <profess: <member:of <belong:to";

/** A country's or a town's people, speech, money, rulers and emblems. */
export const NATIONS: readonly Sense[] = [
  {
    same: "language",
    implied: `${SPOKEN} <write:in <publish:in <:in <available:in <conduct:in`,
    along: "spoken",
    value: "language",
  },
  ...whenAny("place country", {
    same: "language",
    implied: "<people+speak: <speak:",
    along: "people inhabitant resident local population citizen",
  }),
  {
    same: "<speak: speak+language <know+language: language+speak+write+or+sign",
    given: "language speak:in",
    implied: "<speaker <fluent:in <know: <use: use:in",
    along: "language",
    value: "language",
  },
  { same: "<speak:in", given: "speak: <language:of,in", implied: "<use:in use:", holder: "language" },
  {
    same: "official+language",
    implied: `${SPOKEN} language`,
    refines: true,
    along: "spoken people inhabitant resident",
    value: "language",
  },
  { same: "national+language", implied: `${SPOKEN} language`, value: "language" },
  ...eachOf(pairs("regional minority recognize working local", "language"), {
    implied: `${SPOKEN} language`,
    value: "language",
  }),
  {
    same: "native+language mother+tongue first+language native+tongue",
    given: "<native+speaker <speak+natively:",
    implied: "<speak: language <speaker",
    value: "language",
  },
  { same: "instruction+language instruction+medium", given: "<teach:in", implied: "language", value: "language" },
  ...whenAny("institution", { same: "language", implied: "<teach:in", along: "teaching instruction" }),
  { same: "writing+system script alphabet", implied: "<write:in,with <use:" },
  { same: "dialect", implied: "variety speak:in" },
  {
    same: "currency",
    given: "money legal+tender monetary+unit <use: use:in",
    implied: `<pay:in,with <price:in <denominate:in spend:in accept:in <spend: <accept: <trade:in circulate:in tender
      cash`,
    along: "local national official unit people everyday",
    value: "currency money",
  },
  {
    same: "demonym gentilic",
    given: "inhabitant resident native citizen person local",
    implied: "live:in come:from :from inhabit: reside:in hail:from originate:from",
    along: "call know name term word refer live someone describe collectively",
    holder: "place",
  },
  {
    same: "ethnic+group",
    given: "ethnicity",
    implied: `live:in reside:in inhabit: :in,within <home:to group person population community inhabitant resident
      <include: part ethnic+community populate: settle:in exist:in present:in <count: make+home: make+up+part:
      form+part:`,
    along: "population ethnic",
    value: "group person",
  },
  ...whenAny("person", { same: "ethnic+group", implied: `${IS} <member:of <belong:to` }),
  { same: "inhabitant resident", given: "live:in,at reside:in,at inhabit:", implied: "<home:to" },
  { same: "anthem national+anthem", implied: "song national+song", holder: "place", value: "song anthem" },
  ...eachOf("flag emblem coat+arm crest seal", { implied: "symbol" }),
  { same: "mascot", implied: "symbol represent:" },
  { same: "patron+saint", implied: "patron saint protector", value: "saint person" },
  {
    same: "government+type government+form government+system political+system",
    given: `${IS} government`,
    implied: "<govern:as <run:as <rule:as <operate:as,under govern: system",
    along: "form system type kind",
    holder: "place",
  },
  { same: "government", implied: `${IS} govern: <govern:as`, along: "form system type kind" },
  {
    same: "governing+body",
    given: "govern:",
    implied: "government run: administer: oversee: control: manage: regulate: lead:",
    value: "body organization",
  },
  {
    same: "legislature legislative+body parliament",
    given: "legislative+branch lawmaking+body legislative+assembly",
    implied: "make+law:for,in,of",
    value: "body legislature",
  },
  { same: "office+hold+head+government office+hold+head+state", implied: LEADS, holder: "place" },
  { same: "highest+court supreme+court highest+judicial+authority", implied: "court", holder: "place", value: "court" },
  { same: "executive+body executive+branch", implied: "government govern:", holder: "place" },
  ...eachOf("upper+house lower+house upper+chamber lower+chamber", { implied: "chamber house" }),
  { same: "council local+authority local+government", implied: "govern: administer: run:" },
  {
    same: "leader leader+name lead:",
    given: "head: head",
    implied: `${GOVERNS} preside:over boss power:in rule:>under`,
    along: "political",
  },
  ...whenAny("place country", { same: "leader", implied: "rule: ruler", value: "person" }),
  {
    same: "leader+title",
    given: "leader+call leader+know",
    implied: `${GOVERNS} title`,
    along: "title call know name hold official position",
  },
  {
    same: "leader+party ruling+party governing+party",
    implied: "govern: lead: run: rule: control: power:in party+power",
    refines: true,
  },
  { same: "head+state", implied: LEADS, holder: "place", value: "person leader" },
  {
    same: "head+government",
    implied: `${GOVERNS} government+leader`,
    holder: "place",
    value: "person leader politician",
  },
  {
    same: "mayor",
    implied: `${GOVERNS} mayoralty:>under administer:`,
    holder: "place municipality",
    value: "person politician leader",
  },
  ...eachOf("city+manager town+manager sheriff prefect viceroy", { value: "person", holder: "place" }),
  ...eachOf("president governor premier prime+minister chancellor chief+minister first+minister", {
    implied: "<serve:under <work:under <office:under",
    along: "office",
    value: "person",
  }),
  ...whenAny("place country", {
    same: "president governor premier prime+minister chancellor chief+minister first+minister",
    implied: GOVERNS,
  }),
  ...whenAny("organization company institution club", { same: "president", implied: `${LEADS} run:` }),
  { same: "prime+minister pm", given: "premier", value: "person politician" },
  { same: "president", implied: "preside:over presidency:>during,>under,>in" },
  { same: "governor+general", implied: "<serve:under", value: "person" },
  {
    same: "monarch sovereign",
    given: "reign:over,in reign:>during reign:>under,>in",
    implied: "ruler <serve:under <reign:of rule:>under <throne:>on",
    along: "serve office",
    value: "person ruler",
  },
  ...eachOf("king queen emperor empress sultan emir tsar pharaoh shah", {
    implied: "monarch ruler sovereign reign:over,in <serve:under",
    value: "person ruler monarch",
  }),
  ...whenAny("place country", { same: "monarch king queen emperor sultan emir", implied: "rule:,over leader lead:" }),
  { same: "ruler rule:", given: "rule:over reign:over", implied: GOVERNS },
  { same: "regent", implied: "govern: rule:", value: "person" },
  {
    same: "<independence:from <independent:from",
    given: "<independent:of <break+away:from <secede:from",
    along: "gain win",
  },
  { same: "<colony colonial+power colonize:", implied: "rule: control:" },
  { same: "claim: claimant", given: "claim:to,on,over" },
  { same: "export", given: "<export:", implied: "<sell: <exporter" },
  { same: "import", given: "<import:", implied: "<buy: <importer" },
  { same: "holiday public+holiday festival", implied: "<celebrate: celebrate:in <observe: observe:in" },
];

/** Faiths and their offices. */
export const RELIGION: readonly Sense[] = [
  {
    same: "religion faith religion+or+worldview religious+affiliation",
    given: "<:COMPOUND,ADJECTIVE creed religious+belief",
    implied: `${FAITH} practice:in practise:in follow:in belief <affiliate:with`,
    value: "religion faith",
  },
  { same: "state+religion official+religion", implied: "religion faith practice:in", value: "religion faith" },
  { same: "denomination", given: "<:COMPOUND,ADJECTIVE", implied: `${FAITH} <affiliate:with <part` },
  { same: "religious+order monastic+order", implied: "<member:of <belong:to <join: order <:in" },
  ...eachOf("diocese archdiocese deanery eparchy", {
    implied: "<:in,within,of <part <belong:to <fall:under,within <come:under <:under",
  }),
  ...eachOf("bishop archbishop abbot abbess pastor vicar imam rabbi priest patriarch", {
    implied: "serve:at,in",
    value: "person cleric",
  }),
  ...whenAny("place organization building", {
    same: "bishop archbishop abbot abbess pastor patriarch",
    implied: LEADS,
  }),
  { same: "deity god", implied: "<worship: worship:at,in <dedicate:to" },
  { same: "<venerate:in", given: "venerate: <revere:in <honor:in" },
  { same: "canonize:", given: "<canonization:by", holder: "saint person" },
  { same: "beatify:", given: "<beatification:by", holder: "person" },
  { same: "ordain:", given: "<ordination:by", holder: "person" },
  { same: "scripture holy+book sacred+text holy+text", implied: "text book" },
  { same: "shrine major+shrine", implied: "<venerate:at,in" },
  { same: "patronage", given: "<patron <patron+saint" },
  { same: "rite liturgy", implied: "<follow: <use:" },
];

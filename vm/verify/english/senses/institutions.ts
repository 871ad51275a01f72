import { COMPANY, PERSON } from "../sorts.ts";
import { eachOf, IS, type Sense } from "./notation.ts";

const SCHOOL = "university school college institution";

/** Schools, governments, contests, armies and firms. */
export const INSTITUTIONS: readonly Sense[] = [
  { same: "campus", implied: "<:at,in,on <base:at,in location site", holder: SCHOOL },
  { same: "dean", value: PERSON, holder: SCHOOL },
  { same: "headteacher head+teacher", implied: "lead: leader head head:", value: PERSON, holder: SCHOOL },
  { same: "president preside:over", value: PERSON },
  { same: "accreditation accredit: <accreditation:from,by", along: "receive" },
  {
    same: "doctoral+student",
    implied: "student <supervise: <advise: <teach: study:under <advisor <supervisor <mentor:",
  },
  {
    same: "doctoral+advisor academic+advisor",
    implied: "advisor adviser supervisor supervise: advise: mentor mentor: <study:under <student:of",
  },
  { same: "training <train:at,in,under", given: "<study:at,under <educate:at", implied: "<attend:" },
  {
    same: "institution workplace work+institution",
    given: "<work:at,for,in <employ:at employ: employer",
    implied: "<:at <affiliate:with <base:at",
  },
  ...eachOf("athletics conference", { given: "<compete:in <play:in <member:of", along: "athletic sport" }),
  { same: "sport", given: "<play: <compete:in <player:COMPOUND,of", implied: "<:COMPOUND <practice:" },

  { same: "legislature parliament legislative+body", holder: "country" },
  {
    same: "constituency electorate",
    given: "<represent: <member:for <representative:for,of <elect:for,in",
    holder: "politician",
  },
  { same: "appointer appoint:", value: PERSON },
  { same: "nominator nominate:" },
  { same: "deputy", value: PERSON },
  { same: "opponent <run:against <compete:against,with <play:against <fight:against", implied: "<face: oppose:" },
  { same: "rival <rival competitor <competitor <compete:with,against <rivalry:with" },
  ...["president", "monarch", "governor", "prime+minister"].map(
    (ruler): Sense => ({
      same: `office+${ruler}`,
      implied: "<serve:under <work:under <office:under",
      along: ruler.replace("+", " "),
    }),
  ),
  { same: "running+mate", given: "<run:with" },
  { same: "agent representative represent:" },
  { same: "dynasty", given: "<belong:to <member:of", implied: "<:of,from" },
  { same: "military+unit regiment", given: "<serve:in,with", implied: "<member:of" },
  { same: "signatory sign:" },
  { same: "jurisdiction", given: "<authority:over,in" },

  { same: "captain captain: skipper", implied: "lead:", value: PERSON },
  { same: "sponsor sponsor:", implied: "support: back:" },
  { same: "organizer organize:", implied: "run: arrange: stage:" },
  { same: "host host:", given: "<hold:in,at <stage:in,at" },
  { same: "draft+team", given: "draft: <draft:to,into,for", implied: "pick: select: choose:" },
  { same: "national+team", given: "<represent: <cap:for", implied: "<play:for", along: "internationally" },

  {
    same: "combatant belligerent fight:in,at",
    implied: "participate:in involve:in participant part:in",
    holder: "battle conflict",
  },
  ...eachOf("conflict war", { given: "<part:of <:in,during <fight:in,during <occur:during,in <happen:during,in" }),
  { same: "result outcome", given: "<end:in,with <result:in" },
  { same: "allegiance", given: "<loyal:to", implied: "<serve: <fight:for" },

  { same: "key+person", given: "key+figure important+figure leading+figure key+member", along: "employee" },
  { same: "acquirer acquire: buy: purchase: take+over: take:over" },
  { same: "<acquire: acquisition <buy: <purchase: <take+over: <take:over" },
  { same: "<merge:with,into merge:with" },
  { same: "subsidiary <parent+company", implied: "<own: <owner part:of belong:to", along: "company", holder: COMPANY },
  { same: "stock+exchange exchange", given: "<list:on <trade:on <quote:on", holder: COMPANY },
  { same: "region+serve area+serve", implied: "<operate:in,across,throughout <cover: <active:in <available:in" },
  ...eachOf("alliance association federation", { given: "<member:of <belong:to <part:of <:in" }),
  { same: "hub", implied: "base <base:at,in <operate:from <fly:from", along: "airport" },
  { same: "management manage:", implied: "run:" },
  { same: "ownership own:" },
  { same: "leadership lead:" },
  { same: "designation <designate:,as", given: IS },
  { same: "investor invest:in", implied: "fund: back: finance:" },
  { same: "funder fund: finance:", implied: "support:" },
  { same: "contractor", implied: "build: construct: builder", along: "building construction" },
  { same: "engineer engineer:" },
  { same: "maintainer maintain: maintenance", given: "look:after" },
  { same: "account+manager project+manager", implied: "manage: manager handle:" },
  { same: "carrier ship: shipper", given: "carry: deliver: transport:" },
  { same: "user use:", implied: "operate:" },
  { same: "fuel", given: "<run:on <use: <burn: power: fuel:" },
  { same: "power propulsion", given: `power: propel: drive: <run:on ${IS}`, along: "engine source" },
  ...eachOf("drivetrain drive+train transmission equipment", { given: ":OWNER <:with", implied: "<use: <come:with" }),
  { same: "armament <arm:with weapon", implied: "<carry:" },
  { same: "layout configuration body+style", given: IS },
  {
    same: "architectural+style architecture+style architecture",
    given: "style <build:in <design:in <:in,COMPOUND",
    along: "style architectural build design",
    holder: "building structure",
  },
];

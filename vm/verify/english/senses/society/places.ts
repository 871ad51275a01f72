import { eachOf, IN, pairs, type Sense, whenAny } from "../notation.ts";
import { FROM, INSIDE, LOCATED, PLACE } from "./phrases.ts";

const HAS_PLACE = ":in,within,of,WITHIN <contain: <include: <home:to part belong:to";
const ORIGIN = "<originate:in,from origin <native:to <origin:in <root:in";

const BORDERS = `<border:,on,with border:,on,with <neighbor:,of,to,with neighbor:,of,to,with <adjacent:to adjacent:to
  <adjoin: adjoin: <next:to next:to <abut: abut: <share+border:with share+border:with <contiguous:with,to`;
const NEAR = "<:near,beside :near,beside <close:to close:to <near:,to <nearby:to";

/** Ranks of territory. To have one is to lie in it. */
const TERRITORIES = `state province region county district municipality borough parish township prefecture canton
  commune territory oblast voivodeship governorate emirate ward shire arrondissement subregion regency barangay
  neighborhood suburb locality quarter zone continent subcontinent`;

function compass(point: string, adjective: string, opposite: string): Sense {
  const spelt = point.replace(/(?<=th)(?=east|west)/, "+");
  return {
    same: spelt === point ? point : `${point} ${spelt}`,
    given: `${adjective}+neighbor`,
    implied: `<${opposite}`,
    along: "directly",
    holder: PLACE,
    value: PLACE,
  };
}

/** Where things are, and how places lie to one another. */
export const PLACES: readonly Sense[] = [
  {
    same: "location <locate:in,at,within <situate:in,at,within whereabouts",
    given: `${LOCATED} site place`,
    implied: `${INSIDE} <:on <house:in,at house: <position:in,at <address:in <premises:in,at boast: <stand:in,at
      <place:in <set:in,within`,
    value: PLACE,
  },
  ...whenAny("event festival tournament conference", {
    same: "location place site",
    implied: "<hold:in,at <occur:in,at <happen:in,at scene setting",
  }),
  // A film from a country need not be set in it.
  ...whenAny("event festival tournament conference competition conflict building structure place", {
    same: "country state province region county district city town",
    implied: "<place:in <set:in,within",
  }),
  ...whenAny("institution", { same: "location city country state", implied: "<establish:in <found:in <open:in" }),
  ...whenAny("building structure monument airport stadium bridge", {
    same: "location place city town country state region county district municipality",
    implied: `<build:in,at <construct:in,at <erect:in,at <open:in,at <complete:in,at <unveil:in,at <establish:in,at
      <put+up:in,at <raise:in,at <set+up:in,at <inaugurate:in,at`,
  }),
  ...whenAny("competition league tournament", { same: "country location", implied: "<play:in <contest:in <hold:in" }),
  ...whenAny("conflict", { same: "location place", implied: "<fight:in,at" }),
  ...whenAny("company organization", { same: "location", implied: `<operate:in,from ${FROM}` }),
  ...whenAny("person employee", { same: "location site", implied: "<work:in,at,from" }),
  ...eachOf("place site locale", { given: LOCATED, implied: "location place", value: PLACE }),
  {
    same: "<base:in,at base",
    given: "<:in,at,WITHIN",
    implied: `location <operate:from <work:from home home:to ${FROM}`,
  },
  {
    same: "country nation",
    given: IN,
    implied: `${INSIDE} ${FROM} home+country`,
    value: "country nation place location",
  },
  { same: "sovereign+state", given: `${IN} country`, implied: INSIDE, value: "country nation place" },
  ...whenAny("breed product", { same: "country", implied: `${ORIGIN} country+origin` }),
  ...whenAny("river", {
    same: "country state region city county",
    implied: "<flow:through,in <run:through,in <pass:through",
  }),
  ...eachOf("city town village settlement hamlet", {
    given: IN,
    implied: `${INSIDE} <:at ${FROM}`,
    value: "place location",
  }),
  { same: "city", value: "city" },
  ...eachOf(TERRITORIES, {
    given: IN,
    implied: `${INSIDE} ${FROM} <come:under`,
    along: "local",
    value: "place location area",
  }),
  ...eachOf(
    `${pairs("location locate address", "city town country state region county area locality")} state+province`,
    {
      given: LOCATED,
      implied: INSIDE,
      refines: true,
      value: PLACE,
    },
  ),
  ...eachOf(
    `${pairs("administrative", "entity division area unit region district")} autonomous+community federal+state
      ${pairs("metropolitan metro urban council government", "area")} ceremonial+county historic+county
      unitary+authority lieutenancy+area census+area`.replace(/\s+/g, " "),
    { given: IN, implied: INSIDE, refines: true, value: "place area" },
  ),
  { same: "<locate+administrative+territorial+entity:in", given: IN, implied: INSIDE, value: "place" },
  { same: "<contained+place:in", given: IN, implied: INSIDE, value: "place" },
  ...eachOf("sovereign+country constituent+country principal+area", {
    given: IN,
    implied: INSIDE,
    refines: true,
    value: "place",
  }),
  { same: "<enclave:in,within,of", given: "surround:", implied: "<:in,within,inside" },
  { same: "<locate+terrain+feature:on <locate+physical+feature:on", given: `${IN} <:on`, value: "place" },
  {
    same: "<contains+place: <contains+settlement: <contains+administrative+territorial+entity:",
    given: HAS_PLACE,
    holder: "place",
    value: "place",
  },
  ...whenAny("place", { same: "department area division", implied: `${IN} ${INSIDE}` }),
  { same: "subdivision", implied: "division" },
  { same: "subdivision+name", implied: `${IN} ${INSIDE}`, holder: "place", value: "place" },
  ...eachOf("island peninsula coast shore", { given: `${IN} <:on`, implied: INSIDE, value: PLACE }),
  ...eachOf("archipelago island+group valley basin desert park forest", { implied: `${IN} <part`, value: PLACE }),
  {
    same: "mountain+range",
    given: "range",
    implied: `${IN} ${INSIDE}`,
    holder: "place",
    value: "range mountain place",
  },
  {
    same: "<part",
    given: `<belong:to <form+part:of include: contain: <component <portion <section <constituent <make+up+part:
      <constitute+part:`,
    implied: `${IN} <:of <fall:in,within,under encompass: comprise: <include:in <contain:in,within <come:under`,
  },
  ...whenAny("place", { same: "<part", implied: `location <:COMPOUND <division <subdivision` }),
  {
    same: "address street+address",
    given: "<:at <locate:at",
    implied: "<:in,on location <reside:at <live:at <base:at <house:at",
  },
  ...eachOf("street road avenue", { given: "<:on,in,at,along", implied: "location", value: PLACE }),
  {
    same: "campus",
    implied: `${LOCATED} <:on location <campus:in,at`,
  },
  {
    same: `origin <originate:in,from ${pairs("origin", "place")} provenance <come:from`,
    given: `${FROM} <origin:in`,
    implied: `<:COMPOUND,of <root:in <native:to,of <stem:from <start:in <begin:in <start+out:in <emerge:in,from home
      home:to <derive:from <trace+back:to <trace:to <arise:in,from <spring:from <hail:from <get+start: <trace+root:
      <trace+origin: <beginning:in <first+appear:in`,
    along: "originally",
  },
  ...whenAny("genre sport", { same: "origin", implied: "birthplace" }),
  ...whenAny("band", { same: "origin hometown", implied: "<form:in <found:in <establish:in" }),
  ...whenAny("artist musician", { same: "origin", implied: "<start:in <begin:in", along: "career musical music" }),
  ...eachOf(pairs("origin", "country state city region"), {
    given: `${FROM} ${ORIGIN}`,
    implied: "<:COMPOUND,of <native:of home",
    along: "originally",
    value: PLACE,
  }),
  { same: "origin+country", implied: "country <make:in <produce:in", value: "country nation" },
  {
    same: "capital capital+city",
    given: "seat+government capitol administrative+capital",
    implied: ":in,of,WITHIN <govern:from <administer:from",
    along: "city",
    holder: "place",
    value: "city capital place",
  },
  {
    same: "county+seat administrative+center administrative+seat seat+government",
    given: "seat",
    implied: "center",
    holder: "place",
    value: "place seat",
  },
  { same: "seat", implied: "<seat:in,at <base:in <sit:in,at" },
  ...["city", "town", "settlement", "metro", "municipality"].map((sort) => ({
    same: pairs("largest biggest", sort),
    given: `${pairs("populous populate", sort)}`,
    implied: `${HAS_PLACE} ${sort}`,
    along: "most",
    holder: "place",
    value: `place ${sort}`,
  })),
  ...eachOf(pairs("major main principal key notable significant", "city town"), { implied: HAS_PLACE, value: "place" }),
  ...eachOf(pairs("nearest closest nearby", "city town village airport station"), {
    given: "<closest:to <nearest:to",
    implied: NEAR,
    value: "place",
  }),
  { same: "near <close:to nearby", given: NEAR },
  {
    same: `<border:,on,with <share+border:with neighbor <adjacent:to <adjoin: <next:to`,
    given: BORDERS,
    implied: `${NEAR} <touch: touch: <bound: bound: <frontier:with <boundary:with <share+boundary: <share+frontier:
      <share+border: flank:`,
  },
  ...eachOf(pairs("neighboring bordering adjacent adjoining", "country state municipality county city town region"), {
    given: BORDERS,
    implied: NEAR,
    holder: "place",
    value: "place",
  }),
  compass("north", "northern", "south"),
  compass("south", "southern", "north"),
  compass("east", "eastern", "west"),
  compass("west", "western", "east"),
  compass("northeast", "northeastern", "southwest"),
  compass("northwest", "northwestern", "southeast"),
  compass("southeast", "southeastern", "northwest"),
  compass("southwest", "southwestern", "northeast"),
  {
    same: `${pairs("twin sister", "city town")} <twin:with twinned+administrative+body`,
    given: "twin:with <twin+city <twin+town <sister+city <sister+town",
    implied: "<twinning:with <partner:with",
    holder: "place",
    value: "place",
  },
  {
    same: "highest+point highest+peak highest+mountain highest+place",
    given: "tallest+mountain tallest+peak",
    implied: ":in",
  },
  { same: "lowest+point lowest+place", implied: ":in" },
  ...eachOf("landmark attraction sight", { implied: ":in,at <home:to :OWNER" }),
  {
    same: "time+zone timezone",
    given: "zone time",
    implied: "<:in,on <observe: <use: <follow: <keep: <fall:in,within,under <operate:on,in <run:on <go:by <set:to",
    along: "local",
    value: "zone",
  },
  { same: "utc+offset", given: "offset", implied: "time+zone timezone" },
  { same: "climate", implied: "weather :OWNER <enjoy: <experience: <:COMPOUND" },
  { same: "<drive:on driving+side", given: "<traffic:on" },
  ...eachOf(pairs("serve", "area region country"), {
    given: "<serve:",
    implied: `<operate:in <active:in <service: <cater:to <cover: <service:to,for,in <do+business:in <work:in
      <operation:in <present:in <presence:in <available:in <provide+service: <offer+service: <sell:in,to <reach:`,
    value: "place",
  }),
  { same: "service+area coverage+area", given: "<serve:", implied: "<cover: <operate:in", value: "place area" },
];

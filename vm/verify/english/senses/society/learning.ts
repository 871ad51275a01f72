import { eachOf, IS, pairs, type Sense, whenAny } from "../notation.ts";
import { LEADS, MEMBER, SCHOOL, STUDIED_AT, WORKS_FOR } from "./phrases.ts";

const GRADUATE = "<graduate:from,of,at, <alumnus:of <alumna:of <alum:of <degree:from,at";
const SPECIALTY = `<specialize:in <specialist:in,of <expert:in,on,of <researcher:in,of <scholar:in,of <work:in,on
  <focus:on <study: <research: <:in,COMPOUND
  <concentrate:on <deal:with <cover: <concern:with <devote:to <active:in`;

/** Schools, universities and scholars. */
export const LEARNING: readonly Sense[] = [
  {
    same: "alma+mater almamater <alumnus:of <educate:at,in",

    implied: `${GRADUATE} school university college`,
    earlier: `${STUDIED_AT} <go+school: <go+college: <go+university:`,
    along: "former receive earn get obtain complete hold take",
    holder: "person graduate student alumnus",
    value: SCHOOL,
  },
  {
    same: "<study:at,in",
    given: "<attend: <student:at,of <go:to",
    implied: `${STUDIED_AT} alma+mater`,
    holder: "person student",
    value: SCHOOL,
  },
  {
    same: "<graduate:from,of",
    given: GRADUATE,
    implied: "alma+mater <educate:at,in",
    earlier: `${STUDIED_AT}`,
    holder: "person graduate",
    value: SCHOOL,
  },
  {
    same: "education",
    implied: `${GRADUATE} alma+mater <earn: <hold: <receive: <educate:at,in`,
    earlier: `${STUDIED_AT} <study:`,
    holder: "person",
  },
  { same: "<attend:", given: "<go:to", implied: "<:at attendee:of" },
  ...eachOf("college university school", { implied: "<:at,of <belong:to <part" }),
  ...whenAny("person player", { same: "college university school", implied: `${STUDIED_AT} alma+mater` }),
  ...whenAny("player", { same: "college", earlier: "<play:for,at", along: "college football basketball" }),
  ...eachOf(`highschool ${pairs("high secondary primary elementary middle law medical graduate", "school")}`, {
    implied: `${STUDIED_AT} school`,
    value: SCHOOL,
  }),
  {
    same: "alumnus alumna alum graduate",
    given: "graduate:from",
    implied: "educate:at <educate: <alma+mater",
    earlier: "study:at attend: go:to student:at,of",
    along: "former",
    holder: SCHOOL,
    value: "person",
  },
  {
    same: "degree academic+degree qualification",
    implied: `<:with <hold: <earn: <receive: <obtain: <get: <complete: <graduate:with <award:as <gain: :OWNER <holder
      <achieve: <attain: <take:`,
  },
  {
    same: "major study+field study+subject",
    given: "<major:in <study:",
    implied: "<degree:in subject <read: <student",
  },
  { same: "minor", given: "<minor:in", implied: "<study:" },
  {
    same: "<enroll:in,at <enrol:in,at",
    given: "<register:for,in,at",
    implied: "<take: <attend: <study: <:in <student:in,of,at",
  },
  {
    same: "student pupil",
    given: "study:under,with,at <teach: <teacher",
    implied: "learn:from attend:",
    value: "person student",
  },
  {
    same: "teacher instructor tutor teach: lecturer",
    given: "instruct: tutor: <study:under,with <student <pupil",
    implied: "<learn:from <lesson:from,with <train:under,with tutelage:>under",
    value: "person teacher",
  },
  {
    same: `${pairs("doctoral phd thesis dissertation", "advisor adviser supervisor")}`,
    given: `<doctoral+student <phd+student <doctorate:under <phd:under supervise+doctorate:of supervise+thesis:of
        supervise+phd:of`,
    implied: `advisor adviser supervisor advise: supervise: <study:under,with <student mentor mentor: teacher
      <work:under supervision:>under guidance:>under direction:>under <train:under`,
    along: "earn receive complete get do study write",
    holder: "person student",
    value: "person academic",
  },
  {
    same: "doctoral+student phd+student",
    given: `${pairs("<doctoral <phd <thesis", "advisor adviser supervisor")} doctorate:under phd:under`,
    implied: "student <advise: <supervise: <advisor <adviser <supervisor study:under,with <teach: <mentor: <mentor",
    along: "earn receive complete get do",
    holder: "person academic",
    value: "person student",
  },
  { same: "advisor adviser advise:", given: "advisor:to adviser:to <advisee", implied: "counsel:" },
  { same: "academic+advisor academic+adviser", implied: "<study:under <student supervise: supervisor", refines: true },
  { same: "thesis dissertation doctoral+thesis", implied: "<write: <author <submit: <defend:" },
  {
    same: "thesis+title dissertation+title",
    given: "thesis dissertation",
    implied: "<write: <author <submit: <defend:",
  },
  {
    same: "field discipline work+field research+field research+area academic+discipline subject+area",
    given: "subject area specialty speciality",
    implied: `${SPECIALTY} <belong:to <fall:under,in,within <come:under <:about,on <part topic domain <dedicate:to
      <publish:on,in <address: <center:on <practice: <practise: <work:within <contribute:to <make+contribution: <contribution:to,in <involve:in <engage:in
      <interest:in <research:in,on <conduct+research: <carry+out+research:
      <authority:on <career:in <relate:to <examine: <discuss: <explore:
      <article:on,about,in <paper:on,about,in`,
    along: "academic study research scholarly scientific",
    value: "field discipline subject",
  },
  {
    same: "specialty speciality specialization specialism expertise <specialize:in",
    given: "<specialist:in <expert:in,on",
    implied: `${SPECIALTY} field area <fall:under,within <offer: <provide:`,
  },
  {
    same: "main+interest research+interest",
    implied: "<interest:in <interested:in <study: <focus:on <work:on interest",
    refines: true,
  },
  { same: "notable+idea", implied: "idea <know:for <propose: <develop:" },
  ...eachOf("philosophical+school school+thought school+tradition", { implied: `${MEMBER} <follow: school tradition` }),
  {
    same: "workplace work+institution work+place",
    given: "<work:at,in,for",
    implied: `${WORKS_FOR} employer institution`,
    holder: "person",
  },
  {
    same: "institution",
    implied: "<:at,with <affiliate:with,to <associate:with <base:at",
    value: "institution organization",
  },
  ...whenAny("person", { same: "institution", implied: WORKS_FOR }),
  {
    same: "affiliation <affiliate:with,to",
    given: "<affiliation:with,to <affiliate:of",
    implied: `<associate:with <connect:to,with <link:to,with <tie:to,with <attach:to <member:of <part <belong:to
      <:with <connection:to,with <association:with <relate:to <:under <come:under <fall:under`,
  },
  { same: "<fellow:of fellowship <elect+fellow:of", implied: `${MEMBER} <fellow`, holder: "person fellow" },
  ...eachOf("rector dean principal vice+chancellor headmaster headmistress superintendent warden", {
    implied: `${LEADS} run:`,
    value: "person",
  }),
  { same: "rector", implied: "rectorship", holder: "organization" },
  { same: "provost", value: "person" },
  { same: "dean", implied: "deanship" },
  ...eachOf("dean provost vice+chancellor", { holder: "institution organization" }),
  ...whenAny("institution university", { same: "chancellor", implied: LEADS }),
  {
    same: "headteacher head+teacher",
    given: "head principal",
    implied: `${LEADS} run:`,
    holder: SCHOOL,
    value: "person teacher",
  },
  { same: "professor", implied: "teach:,at,in", value: "person academic" },
  ...eachOf("laboratory lab research+group", { implied: `<:in,at <work:in,at ${MEMBER}` }),
  ...eachOf("scholarship grant bursary", { implied: "<receive: <win: <hold: <award:as" }),
  { same: "<teach:at,in", given: "<teacher:at,in", implied: "<work:at,in <:at" },
  { same: "faculty", implied: "<:in,of <part <belong:to" },
  {
    same: "accreditation accredit: accreditor",
    given: "<accreditation:from,by",
    implied: "recognize: approve: certify: <approval:from <recognition:from",
  },
  {
    same: "certification <certify:in,as certificate",
    implied: "<hold: :OWNER <earn: <certify:as <go: <receive: <achieve:",
  },
  { same: "school+district school+board", implied: "<:in,of <part <belong:to district", holder: SCHOOL },
  { same: "curriculum syllabus", implied: "<teach: <follow: <offer: <use:" },
  {
    same: pairs("offer", "course program degree"),
    given: "<offer:",
    implied: "<teach: teach:at <provide: <run: available:at",
  },
  { same: "grade mark", implied: "<get: <receive: <earn: <score: <rate:as <:at,in" },
  { same: "academic+rank academic+title", given: IS, implied: "rank title position", holder: "person academic" },
  { same: "principal+investigator", implied: `${LEADS} investigator`, value: "person researcher" },
  { same: "researcher research:", implied: "study: work:on" },
];

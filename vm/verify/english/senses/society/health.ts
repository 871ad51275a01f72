import { eachOf, IS, pairs, type Sense, whenAny } from "../notation.ts";
import { LEADS, MEMBER } from "./phrases.ts";

const CARES_FOR = "treat: see: look:after care:for attend:,to care:>in,>under <patient";

/** Patients, those who care for them, and hospitals. */
export const HEALTH: readonly Sense[] = [
  { same: "doctor physician", implied: CARES_FOR, value: "person doctor physician" },
  ...eachOf(`${pairs("attending treating primary family", "doctor physician")} gp general+practitioner`, {
    implied: `${CARES_FOR} doctor physician`,
    holder: "person patient",
    value: "person doctor physician",
  }),
  ...eachOf("dentist therapist psychiatrist veterinarian vet midwife consultant", { value: "person" }),
  { same: "surgeon", implied: "operate:on doctor", value: "person doctor surgeon" },
  { same: "nurse", implied: "look:after care:for care:>in,>under", value: "person nurse" },
  { same: "caregiver carer", given: "care:for look:after", implied: "care:>in,>under", value: "person" },
  { same: "patient", implied: "<treat: <see: <care:for <look:after", value: "person patient" },
  ...whenAny("person patient", {
    same: "diagnosis condition disease",
    implied: "<diagnose:with <suffer:from <live:with :OWNER <:with",
  }),
  { same: "primary+diagnosis", implied: "<diagnose:with <suffer:from :OWNER", refines: true, holder: "patient" },
  { same: "allergy <allergic:to", given: "<allergy:to", implied: "<react:to" },
  { same: "prescription <prescribe:as", given: "prescribe:to,for", implied: "medication medicine drug" },
  { same: "prescriber prescribe:", given: "<prescription:from,by", value: "person" },
  { same: "vaccination <vaccinate:against <immunize:against immunization" },
  { same: "vaccine", implied: "vaccine:for,against" },
  { same: "antidote", given: "antidote:to,for", implied: "counteract: reverse:" },
  ...whenAny("person patient", { same: "procedure surgery operation", implied: "<undergo: :OWNER <receive:" }),
  ...whenAny("person patient", { same: "treatment", implied: "<undergo: <receive: <treat:with" }),
  ...whenAny("person patient", { same: "ward", implied: "<:on <stay:on,in <admit:to" }),
  ...whenAny("patient", { same: "hospital clinic", implied: "<treat:at,in <patient:at,of,in" }),
  ...eachOf("hospital clinic", { implied: "<:at,in", value: "institution" }),
  { same: "<admit:to", implied: "<enter: <admission:to" },
  { same: "next+kin", value: "person" },
  {
    same: "healthcare+system health+system hospital+network care+system",
    implied: `${MEMBER} <:in,within system network`,
    value: "organization",
  },
  { same: "medical+director", implied: "director", value: "person" },
  { same: "matron", implied: LEADS, value: "person" },
  { same: "smoking+status", given: IS, holder: "person" },
  { same: "trial+phase study+phase", given: "phase <:in,at", holder: "trial study" },
  { same: "reservoir+host natural+reservoir", implied: "host carry:" },
];

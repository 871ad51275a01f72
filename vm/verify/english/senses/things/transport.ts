import { eachOf, IS, type Sense } from "../notation.ts";
import { FALLS_UNDER, FITTED_WITH, HAS, KIND_OF } from "./common.ts";

const POWERED_BY = "power: propel: drive: <power:with <run:on,with";
const FLEW_ON = `<fly:on,in,aboard,with <serve:on,in,aboard <member:of,on,in <crew:of,on <crewman:of,on
  <crew+member:of,on,for <part:of
  <participate:in <take+part:in <go:on <travel:on,aboard <crew: <join: <involve:in,with <assign:to <work:on
  <:on,aboard,in <astronaut:on,of,in <participant:in,of,on <fly:`;

/** Vehicles of the road, rail, sea, air and space, and the places that serve them. */
export const TRANSPORT: readonly Sense[] = [
  {
    same: "engine motor powerplant",
    given: POWERED_BY,
    implied: `${FITTED_WITH} <:COMPOUND <get+power: <draw+power: <rely:on <run:with <pack: <house:`,
    along: "type powered engined hood bonnet",
    holder: "vehicle",
    value: "engine motor",
  },
  {
    same: "propulsion power+type propulsion+system ship+power traction",
    given: `${POWERED_BY} power`,
    implied: `${FITTED_WITH} ${IS} engine`,
    along: "powered engined",
    holder: "vehicle",
  },
  {
    same: "fuel propellant",
    given: "<run:on fuel: power: <burn: <fuel:with",
    implied: `<use: <take: <consume: <need: ${IS} <operate:on <fire:with`,
    value: "fuel",
    along: "powered fueled fuelled",
  },
  { same: "transmission gearbox", implied: `${FITTED_WITH} ${IS}`, holder: "vehicle", value: "transmission gearbox" },
  { same: "drivetrain drive+type drive+train driveline", implied: `${FITTED_WITH} ${IS} drive`, holder: "vehicle" },
  { same: "layout configuration", implied: `${HAS} <use: ${IS} arrangement` },
  {
    same: "body+style body+type bodywork",
    given: `body style ${IS} <come:as,in <available:as,in`,
    implied: "<offer:as,in <sell:as <build:as <make:as <produce:as <style:as <type:of <kind:of :OWNER",
    holder: "vehicle car automobile",
  },
  { same: "chassis", implied: `${FITTED_WITH} <build:on <base:on`, holder: "vehicle" },
  { same: "platform", when: "vehicle", implied: "<build:on <base:on <use: <share: <ride:on underpin:" },
  ...eachOf("suspension brake tire tyre wheel battery sensor radar avionics armor", { implied: FITTED_WITH }),
  { same: "armament weapon", given: "<arm:with", implied: `${FITTED_WITH} <mount: <fire:` },
  { same: "cartridge ammunition", given: "<fire: <chamber:for,in", implied: "<use: <take: <shoot:" },
  {
    same: "<related+mean+transportation:to <related+vehicle:to <related+car:to <related+model:to",
    given: `<relate:to relate:to <related+mean related+mean <related+vehicle related+vehicle`,
    implied: `<similar:to similar:to <relate:with relate:with associate:with connect:to,with link:to,with
      <connect:to,with <associate:with <link:to,with relative <relative <connection:to,with <relation:to,with
      <akin:to <kin:to`,
    along: "mean transport transportation vehicle car model type",
    holder: "vehicle",
    value: "vehicle",
  },
  { same: "model", implied: IS },
  { same: "trim trim+level", implied: "<come:in <available:in version" },
  { same: "model", when: "vehicle", implied: "version variant" },
  {
    same: "<develop:from <derive:from",
    given: "<derivative:of <development:of",
    implied: "<base:on <evolve:from <come:from",
  },
  { same: "<develop:into", given: "<evolve:into", implied: "<lead:to <basis:of,for base:on derive:from" },
  {
    same: "ship+class vessel+class",
    given: `class ${FALLS_UNDER} ${IS}`,
    implied: `${KIND_OF} <member:of <part:of <:in,of`,
    holder: "ship vessel",
  },
  { same: "ship+type vessel+type", given: `type kind ${KIND_OF}`, holder: "ship vessel" },
  {
    same: "homeport home+port",
    given: "<base:in,at <homeport:in,at port base",
    implied: `<station:in,at <berth:in,at <dock:in,at <operate:from <sail:from <:from,in home <operate+out:of
      <sail+out:of <call+home: <port:in,at <base+out:of`,
    holder: "ship vessel",
    value: "port",
  },
  { same: "port+registry registry", implied: "<:from", given: "<register:in,at" },
  {
    same: "flag+state flag+country",
    given: "<flag:in <register:in <sail:under flag <fly+flag:",
    holder: "ship vessel",
  },
  { same: "sister+ship", given: "<sister+ship sister <sister", holder: "ship vessel", value: "ship vessel" },
  { same: "christener christen:", implied: "name:", holder: "ship vessel" },
  { same: "fleet", implied: "<operate: <fly: <use: <run: :OWNER" },
  ...eachOf(
    `aircraft+fighter aircraft+helicopter aircraft+transport aircraft+bomber aircraft+trainer aircraft+attack
      aircraft+patrol aircraft+recon`,
    {
      implied: "aircraft plane <fly: <use: <operate: <deploy: :OWNER",
      along: "aircraft plane jet",
      value: "aircraft",
    },
  ),
  { same: "aircraft airplane plane aeroplane", implied: "<fly: <use: <operate: <fly:with,on", value: "aircraft" },
  {
    same: "city+serve <serve+city: <serve:",
    given: "<airport:for,of <provide+service: <service:to,for <offer+service:",
    implied: "<:for <cater:to,for <service: <cover: <gateway:to,for <operate:for",
    along: "city",
  },
  {
    same: "hub hub+airport",
    implied: "base <base:at,in <operate:from <operate+out:of <fly:from <fly+out:of home <hub:at,in <center:at,on",
    along: "airport",
    value: "hub",
  },
  { same: "focus+city target+airport", implied: "<fly:to,from <serve: <operate:at,from", holder: "airline" },
  {
    same: "destination",
    given: "<go:to <fly:to <travel:to <sail:to <run:to <head:to,for <bind:for",
    implied: "<:to <serve: <end:at,in <ship:to <send:to",
  },
  {
    same: "departure+airport departure+station departure+port departure+city <depart:from",
    given: "<leave: <leave:from <depart: <start:from,at,in",
    implied: "<:from <fly:from <sail:from <run:from",
  },
  {
    same: "arrival+airport arrival+station arrival+port arrival+city <arrive:at,in",
    given: "destination <land:at,in",
    implied: "<:to <go:to <fly:to",
  },
  {
    same: "airline carrier",
    given: "operate: operator",
    implied: "fly: run: <fly:with <ship:with,via <:COMPOUND,with",
  },
  { same: "airline+alliance", given: "<member:of <belong:to <part:of", implied: "<:in <join: alliance" },
  {
    same: "runway+name runway runway+designation",
    implied: ":OWNER,at <:with",
    along: "name call know designate designation number",
    holder: "airport airfield",
    value: "runway",
  },
  { same: "terminal", implied: "<use: :OWNER <depart:from <leave:from" },
  {
    same: "line railway+line rail+line metro+line",
    given: "<:on serve:",
    implied: "<part:of <belong:to <stop:on <station:on stop:at call:at run:through pass:through",
  },
  { same: "stop <stop:at <call:at", implied: "<serve: <pass:through <run:through :on" },
  { same: "station", implied: "<stop:at <call:at <serve:" },
  { same: "terminus <terminate:at,in endpoint", implied: "end" },
  {
    same: "route+start start+point starting+point start+station",
    given: "<start:at,in,from <begin:at,in start beginning",
    implied: "<run:from <go:from <:from terminus <leave:from <originate:at,in",
  },
  {
    same: "route+end end+point end+station",
    given: "<end:at,in <finish:at,in <terminate:at,in end",
    implied: "<run:to <go:to <lead:to <:to terminus",
  },
  {
    same: "junction route+junction interchange",
    implied: "<meet: <intersect: <intersect:with <cross: <connect:with,to <join:",
  },
  { same: "gauge track+gauge", implied: `<use: <run:on <build:to ${IS}`, along: "track" },
  { same: "electrification", given: "<electrify:at,with", implied: "<use: power:" },
  { same: "rolling+stock", implied: "<use: <operate: <run: train run:on" },
  { same: "depot", implied: "<base:at,in <keep:at,in <maintain:at,in <house:at,in" },
  { same: "wheel+arrangement", implied: `${IS} :OWNER`, holder: "locomotive vehicle" },
  { same: "driver drive:", value: "driver" },
  { same: "pilot pilot:", given: "fly:", value: "pilot" },
  {
    same: "mission space+mission astronaut+mission",
    implied: `${FLEW_ON} crew:>on,>in <launch:on,aboard <ride:on,aboard <fly+space: <go+space: <travel+space:`,
    along: "crew space",
    value: "mission",
  },
  {
    same: "crew crew+member crewman",
    given: "member+crew crew: serve:on,aboard",
    implied: `fly:on,in,aboard member part:of :on,aboard <carry: <include: man: participate:in work:on take+part:in`,
    value: "member person",
  },
  { same: "backup+pilot", given: "reserve+pilot back+up+pilot", value: "pilot person" },
  {
    same: "launch+site launch+pad launchpad spaceport launch+location <launch:from,at",
    given: `<lift+off:from <take+off:from <blast+off:from <launch:in <send+up:from <set+off:from <go+up:from
      <launch+out:of`,
    implied: "<fly:from <depart:from <leave:from <lift+off:at <fire:from <operate:from <use:",
    along: "site",
  },
  {
    same: "launch+vehicle carrier+rocket rocket launcher",
    given: "launch: <launch:on,with,aboard,atop",
    implied: "carry: lift: <fly:on,aboard <use: <ride:on",
    value: "rocket vehicle launcher",
  },
  { same: "landing+site landing+place <land:at,in,on", given: "<touch+down:at,in,on" },
  { same: "spacecraft spaceship", implied: "<use: <fly:in,on,aboard craft vehicle", value: "spacecraft" },
  { same: "payload cargo", given: "<carry:", implied: "<transport: <haul: <deliver: <launch: :aboard,on" },
  { same: "rocket+family", given: `family ${FALLS_UNDER}`, implied: "<member:of <part:of", holder: "rocket vehicle" },
  { same: "rocket+function", given: `function ${IS}`, implied: "<use:for purpose", holder: "rocket vehicle" },
  { same: "space+agency", implied: "agency <work:for <fly:for <:COMPOUND,with operate: run:", value: "agency" },
  { same: "callsign call+sign", implied: "<know:as <call:as" },
];

import { eachOf, pairs, type Sense, whenAny } from "../notation.ts";

const SIDES = [
  ["north", "northern"],
  ["south", "southern"],
  ["east", "eastern"],
  ["west", "western"],
];

/** Roads, railways, tunnels and the stops on them. */
export const WAYS: readonly Sense[] = [
  ...SIDES.map(([side, adjective]) => ({
    same: pairs(`${side} ${adjective}`, "end terminus"),
    implied: "end terminus <end:at,in <terminate:at,in <run:to,from <reach:",
  })),
  {
    same: pairs("preceding previous", "station stop"),
    given: "station:before stop:before <next+station:after <next+stop:after",
    implied: "come:before <come:after :before <:after precede: <follow:",
    holder: "station",
    value: "station",
  },
  {
    same: pairs("following next", "station stop"),
    given: "station:after stop:after next+station:after next+stop:after",
    implied: "come:after <come:before :after <:before follow: <precede:",
    holder: "station",
    value: "station",
  },
  { same: "station+code", given: "code", holder: "station" },
  { same: "fare+zone", given: "zone", implied: "<:in" },
  {
    same: "via <go:via",
    implied: "<pass:through <run:through,via <go:through <travel:through,via <:via,through <route:via,through",
  },
  { same: "route", implied: "<:on <follow: <take: <run:on,along <operate:on <serve:" },
  { same: "<cross:under <pass:under <run:under", given: "<:under,beneath,below <go:under <tunnel:under,through" },
  ...whenAny("road highway line railway route trail canal pipeline", {
    same: "country state region county city",
    implied: "<run:through,in,across <pass:through <go:through <cross:",
  }),
  { same: "<bypass:", implied: "<go:around <avoid:" },
  { same: "connection connecting+service transfer", implied: "<connect:with,to <link:with,to" },
  { same: "transit+system transport+network metro+system", implied: "<part <belong:to <:on,in system network" },
  ...eachOf("port harbor harbour", { implied: "<:at,in", value: "port" }),
  { same: "port+call", implied: "<call:at <stop:at,in <visit:" },
  { same: "vessel ship", implied: "<:aboard,on <travel:on,aboard", value: "ship vessel" },
  { same: "vehicle car", implied: "<use:", value: "vehicle" },
  ...whenAny("person driver", { same: "vehicle car", implied: "<drive: :OWNER" }),
  { same: "flagship", implied: ":OWNER" },
  { same: "codeshare codeshare+partner", given: "<codeshare:with codeshare:with", implied: "partner <partner" },
  {
    same: "<use+war:in <use+conflict:in",
    implied: "<use:in,during <see+service:in,during <see+action:in,during <serve:in,during <deploy:in,during",
    value: "conflict war",
  },
  { same: "fate", implied: "<:IS <end+up:as" },
  { same: "wreck+site wreck+location <sink:in,at,off,near", implied: "<go+down:in,at,off,near" },
];

// Synthetic notes of the kind that an assistant keeps, the same on every run.

const list = (text: string): string[] => text.split(/,\s+/);

const WORDS: Record<string, string[]> = {
  who: list(`The landlord, Her brother, The new intern, His manager, The neighbour, She, He, The accountant, The coach,
    A client, The architect, Their daughter, The supplier, The editor, The mechanic, The team lead, Her aunt, The tutor`),
  day: list("Monday, Tuesday, Wednesday, Thursday, Friday, Saturday, Sunday"),
  month: list("January, February, March, April, May, June, July, August, September, October, November, December"),
  city: list(`Lisbon, Osaka, Nairobi, Toronto, Graz, Lima, Oslo, Hanoi, Perth, Cairo, Lyon, Denver, Krakow, Seoul, Quito,
    Bergen, Accra, Porto, Austin, Pune, Turin, Leeds, Riga, Cusco`),
  thing:
    list(`bicycle, laptop, passport, piano, dishwasher, camera, tent, sofa, printer, kayak, telescope, guitar, ladder,
    suitcase, boiler, sewing machine, lawn mower, winter coat, router, bookshelf, drill, aquarium, projector, violin`),
  food: list(`ramen, lentil soup, sourdough, paella, dumplings, risotto, falafel, apple pie, curry, tacos, goulash, sushi,
    pancakes, roast lamb, green tea, espresso, gazpacho, cheesecake`),
  hobby: list(`chess, rowing, pottery, birdwatching, climbing, salsa, knitting, astronomy, gardening, fencing, baking,
    photography, sailing, calligraphy, tennis, woodwork, choir singing, beekeeping`),
  system: list(
    `billing service, search cluster, mobile app, data warehouse, login page, build pipeline, mail relay, backup
    job, payment gateway, message queue, admin console, image cache, scheduler, firewall, staging database`.replace(
      /\s+/g,
      " ",
    ),
  ),
  fault:
    list(`timed out, ran out of memory, returned stale data, lost its certificate, was rolled back, doubled in cost,
    dropped connections, filled its disk, was upgraded, passed its audit, moved to a new region, was load tested`),
  paper:
    list(`lease, tax return, invoice, insurance claim, grant proposal, budget, visa form, contract, quarterly report,
    mortgage offer, thesis draft, warranty, expense claim, patent filing`),
  room: list("garage, attic, cellar, hallway, spare room, garden shed, office, kitchen, storage unit, car boot"),
  trap: list("the motorway, the ring road, early meetings, the north entrance, rush hour, cheap airlines, long emails"),
};

const PATTERNS = [
  "{who} flies to {city} on {day} {n} {month}",
  "{who} keeps the {thing} in the {room}",
  "{who} prefers {food} to {food} after {hobby}",
  "{who} took up {hobby} in {city} last {month}",
  "The {system} {fault} on {day}, after the {system} {fault}",
  "The {paper} for the {city} office is due on {n} {month}",
  "{who} paid {n}0 euros to repair the {thing} in {month}",
  "{who} must send the {paper} before {day}",
  "{who} wants to avoid {trap} when in {city}",
  "The best {food} in {city} is near the {hobby} club",
  "{who} lent the {thing} to a friend from {hobby} for {n} days",
  "{who} owns the {system} and reviews the {paper} each {day}",
];

/** `stream` picks another sequence, as for questions. */
export function notes(count: number, stream = 1): string[] {
  let state = stream;
  const below = (bound: number): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
  const fill = (_: string, slot: string): string => WORDS[slot]?.[below(WORDS[slot].length)] ?? String(1 + below(28));
  return Array.from({ length: count }, () => PATTERNS[below(PATTERNS.length)].replace(/\{(\w+)\}/g, fill));
}

/** Notes unlike the rest, each with a question that shares no word of content with it. */
export const NEEDLES = [
  { note: "Allergic to penicillin", question: "Which medicine must she avoid?" },
  { note: "The puppy is a beagle called Biscuit", question: "What breed is their dog?" },
  { note: "Speaks fluent Mandarin and a little Portuguese", question: "Which languages does he know?" },
  { note: "Terrified of spiders since childhood", question: "Any phobias?" },
  { note: "The wifi passphrase is written under the modem", question: "How do I get on the wireless network?" },
  { note: "Broke an ankle skiing and is on crutches", question: "Has anyone been injured?" },
];

import { eachOf, type Sense } from "./notation.ts";

/** Phrases that state a relation only of one kind of holder: a dish of a country is eaten there, and a man is not. */
export const SITUATED: readonly Sense[] = [
  ...eachOf("country region state province city origin location", {
    when: "dish",
    implied: `<eat:in <serve:in <make:in <cook:in <prepare:in <create:in <native:to origin <specialty:of,in,from,COMPOUND
        <speciality:of,in,from,COMPOUND cuisine <dish:of,in,from,COMPOUND <food:of,in,from,COMPOUND`,
    along: "cuisine part local regional",
  }),
  ...eachOf("president prime+minister monarch governor", { when: "person", implied: "<serve:under <work:under" }),
  { same: "country", when: "film", implied: "<produce:in <production:COMPOUND" },
  { same: "creator", when: "dish", implied: "devise: develop:" },
  { same: "place", when: "battle", implied: "<fight:in,at,near" },
  { same: "director", when: "university", implied: "head: head lead: leader run:" },
  { same: "genre", when: "musician", implied: "<specialize:in song", along: "song" },
  { same: "origin", when: "musician", implied: "<base:in hometown home+town" },
  { same: "artist", when: "artwork", implied: "paint: painter create: creator <work" },
  { same: "writer", when: "film", implied: "screenwriter screenplay script scriptwriter" },
  { same: "writer", when: "song", implied: "songwriter" },
];

import { setOf } from "../tokens.ts";
import { MEASURES } from "./measures.ts";
import { type Phrasing, phrasingsOf, type Sense } from "./notation.ts";
import { SOCIETY } from "./society/index.ts";
import { THINGS } from "./things/index.ts";
import { TIMES } from "./times.ts";

export interface SenseEntry {
  readonly sense: Sense;
  /** The phrase of the sense that has the word. */
  readonly key: Phrasing;
  readonly isMeasure: boolean;
}

let index: Map<string, SenseEntry[]> | undefined;

/** The senses in which a word is part of the relation's own name. */
export function sensesWith(word: string): readonly SenseEntry[] {
  if (!index) {
    index = new Map();
    const measures = new Set([...MEASURES, ...TIMES]);
    for (const sense of [...SOCIETY, ...THINGS, ...measures]) {
      const isMeasure = measures.has(sense);
      for (const key of phrasingsOf(sense.same))
        index.set(key.words[0], [...(index.get(key.words[0]) ?? []), { sense, key, isMeasure }]);
    }
  }
  return index.get(word) ?? [];
}

/** Words of a relation's name that the value's own shape makes plain, so that a claim need not say them. */
export const SHAPE_WORDS = setOf(
  "date year day time place name number num count code type kind size id value amount quantity no",
);

/** Words of a relation's name that a claim may leave out, thereby saying less. */
export const NARROWING_WORDS = setOf(
  "main major primary principal notable significant key official largest full home academic musical mean religious",
);

/** Words of a relation's name that change nothing. */
export const IDLE_WORDS = setOf("total current overall");

/** Words that only say how an amount is reckoned, where that is the usual way: "unit price", "annual salary". */
export const USUAL_WORDS = setOf(
  "unit list retail selling regular standard base basic net gross annual yearly item each product employee career",
);

export const PAST_WORDS = setOf("former formerly previous previously past ex once originally was were had");

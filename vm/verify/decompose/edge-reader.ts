import type { Triple } from "../../knowledge/terms.ts";
import type { Item, Mention, Word } from "../english/syntax.ts";
import type { Scene } from "./scene.ts";
import { knownOf, valueHolds } from "./values.ts";
import type { Wording } from "./wording.ts";

/** Whether some words hold all that a relation's name needs, in any order. */
function isWorded(wording: Wording, words: readonly Word[]): boolean {
  let covered = 0;
  // A bare link is either a preposition, which must be there, or a role that needs no word.
  const isSaid = (link: string): boolean => link === link.toUpperCase() || words.some((word) => word.folded === link);
  for (const cue of wording.cues.get("") ?? []) if (cue.links?.some(isSaid)) covered |= cue.covers;
  for (const word of words)
    for (const lemma of word.lemmas) for (const cue of wording.cues.get(lemma) ?? []) covered |= cue.covers;
  return (wording.required & ~covered) === 0;
}

/** The words that lie no further from a mention than the second mention on each side, within its sentence. */
function wordsAround(items: readonly Item[], index: number): Word[] {
  const words: Word[] = [];
  for (const direction of [-1, 1]) {
    let passed = 0;
    for (let i = index + direction; items[i] && items[i].folded !== "." && passed < 3; i += direction) {
      const item = items[i];
      if (item.kind === "mention") passed++;
      else if (item.kind === "word") words.push(item);
    }
  }
  return words;
}

/**
 * A reader with no grammar. It starts from the graph's edges among the things named, and keeps those whose wording
 * stands near the mention of the edge's object.
 */
export function readByEdges(items: readonly Item[], scene: Scene): Triple[] {
  const mentions = items.filter((item): item is Mention => item.kind === "mention");
  const holders = new Set(
    mentions.flatMap(({ candidates }) => candidates.flatMap(({ term }) => scene.things.get(term) ?? [])),
  );
  const triples: Triple[] = [];
  for (const mention of mentions) {
    const words = wordsAround(items, items.indexOf(mention));
    const keep = (triple: Triple): void => {
      if (scene.glossary.wordings(triple[1]).some((wording) => isWorded(wording, words))) triples.push(triple);
    };
    for (const holder of holders) {
      for (const { term } of mention.candidates)
        for (const property of scene.properties(holder.term, term)) keep([holder.term, property, term]);
      for (const { property, values, incoming } of (mention.quantity ?? mention.when) ? holder.links : []) {
        for (const { term } of incoming ? [] : values) {
          const known = knownOf(term);
          if (known && valueHolds(mention, known, scene.glossary.wordings(property)[0]?.unit))
            keep([holder.term, property, term]);
        }
      }
    }
  }
  return triples;
}

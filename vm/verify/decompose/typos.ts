import { distance } from "fastest-levenshtein";
import type { MakeWord } from "../english/paraphrase.ts";
import type { Item } from "../english/syntax.ts";
import type { Scene } from "./scene.ts";

/** Shorter words have too many neighbours. */
const SHORTEST = 6;
const ENDINGS = ["", "s", "d", "ed", "ing"];

function isSlipFor(typed: string, word: string): boolean {
  if (typed[0] !== word[0] || Math.abs(typed.length - word.length) > 1) return false;
  const at = [...typed].findIndex((letter, index) => letter !== word[index]);
  const exchanged = typed.slice(0, at) + typed[at + 1] + typed[at] + typed.slice(at + 2);
  return exchanged === word || distance(typed, word) === 1;
}

/** The one word for a relation of the things named that a string of letters is a slip for. */
function wordMeant(typed: string, scene: Scene): string | undefined {
  const { glossary } = scene;
  const meant = new Set<string>();
  for (const property of scene.relations()) {
    for (const lemma of glossary.wordsOf(property)) {
      if (lemma[0] !== typed[0]) continue;
      const word = ENDINGS.map((ending) => lemma + ending).find(
        (form) => isSlipFor(typed, form) && glossary.dictionary.analyse(form).known,
      );
      if (word) meant.add(word);
    }
  }
  return meant.size === 1 ? [...meant][0] : undefined;
}

/** The items with "manufacterer" put right. Only what is no English word is mended, and never a name. */
export function withTyposMended(
  items: readonly Item[],
  troubled: ReadonlySet<number>,
  scene: Scene,
  word: MakeWord,
): readonly Item[] {
  let mended = items;
  for (const [index, item] of items.entries()) {
    if (item.kind !== "word" || item.known || item.folded.length < SHORTEST || !troubled.has(item.start)) continue;
    const meant = wordMeant(item.folded, scene);
    if (meant) mended = mended.with(index, word(meant, item));
  }
  return mended;
}

import { DETERMINERS, isGrammarWord, POSSESSIVE_PRONOUNS } from "../english/grammar-words.ts";
import type { Item, Word } from "../english/syntax.ts";
import { wordsOf } from "../english/tokens.ts";
import type { Scene } from "./scene.ts";
import type { Wording } from "./wording.ts";

interface Run {
  readonly from: number;
  readonly to: number;
  readonly wording: Wording;
}

function isSkipped(word: string): boolean {
  return DETERMINERS.has(word) || POSSESSIVE_PRONOUNS.has(word);
}

/** Where a relation's name ends, if the items from `from` on spell it out. Articles and endings may differ. */
function endOf(name: readonly string[], items: readonly Item[], from: number, scene: Scene): number | undefined {
  const { dictionary } = scene.glossary;
  let [at, next] = [from, 0];
  for (; next < name.length && items[at]; at++) {
    const item = items[at];
    if (isSkipped(item.folded)) continue;
    for (const written of item.kind === "mention" ? wordsOf(item.text) : [item.folded]) {
      if (isSkipped(written)) continue;
      const { lemmas } = dictionary.analyse(name[next++] ?? "");
      if (!dictionary.analyse(written).lemmas.some((lemma) => lemmas.includes(lemma))) return undefined;
    }
  }
  return next === name.length ? at : undefined;
}

/** The name from its first word of substance to its last, if that is several. */
function phraseIn(words: readonly string[]): string[] | undefined {
  const [first, last] = [
    words.findIndex((word) => !isGrammarWord(word)),
    words.findLastIndex((word) => !isGrammarWord(word)),
  ];
  return last > first ? words.slice(first, last + 1).filter((word) => !isSkipped(word)) : undefined;
}

function wordFor({ from, to, wording }: Run, items: readonly Item[], scene: Scene): Word {
  const { dictionary } = scene.glossary;
  const spelt = items.slice(from, to).flatMap((item) => (item.kind === "mention" ? wordsOf(item.text) : item.folded));
  const terms = spelt.filter((word) => word.length > 1 && !isGrammarWord(word)).map((word) => dictionary.analyse(word));
  const { links, words } = wording.head;
  const head = terms.find(({ lemmas }) => lemmas.includes(words[0])) ?? terms[0];
  const isVerb = links !== undefined && head === terms[0] && head.verb > 0;
  const role = isVerb ? { noun: 0, adjective: 0 } : { noun: 1, verb: 0, adjective: 0, form: undefined };
  const text = spelt.join(" ");
  const span = { start: items[from].start, end: items[to - 1].end };
  const lemmas = [...new Set([...head.lemmas, ...terms.flatMap((term) => term.lemmas)])];
  const forms = { text, folded: text, nounLemma: text, verbLemma: text, lemmas, spells: wording.name };
  return { ...head, ...role, ...span, ...forms, kind: "word", hyphenated: false, adverb: 0 };
}

/**
 * The items with each relation's name that they spell out made one word, as "field of work" or "granted its charter"
 * would otherwise be taken apart. Only names that take in a `troubled` place are fused.
 */
export function withNamesFused(items: readonly Item[], troubled: ReadonlySet<number>, scene: Scene): readonly Item[] {
  const runs: Run[] = [];
  for (const [from, item] of items.entries()) {
    if (from < (runs.at(-1)?.to ?? 0) || item.kind === "mark" || isGrammarWord(item.folded)) continue;
    const lemmas = item.kind === "word" ? item.lemmas : wordsOf(item.text).slice(0, 1);
    let longest: Run | undefined;
    for (const property of scene.relationsWordedBy(lemmas)) {
      const [wording] = scene.glossary.wordings(property);
      const name = phraseIn(wording.name.split(" "));
      const to = name && endOf(name, items, from, scene);
      if (to && to > (longest?.to ?? from + 1)) longest = { from, to, wording };
    }
    const spelt = longest ? items.slice(from, longest.to) : [];
    const isRunOfNouns = spelt.every((each) => each.kind === "word" && each.noun + each.adjective > each.verb);
    if (longest && !isRunOfNouns && spelt.some(({ start }) => troubled.has(start))) runs.push(longest);
  }
  return runs.reduceRight(
    (fused, run) => fused.toSpliced(run.from, run.to - run.from, wordFor(run, items, scene)),
    items,
  );
}

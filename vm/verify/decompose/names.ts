import type { Knowledge, Survey } from "../../knowledge/contract.ts";
import { isLiteral, type Term } from "../../knowledge/terms.ts";
import type { Dictionary } from "../english/dictionary.ts";
import { isGrammarWord } from "../english/grammar-words.ts";
import { HEADS, HONORIFICS, type NameWord } from "../english/name-words.ts";
import { isCapitalised, type Token, wordsOf } from "../english/tokens.ts";
import { Memo } from "../memo.ts";
import { spotAffixes, spotRecalled } from "./affixes.ts";
import { type Alias, aliasesNear, aliasOf, indexOf, variantsOfAlias } from "./aliases.ts";
import type { Glossary } from "./glossary.ts";
import type { Scene } from "./scene.ts";
import { type Doubt, type Sighting, Spotter } from "./spotter.ts";

export type { Sighting };

const MAX_GUESSES = 6;
const ROUNDS = 3;
const FORMS = /^(?:a?fc|football|club|inc|ltd|co|corp|corporation|company|[js]r)$/;
const suggestions = new WeakMap<Glossary, Memo<string, readonly Alias[]>>();

/** Some things whose names have all of these words. */
async function bearersOf(words: string, glossary: Glossary, knowledge: Knowledge): Promise<readonly Alias[]> {
  const memo = suggestions.get(glossary) ?? new Memo<string, readonly Alias[]>();
  suggestions.set(glossary, memo);
  const found = memo.get(words) ?? (await knowledge.suggest(words)).map((value) => aliasOf(value));
  memo.set(words, found);
  return found;
}

/** Words to look up, for each run of capitalised words that no one name accounts for. */
function guessesFor(spotter: Spotter, isBare: boolean, dictionary: Dictionary): string[] {
  const sightings = [...spotter.sightings.values()];
  const isSeen = (from: number, to: number): boolean => sightings.some(({ start, end }) => start <= from && to <= end);
  const isStrange = ({ start, end, text, folded }: Token): boolean =>
    !isSeen(start, end) &&
    (isCapitalised(text)
      ? !isGrammarWord(folded) && (isBare || !dictionary.analyse(folded).known)
      : isBare && HEADS.has(folded));
  if (!spotter.words.some(isStrange)) return [];
  const runs: NameWord[][] = [];
  for (const [i, word] of spotter.nameWords.entries()) {
    const isGrammar = isGrammarWord(word.keys[0]) && word.text !== word.text.toUpperCase();
    if (isGrammar || !(isCapitalised(word.text) || HEADS.has(word.noun ?? ""))) continue;
    const run = runs.at(-1);
    if (run && run.at(-1) === spotter.nameWords[i - 1] && /^(|of|'s|in|from)$/.test(word.gap)) run.push(word);
    else runs.push([word]);
  }
  const guesses = runs.flatMap((run) => {
    if (isSeen(run[0].start, run[run.length - 1].end) || !run.some((word) => isCapitalised(word.text))) return [];
    const named = run.filter(({ keys, text }) => text.length > 1 && !FORMS.test(keys[0]) && !HONORIFICS.has(keys[0]));
    const rare = named.filter(({ common }) => !common);
    const opens = /(?:^|[.!?] )$/.test(spotter.text.slice(Math.max(0, run[0].start - 2), run[0].start));
    if (run.length === 1 && rare.length === 0 && opens) return [];
    // A place may be written otherwise in the name, and so may a common word.
    const choices = [named, rare, rare.slice(0, 1), named.filter(({ noun }) => HEADS.has(noun ?? ""))];
    const written = choices.map((words) => words.map(({ text }) => text.replace(/(?<=\p{Ll}{2}an)s$/u, "")).join(" "));
    return [...written, named.map(({ text, noun, plural }) => (plural ? noun : text)).join(" ")];
  });
  return [...new Set(guesses)].filter(Boolean).slice(0, MAX_GUESSES);
}

/** Whether another thing has as good a right to the words as the one whose name they only resemble. */
async function isContested(doubt: Doubt, spotter: Spotter, scene: Scene, knowledge: Knowledge): Promise<boolean> {
  const { sighting, candidate, clipped, isLedIn } = doubt;
  const isOther = ({ term, label }: { term: Term; label: string }): boolean =>
    !isLiteral(term) &&
    label !== candidate.label &&
    term !== candidate.term &&
    !scene.properties(candidate.term, term).some((iri) => iri.endsWith("#sameAs"));
  if (!isLedIn && sighting.candidates.some((other) => other.fit === "exact" && isOther(other))) return true;
  if (!clipped || isLiteral(candidate.term)) return false;
  const isIntroduced = spotter.sightings
    .values()
    .some(
      (other) =>
        spotter.introduces(other, sighting.start) &&
        other.candidates.some(({ term, fit }) => term === candidate.term && fit !== "loose"),
    );
  if (isIntroduced) return false;
  if (
    spotter.doubts.some(
      (other) => other.sighting === sighting && other.clipped && other.isLedIn === isLedIn && isOther(other.candidate),
    )
  )
    return true;
  const words = wordsOf(spotter.text.slice(sighting.start, sighting.end)).filter((word) => word.length > 1);
  return (words.length > 0 ? await bearersOf(words.join(" "), scene.glossary, knowledge) : []).some(
    (alias) =>
      isOther(alias) &&
      variantsOfAlias(alias, scene.glossary.dictionary).some(
        ({ squashed, leadIn, needsLeadIn, alone }) =>
          squashed === clipped &&
          (isLedIn ? leadIn?.test(spotter.text.slice(0, sighting.start)) : alone || !needsLeadIn),
      ),
  );
}

/** Drops the loose candidates that are contested. One inside a longer name of the same thing was never needed. */
async function settleDoubts(spotter: Spotter, scene: Scene, knowledge: Knowledge): Promise<void> {
  const sightings = [...spotter.sightings.values()];
  const isInside = ({ sighting, candidate }: Doubt): boolean =>
    sightings.some(
      (other) =>
        other !== sighting &&
        other.start <= sighting.start &&
        sighting.end <= other.end &&
        other.candidates.some(({ term, fit }) => term === candidate.term && fit === "exact"),
    );
  const contested = await Promise.all(
    spotter.doubts.map((doubt) => isInside(doubt) || isContested(doubt, spotter, scene, knowledge)),
  );
  for (const [i, doubt] of spotter.doubts.splice(0).entries()) if (contested[i]) spotter.drop(doubt);
}

/** Finds the names in a text: whole ones through the graph's index, and looser ones among their neighbours. */
export async function findNames(
  text: string,
  tokens: readonly Token[],
  survey: Survey,
  scene: Scene,
  knowledge: Knowledge,
): Promise<Sighting[]> {
  const { glossary } = scene;
  const { dictionary } = glossary;
  const spotter = new Spotter(text, tokens, dictionary);
  for (const { start, end, bearers, truncated } of survey.mentions) {
    for (const { term, kind } of bearers) {
      const sighting = spotter.add(start, end, {
        term,
        label: scene.label(term),
        fit: kind === "short" ? "short" : "exact",
      });
      if (sighting) sighting.crowded = truncated;
    }
  }
  const searched = new Set<Term>();
  for (let round = 0; round < ROUNDS; round++) {
    for (const thing of scene.things.values()) {
      if (!searched.has(thing.term)) spotter.spot(aliasesNear(thing, glossary));
      searched.add(thing.term);
    }
    const guesses = round === 0 ? guessesFor(spotter, searched.size < 2, dictionary) : [];
    if (guesses.length > 0) {
      const found = await Promise.all(guesses.map((words) => bearersOf(words, glossary, knowledge)));
      spotter.spot(indexOf(found.flat(), dictionary));
    }
    if (spotter.doubts.length > 0) await settleDoubts(spotter, scene, knowledge);
    const named = [...spotter.sightings.values()].flatMap(({ candidates }) => candidates.map(({ term }) => term));
    const missing = [...new Set(named)].filter((term) => !isLiteral(term) && !scene.things.has(term));
    if (missing.length === 0) break;
    for (const thing of await knowledge.things(missing)) if (thing) scene.things.set(thing.term, thing);
  }
  spotAffixes(spotter, spotRecalled(spotter, scene), scene);
  return [...spotter.sightings.values()];
}

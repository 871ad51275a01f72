import type { Knowledge, Survey, Thing, Value } from "../../knowledge/contract.ts";
import { isLiteral, type Term } from "../../knowledge/terms.ts";
import type { Dictionary } from "../english/dictionary.ts";
import { isGrammarWord } from "../english/grammar-words.ts";
import type { Candidate, Fit } from "../english/syntax.ts";
import { isCapitalised, type Span, type Token } from "../english/tokens.ts";
import type { Scene } from "./scene.ts";
import { knownOf } from "./values.ts";
import { type Variant, variantsOf } from "./variants.ts";

/** Words of the text that may be a name. Sightings overlap; choosing among them comes later. */
export interface Sighting extends Span {
  readonly candidates: Candidate[];
  crowded?: boolean;
}

type Alias = Variant & Value;
const FITS: readonly Fit[] = ["exact", "short", "adjective", "loose"];
const MAX_GUESSES = 4;
const aliasesNear = new WeakMap<Thing, Map<string, Alias[]>>();

function aliasesOf(value: Value, name: string, dictionary: Dictionary): Alias[] {
  const known = isLiteral(value.term) ? knownOf(value.term) : undefined;
  if (known && (known.amount ?? known.period ?? known.truth) !== undefined) return [];
  const variants = variantsOf(name, dictionary).filter(({ fit }) => !known || fit !== "loose" || !/\d/.test(name));
  // A cell that lists several things says each of them.
  const parts =
    known && !/ or |\b(no|not|without|except)\b/i.test(name) && name.length <= 200
      ? name.split(/[,;] (?:and )?| and /)
      : [];
  const members =
    parts.length > 2 || /, \p{Ll}/u.test(parts.length === 2 ? name : "")
      ? parts.filter((part) => /\p{L}{3}/u.test(part)).flatMap((part) => variantsOf(part, dictionary))
      : [];
  return [...variants, ...members.map((member): Variant => ({ ...member, fit: "loose" }))].map((variant) => ({
    ...variant,
    term: value.term,
    label: value.label,
  }));
}

/** The names of a thing and of all that it is linked to, by their first two letters. */
function namesNear(thing: Thing, scene: Scene): Map<string, Alias[]> {
  let index = aliasesNear.get(thing);
  if (!index) {
    const { dictionary } = scene.glossary;
    const own = thing.names.flatMap((name) => aliasesOf(thing, name, dictionary));
    const values = new Map(thing.links.flatMap((link) => link.values.map((value) => [value.term, value] as const)));
    const near = [...values.values()].flatMap((value) => aliasesOf(value, value.label, dictionary));
    index = Map.groupBy([...own, ...near], (alias) => alias.squashed.slice(0, 2));
    aliasesNear.set(thing, index);
  }
  return index;
}

class Spotter {
  readonly sightings = new Map<number, Sighting>();
  readonly #text: string;
  readonly #words: readonly Token[];
  readonly #squashed: string;
  /** Where each word starts, by the letters that an index is keyed on. */
  readonly #openings: { key: string; at: number; first: Token }[] = [];
  readonly #endingAt = new Map<number, Token>();

  constructor(text: string, tokens: readonly Token[]) {
    this.#text = text;
    this.#words = tokens.filter((token) => token.folded);
    let squashed = "";
    for (const word of this.#words) {
      squashed += word.folded;
      this.#endingAt.set(squashed.length, word);
    }
    this.#squashed = squashed;
    let at = 0;
    for (const first of this.#words) {
      this.#openings.push({ key: squashed.slice(at, at + 2), at, first });
      if (first.folded.length === 1) this.#openings.push({ key: first.folded, at, first });
      at += first.folded.length;
    }
  }

  add(start: number, end: number, candidate: Candidate): Sighting {
    const key = start * 2 ** 20 + end;
    const sighting = this.sightings.get(key) ?? { start, end, candidates: [] };
    this.sightings.set(key, sighting);
    const index = sighting.candidates.findIndex(({ term }) => term === candidate.term);
    if (index < 0) sighting.candidates.push(candidate);
    else if (FITS.indexOf(candidate.fit) < FITS.indexOf(sighting.candidates[index].fit))
      sighting.candidates[index] = candidate;
    return sighting;
  }

  spot(index: ReadonlyMap<string, readonly Alias[]>): void {
    for (const { key, at, first } of this.#openings) {
      const aliases = index.get(key);
      if (!aliases) continue;
      for (const alias of aliases) {
        const last = this.#squashed.startsWith(alias.squashed, at)
          ? this.#endingAt.get(at + alias.squashed.length)
          : undefined;
        if (!last) continue;
        const written = this.#text.slice(first.start, last.end);
        if (/['’]s$/.test(written) && !/['’]s\b/.test(alias.label)) continue;
        if (alias.capitals && written !== written.toUpperCase()) continue;
        if (
          alias.fit === "exact" &&
          !sameNumbers(written, alias.label) &&
          sameNumbers(written.replace(/\D/g, ""), alias.label.replace(/\D/g, ""))
        )
          continue;
        this.add(first.start, last.end, { term: alias.term, label: alias.label, fit: alias.fit });
      }
    }
  }

  /** "Lovelace", after "Ada Lovelace". */
  spotSurnames(): void {
    for (const { start, end, candidates } of [...this.sightings.values()]) {
      const words = this.#words.filter((word) => word.start >= start && word.end <= end);
      if (words.length < 2 || words.length > 4 || !words.every((word) => isCapitalised(word.text))) continue;
      for (const word of this.#words) {
        if (
          word.start < end ||
          (word.text !== words[0].text && word.text !== words.at(-1)?.text) ||
          word.text.length < 3 ||
          isGrammarWord(word.folded)
        )
          continue;
        for (const candidate of candidates)
          if (!isLiteral(candidate.term)) this.add(word.start, word.end, { ...candidate, fit: "loose" });
      }
    }
  }

  /** Runs of capitalised words that no one name accounts for. */
  strangers(dictionary: Dictionary): string[] {
    const runs: Token[][] = [];
    for (const [i, word] of this.#words.entries()) {
      if (
        !isCapitalised(word.text) ||
        (isGrammarWord(word.folded) && word.text.length > 1 && word.text !== word.text.toUpperCase())
      )
        continue;
      const run = runs.at(-1);
      if (
        run?.at(-1) === this.#words[i - 1] &&
        run &&
        !/[,;(]/.test(this.#text.slice(this.#words[i - 1].end, word.start))
      )
        run.push(word);
      else runs.push([word]);
    }
    const sightings = [...this.sightings.values()];
    const isStrange = (word: Token): boolean =>
      !sightings.some(({ start, end }) => start <= word.start && word.end <= end);
    return runs
      .filter((run) =>
        run.some((word) => isStrange(word) && (run.length > 1 || !dictionary.analyse(word.folded).known)),
      )
      .map((run) => this.#text.slice(run[0].start, run.at(-1)?.end));
  }
}

/** "v1.12" and "v11.2" have the same letters and digits, but are not one name. */
function sameNumbers(written: string, name: string): boolean {
  const numbers = (text: string): string =>
    text
      .match(/\d+(?:\.\d+)*/g)
      ?.filter((run) => run.includes("."))
      .join() ?? "";
  return numbers(written) === numbers(name);
}

/** Finds the names in a text: whole ones through the graph's index, and looser ones among their neighbours. */
export async function findNames(
  text: string,
  tokens: readonly Token[],
  survey: Survey,
  scene: Scene,
  knowledge: Knowledge,
): Promise<Sighting[]> {
  const { dictionary } = scene.glossary;
  const spotter = new Spotter(text, tokens);
  for (const { start, end, bearers, truncated } of survey.mentions) {
    for (const { term, kind } of bearers) {
      spotter.add(start, end, { term, label: scene.label(term), fit: kind === "short" ? "short" : "exact" }).crowded =
        truncated;
    }
  }
  const searched = new Set<Term>();
  for (let round = 0; round < 3; round++) {
    for (const thing of scene.things.values()) {
      if (!searched.has(thing.term)) spotter.spot(namesNear(thing, scene));
      searched.add(thing.term);
    }
    if (round === 0 && searched.size < 2) {
      const guesses = await Promise.all(
        spotter
          .strangers(dictionary)
          .slice(0, MAX_GUESSES)
          .map((name) => knowledge.suggest(name.replace(/(?<=\p{Ll}{3})s$/u, ""))),
      );
      const aliases = guesses.flat().flatMap((value) => aliasesOf(value, value.label, dictionary));
      spotter.spot(Map.groupBy(aliases, (alias) => alias.squashed.slice(0, 2)));
    }
    const named = [...spotter.sightings.values()].flatMap(({ candidates }) => candidates.map(({ term }) => term));
    const missing = [...new Set(named)].filter((term) => !isLiteral(term) && !scene.things.has(term));
    if (missing.length === 0) break;
    for (const thing of await knowledge.things(missing)) if (thing) scene.things.set(thing.term, thing);
  }
  spotter.spotSurnames();
  return [...spotter.sightings.values()];
}

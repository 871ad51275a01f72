import { HEDGES, HOLDING_VERBS, isGrammarWord } from "../english/grammar-words.ts";
import { parse } from "../english/parser.ts";
import { SORTS } from "../english/sorts.ts";
import type { Choose, Item, Node, Parse } from "../english/syntax.ts";
import type { Need } from "./cover.ts";
import { type Reading, readOnce } from "./grammar-reader.ts";
import { isHopeless } from "./hopeless.ts";
import type { Scene } from "./scene.ts";

const MAX_REREADINGS = 4;
const MAX_FLIPS = 2;
/** In characters. */
const MAX_DISTANCE = 24;

/** Every word is accounted for, and the graph has an answer to every part. */
function isSettled({ unmet, chosen, parse }: Reading): boolean {
  return parse.hasVerb && unmet.length === 0 && chosen.every(({ expected }) => expected !== undefined);
}

/** Where in the text a reading falls short. Empty if another reading could do no better. */
function troublesOf({ unmet, chosen, parse }: Reading, scene: Scene, choices: readonly number[]): number[] {
  const things = [...scene.things.values()];
  const isForeign = (need: Need): boolean => {
    if (
      "options" in need ||
      choices.some(
        (offset) => offset <= need.start && need.start < offset + MAX_DISTANCE / 2 && need.kind === "mention",
      )
    )
      return false;
    if (need.kind !== "word")
      return need.kind === "mention" && need.candidates.length === 0 && !need.quantity && !need.when;
    if (
      choices.includes(need.start) ||
      isGrammarWord(need.folded) ||
      SORTS.has(need.nounLemma) ||
      HOLDING_VERBS.has(need.verbLemma)
    )
      return false;
    const isUsed = (lemma: string): boolean => things.some((thing) => scene.glossary.kindsOf(thing).has(lemma));
    return (
      scene.relationsWordedBy(need.lemmas).length === 0 &&
      !need.lemmas.some(isUsed) &&
      !/^(name|number|total|part|member)$/.test(need.nounLemma) &&
      scene.glossary.classesNamed([need.folded]).length === 0
    );
  };
  if (unmet.some(isForeign)) return [];
  if (parse.strays.some((stray) => HEDGES.has(stray.folded))) return [];
  if (!parse.hasVerb) return [...choices];
  const placeOf = (node: Node): number[] => [node.mention ?? node.words[0]].flatMap((span) => span?.start ?? []);
  const open = chosen
    .filter(({ expected }) => expected === undefined)
    .flatMap(({ route }) => [route.start, route.end, ...route.stops]);
  return [
    ...unmet.flatMap((need) =>
      "options" in need
        ? [need.dependent, ...need.options.slice(0, 1).map(({ head }) => head)].flatMap(placeOf)
        : need.start,
    ),
    ...open.flatMap(placeOf),
  ];
}

/** Whether every word has a place. No other parse can be borne out. */
function isWhole({ hasVerb, strays, arcs }: Parse, claimStart: number): boolean {
  return (
    hasVerb &&
    (claimStart > 0 || (strays.length === 0 && arcs.every(({ optional, options }) => optional || options.length > 0)))
  );
}

/** The same for two parses that differ in nothing. */
function shapeOf({ nodes, arcs }: Parse): string {
  let shape = "";
  for (const { kind, words, mention } of nodes) shape += `${kind}${mention?.end ?? words.at(-1)?.end}:${words.length},`;
  for (const { dependent, options } of arcs) {
    shape += `;${dependent.id}`;
    for (const { head, role } of options) shape += role + head.id;
  }
  return shape;
}

interface Attempt {
  readonly reading: Reading;
  /** The questions that were answered in the less likely way, by the order in which they arose. */
  readonly flipped: readonly number[];
  /** Where each question arose. */
  readonly offsets: readonly number[];
}

/** The questions that lie nearest to where an attempt falls short. */
function nearestQuestions({ reading, flipped, offsets }: Attempt, scene: Scene): number[] {
  const troubles = troublesOf(reading, scene, offsets);
  return offsets
    .map((offset, index) => ({ index, distance: Math.min(...troubles.map((place) => Math.abs(place - offset))) }))
    .filter(({ index, distance }) => distance <= MAX_DISTANCE && !flipped.includes(index))
    .sort((a, b) => a.distance - b.distance)
    .slice(0, MAX_REREADINGS)
    .map(({ index }) => index);
}

/**
 * Reads a claim by the clause grammar. If a part is left over, the doubtful choices nearest to it are tried the other
 * way. A choice that mends only some of the claim is kept while a second is tried.
 */
export function readByGrammar(layOut: (choose: Choose) => readonly Item[], scene: Scene, claimStart: number): Reading {
  const tried = new Set<string>();
  const attempt = (flipped: readonly number[]): Attempt | undefined => {
    const offsets: number[] = [];
    const choose: Choose = (likelier, offset) => likelier !== flipped.includes(offsets.push(offset) - 1);
    const items = layOut(choose);
    const parsed = parse(items, choose);
    const isFresh = tried.size < tried.add(shapeOf(parsed)).size;
    if (flipped.length > 0 && !(isFresh && isWhole(parsed, claimStart))) return undefined;
    return { reading: readOnce(items, parsed, scene, claimStart, flipped.length > 0), flipped, offsets };
  };
  const first = attempt([]) as Attempt;
  // A sentence that hedges on its natural reading is not rescued by an unnatural one.
  const hedges = [...first.reading.parse.unasserted.values()].some((word) => /^(\?|not|that|false)$/.test(word));
  if (isSettled(first.reading) || hedges || isHopeless(first.reading, scene)) return first.reading;
  let best = first;
  for (let flips = 0; flips < MAX_FLIPS && best.flipped.length === flips; flips++) {
    const base = best;
    for (const index of nearestQuestions(base, scene)) {
      const other = attempt([...base.flipped, index]);
      if (!other) continue;
      if (isSettled(other.reading)) return other.reading;
      if (other.reading.shortfall < best.reading.shortfall) best = other;
    }
  }
  return first.reading;
}

import { HEDGES, HOLDING_VERBS, isGrammarWord } from "../english/grammar-words.ts";
import { parse } from "../english/parser.ts";
import { SORTS } from "../english/senses/notation.ts";
import type { Arc, Choose, Item, Node, Parse } from "../english/syntax.ts";
import type { Said } from "./assertion.ts";
import { comparisonsOn, countsOn } from "./comparisons.ts";
import { type Cover, Coverer, identityOf, type Need } from "./cover.ts";
import { descriptionsOn, namingsOn } from "./descriptions.ts";
import { RelationFinder } from "./relations.ts";
import { type Route, routesOf } from "./routes.ts";
import type { Scene } from "./scene.ts";

/** One parse of a claim, and the assertions that best account for it. */
export interface Reading extends Cover {
  readonly items: readonly Item[];
  readonly parse: Parse;
  /** Every assertion that was considered. */
  readonly offered: readonly Said[];
  readonly firstSentence: number;
  /** It takes the less likely side of a question of reading. */
  readonly unusual: boolean;
  /** How many parts of the text are left over by what the graph bears out. */
  readonly shortfall: number;
}

const MAX_REREADINGS = 4;
const MAX_FLIPS = 2;
/** In characters. */
const MAX_DISTANCE = 24;

function usesArc(said: Said, arc: Arc): boolean {
  return said.route.steps.some((step) => step.arc === arc);
}

/** "A and B border C and D" says four things. Adds the pairs that the cover could do without. */
function distribute(chosen: readonly Said[], offered: readonly Said[]): { all: Said[]; missing: Need[] } {
  const groups = new Map<Arc, Set<Arc>>();
  for (const { arc, option } of chosen.flatMap((said) => said.route.steps)) {
    const first = arc.options[option].beside;
    const firstRole = first && chosen.flatMap((said) => said.route.steps).find((step) => step.arc === first);
    if (!first || (firstRole && first.options[firstRole.option].head !== arc.options[option].head)) continue;
    const group = (groups.get(first) ?? new Set([first])).add(arc);
    for (const member of group) groups.set(member, group);
  }
  const all = [...chosen];
  const missing: Need[] = [];
  for (const said of groups.size > 0 ? all : []) {
    for (const [index, { arc, option }] of said.route.steps.entries()) {
      const isEdge = arc.dependent === said.route.start || arc.dependent === said.route.end;
      if (!isEdge || !said.route.end.mention || said.kind === "description") continue;
      const rest = said.route.steps.filter((_, i) => i !== index);
      for (const sibling of groups.get(arc) ?? []) {
        const head = arc.options[option].head;
        const pairs = (other: Said): boolean =>
          other.route.steps.some((step) => step.arc === sibling && sibling.options[step.option].head === head) &&
          rest.every((step) => usesArc(other, step.arc));
        const bearerFits = (other: Said): boolean =>
          other.bearers.every(([node, term]) =>
            all.every((each) => each.bearers.every(([n, t]) => n !== node || identityOf(t) === identityOf(term))),
          );
        if (sibling === arc || !sibling.dependent.mention || all.some(pairs)) continue;
        const options = offered.filter((other) => pairs(other) && bearerFits(other));
        const found = options.find((other) => other.expected) ?? options[0];
        if (found) all.push(found);
        else missing.push(sibling);
      }
    }
  }
  return { all, missing };
}

/** The context may supply a name, but no other word. */
function isClaimed({ steps, stops, folded }: Route, firstSentence: number): boolean {
  return (
    steps.some(({ arc }) => arc.dependent.sentence >= firstSentence) &&
    [...stops, ...folded].every((node) => node.sentence >= firstSentence)
  );
}

function readOnce(items: readonly Item[], choose: Choose, scene: Scene, claimStart: number, unusual: boolean): Reading {
  const parsed = parse(items, choose);
  const inContext = parsed.nodes.filter((node) => ((node.mention ?? node.words[0])?.start ?? claimStart) < claimStart);
  const firstSentence = (inContext.at(-1)?.sentence ?? -1) + 1;
  const routes = routesOf(parsed).filter((route) => firstSentence === 0 || isClaimed(route, firstSentence));
  const finder = new RelationFinder(parsed, scene);
  const coverer = new Coverer(parsed, firstSentence);
  const offered: Said[] = [];
  let told = 0;
  const solve = (): [Cover, ReturnType<typeof distribute>] => {
    while (told < offered.length) coverer.offer(offered[told++]);
    const solved = coverer.solve();
    return [solved, distribute(solved.chosen, offered)];
  };
  for (const route of routes) {
    if (route.end.mention) {
      finder.supported(route, offered);
      offered.push(...namingsOn(route, scene), ...comparisonsOn(route, scene), ...countsOn(route, scene));
    } else {
      finder.flags(route, offered);
      offered.push(...descriptionsOn(route, parsed, scene));
    }
  }
  let [cover, spread] = solve();
  const wanting = new Set([...cover.unmet, ...spread.missing]);
  // An unusual reading is worth having only if the graph bears it out.
  if (wanting.size > 0 && !unusual) {
    const touches = ({ start, end, steps }: Route): boolean =>
      [start, end].some((node) => wanting.has(node.mention as Item)) ||
      steps.some((step) => wanting.has(step.arc) || step.node.words.some((word) => wanting.has(word)));
    for (const route of routes)
      if (route.end.mention && route.weight > 0.45 && touches(route)) finder.unsupported(route, offered);
    if (told < offered.length) [cover, spread] = solve();
  }
  const strays = parsed.strays.filter((item) => item.start >= claimStart);
  const unmet = [...cover.unmet, ...spread.missing, ...strays];
  return {
    chosen: spread.all,
    unmet,
    items,
    parse: parsed,
    offered,
    firstSentence,
    unusual,
    shortfall: wanting.size + strays.length,
  };
}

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
    const isUsed = (lemma: string): boolean =>
      things.some((thing) => scene.glossary.linksByWord(thing).has(lemma) || scene.glossary.kindsOf(thing).has(lemma));
    return (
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
  const attempt = (flipped: readonly number[]): Attempt => {
    const offsets: number[] = [];
    const choose: Choose = (likelier, offset) => likelier !== flipped.includes(offsets.push(offset) - 1);
    return { reading: readOnce(layOut(choose), choose, scene, claimStart, flipped.length > 0), flipped, offsets };
  };
  const first = attempt([]);
  // A sentence that hedges on its natural reading is not rescued by an unnatural one.
  const hedges = [...first.reading.parse.unasserted.values()].some((word) => /^(\?|not|that|false)$/.test(word));
  if (isSettled(first.reading) || hedges) return first.reading;
  let best = first;
  for (let flips = 0; flips < MAX_FLIPS && best.flipped.length === flips; flips++) {
    const base = best;
    for (const index of nearestQuestions(base, scene)) {
      const other = attempt([...base.flipped, index]);
      if (isSettled(other.reading)) return other.reading;
      if (other.reading.parse.hasVerb && other.reading.shortfall < best.reading.shortfall) best = other;
    }
  }
  return first.reading;
}

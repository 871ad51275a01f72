import { CATEGORY_NOUNS, NEUTRAL_LINKS } from "../english/grammar-words.ts";
import { SORTS } from "../english/sorts.ts";
import { COMPOUND, type Node, OBJECT, OWNER, SAME, SUBJECT, type Word } from "../english/syntax.ts";
import { isCapitalised } from "../english/tokens.ts";
import type { Joint, Route } from "./routes.ts";

/** One way to take a noun or verb: which end of the route comes first in its phrase, and what links it to the other. */
export interface Use {
  readonly startFirst: boolean;
  readonly link: string;
}

/** A phrase that hangs off a route and names nothing. */
export interface Side {
  readonly node: Node;
  /** The ends of the route that it may stand for, as "country" stands for the subject of "is a country in". */
  readonly ends: readonly Node[];
}

/** What the grammar makes of a route, before any relation is tried against it. */
export interface Phrase {
  readonly route: Route;
  readonly sides: readonly Side[];
  readonly words: readonly Word[];
  readonly lemmas: readonly string[];
  /** For each stop. A link `>in` means that the noun is reached by "in", `+for` that it is used as a verb, and `=of` that it is a state to be in. */
  readonly uses: readonly (readonly Use[])[];
  readonly bare: Use | undefined;
  /** The word that a preposition before a date stands for: "start" in "from 1990". It is among the words. */
  readonly limit: Word | undefined;
}

const EFFECTS = /^(influence|impact|effect|bearing|claim|hold|dependency|dependence)$/;
const POSSESSIVE = new Set([OWNER, "of", COMPOUND]);

function verbUses(verb: Node, before: Joint, after: Joint): Use[] {
  if (before.forward || !after.forward) return [];
  const slot = ({ role }: Joint): string =>
    !verb.passive ? role : role === SUBJECT ? OBJECT : role === "by" ? SUBJECT : role === OBJECT ? "as" : role;
  const [left, right] = [slot(before), slot(after)];
  if (left === right) return [];
  if (left === SUBJECT || right === SUBJECT) {
    const other = left === SUBJECT ? right : left;
    if (other !== OBJECT && (verb.transitive || verb.passive)) return [];
    return [{ startFirst: left === SUBJECT, link: other === OBJECT ? "" : other }];
  }
  if (left !== OBJECT && right !== OBJECT) return [];
  const uses = [{ startFirst: left === OBJECT, link: left === OBJECT ? right : left }];
  return verb.passive && (before.role === "by" || after.role === "by") ? [] : uses;
}

/** What a joint is to the noun beside it: the noun is that side, points to it, or fills a place in it. */
function sideOf(joint: Joint, nounIsHead: boolean): "is" | "points" | "fills" {
  return joint.role === SAME ? "is" : nounIsHead ? "points" : "fills";
}

function isSortNoun(noun: Node): boolean {
  return SORTS.has(noun.words.at(-1)?.nounLemma ?? "");
}

/** Whether "the N of X" can be X itself, as "the field of optics" is, and "the manager of Ada" is not. */
export function canName(noun: Node): boolean {
  const isRelative =
    /(er|or|ant|ent|capital|source|sequel|part|child|spouse|wife|husband|son|boss|head|origin|north|south|east|west)$/.test(
      noun.words.at(-1)?.nounLemma ?? "",
    );
  return (
    Boolean(noun.definite) &&
    (isSortNoun(noun) || CATEGORY_NOUNS.has(noun.words.at(-1)?.nounLemma ?? "") || !isRelative)
  );
}

function nounUses(noun: Node, before: Joint, after: Joint): Use[] {
  // To have an influence on someone is to be one, and not to have them as one's influence.
  const [isOwnedFirst, isOwnedLast] = [before.role === OWNER, after.role === OWNER];
  if (EFFECTS.test(noun.words.at(-1)?.nounLemma ?? "") && (isOwnedFirst ? after : before).role === "on")
    if (isOwnedFirst || isOwnedLast) return [{ startFirst: isOwnedFirst, link: "on" }];
  const uses: Use[] = [];
  for (const startFirst of [true, false]) {
    const [near, far] = startFirst ? [before, after] : [after, before];
    const nearSide = sideOf(near, near.forward !== startFirst);
    const farSide = sideOf(far, far.forward === startFirst);
    const owned = farSide === "points" && POSSESSIVE.has(far.role);
    if (nearSide === "is" && farSide === "points") uses.push({ startFirst, link: far.role });
    // "Has a capital of Paris", "its ground is in Lyon".
    else if (
      nearSide === "points" &&
      near.role !== OWNER &&
      NEUTRAL_LINKS.has(near.role) &&
      near.role !== "by" &&
      (far.role === OWNER || (owned && near.role !== "of")) &&
      farSide === "points"
    )
      uses.push({ startFirst, link: "of" });
    else if (nearSide === "fills" && owned && (near.role === SUBJECT || near.role === OBJECT))
      uses.push({ startFirst, link: far.role });
    // "In the Coast league", "with a capital of Paris".
    else if (
      farSide === "fills" &&
      (nearSide === "is" || (nearSide === "points" && near.role === "of" && (canName(noun) || far.role === "with")))
    )
      uses.push({ startFirst, link: `>${far.role}` });
    // "Is in charge of", "was in office under".
    if (nearSide === "fills" && near.role === "in" && farSide === "points" && !noun.definite && !noun.indefinite)
      uses.push({ startFirst, link: `=${far.role}` });
    // A noun for an event is used as its verb is: "her debut for Lyon", "made a debut for Lyon".
    if (
      ((near.role === OWNER && nearSide === "points") || (near.role === OBJECT && nearSide === "fills")) &&
      farSide === "points" &&
      /^(for|with|to|in|at|on|from|under)$/.test(far.role)
    )
      uses.push({ startFirst, link: `+${far.role}` });
  }
  return uses;
}

/** Of two ends that are the same, whether the last is said of the first: it follows "is", or is the common noun. */
function isSaidOfStart({ start, end, steps, joints, stops }: Route): boolean {
  if (stops.length === 0 && joints[0].role === SAME && steps.length > 1) return joints[0].forward;
  const predicate = steps.find(({ arc, option }) => arc.options[option].role === OBJECT);
  if (predicate) return predicate.node === predicate.arc.dependent;
  const isCommon = ({ mention, indefinite }: Node): boolean =>
    Boolean(indefinite || mention?.adjectival || !isCapitalised(mention?.text ?? "a"));
  return isCommon(start) === isCommon(end) ? joints[0].forward : isCommon(end);
}

/** The one joint that is left when every noun on the route only describes one of its ends. */
function bareUse(route: Route): Use | undefined {
  let found: Joint | undefined;
  for (const [i, joint] of route.joints.entries()) {
    if (route.stops[i]?.kind === "verb") return undefined;
    const head = joint.forward ? route.stops[i - 1] : route.stops[i];
    const names =
      joint.role === "of" &&
      head?.definite &&
      route.joints.some((other) => other !== joint && other.role !== SAME) &&
      SORTS.has(head.words.at(-1)?.nounLemma ?? "");
    if (joint.role === SAME || names) continue;
    // "The Wales captain" captains Wales, whatever else ties him to it.
    const modifier = (joint.forward ? route.end : route.start).mention;
    if (
      joint.role === COMPOUND &&
      head &&
      !isSortNoun(head) &&
      !modifier?.adjectival &&
      /^\p{Lu}/u.test(modifier?.text ?? "")
    )
      return undefined;
    // "The capital of Europe" is not a thing that is a capital and is of Europe.
    if (
      found ||
      (head &&
        (joint.role === "of" || joint.role === OWNER) &&
        (!isSortNoun(head) || (joint.role === "of" && head.definite)))
    )
      return undefined;
    found = joint;
  }
  if (found) return { startFirst: found.forward, link: found.role };
  const startFirst = isSaidOfStart(route);
  return { startFirst, link: (startFirst ? route.end : route.start).mention?.adjectival ? "ADJECTIVE" : "IS" };
}

/** A noun that only names one end of the route, and so may be left for a check of its own. */
export function isDescription(route: Route, index: number): boolean {
  const node = route.stops[index];
  const [before, after] = [route.joints[index], route.joints[index + 1]];
  const names = (joint: Joint, isHead: boolean): boolean =>
    joint.role === SAME || (joint.role === "of" && isHead && canName(node));
  const owns = (joint: Joint, isHead: boolean): boolean => isHead && (joint.role === "of" || joint.role === OWNER);
  if (node.kind !== "noun") return false;
  const isSort = SORTS.has(node.words.at(-1)?.nounLemma ?? "");
  return (
    (names(before, !before.forward) && (isSort || !owns(after, after.forward))) ||
    (names(after, after.forward) && (isSort || !owns(before, !before.forward)))
  );
}

/** "Dates back to 1990" is no end, and "from 1990" is a start. */
function limitOf({ start, end, joints, stops }: Route): Word | undefined {
  const [{ role, forward }, value] = end.mention?.when ? [joints[joints.length - 1], end] : [joints[0], start];
  if (!value.mention?.when || forward !== (value === end)) return undefined;
  const isDating = stops.some(({ words }) => words[0]?.verbLemma === "date");
  return LIMITS.get(isDating && role === "to" ? "from" : role);
}

function limitWord(lemma: string): Word {
  const counts = { noun: 1, verb: 1, adjective: 0, adverb: 0 };
  const forms = { text: lemma, folded: lemma, lemmas: [lemma], nounLemma: lemma, verbLemma: lemma };
  return { kind: "word", start: 0, end: 0, hyphenated: false, known: true, plural: false, ...forms, ...counts };
}

const LIMITS = new Map(
  Object.entries({ from: "start", since: "start", to: "end", until: "end", till: "end", through: "end" }).map(
    ([role, lemma]) => [role, limitWord(lemma)],
  ),
);

/** Undefined if a verb on the route does not relate its two sides. */
export function phraseOf(route: Route, sides: readonly Side[] = []): Phrase | undefined {
  const uses = route.stops.map((node, i) =>
    (node.kind === "verb" ? verbUses : nounUses)(node, route.joints[i], route.joints[i + 1]),
  );
  if (route.stops.some((node, i) => node.kind === "verb" && uses[i].length === 0)) return undefined;
  const [words, lemmas]: [Word[], string[]] = [[], []];
  for (const node of route.stops) words.push(...node.words);
  for (const node of route.folded) if (node.kind !== "verb") words.push(...node.words);
  for (const { node } of sides) words.push(...node.words);
  const limit = limitOf(route);
  if (limit) words.push(limit);
  for (const word of words) lemmas.push(...word.lemmas);
  return { route, sides, words, lemmas, uses, bare: bareUse(route), limit };
}

/** Words taken as a bag, for a relation in which their order plays no part. */
export function bagOf(route: Route, words: Word[], folded: readonly Node[]): Phrase {
  const joints = [
    { role: OWNER, forward: false },
    { role: "of", forward: true },
  ];
  return phraseOf({
    ...route,
    stops: [{ ...route.end, kind: "noun", definite: false, words }],
    joints,
    folded,
  }) as Phrase;
}

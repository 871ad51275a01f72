import { HOLDING_VERBS, NEUTRAL_LINKS } from "../english/grammar-words.ts";
import { PAST_WORDS } from "../english/senses/index.ts";
import { HOLDER_SORTS, SORTS } from "../english/senses/notation.ts";
import { COMPOUND, type Node, OBJECT, OWNER, SAME, SUBJECT, WITHIN, type Word } from "../english/syntax.ts";
import type { Joint, Route } from "./routes.ts";
import type { Cue, Force, Wording } from "./wording.ts";

/** How well a route says a relation. */
export interface Match {
  readonly force: Force;
  /** The chance that the words mean this relation. */
  readonly chance: number;
  readonly explained: readonly Word[];
  /** Phrases off the route that only help to word the relation, as "above sea level" does. */
  readonly absorbed: readonly Node[];
  /** The mention that each noun on the route stands for. */
  readonly referents: readonly (readonly [noun: Node, mention: Node])[];
}

/** One way to take a noun or verb: which end of the route comes first in its phrase, and what links it to the other. */
interface Use {
  readonly startFirst: boolean;
  readonly link: string;
}

const CHANCE = { name: 0.999, sense: 0.995, dictionary: 0.98 };
const FORCES: readonly Force[] = ["same", "given", "implied"];
const POSSESSIVE = new Set([OWNER, "of", COMPOUND]);
const SHAPE_LINKS = { place: /^(in|at|on|from|of|OWNER|COMPOUND)$/, name: /^(as|by|to|for|of|OWNER|COMPOUND|IS|)$/ };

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
function canName(noun: Node): boolean {
  const isRelative = /(er|or|ant|ent|capital|source|sequel|part|child|spouse|wife|husband|son|boss|head|origin)$/.test(
    noun.words.at(-1)?.nounLemma ?? "",
  );
  return Boolean(noun.definite) && (isSortNoun(noun) || !isRelative);
}

function nounUses(noun: Node, before: Joint, after: Joint): Use[] {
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
    // "In the Serie A league", "with a capital of Paris".
    else if (
      farSide === "fills" &&
      (nearSide === "is" || (nearSide === "points" && near.role === "of" && (canName(noun) || far.role === "with")))
    )
      uses.push({ startFirst, link: `>${far.role}` });
    // A noun for an event is used as its verb is: "her debut for Lyon", "made a debut for Lyon".
    if (
      ((near.role === OWNER && nearSide === "points") || (near.role === OBJECT && nearSide === "fills")) &&
      farSide === "points" &&
      /^(for|with|to|in|at|on)$/.test(far.role)
    )
      uses.push({ startFirst, link: `+${far.role}` });
  }
  return uses;
}

function accepts(cue: Cue, use: Use, node: Node): boolean {
  if (use.link[0] === "+") return cue.subjectFirst && Boolean(cue.links?.includes(use.link.slice(1)));
  if (cue.links && cue.source === "dictionary" && node.kind === "noun") return false;
  if (cue.links)
    return cue.links.includes(use.link)
      ? use.link !== "" || node.kind === "verb"
      : use.link === OWNER && cue.links.includes("of");
  if (node.kind !== "noun") return false;
  return use.link[0] === ">"
    ? /^>(in|at|with|on|from|under|of|for|to|as|OBJECT|SUBJECT)$/.test(use.link)
    : NEUTRAL_LINKS.has(use.link) && use.link !== "by";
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
    // "The capital of Europe" is not a thing that is a capital and is of Europe.
    if (
      found ||
      (head && (joint.role === "of" || joint.role === OWNER) && !SORTS.has(head.words.at(-1)?.nounLemma ?? ""))
    )
      return undefined;
    found = joint;
  }
  if (found) return { startFirst: found.forward, link: found.role };
  const startFirst = route.joints[0].forward;
  return { startFirst, link: (startFirst ? route.end : route.start).mention?.adjectival ? "ADJECTIVE" : "IS" };
}

function acceptsBare(cue: Cue, link: string): boolean {
  const links = cue.links ?? [];
  return link === "ADJECTIVE"
    ? links.includes("IS") || links.includes(COMPOUND)
    : links.includes(link) || (link === OWNER && links.includes("of"));
}

function has(words: readonly Word[], lemma: string): boolean {
  return words.some((word) => word.lemmas.includes(lemma));
}

function cuesFor(word: Word, wording: Wording, words: readonly Word[]): Cue[] {
  const cues: Cue[] = [];
  for (const lemma of word.lemmas) {
    for (const cue of wording.cues.get(lemma) ?? [])
      if (cue.words.length === 1 || cue.words.every((each) => has(words, each))) cues.push(cue);
  }
  return cues;
}

function isIdle(word: Word, wording: Wording, literal: boolean): boolean {
  if (word.lemmas.some((lemma) => wording.along.has(lemma))) return true;
  if (PAST_WORDS.has(word.lemmas[0])) return wording.past;
  return /^(current|present)$/.test(word.folded)
    ? !wording.past
    : word.nounLemma === "name" ||
        (literal && /^(total|overall|number|value|figure|amount)$/.test(word.nounLemma)) ||
        (literal && word.nounLemma === "code" && wording.isCode);
}

interface Anchor {
  readonly cue: Cue;
  readonly node?: Node;
  readonly use?: Use;
}

function findAnchor(
  route: Route,
  wording: Wording,
  subjectAtStart: boolean,
  words: readonly Word[],
  uses: readonly Use[][],
): Anchor | undefined {
  const shapeLinks = wording.shape === "place" || wording.shape === "name" ? SHAPE_LINKS[wording.shape] : undefined;
  let best: Anchor | undefined;
  const offer = (cue: Cue, node?: Node, use?: Use): void => {
    const rank = (anchor: Anchor): number =>
      FORCES.indexOf(anchor.cue.force) - (anchor.node?.kind === "verb" ? 4 : 0) + (anchor.node ? 0 : 3);
    if (!best || rank({ cue, node }) < rank(best)) best = { cue, node, use };
  };
  for (const [i, node] of route.stops.entries()) {
    for (const word of node.words) {
      for (const cue of cuesFor(word, wording, words)) {
        const fits = (use: Use): boolean =>
          (use.startFirst === subjectAtStart) === cue.subjectFirst &&
          accepts(cue, use, node) &&
          (node.kind === "noun" || !shapeLinks || shapeLinks.test(use.link));
        const use = cue.anchors ? uses[i].find(fits) : undefined;
        if (use) offer(cue, node, use);
      }
    }
  }
  const bare = wording.cues.has("") ? bareUse(route) : undefined;
  for (const cue of bare ? (wording.cues.get("") ?? []) : []) {
    if (bare && cue.anchors && (bare.startFirst === subjectAtStart) === cue.subjectFirst && acceptsBare(cue, bare.link))
      offer(cue);
  }
  return best;
}

function usesOn(route: Route): Use[][] {
  return route.stops.map((node, i) =>
    (node.kind === "verb" ? verbUses : nounUses)(node, route.joints[i], route.joints[i + 1]),
  );
}

/** A noun that only names one end of the route, and so may be left for a check of its own. */
function isDescription(route: Route, index: number): boolean {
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

/**
 * Whether a route says that the relation holds from one end to the other. `value` tells what the far end is: the
 * order of words matters for a name, while a number or date can only be the value. `sides` hang off the route.
 */
export function matchRoute(
  route: Route,
  wording: Wording,
  subjectAtStart: boolean,
  value: "name" | "text" | "number" | "date",
  sides: readonly Node[],
): Match | undefined {
  const isMeasure = value === "number" || value === "date";
  const own = [...route.stops, ...route.folded.filter((node) => node.kind !== "verb")].flatMap((node) => node.words);
  const words = sides.length === 0 ? own : [...own, ...sides.flatMap((node) => node.words)];
  const isWorded = words.some((word) => word.lemmas.some((lemma) => wording.cues.has(lemma)));
  if (!isWorded && !wording.cues.has("")) return undefined;
  const uses = usesOn(route);
  if (route.stops.some((node, i) => node.kind === "verb" && uses[i].length === 0)) return undefined;
  const anchor = isMeasure && isWorded ? undefined : findAnchor(route, wording, subjectAtStart, words, uses);
  if (!anchor && !isMeasure) return undefined;

  const anchorAt = anchor?.node ? route.stops.indexOf(anchor.node) : -1;
  for (const [i, { role }] of route.joints.entries()) {
    const isAnchored = anchor && (anchorAt < 0 || i === anchorAt || i === anchorAt + 1);
    if (
      !(
        NEUTRAL_LINKS.has(role) ||
        role === SAME ||
        role === SUBJECT ||
        role === OBJECT ||
        (isAnchored && role !== WITHIN) ||
        (anchorAt < 0 && anchor) ||
        (value === "date" && (role === "during" || (role === "since" && wording.cues.has("start"))))
      )
    )
      return undefined;
  }

  let covered = anchor?.cue.covers ?? 0;
  let [force, chance] = [anchor?.cue.force ?? "implied", anchor ? CHANCE[anchor.cue.source] : 0] as [Force, number];
  const explained: Word[] = [];
  // The relation's own noun is used with the ends the wrong way round.
  let isBackwards = false;
  const explain = (word: Word, node: Node, index: number): boolean => {
    let cues = cuesFor(word, wording, words);
    // A second word for the relation, further along the route, would be a second step: "the manager's manager".
    if (!isMeasure && node !== anchor?.node && index >= 0 && cues.some((cue) => cue.anchors)) {
      const agrees = (cue: Cue): boolean =>
        cue.anchors &&
        uses[index].some(
          (use) =>
            (use.startFirst === subjectAtStart) === cue.subjectFirst &&
            (node.kind === "verb" || accepts(cue, use, node)),
        );
      const names =
        node.kind === "verb"
          ? anchor?.use?.link[0] === ">"
          : isDescription(route, index) ||
            (word !== node.words.at(-1) && !cues.some((cue) => cue.anchors && cue.source === "name"));
      if (
        !(names && (cues.some(agrees) || uses[index].length === 0)) &&
        !(anchor?.cue.words.some((each) => word.lemmas.includes(each)) && anchor.cue.words.length > 1)
      ) {
        isBackwards ||=
          word === node.words.at(-1) &&
          !cues.some(agrees) &&
          uses[index].some((use) => use.link === OWNER || (use.link === "of" && !canName(node)));
        cues = [];
      }
    }
    for (const cue of cues) {
      covered |= cue.covers;
      if (!isMeasure || !(cue.covers & wording.required)) continue;
      if (chance === 0 || FORCES.indexOf(cue.force) < FORCES.indexOf(force)) force = cue.force;
      chance = Math.max(chance, CHANCE[cue.source]);
    }
    const isLight =
      node.kind === "verb" && HOLDING_VERBS.has(word.verbLemma) && (isMeasure || anchor?.node?.kind === "noun");
    // "Is part of the field of X", "the state bird".
    const isFrame =
      node.kind === "noun" &&
      (node === anchor?.node || isMeasure
        ? word !== node.words.at(-1) && HOLDER_SORTS.has(word.nounLemma) && !isMeasure
        : anchor?.use?.link === ">of" && /^(part|member)$/.test(word.nounLemma));
    const isShape = value === "date" && /^(date|year|day)$/.test(word.nounLemma);
    if (cues.length === 0 && !isLight && !isFrame && !isShape && !isIdle(word, wording, value !== "name")) return false;
    explained.push(word);
    return true;
  };
  for (const [i, node] of route.stops.entries()) {
    const left = node.words.filter((word) => !explain(word, node, i));
    // Words before the head of the relation's own noun are part of the relation: "vice president".
    if (
      left.length > 0 &&
      (!isDescription(route, i) || node === anchor?.node || (isMeasure && left.length < node.words.length))
    )
      return undefined;
  }
  for (const node of route.folded) {
    if (node.kind === "verb") explained.push(...node.words);
    else if (!node.words.every((word) => explain(word, node, -1))) return undefined;
  }
  const isWording = (word: Word): boolean =>
    cuesFor(word, wording, words).length > 0 || isIdle(word, wording, isMeasure);
  // "The capital of the capital" says the relation twice, and "in the sale" is more than a word for a price.
  const addsNothing = (word: Word, node: Node): boolean =>
    !node.definite ||
    cuesFor(word, wording, words).every(
      (cue) =>
        (!cue.anchors && cue.source !== "dictionary") ||
        cue.words.length > 1 ||
        (isMeasure ? cue.source === "name" : !explained.some((other) => other.nounLemma === word.nounLemma)),
    );
  const absorbed = sides.filter(
    (node) =>
      node.words.length > 0 &&
      node.words.every((word) => isWording(word) && addsNothing(word, node)) &&
      node.words.every((word) => explain(word, node, -1)),
  );

  if ((wording.required & ~covered) !== 0 || chance === 0 || isBackwards) return undefined;
  const saysPast =
    [...route.stops, ...route.folded].some((node) => node.past) || words.some((word) => PAST_WORDS.has(word.lemmas[0]));
  if (wording.past && !saysPast) return undefined;
  if ((wording.narrowing & ~covered) !== 0 || wording.past) force = "implied";
  const referents = route.stops.flatMap((node, i): [Node, Node][] => {
    const startFirst =
      node === anchor?.node
        ? anchor.use?.startFirst
        : route.joints.slice(0, i + 1).every((joint) => joint.role === SAME) ||
          (route.joints.slice(i + 1).every((joint) => joint.role === SAME) ? false : undefined);
    const isEvent = node === anchor?.node && anchor.use?.link[0] === "+";
    return node.kind !== "noun" || startFirst === undefined || isEvent
      ? []
      : [[node, startFirst ? route.start : route.end]];
  });
  return {
    referents,
    force,
    chance: chance * (force === "same" ? 1 : force === "given" ? 0.997 : 0.99),
    explained,
    absorbed,
  };
}

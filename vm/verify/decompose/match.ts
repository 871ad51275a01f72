import {
  CATEGORY_NOUNS,
  EMPTY_PARTICIPLES,
  HOLDING_VERBS,
  NEUTRAL_LINKS,
  SORTING_VERBS,
} from "../english/grammar-words.ts";
import { PAST_WORDS } from "../english/senses/index.ts";
import { HOLDER_SORTS } from "../english/sorts.ts";
import { COMPOUND, type Node, OBJECT, OWNER, SAME, SUBJECT, WITHIN, type Word } from "../english/syntax.ts";
import { canName, isDescription, type Phrase, type Use } from "./phrase.ts";
import { isAgentNoun } from "./relation-name.ts";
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

export type ValueKind = "name" | "text" | "number" | "date";

const CHANCE = { name: 0.999, sense: 0.995, dictionary: 0.98 };
const FORCES: readonly Force[] = ["same", "given", "implied"];
/** Nouns whose holder may follow "by": "a notable work by Ada". */
const MADE_THINGS = /^(work|product|project|creation|publication)$/;
const SHAPE_LINKS = { place: /^(in|at|on|from|of|OWNER|COMPOUND)$/, name: /^(as|by|to|for|of|OWNER|COMPOUND|IS|)$/ };

function accepts(cue: Cue, use: Use, node: Node): boolean {
  if (use.link[0] === "+")
    return (cue.subjectFirst || /^(role|stake)$/.test(cue.words[0])) && Boolean(cue.links?.includes(use.link.slice(1)));
  if (cue.links && cue.source === "dictionary" && node.kind === "noun") return false;
  if (cue.links)
    return cue.links.includes(use.link)
      ? use.link !== "" || node.kind === "verb"
      : use.link === OWNER && cue.links.includes("of");
  if (node.kind !== "noun") return false;
  return use.link[0] === ">"
    ? /^>(in|at|with|on|from|under|of|for|to|as|OBJECT|SUBJECT)$/.test(use.link)
    : NEUTRAL_LINKS.has(use.link) && (use.link !== "by" || MADE_THINGS.test(node.words.at(-1)?.nounLemma ?? ""));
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
  { route, words, uses, bare }: Phrase,
  wording: Wording,
  subjectAtStart: boolean,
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
        // "The abbreviated title" is what the holder is abbreviated to.
        const qualifies =
          node.kind === "noun" && word.form === "ed" && word !== node.words.at(-1) && cue.links && cue.subjectFirst;
        const names = (use: Use): boolean => use.startFirst !== subjectAtStart && use.link[0] !== "+";
        const use = cue.anchors ? uses[i].find(qualifies ? names : fits) : undefined;
        if (use) offer(cue, node, use);
      }
    }
  }

  // In "has a diesel engine" and "is in the Labour Party", the value's own name says the relation.
  const valueName = (subjectAtStart ? route.end : route.start).mention?.text ?? "";
  const isHad = bare && (bare.startFirst === subjectAtStart ? /^(in|with)$/.test(bare.link) : bare.link === OWNER);
  for (const cue of isHad && valueName.includes(" ")
    ? (wording.cues.get(valueName.slice(valueName.lastIndexOf(" ") + 1).toLowerCase()) ?? [])
    : []) {
    if (cue.anchors && cue.source === "name" && !cue.links && !cue.subjectFirst) offer({ ...cue, force: "implied" });
  }
  for (const cue of bare ? (wording.cues.get("") ?? []) : []) {
    if (bare && cue.anchors && (bare.startFirst === subjectAtStart) === cue.subjectFirst && acceptsBare(cue, bare.link))
      offer(cue);
  }
  return best;
}

/**
 * Whether a route says that the relation holds from one end to the other. `value` tells what the far end is: the
 * order of words matters for a name, while a number or date can only be the value.
 */
export function matchPhrase(
  phrase: Phrase,
  wording: Wording,
  subjectAtStart: boolean,
  value: ValueKind,
): Match | undefined {
  const { route, sides, words, uses } = phrase;
  const isMeasure = value === "number" || value === "date";

  let isWorded = false;
  for (const lemma of phrase.lemmas) isWorded ||= wording.cues.has(lemma);
  if (!isWorded && !phrase.bare) return undefined;

  const anchor = isMeasure && isWorded ? undefined : findAnchor(phrase, wording, subjectAtStart);
  if (!anchor && !isMeasure) return undefined;

  const anchorAt = anchor?.node ? route.stops.indexOf(anchor.node) : -1;
  for (const [i, { role }] of route.joints.entries()) {
    if (isMeasure && role === "from" && !(value === "date" && words.some(({ verbLemma }) => verbLemma === "date")))
      return undefined;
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
    const isCounted =
      value === "number" &&
      word.plural &&
      index >= 0 &&
      [SAME, COMPOUND].includes(route.joints[subjectAtStart ? index + 1 : index].role);
    if (isCounted && wording.isSingular)
      cues = cues.filter((cue) => cue.source !== "name" && !wording.name.includes(cue.words[0]));
    // A second word for the relation, further along the route, would be a second step: "the manager's manager".
    if (!isMeasure && node !== anchor?.node && index >= 0 && cues.some((cue) => cue.anchors)) {
      const agrees = (cue: Cue): boolean =>
        cue.anchors &&
        uses[index].some(
          (use) =>
            (use.startFirst === subjectAtStart) === cue.subjectFirst &&
            ((node.kind === "verb" && cue.subjectFirst) || accepts(cue, use, node)),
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
    const holds = uses[index]?.some((use) => use.startFirst === subjectAtStart);
    if (node.kind === "verb" && cues.length === 0 && anchor?.use?.link[0] === ">" && !holds) return false;
    // "The director of H was made by V" does not say that V is the director.
    const actsOnNoun = anchor?.use?.link === "of" || anchor?.use?.link === OWNER;
    if (
      node.kind === "verb" &&
      cues.length === 0 &&
      actsOnNoun &&
      isAgentNoun(anchor.cue.words[0]) &&
      !/^(include|consist)$/.test(word.verbLemma)
    )
      return false;
    const sorts =
      node.kind === "verb" &&
      SORTING_VERBS.has(word.verbLemma) &&
      anchor?.use?.link[0] === ">" &&
      CATEGORY_NOUNS.has(anchor.cue.words[0]);
    const isLight =
      sorts ||
      (node.kind === "verb"
        ? HOLDING_VERBS.has(word.verbLemma) && (isMeasure || anchor?.node?.kind === "noun")
        : node === anchor?.node &&
          EMPTY_PARTICIPLES.has(word.folded) &&
          word.start > (node.words.at(-1) as Word).start);
    // To be paid a salary is not to pay one.
    if (isMeasure && node.kind === "verb" && word.verbLemma === "pay" && !node.passive && wording.cues.has("earn"))
      return false;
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
    const isNamedByOf =
      node !== anchor?.node &&
      startFirst === undefined &&
      i === route.stops.length - 1 &&
      route.joints[i + 1].role === "of" &&
      route.joints[i + 1].forward &&
      canName(node) &&
      !isMeasure;
    if (isNamedByOf) return [[node, route.end]];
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

import {
  CATEGORY_NOUNS,
  EMPTY_PARTICIPLES,
  HOLDING_VERBS,
  MEASURING_VERBS,
  NEUTRAL_LINKS,
  SEVERAL,
  SORTING_VERBS,
} from "../english/grammar-words.ts";
import { PAST_WORDS } from "../english/senses/index.ts";
import { HOLDER_SORTS } from "../english/sorts.ts";
import { COMPOUND, type Node, OBJECT, OWNER, SAME, SUBJECT, WITHIN, type Word } from "../english/syntax.ts";
import { type Anchor, accepts, cuesFor, findAnchor } from "./anchor.ts";
import { type Cue, FORCES, type Force } from "./cues.ts";
import { canName, isDescription, type Phrase, type Side, type Use } from "./phrase.ts";
import { isAgentNoun } from "./relation-name.ts";
import type { Wording } from "./wording.ts";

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
  /** How many values the words say that there are at least: two for a "co-founder". */
  readonly fewest: number;
  /** The wording that told who is who, if the order of words mattered. */
  readonly cue: Cue | undefined;
  /** How many words of the relation's name went unsaid, of those that tell it from another: the "unit" of "unit price". */
  readonly unsaid: number;
}

export type ValueKind = "name" | "text" | "number" | "date";

const CHANCE = { name: 0.999, sense: 0.995, dictionary: 0.98 };
const FORCE_CHANCE = { same: 1, given: 0.997, implied: 0.99 };
const TRADES = /^(sell|buy)$/;
const MONEY = ["price", "cost", "fee", "fetch"];
/** A word that stands for no node of the route. */
const OFF_ROUTE = -1;

function isIdle(word: Word, wording: Wording, literal: boolean): boolean {
  if (word.spells !== undefined) return false;
  if (word.lemmas.some((lemma) => wording.along.has(lemma))) return true;
  if (word.lemmas[0] === "each") return !/\b(sub)?total|sum\b/.test(wording.name);
  if (/^(total|overall)$/.test(word.folded) && /\b(unit|per|each|average|salary|wage)\b/.test(wording.name))
    return false;
  if (PAST_WORDS.has(word.lemmas[0])) return wording.past;
  return /^(current|present)$/.test(word.folded)
    ? !wording.past
    : word.nounLemma === "name" ||
        (literal && /^(total|overall|number|value|figure|amount)$/.test(word.nounLemma)) ||
        (literal && word.nounLemma === "code" && wording.isCode);
}

/** 44 reviews are not 44 reviewers, nor are 31 sold 31 sellers. */
function countsDoers({ plural, nounLemma }: Word, { name, head }: Wording): boolean {
  const verb = plural && /[eo]r$/.test(nounLemma) ? nounLemma.slice(0, -2) : undefined;
  return [...name.split(" "), head.words[0]].some((own) => own.replace(/e?(s|ed)?$/, "") === verb);
}

/** One attempt to account for every word of a phrase by one wording of a relation. */
class Matcher {
  readonly #phrase: Phrase;
  readonly #wording: Wording;
  readonly #subjectAtStart: boolean;
  readonly #value: ValueKind;
  readonly #isMeasure: boolean;
  readonly #anchor: Anchor | undefined;
  readonly #explained: Word[] = [];
  #covered: number;
  /** What is covered by cues that say as much as the relation: "aired" does not say the "first" of "first aired". */
  #coveredFully = 0;
  #force: Force;
  #chance: number;
  #fewest = 1;
  /** The relation's own noun is used with the ends the wrong way round. */
  #isBackwards = false;

  constructor(phrase: Phrase, wording: Wording, subjectAtStart: boolean, value: ValueKind, anchor: Anchor | undefined) {
    this.#phrase = phrase;
    this.#wording = wording;
    this.#subjectAtStart = subjectAtStart;
    this.#value = value;
    this.#isMeasure = value === "number" || value === "date";
    this.#anchor = anchor;
    this.#covered = anchor?.cue.covers ?? 0;
    this.#force = anchor?.cue.force ?? "implied";
    this.#chance = anchor ? CHANCE[anchor.cue.source] : 0;
  }

  match(): Match | undefined {
    const [{ route, words }, wording] = [this.#phrase, this.#wording];
    if (this.#isMeasure && !this.#figureIsValue()) return undefined;
    if (!this.#jointsAddNothing() || !this.#explainRoute()) return undefined;
    const absorbed = this.#phrase.sides.filter((side) => this.#absorb(side)).map(({ node }) => node);
    if ((wording.required & ~this.#covered) !== 0 || this.#chance === 0 || this.#isBackwards) return undefined;
    // A vice president is not "the president", whatever else the words say.
    const says = (start: string): boolean => words.some(({ folded }) => folded.startsWith(start));
    if (wording.displaced.some(([modifier, noun]) => says(noun.slice(0, -1)) && !modifier.some(says))) return undefined;
    const isPast = (node: Node): boolean => Boolean(node.past);
    const saysPast = (): boolean =>
      route.stops.some(isPast) || route.folded.some(isPast) || words.some((word) => PAST_WORDS.has(word.lemmas[0]));
    if ((wording.past || this.#anchor?.cue.past) && !saysPast()) return undefined;
    const saysLess = (wording.narrowing & ~this.#covered) !== 0 || wording.past || this.#phrase.limit !== undefined;
    const isPartial = this.#isMeasure && !this.#anchor && (wording.required & ~this.#coveredFully) !== 0;
    const force = saysLess || isPartial ? "implied" : this.#force;
    return {
      referents: this.#referents(),
      force,
      chance: this.#chance * FORCE_CHANCE[force],
      explained: this.#explained,
      absorbed,
      fewest: this.#fewest,
      cue: this.#anchor?.cue,
      unsaid: [...(wording.telling & ~this.#covered).toString(2)].filter((bit) => bit === "1").length,
    };
  }

  /** A preposition with a meaning of its own must be the anchor's, or mark an end of a span of time. */
  #jointsAddNothing(): boolean {
    const [{ route, limit }, anchor] = [this.#phrase, this.#anchor];
    const anchorAt = anchor?.node ? route.stops.indexOf(anchor.node) : -1;
    const valueAt = this.#subjectAtStart ? route.joints.length - 1 : 0;
    if (limit && this.#value !== "date") return false;
    return route.joints.every(({ role }, i) => {
      if (limit && i === valueAt) return true;
      const isRange = this.#value === "date" && !(this.#subjectAtStart ? route.end : route.start).mention?.when;
      if (this.#isMeasure && (role === "from" || role === "between") && i === valueAt) return isRange;
      return (
        // "Cut to 5%" is not "cut by 5%".
        (NEUTRAL_LINKS.has(role) &&
          !(role === "to" && i === valueAt && this.#value === "number" && this.#isChange())) ||
        role === SAME ||
        role === SUBJECT ||
        role === OBJECT ||
        (anchor && (anchorAt < 0 || (role !== WITHIN && (i === anchorAt || i === anchorAt + 1)))) ||
        (this.#value === "date" && role === "during") ||
        (role === "above" && this.#wording.cues.has("sea") && this.#phrase.lemmas.includes("sea"))
      );
    });
  }

  #isChange(): boolean {
    return this.#phrase.route.stops.some(({ words }) =>
      /^(discount|reduce|cut|increase|raise|go)$/.test(words[0]?.verbLemma ?? ""),
    );
  }

  #explainRoute(): boolean {
    const { route, limit, words } = this.#phrase;
    for (let i = 0; i < route.stops.length; i++) {
      const node = route.stops[i];
      // In "first shown by the BBC in 1983", the adverb is left for the date to account for.
      const isSpare = (word: Word): boolean =>
        !this.#isMeasure && node.kind === "verb" && /^(first|last)$/.test(word.folded) && word !== node.words.at(-1);
      const left = node.words.filter((word) => !this.#explain(word, node, i) && !isSpare(word)).length;
      // Words before the head of the relation's own noun are part of the relation: "vice president".
      const isRelation =
        node === this.#anchor?.node || (this.#isMeasure && (left < node.words.length || this.#isFigure(i)));
      if (left > 0 && (isRelation || !isDescription(route, i))) return false;
    }
    for (const node of route.folded) {
      if (node.kind === "verb") this.#explained.push(...node.words);
      else if (!node.words.every((word) => this.#explain(word, node, OFF_ROUTE))) return false;
    }
    if (!limit) return true;
    // "From 1990" says "starting", but only a verb or noun can say what started.
    const cues = cuesFor(limit, this.#wording, words);
    const isSaid = this.#covered !== 0 || this.#explained.length > 0;
    this.#count(cues);
    return cues.length > 0 && isSaid;
  }

  /** The noun is the figure itself, as in "3,200 students". */
  #isFigure(index: number): boolean {
    const { joints } = this.#phrase.route;
    const [near, far] = this.#subjectAtStart
      ? [joints.slice(index + 1), joints.slice(0, index + 1)]
      : [joints.slice(0, index + 1), joints.slice(index + 1)];
    return near.every(({ role }) => role === SAME) && far.some(({ role }) => role !== SAME);
  }

  /** A figure neither acts nor owns, and what has one is not itself "the length of" it. */
  #figureIsValue(): boolean {
    const { joints, stops } = this.#phrase.route;
    const [own, other] = this.#subjectAtStart
      ? [joints[joints.length - 1], joints[0]]
      : [joints[0], joints[joints.length - 1]];
    if (own.forward === this.#subjectAtStart && (own.role === SUBJECT || own.role === OWNER)) return false;
    return !(stops.length === 1 && stops[0].definite && other.role === SAME && own.role === "of");
  }

  #absorb({ node, ends }: Side): boolean {
    const [{ words, route }, wording] = [this.#phrase, this.#wording];
    // In "Ada is a manager at Acme", the noun for the one end is said of the other.
    const nouns =
      ends.length > 0 && node.words.length > 0 && !this.#isMeasure
        ? cuesFor(node.words.at(-1) as Word, wording, words).filter((cue) => cue.anchors && !cue.links)
        : [];
    const fits = ({ subjectFirst }: Cue): boolean =>
      ends.includes(subjectFirst === this.#subjectAtStart ? route.start : route.end);
    if (nouns.length > 0 && !nouns.some(fits)) return false;
    // "The capital of the capital" says the relation twice, and "in the sale" is more than a word for a price.
    const addsNothing = (word: Word, cue: Cue): boolean =>
      (!cue.anchors && cue.source !== "dictionary") ||
      cue.words.length > 1 ||
      (this.#isMeasure ? cue.source === "name" : !this.#explained.some((other) => other.nounLemma === word.nounLemma));
    const isWording = (word: Word): boolean => {
      const cues = cuesFor(word, wording, words);
      return (
        (cues.length > 0 || isIdle(word, wording, this.#isMeasure)) &&
        (!node.definite || cues.every((cue) => addsNothing(word, cue)))
      );
    };
    return (
      node.words.length > 0 &&
      node.words.every(isWording) &&
      node.words.every((word) => this.#explain(word, node, OFF_ROUTE))
    );
  }

  #count(cues: readonly Cue[]): void {
    for (const cue of cues) {
      this.#covered |= cue.covers;
      if (cue.force !== "implied") this.#coveredFully |= cue.covers;
      if (!this.#isMeasure || !(cue.covers & this.#wording.required)) continue;
      if (this.#chance === 0 || FORCES.indexOf(cue.force) < FORCES.indexOf(this.#force)) this.#force = cue.force;
      this.#chance = Math.max(this.#chance, CHANCE[cue.source]);
    }
  }

  #explain(word: Word, node: Node, index: number): boolean {
    const cues = this.#cuesOf(word, node, index);
    this.#count(cues);
    const isExplained =
      (node.kind !== "verb" || this.#verbFits(word, node, index, cues.length > 0)) &&
      (cues.length > 0 || this.#isLight(word, node) || isIdle(word, this.#wording, this.#value !== "name"));
    const fewest = isExplained || this.#isMeasure ? undefined : SEVERAL.get(word.folded);
    if (fewest) this.#fewest = Math.max(this.#fewest, fewest);
    if (isExplained || fewest) this.#explained.push(word);
    return isExplained || fewest !== undefined;
  }

  #cuesOf(word: Word, node: Node, index: number): readonly Cue[] {
    const [{ route, words, uses }, wording, anchor] = [this.#phrase, this.#wording, this.#anchor];
    const cues = cuesFor(word, wording, words);
    if (cues.length === 0 || index === OFF_ROUTE) return cues;
    if (this.#value === "number" && node.kind === "verb" && word === node.words.at(-1)) {
      // To sell 31 is not to sell for 31.
      const isNext = index === (this.#subjectAtStart ? route.stops.length - 1 : 0);
      const { role } = route.joints[this.#subjectAtStart ? index + 1 : index];
      const isTrade = isNext && TRADES.test(word.verbLemma) && (role === OBJECT || role === "for");
      if (isTrade && (role === "for") !== MONEY.some((noun) => wording.cues.has(noun))) return [];
    }
    if (this.#value === "number" && countsDoers(word, wording)) return [];
    if (this.#value === "number" && word.plural && wording.isSingular) {
      const { role } = route.joints[this.#subjectAtStart ? index + 1 : index];
      const isCounted = role === SAME || role === COMPOUND;
      return isCounted
        ? cues.filter((cue) => cue.source !== "name" && !wording.name.split(" ").includes(cue.words[0]))
        : cues;
    }
    if (this.#isMeasure || node === anchor?.node || !cues.some((cue) => cue.anchors)) return cues;

    // A second word for the relation, further along the route, would be a second step: "the manager's manager".
    const fits = (cue: Cue, use: Use): boolean =>
      (use.startFirst === this.#subjectAtStart) === cue.subjectFirst &&
      ((node.kind === "verb" && !node.passive && cue.subjectFirst) || accepts(cue, use, node));
    const agrees = cues.some((cue) => cue.anchors && uses[index].some((use) => fits(cue, use)));
    const isReversed = (cue: Cue, use: Use): boolean =>
      (use.startFirst === this.#subjectAtStart) !== cue.subjectFirst && accepts(cue, use, node);
    if (node.kind === "verb" && !agrees)
      this.#isBackwards ||= cues.some((cue) => cue.anchors && uses[index].some((use) => isReversed(cue, use)));
    const isHead = word === node.words.at(-1);
    const restates =
      node.kind === "verb"
        ? anchor?.use?.link[0] === ">"
        : isDescription(route, index) || (!isHead && !cues.some((cue) => cue.anchors && cue.source === "name"));
    if (restates && (agrees || uses[index].length === 0)) return cues;
    if (anchor && anchor.cue.words.length > 1 && anchor.cue.words.some((each) => word.lemmas.includes(each)))
      return cues;
    // In "the title of the leader", the second noun is the rest of the relation's name.
    const rest = cues.filter((cue) => !cue.anchors && cue.source === "name" && (cue.covers & this.#covered) === 0);
    if (rest.length === 0 && isHead && !agrees)
      this.#isBackwards ||= uses[index].some((use) => use.link === OWNER || (use.link === "of" && !canName(node)));
    return rest;
  }

  /** Whether a verb that is not the relation's own leaves its ends as the anchor has them. */
  #verbFits(word: Word, node: Node, index: number, isCue: boolean): boolean {
    // To give awards is not to have them.
    if (this.#value === "number" && word.verbLemma === "give" && !node.passive && this.#wording.cues.has("award"))
      return false;
    // To be paid a salary is not to pay one.
    if (this.#isMeasure) return word.verbLemma !== "pay" || Boolean(node.passive) || !this.#wording.cues.has("earn");
    const [anchor, link] = [this.#anchor, this.#anchor?.use?.link];
    if (isCue || !anchor || index === OFF_ROUTE) return true;
    if (link?.[0] === ">") {
      // Whatever a thing is "used in" uses it.
      const isUser = Boolean(node.passive) && EMPTY_PARTICIPLES.has(word.folded);
      return this.#phrase.uses[index].some(
        (use) => (use.startFirst === this.#subjectAtStart) !== (isUser && use.link !== ""),
      );
    }
    if (link !== "of" && link !== OWNER && link !== COMPOUND) return true;
    // V may provide the music of H, and its music include V. But to use the music of H is not to be it.
    const { stops, joints } = this.#phrase.route;
    const isObject =
      joints[stops.indexOf(anchor.node as Node) < index ? index : index + 1].role === (node.passive ? SUBJECT : OBJECT);
    const isActor = isAgentNoun(anchor.cue.words[0]);
    return isObject
      ? !isActor && /^(provide|make|give|hold|occupy)$/.test(word.verbLemma)
      : !isActor || /^(include|consist)$/.test(word.verbLemma);
  }

  /** Whether a word only carries the relation's own words: "uses the currency", "the state bird". */
  #isLight(word: Word, node: Node): boolean {
    const anchor = this.#anchor;
    if (node.kind === "verb") {
      const { verbLemma } = word;
      // To have a budget is not to spend it.
      if (this.#isMeasure && verbLemma === "spend" && this.#wording.cues.has("budget")) return false;
      if (this.#isMeasure)
        return HOLDING_VERBS.has(verbLemma) || (MEASURING_VERBS.has(verbLemma) && word === node.words.at(-1));
      if (/^(start|begin)$/.test(verbLemma) && node === anchor?.node && word === node.words[0]) return true;
      const sorts =
        SORTING_VERBS.has(verbLemma) && anchor?.use?.link[0] === ">" && CATEGORY_NOUNS.has(anchor.cue.words[0]);
      return (
        sorts || (anchor?.node?.kind === "noun" && (HOLDING_VERBS.has(verbLemma) || EMPTY_PARTICIPLES.has(word.folded)))
      );
    }
    if (this.#isMeasure) return this.#value === "date" && /^(date|year|day)$/.test(word.nounLemma);
    if (node.kind !== "noun") return false;
    if (node !== anchor?.node) return anchor?.use?.link === ">of" && /^(part|member)$/.test(word.nounLemma);
    const last = node.words.at(-1) as Word;
    return (
      word !== last &&
      (HOLDER_SORTS.has(word.nounLemma) || (EMPTY_PARTICIPLES.has(word.folded) && word.start > last.start))
    );
  }

  #referents(): [Node, Node][] {
    const [{ route }, anchor] = [this.#phrase, this.#anchor];
    const { joints, stops } = route;
    const referents: [Node, Node][] = [];
    const [holder, isOneThing] = [
      this.#subjectAtStart ? route.start : route.end,
      joints.every(({ role }) => role === SAME),
    ];
    for (let i = 0; i < stops.length; i++) {
      const node = stops[i];
      if (node.kind !== "noun") continue;
      if (node === anchor?.node) {
        if (anchor.use && !/^[+=]/.test(anchor.use.link))
          referents.push([node, anchor.use.startFirst ? route.start : route.end]);
      } else if (isOneThing) referents.push([node, holder]);
      else if (joints.every(({ role }, at) => at > i || role === SAME)) referents.push([node, route.start]);
      else if (joints.every(({ role }, at) => at <= i || role === SAME)) referents.push([node, route.end]);
      else if (
        i === stops.length - 1 &&
        joints[i + 1].role === "of" &&
        joints[i + 1].forward &&
        canName(node) &&
        !this.#isMeasure
      )
        referents.push([node, route.end]);
      else if (i === 0 && joints[0].role === "of" && !joints[0].forward && canName(node) && !this.#isMeasure)
        referents.push([node, route.start]);
    }
    return referents;
  }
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
  const isMeasure = value === "number" || value === "date";
  let isWorded = false;
  for (const lemma of phrase.lemmas) isWorded ||= wording.cues.has(lemma);
  if (!isWorded && !phrase.bare) return undefined;
  const anchor = isMeasure && isWorded ? undefined : findAnchor(phrase, wording, subjectAtStart);
  if (!anchor && !(isMeasure && isWorded)) return undefined;
  return new Matcher(phrase, wording, subjectAtStart, value, anchor).match();
}

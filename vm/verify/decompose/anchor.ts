import { NEUTRAL_LINKS } from "../english/grammar-words.ts";
import { COMPOUND, type Node, OWNER, type Word } from "../english/syntax.ts";
import { type Cue, FORCES } from "./cues.ts";
import type { Phrase, Use } from "./phrase.ts";
import type { Wording } from "./wording.ts";

/** The word, or the bare link, that tells which end of a route holds the relation. */
export interface Anchor {
  readonly cue: Cue;
  readonly node?: Node;
  readonly use?: Use;
}

/** Nouns whose holder may follow "by": "a notable work by Ada". */
const MADE_THINGS = /^(work|product|project|creation|publication|building|design)$/;
/** What one can be "in", of or with another. */
const STATES =
  /^(charge|office|command|control|service|partnership|alliance|power|competition|use|possession|business)$/;
const SHAPE_LINKS = {
  place: /^(in|within|at|on|from|of|OWNER|COMPOUND)$/,
  name: /^(as|by|to|for|of|OWNER|COMPOUND|IS|)$/,
};
const NO_CUES: readonly Cue[] = [];

export function accepts(cue: Cue, { link }: Use, node: Node): boolean {
  const { links } = cue;
  if (link[0] === "+")
    return (cue.subjectFirst || /^(role|stake)$/.test(cue.words[0])) && Boolean(links?.includes(link.slice(1)));
  if (link[0] === "=") return STATES.test(cue.words[0]) && Boolean(links?.includes(link.slice(1)));
  if (links && cue.source === "dictionary" && node.kind === "noun") return false;
  if (links?.includes(link)) return link !== "" || node.kind === "verb";
  // "Of Lyon" can be put first, and "in" made exact.
  if (links)
    return link === OWNER || link === COMPOUND
      ? links.includes("of") && node.kind === "noun"
      : (link === "within" || link === "inside") && links.includes("in");
  if (node.kind !== "noun") return false;
  // Soda is "a type of" drink, and not the drink's type.
  if (link === "of" && node.indefinite && !cue.subjectFirst && /^(type|kind|sort)$/.test(cue.words[0])) return false;
  if (link[0] === ">") return /^>(in|at|with|on|from|under|of|for|to|as|OBJECT|SUBJECT)$/.test(link);
  return link === "by"
    ? MADE_THINGS.test(node.words.at(-1)?.nounLemma ?? "")
    : NEUTRAL_LINKS.has(link) || link === "during";
}

function acceptsBare({ links = [] }: Cue, link: string): boolean {
  return link === "ADJECTIVE"
    ? links.includes("IS") || links.includes(COMPOUND)
    : links.includes(link) ||
        (link === OWNER && links.includes("of")) ||
        (link === "IS" && links.includes("ADJECTIVE"));
}

/** The cues that a word is a part of, and whose other words are among `words`. */
export function cuesFor(word: Word, wording: Wording, words: readonly Word[]): readonly Cue[] {
  if (word.spells !== undefined && word.spells !== wording.name) return NO_CUES;
  let cues: Cue[] | undefined;
  for (const lemma of word.lemmas) {
    for (const cue of wording.cues.get(lemma) ?? NO_CUES) {
      if (cue.words.length > 1 && !cue.words.every((each) => words.some(({ lemmas }) => lemmas.includes(each))))
        continue;
      cues ??= [];
      cues.push(cue);
    }
  }
  return cues ?? NO_CUES;
}

function has({ words }: Node, lemma: string): boolean {
  return words.some(({ lemmas }) => lemmas.includes(lemma));
}

/** A verb tells who is who better than a noun, and a noun better than a bare link. A longer phrase breaks a tie. */
function better(best: Anchor | undefined, other: Anchor): Anchor {
  const rank = ({ cue, node }: Anchor): number =>
    FORCES.indexOf(cue.force) + (!node ? 3 : node.kind === "verb" ? -4 : 0) - cue.words.length / 10;
  return best && rank(best) <= rank(other) ? best : other;
}

export function findAnchor(
  { route, words, uses, bare }: Phrase,
  wording: Wording,
  subjectAtStart: boolean,
): Anchor | undefined {
  const shapeLinks = wording.shape === "place" || wording.shape === "name" ? SHAPE_LINKS[wording.shape] : undefined;
  let best: Anchor | undefined;
  for (let i = 0; i < route.stops.length; i++) {
    const node = route.stops[i];
    for (const word of node.words) {
      for (const cue of cuesFor(word, wording, words)) {
        if (!cue.anchors || (word.spells !== undefined && cue.source !== "name")) continue;
        // "The abbreviated title" is what the holder is abbreviated to.
        const qualifies =
          node.kind === "noun" && word.form === "ed" && word !== node.words.at(-1) && cue.links && cue.subjectFirst;
        const use = uses[i].find((each) =>
          qualifies
            ? each.startFirst !== subjectAtStart && !/^[+=]/.test(each.link)
            : (each.startFirst === subjectAtStart) === cue.subjectFirst &&
              accepts(cue, each, node) &&
              (node.kind === "noun" || !shapeLinks || shapeLinks.test(each.link)),
        );
        // In "a variation of the dish", the dish does not carry the phrase "dish variation".
        const last = cue.words[cue.words.length - 1];
        const isSplit =
          node.kind === "noun" &&
          !has(node, last) &&
          (use?.link[0] === ">" ||
            route.stops.some((other) => other.kind === "noun" && has(other, last) && use?.link !== "of"));
        // The relation's own noun outweighs the word before it.
        const isOutweighed =
          word !== node.words.at(-1) &&
          cue.subjectFirst !== wording.head.holderFirst &&
          !wording.head.links &&
          node.words.at(-1)?.nounLemma === wording.head.words[0];
        if (use && !isSplit && (qualifies || !isOutweighed)) best = better(best, { cue, node, use });
      }
    }
  }
  if (!bare) return best;

  // In "has a diesel engine" and "is in the Labour Party", the value's own name says the relation.
  const isHolderFirst = bare.startFirst === subjectAtStart;
  const valueName = (subjectAtStart ? route.end : route.start).mention?.text ?? "";
  if (
    valueName.includes(" ") &&
    wording.narrowing === 0 &&
    (isHolderFirst ? /^(in|with)$/.test(bare.link) : bare.link === OWNER)
  ) {
    for (const cue of wording.cues.get(valueName.slice(valueName.lastIndexOf(" ") + 1).toLowerCase()) ?? NO_CUES) {
      if (cue.anchors && cue.source === "name" && !cue.links && !cue.subjectFirst)
        best = better(best, { cue: { ...cue, force: "implied" } });
    }
  }
  for (const cue of wording.cues.get("") ?? NO_CUES)
    if (cue.anchors && isHolderFirst === cue.subjectFirst && acceptsBare(cue, bare.link)) best = better(best, { cue });
  return best;
}

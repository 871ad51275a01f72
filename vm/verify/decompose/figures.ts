import Fraction from "fraction.js";
import { isLiteral } from "../../knowledge/terms.ts";
import { mentionOf } from "../english/items.ts";
import { ORDINAL_WORD, ordinalOf } from "../english/numerals.ts";
import { quantityAt } from "../english/quantities.ts";
import { type DatedSpan, rangeAt } from "../english/ranges.ts";
import type { Mention } from "../english/syntax.ts";
import type { Token } from "../english/tokens.ts";
import type { Scene } from "./scene.ts";
import { type Known, knownOf, valueHolds } from "./values.ts";

const MAY_HAVE_RANGE = /\d ?[-–—] ?[\dA-Z]|[Bb]etween /;
const ORDINAL = new RegExp(`\\b(?:\\d{1,9}(?:st|nd|rd|th)|${ORDINAL_WORD})\\b`, "gi");
/** Words for what happens at one time, and words that lead to a figure. */
const BOUNDING =
  /\b(?:(?:born|died|founded|established|released|discovered|launched|opened|closed|published|hired|joined|started|began|ended|approved|sometime|some time)(?: (?:in|at) [^,.]*)?|is|are|has|have|of|costs?) $/i;
const TERMS = /start|begin|\bend|from|until/i;
const RANKING = /rank|position|plac(?:e|ing)\b|standing|finish|seed|\border\b/i;

function* valuesAround(scene: Scene): Generator<[property: string, known: Known]> {
  for (const { links } of scene.things.values())
    for (const { property, values, incoming } of links)
      for (const { term } of incoming ? [] : values) if (isLiteral(term)) yield [property, knownOf(term) as Known];
}

/** One end of a range, as the value that it would be if it stood alone. */
function mentionOfEnd(text: string, { start, end, when }: DatedSpan): Mention {
  const [{ year, month }] = when.readings;
  const quantity = month === undefined && year > 0 ? quantityAt(String(year), 0)?.quantity : undefined;
  return mentionOf(text, start, end, { when, quantity });
}

/** The ranges of dates in a text whose ends are meant one by one. "Born between 1970 and 1975" only bounds a date. */
export function rangesIn(text: string, tokens: readonly Token[], scene: Scene): Mention[] {
  const ranges: Mention[] = [];
  if (!MAY_HAVE_RANGE.test(text)) return ranges;
  const isKnown = (end: Mention): boolean =>
    valuesAround(scene).some(([, known]) => known.period && valueHolds(end, known, undefined));
  const hasTerm = (): boolean =>
    valuesAround(scene).some(([property, known]) => known.period && TERMS.test(scene.glossary.label(property)));
  for (const { start, folded } of tokens) {
    if (!folded || start < (ranges.at(-1)?.end ?? 0) || /[-–/.]/.test(text[start - 1] ?? "")) continue;
    const range = rangeAt(text, start);
    if (!range) continue;
    const span = [mentionOfEnd(text, range.from), mentionOfEnd(text, range.to)] as const;
    const isBound =
      range.between &&
      (BOUNDING.test(text.slice(Math.max(0, start - 40), start)) || !(span.some(isKnown) || hasTerm()));
    if (!isBound) ranges.push(mentionOf(text, start, range.end, { span }));
  }
  return ranges;
}

/** Ordinals as numbers, where something named has a rank: "is ranked 11th". An ordinal is no other kind of figure. */
export function ranksIn(text: string, scene: Scene): Mention[] {
  const ranks: Mention[] = [];
  for (const match of text.matchAll(ORDINAL)) {
    const rank = ordinalOf(match[0]);
    if (rank === undefined) continue;
    const figures = [...valuesAround(scene)].filter(([, known]) => known.amount);
    const isRank = ([property]: [string, Known]): boolean => RANKING.test(scene.glossary.label(property));
    const equal = figures.filter(([, known]) => known.amount?.equals(rank));
    if (!(equal.length > 0 ? equal : figures).some(isRank)) continue;
    const quantity = { amount: new Fraction(rank), bound: "exactly", step: new Fraction(1), scaled: false } as const;
    ranks.push(mentionOf(text, match.index, match.index + match[0].length, { quantity }));
  }
  return ranks;
}

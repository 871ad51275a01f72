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

/** The ranges of dates in a text whose ends are meant one by one. "Between" is such a range only if the graph has both. */
export function rangesIn(text: string, tokens: readonly Token[], scene: Scene): Mention[] {
  const ranges: Mention[] = [];
  if (!MAY_HAVE_RANGE.test(text)) return ranges;
  const isKnown = (end: Mention): boolean =>
    valuesAround(scene).some(([, known]) => known.period && valueHolds(end, known, undefined));
  for (const { start, folded } of tokens) {
    if (!folded || start < (ranges.at(-1)?.end ?? 0) || /[-–/.]/.test(text[start - 1] ?? "")) continue;
    const range = rangeAt(text, start);
    if (!range) continue;
    const span = [mentionOfEnd(text, range.from), mentionOfEnd(text, range.to)] as const;
    if (!range.between || span.every(isKnown)) ranges.push(mentionOf(text, start, range.end, { span }));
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

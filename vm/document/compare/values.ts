import Fraction from "fraction.js";
import { dateAt, daysOf, type When } from "../../verify/english/dates.ts";
import { valuesIn } from "../../verify/english/items.ts";
import type { Quantity } from "../../verify/english/quantities.ts";
import type { Span, Token } from "../../verify/english/tokens.ts";
import { convert, type Unit } from "../../verify/english/units.ts";

/** A stretch of days, as `daysOf` numbers them. */
type Days = readonly [first: number, last: number];

export type Value =
  | { readonly sort: "date"; readonly readings: readonly Days[]; readonly yearless: boolean }
  | { readonly sort: "time"; readonly minutes: readonly number[] }
  | { readonly sort: "amount"; readonly quantity: Quantity };

export type WrittenValue = Value & Span;

const MONTH =
  "(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)";
const DAY = "\\d{1,2}(?:st|nd|rd|th)?";
const YEARLESS = new RegExp(
  `\\b(?:${DAY} (?:of )?${MONTH}|${MONTH} ${DAY}|(?<=\\b(?:[Ii]n|for|by|until|from) )${MONTH})\\b(?!,? ?(?:of )?\\d)`,
  "g",
);
const QUARTER = /\b(?:Q([1-4])|(first|second|third|fourth) quarter)(?: (?:of )?(\d{4}))?\b/g;
const CLOCK = /\b(\d{1,2})(?:[:.](\d\d))? ?([ap])\.?m\b\.?|\b(\d{1,2}):(\d\d)\b(?!:)|\bnoon\b/gi;
const LEAP_YEAR = 2000;
const DAYS_IN_MONTH = new Fraction(487, 16);

function dateOf({ readings, bound }: When, yearless = false): Value {
  const days = readings.map((reading): Days => {
    const [first, last] = daysOf(reading, bound === "decade" ? 10 : 1);
    return bound === "before" ? [0, first] : bound === "after" ? [last, Number.POSITIVE_INFINITY] : [first, last];
  });
  return { sort: "date", readings: days, yearless };
}

/** Days with no year, quarters and times of day, none of which a graph's dates can be held against. */
function looseValues(text: string): WrittenValue[] {
  const found: WrittenValue[] = [];
  const add = (match: RegExpExecArray, value: Value): number =>
    found.push({ ...value, start: match.index, end: match.index + match[0].length });
  for (const match of text.matchAll(YEARLESS)) {
    const date = dateAt(`${match[0]} ${LEAP_YEAR}`, 0);
    if (date) add(match, dateOf(date.when, true));
  }
  for (const match of text.matchAll(QUARTER)) {
    const quarter = Number(match[1] ?? ["first", "second", "third", "fourth"].indexOf(match[2]) + 1);
    const last = Number(match[3] ?? LEAP_YEAR) * 1e4 + quarter * 300;
    add(match, { sort: "date", readings: [[last - 199, last + 31]], yearless: !match[3] });
  }
  for (const match of text.matchAll(CLOCK)) {
    const [hour, minute] = [Number(match[1] ?? match[4] ?? 12), Number(match[2] ?? match[5] ?? 0)];
    const hours = match[3] ? [(hour % 12) + (/p/i.test(match[3]) ? 12 : 0)] : [hour, ...(hour < 12 ? [hour + 12] : [])];
    add(match, { sort: "time", minutes: hours.map((each) => each * 60 + minute) });
  }
  return found;
}

/** The dates, times and amounts of a sentence, by where each starts. */
export function valuesOf(
  text: string,
  tokens: readonly Token[],
  countsAt: (end: number) => boolean,
): Map<number, WrittenValue> {
  const values = new Map<number, WrittenValue>();
  for (const { start, end, when, quantity, text: written } of valuesIn(text, tokens)) {
    const isYear =
      /^(?:1[0-9]|2[01])\d\d$/.test(written) &&
      (!countsAt(end) || /\b(?:in|the) $/i.test(text.slice(0, start).slice(-5)));
    if (when && (!quantity || isYear)) values.set(start, { ...dateOf(when), start, end });
    else if (quantity) values.set(start, { sort: "amount", quantity, start, end });
  }
  for (const value of looseValues(text))
    if (value.end >= (values.get(value.start)?.end ?? 0)) values.set(value.start, value);
  return values;
}

/** The same for equal values, however they were written. */
export function identityOf(value: Value): string {
  if (value.sort === "date") return `${value.yearless ? "~" : ""}${value.readings.join("/")}`;
  if (value.sort === "time") return `@${value.minutes[0]}`;
  const { amount, bound, upper, unit } = value.quantity;
  return `${bound}${amount.valueOf()}-${upper?.valueOf() ?? ""}${unit?.symbol ?? ""}`;
}

/** Amounts can be compared only within one of these. */
export function dimensionOf({ unit }: Quantity): string {
  const dimension = unit?.dimension ?? "count";
  return dimension === "calendar" ? "time" : dimension === "fahrenheit" ? "celsius" : dimension;
}

function inUnit(amount: Fraction, from: Unit | undefined, to: Unit | undefined): number {
  if (!from || !to) return amount.valueOf();
  const inSeconds = (unit: Unit): Unit =>
    unit.dimension === "calendar"
      ? { ...unit, dimension: "time", factor: unit.factor.mul(DAYS_IN_MONTH).mul(86_400) }
      : unit;
  return convert(amount, inSeconds(from), inSeconds(to))?.valueOf() ?? Number.NaN;
}

/** Every amount that could have been written so, given how finely the other was written. */
function rangeOf(quantity: Quantity, other: Quantity, unit: Unit | undefined): [number, number] {
  const { amount, step, bound, scaled } = quantity;
  const isConverted = quantity.unit?.symbol !== other.unit?.symbol;
  const size = amount.abs();
  const half = step.div(2);
  const least = (first: Fraction, second: Fraction): Fraction => (first.lt(second) ? first : second);
  let slack = new Fraction(0);
  if (bound === "about" || bound === "nearly") slack = size.mul(15, 100).add(least(half, size.div(10)));
  else if (isConverted) slack = size.mul(4, 100).add(least(half, size.div(10)));
  else if (step.gt(other.step) && scaled) slack = least(half, size.div(4)).add(least(half, size.div(100)));
  else if (step.gt(other.step) && other.step.lt(1))
    slack = least(
      half,
      dimensionOf(quantity).startsWith("money") ? size.div(40) : least(size.div(5), new Fraction(1, 2)),
    );
  else if (step.gt(other.step) && size.gte(1000)) slack = least(half, size.mul(25, 1000));
  const [low, high] = [amount.sub(slack), (quantity.upper ?? amount).add(slack)].map((end) =>
    inUnit(end, quantity.unit, unit),
  );
  if (bound === "more" || bound === "atLeast") return [low, Number.POSITIVE_INFINITY];
  return bound === "less" || bound === "atMost" ? [Number.NEGATIVE_INFINITY, high] : [low, high];
}

/** Whether no one date, time or amount could be written in both ways. */
export function areApart(first: Value, second: Value): boolean {
  if (first.sort === "amount" && second.sort === "amount") {
    const { unit } = first.quantity;
    const [one, other] = [
      rangeOf(first.quantity, second.quantity, unit),
      rangeOf(second.quantity, first.quantity, unit),
    ];
    return one[1] < other[0] || other[1] < one[0];
  }
  if (first.sort === "time" && second.sort === "time")
    return !first.minutes.some((each) => second.minutes.includes(each));
  if (first.sort !== "date" || second.sort !== "date") return false;
  const yearless = first.yearless || second.yearless;
  const within = ([from, to]: Days): Days =>
    !yearless ? [from, to] : to - from > 1e4 ? [0, 1e4] : [from % 1e4, to % 1e4];
  return first.readings
    .map(within)
    .every((one) => second.readings.map(within).every((other) => one[1] < other[0] || other[1] < one[0]));
}

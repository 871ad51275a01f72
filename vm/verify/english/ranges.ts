import { dateAt, daysOf, type When } from "./dates.ts";
import type { Mention } from "./syntax.ts";
import { matchAt, type Span } from "./tokens.ts";

export interface DatedSpan extends Span {
  readonly when: When;
}

/** "1927–31", "1927 to 31" or "between 1927 and 1931", with each end as a date of its own. */
export interface Range extends Span {
  readonly from: DatedSpan;
  readonly to: DatedSpan;
  /** It may instead bound one date. */
  readonly between: boolean;
}

const BETWEEN = /between (?:the years )?(?:the )?/iy;
const AND = / and (?:the )?/y;
const DASH = / ?[-–—] ?/y;
const YEAR = /\d{4}(?=[-–—]\d)/y;
const SHORT_YEAR = /\d\d(?![\p{L}\p{N}]|[-–/.,:]\d| ?%)/uy;

function pointAt(text: string, start: number): DatedSpan | undefined {
  const date = dateAt(text, start);
  return date?.when.bound === "in" ? { start, ...date } : undefined;
}

function yearAt(start: number, length: number, year: number): DatedSpan {
  return { start, end: start + length, when: { readings: [{ year }], bound: "in" } };
}

/** The range of dates that starts at an offset. "From 1927 to 1931" needs none: its ends are read as they stand. */
export function rangeAt(text: string, start: number): Range | undefined {
  const between = matchAt(BETWEEN, text, start)?.[0] ?? "";
  const at = start + between.length;
  const year = matchAt(YEAR, text, at);
  const from = pointAt(text, at) ?? (year && yearAt(at, 4, Number(year[0])));
  const joint = from && ((between && matchAt(AND, text, from.end)) || matchAt(DASH, text, from.end));
  if (!from || !joint) return undefined;
  const [first] = from.when.readings;
  const next = from.end + joint[0].length;
  const short = first.month === undefined ? matchAt(SHORT_YEAR, text, next) : null;
  const century = first.year - (first.year % 100);
  // "1998–02" runs into the next century, but "1974-05" is a month.
  const turns = short && first.year % 100 >= 90 && (joint[0] !== "-" || Number(short[0]) > 12) && Number(short[0]) < 20;
  const to = pointAt(text, next) ?? (short && yearAt(next, 2, century + Number(short[0]) + (turns ? 100 : 0)));
  if (!to || daysOf(to.when.readings[0])[0] <= daysOf(first)[0]) return undefined;
  return { start, end: to.end, from, to, between: between !== "" };
}

/** The years of "between 1927 and 1931", where that is read as a bound on one date. */
export function yearsBetween({ quantity, text }: Mention): [first: number, last: number] | undefined {
  const years = quantity?.bound === "between" ? /^between (\d{4}) and (\d{4})$/i.exec(text) : null;
  return years ? [Number(years[1]), Number(years[2])] : undefined;
}

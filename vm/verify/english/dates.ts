import { ORDINAL_WORD, ordinalOf } from "./numerals.ts";
import { matchAt } from "./tokens.ts";

/** A year, a month or a day. */
export interface Period {
  readonly year: number;
  readonly month?: number;
  readonly day?: number;
}

export interface When {
  /** Several for a date such as 01/02/2024 or 1 May '74. */
  readonly readings: readonly Period[];
  readonly bound: "in" | "before" | "after" | "decade";
}

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH =
  "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\b\\.?";
const DAY = `(\\d{1,2}(?!\\d)|${ORDINAL_WORD})(?: ?(?:st|nd|rd|th)\\b|\\.(?= ))?`;
const GAP = " ?,? ?";
const ERA = "(?:B\\.?C\\.?E|B\\.?C|A\\.?D|C\\.?E)\\b";
const ERA_YEAR = `\\d{1,4} ?${ERA}|A\\.?D\\.? ?\\d{1,4}`;
const BEFORE_YEAR = `(?:${GAP}(?:of |in )?(?:the year )?|[-/])`;
const YEAR = `${BEFORE_YEAR}(${ERA_YEAR}|\\d{4})`;
/** After a day and a month, a shorter number is a year too, unless it counts something. */
const LAST_YEAR = `${BEFORE_YEAR}(${ERA_YEAR}|\\d{4}|['’]\\d\\d|(?<=[-/])\\d\\d|\\d{3}(?= ?[.,;)]|$| (?:in|at|and)\\b))`;
const UNTIL = "(?: (?:to|until|and) (?:the )?| ?[–—] ?| - )";
/** Not `\p{L}`, which takes milliseconds to compile in each form. */
const END = "(?![a-z\\d\\u00c0-\\u00d6\\u00d8-\\u00f6\\u00f8-\\u024f]|[-/.,:]\\d)";
const WEEKDAYS = "sunday monday tuesday wednesday thursday friday saturday".split(" ");

type Form = readonly [RegExp, (parts: string[]) => Period[]];

function form(pattern: string, read: Form[1]): Form {
  return [new RegExp(pattern + END, "iy"), read];
}

/** Two digits are a year of this century or the last. */
function yearsOf(written: string): number[] {
  const year = Number(written.replace(/\D/g, ""));
  if (/^['’]?\d\d$/.test(written)) return [1900 + year, 2000 + year];
  return [/b/i.test(written) ? -year : year];
}

function period(year: string, month?: string, day?: string): Period[] {
  const named = month === undefined ? -1 : MONTHS.indexOf(month.slice(0, 3).toLowerCase());
  const [m, d] = [named >= 0 ? named + 1 : month && Number(month), day && (ordinalOf(day) ?? Number(day))];
  return yearsOf(year).flatMap((y): Period[] => {
    if (typeof m !== "number") return [{ year: y }];
    if (m < 1 || m > 12) return [];
    if (typeof d !== "number") return [{ year: y, month: m }];
    return d >= 1 && d <= new Date(Date.UTC(y, m, 0)).getUTCDate() ? [{ year: y, month: m, day: d }] : [];
  });
}

function inEitherOrder([first, second, year]: string[]): Period[] {
  return [...period(year, second, first), ...(Number(first) === Number(second) ? [] : period(year, first, second))];
}

/** The start of "19 July to 10 December 1877" borrows the year of its end, if it can be in that year. */
function earlier(start: Period[], [end]: Period[]): Period[] {
  return start.filter((each) => end && daysOf(each)[0] < daysOf(end)[0]);
}

const FORMS: readonly Form[] = [
  form("(\\d{4})[-/.–](\\d{1,2})[-/.–](\\d{1,2})", ([y, m, d]) => period(y, m, d)),
  form("(\\d{1,2})[-/.–](\\d{1,2})[-/.–](\\d{4})", inEitherOrder),
  // With full stops, so short a date could be a version.
  form("(\\d{1,2})[-/](\\d{1,2})[-/](\\d\\d)", inEitherOrder),
  form(`${DAY}(?:${GAP}(?:(?:day )?of )?|[-/])${MONTH}${LAST_YEAR}`, ([d, m, y]) => period(y, m, d)),
  form(`${MONTH}(?:${GAP}(?:the )?|[-/])${DAY}${LAST_YEAR}`, ([m, d, y]) => period(y, m, d)),
  form(`${DAY} (?:of )?${MONTH}(?=${UNTIL}${DAY} (?:of )?${MONTH}${YEAR})`, ([d, m, d2, m2, y]) =>
    earlier(period(y, m, d), period(y, m2, d2)),
  ),
  form(`${MONTH} ${DAY}(?=${UNTIL}(?:${MONTH} )?${DAY}${YEAR})`, ([m, d, m2, d2, y]) =>
    earlier(period(y, m, d), period(y, m2 ?? m, d2)),
  ),
  form(`(?<=(?:from|between|on|\\() ?(?:the )?)${DAY}(?=${UNTIL}${DAY} (?:of )?${MONTH}${YEAR})`, ([d, d2, m, y]) =>
    earlier(period(y, m, d), period(y, m, d2)),
  ),
  form(`${MONTH}${YEAR}`, ([m, y]) => period(y, m)),
  form(`(\\d{4})(?:${GAP}|[-/])${MONTH}[ -/]${DAY}(?!,? ?\\d)`, ([y, m, d]) => period(y, m, d)),
  form("(0\\d|1[0-2])/(\\d{4})", ([m, y]) => period(y, m)),
  form(`(${ERA_YEAR}|\\d{4})`, ([y]) => period(y)),
];
const LEAD = /(before|prior to|earlier than)(?: the)? |(after|later than)(?: the)? /iy;
const WEEKDAY = new RegExp(`(${WEEKDAYS.join("|")}),? (?:the )?`, "iy");
const DECADE = /(\d{3}0)['’]?s\b/y;
/** Every date has a figure this near its start, which spares most words the search. */
const NEAR_FIGURE = /\D{0,60}\d/y;

function fallsOn({ year, month, day }: Period, weekday: string): boolean {
  if (month === undefined || day === undefined) return false;
  return WEEKDAYS[new Date(Date.UTC(year, month - 1, day)).getUTCDay()] === weekday.toLowerCase();
}

/** The date that starts at an offset: "26 October 1905", "the first of May, 1974", "44 BC", "before 1950", "1990s". */
export function dateAt(text: string, at: number): { when: When; end: number } | undefined {
  if (!matchAt(NEAR_FIGURE, text, at)) return undefined;
  const lead = matchAt(LEAD, text, at);
  const weekday = matchAt(WEEKDAY, text, at + (lead?.[0].length ?? 0));
  const start = at + (lead?.[0].length ?? 0) + (weekday?.[0].length ?? 0);
  const decade = start > at ? null : matchAt(DECADE, text, start);
  if (decade) return { when: { readings: period(decade[1]), bound: "decade" }, end: DECADE.lastIndex };
  for (const [pattern, read] of FORMS) {
    const match = matchAt(pattern, text, start);
    if (!match) continue;
    const readings = read(match.slice(1)).filter((reading) => !weekday || fallsOn(reading, weekday[1]));
    if (readings.length > 0)
      return { when: { readings, bound: !lead ? "in" : lead[1] ? "before" : "after" }, end: pattern.lastIndex };
  }
  return undefined;
}

/** The first and last day of a period, as numbers that order as the days do. */
export function daysOf({ year, month, day }: Period, years = 1): [first: number, last: number] {
  return [year * 1e4 + (month ?? 1) * 100 + (day ?? 1), (year + years - 1) * 1e4 + (month ?? 12) * 100 + (day ?? 31)];
}

/**
 * Whether a claimed date is true of a known one. Undefined if the known one is too coarse, or day and month may be
 * either way round. A year of two digits takes its century from the known date.
 */
export function dateHolds(claimed: When, known: Period): boolean | undefined {
  const [first, last] = daysOf(known);
  const answers = claimed.readings.map((reading) => {
    const [from, to] = daysOf(reading, claimed.bound === "decade" ? 10 : 1);
    if (claimed.bound === "before") return last < from ? true : first >= from ? false : undefined;
    if (claimed.bound === "after") return first > to ? true : last <= to ? false : undefined;
    // Graphs differ on whether there was a year zero, and "74" may be of any century.
    const mayBeSame =
      reading.year < 0
        ? known.year === reading.year + 1
        : claimed.readings.length > 1 && known.year < 1900 && known.year % 100 === reading.year % 100;
    if (mayBeSame) return undefined;
    return first >= from && last <= to ? true : last < from || first > to ? false : undefined;
  });
  const isOneDay = claimed.readings.every(({ month }) => month === claimed.readings[0].month);
  if (claimed.bound === "in" && isOneDay && answers.includes(true)) return true;
  return answers.every((answer) => answer === answers[0]) ? answers[0] : undefined;
}

export function isoOf({ year, month, day }: Period): string {
  const rest = [month, day].flatMap((part) => (part === undefined ? [] : [String(part).padStart(2, "0")]));
  return [(year < 0 ? "-" : "") + String(Math.abs(year)).padStart(4, "0"), ...rest].join("-");
}

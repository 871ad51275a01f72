/** A year, a month or a day. */
export interface Period {
  readonly year: number;
  readonly month?: number;
  readonly day?: number;
}

export interface When {
  /** Two for a date such as 01/02/2024. */
  readonly readings: readonly Period[];
  readonly bound: "in" | "before" | "after" | "decade";
}

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH =
  "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\b\\.?";
const DAY = "(\\d{1,2})(?: ?(?:st|nd|rd|th))?";
const YEAR = "(?:,? ?(?:of |in )?|-)(\\d{4})";
const END = "(?![\\p{L}\\p{N}]|[-/.,:]\\d)";

type Form = readonly [RegExp, (parts: string[]) => Period[]];

function form(pattern: string, read: Form[1]): Form {
  return [new RegExp(pattern + END, "iuy"), read];
}

function period(year: string, month?: string, day?: string): Period[] {
  const named = month === undefined ? -1 : MONTHS.indexOf(month.slice(0, 3).toLowerCase());
  const [y, m, d] = [Number(year), named >= 0 ? named + 1 : month && Number(month), day && Number(day)];
  if (typeof m !== "number") return [{ year: y }];
  if (m < 1 || m > 12) return [];
  if (typeof d !== "number") return [{ year: y, month: m }];
  return d >= 1 && d <= new Date(Date.UTC(y, m, 0)).getUTCDate() ? [{ year: y, month: m, day: d }] : [];
}

const FORMS: readonly Form[] = [
  form("(\\d{4})[-/.](\\d{1,2})[-/.](\\d{1,2})", ([y, m, d]) => period(y, m, d)),
  form("(\\d{1,2})[-/.](\\d{1,2})[-/.](\\d{4})", ([a, b, y]) => [
    ...period(y, b, a),
    ...(Number(a) === Number(b) ? [] : period(y, a, b)),
  ]),
  form(`${DAY}(?:,? ?(?:of )?|-)${MONTH}${YEAR}`, ([d, m, y]) => period(y, m, d)),
  form(`${MONTH},? ?(?:the )?${DAY}(?!\\d)${YEAR}`, ([m, d, y]) => period(y, m, d)),
  form(`${MONTH}${YEAR}`, ([m, y]) => period(y, m)),
  form("(\\d{4})", ([y]) => period(y)),
];
const LEAD = /(before|prior to|earlier than)(?: the)? |(after|later than)(?: the)? /iy;
const DECADE = /(\d{3}0)'?s\b/y;

/** The date that starts at an offset: "26 October 1905", "May 2020", "before 1950", "1990s". */
export function dateAt(text: string, at: number): { when: When; end: number } | undefined {
  LEAD.lastIndex = at;
  const lead = LEAD.exec(text);
  const start = at + (lead?.[0].length ?? 0);
  DECADE.lastIndex = start;
  const decade = lead ? null : DECADE.exec(text);
  if (decade) return { when: { readings: period(decade[1]), bound: "decade" }, end: DECADE.lastIndex };
  for (const [pattern, read] of FORMS) {
    pattern.lastIndex = start;
    const match = pattern.exec(text);
    const readings = match ? read(match.slice(1)) : [];
    if (readings.length > 0)
      return { when: { readings, bound: !lead ? "in" : lead[1] ? "before" : "after" }, end: pattern.lastIndex };
  }
  return undefined;
}

/** The first and last day of a period, as numbers that order as the days do. */
export function daysOf({ year, month, day }: Period, years = 1): [first: number, last: number] {
  return [year * 1e4 + (month ?? 1) * 100 + (day ?? 1), (year + years - 1) * 1e4 + (month ?? 12) * 100 + (day ?? 31)];
}

/** Whether a claimed date is true of a known one. Undefined if the known one is too coarse, or the readings differ. */
export function dateHolds(claimed: When, known: Period): boolean | undefined {
  const [first, last] = daysOf(known);
  const answers = claimed.readings.map((reading) => {
    const [from, to] = daysOf(reading, claimed.bound === "decade" ? 10 : 1);
    if (claimed.bound === "before") return last < from ? true : first >= from ? false : undefined;
    if (claimed.bound === "after") return first > to ? true : last <= to ? false : undefined;
    return first >= from && last <= to ? true : last < from || first > to ? false : undefined;
  });
  return answers.every((answer) => answer === answers[0]) ? answers[0] : undefined;
}

export function isoOf({ year, month, day }: Period): string {
  const rest = [month, day].flatMap((part) => (part === undefined ? [] : [String(part).padStart(2, "0")]));
  return [String(year).padStart(4, "0"), ...rest].join("-");
}

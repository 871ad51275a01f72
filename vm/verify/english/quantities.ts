import Fraction from "fraction.js";
import { convert, type Unit, unitAt, unitNamed } from "./units.ts";

export type Bound = "exactly" | "about" | "nearly" | "more" | "atLeast" | "less" | "atMost" | "between";

export interface Quantity {
  readonly amount: Fraction;
  readonly bound: Bound;
  readonly upper?: Fraction;
  readonly unit?: Unit;
  /** The place value of the last digit that was written, not counting the zeros that end a whole number. */
  readonly step: Fraction;
  /** Written with a word such as "million", and so understood to be rounded. */
  readonly scaled: boolean;
}

const BOUNDS: readonly (readonly [Bound, string])[] = [
  ["atLeast", "at least|no (?:less|fewer) than|a minimum of"],
  ["atMost", "at most|no more than|up to|a maximum of"],
  ["more", "(?:more|greater|higher|larger) than|over|above|in excess of|upwards of|exceeding"],
  ["less", "(?:less|fewer|lower|smaller) than|under|below"],
  ["about", "about|around|approximately|approx\\.?|roughly|circa|some|close to"],
  ["nearly", "nearly|almost|just under"],
  ["between", "between"],
  ["exactly", "exactly|precisely"],
];
const BOUND = new RegExp(`(?:${BOUNDS.map(([, words]) => `(${words})`).join("|")}) `, "iy");
const CURRENCY = /(US\$|[€$£¥₹]|(?:EUR|USD|GBP|CHF|JPY|CAD|AUD|INR)(?= ?\d)) ?/y;
const DIGITS =
  /([-−]|minus )?(\d{1,3}(?:(?:,\d{3})+|(?:[  '’]\d{3})+|(?: \d{3})+(?![\d,]))(?!\d)|\d{1,60}|(?=\.\d))(?:\.(\d{1,60})|,(\d{1,2})(?![\d,]))?/y;
const SCALE = / ?(hundred|thousand|million|billion|trillion|bn|mn)\b|(k|M|m)\b/y;
const SCALES: Readonly<Record<string, number>> = {
  hundred: 2,
  thousand: 3,
  k: 3,
  million: 6,
  mn: 6,
  M: 6,
  m: 6,
  billion: 9,
  bn: 9,
  trillion: 12,
};
const SMALL = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
  seventeen eighteen nineteen`.split(/\s+/);
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const NUMBER_WORD = new RegExp(
  `[ -]?(?:and )?(${[...SMALL, ...TENS].join("|")}|hundred|thousand|million|billion|a(?= (?:hundred|thousand|million|billion)))\\b`,
  "iy",
);

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

interface Numeral {
  readonly amount: Fraction;
  readonly step: Fraction;
  readonly scaled: boolean;
  readonly end: number;
}

function stepOf(whole: string, decimals: string): Fraction {
  const zeros = whole === "0" ? 0 : whole.length - whole.replace(/0+$/, "").length;
  return decimals ? new Fraction(1n, 10n ** BigInt(decimals.length)) : new Fraction(10n ** BigInt(zeros));
}

function spelledAt(text: string, at: number): Numeral | undefined {
  let [total, group, end, scaled] = [0, 0, at, false];
  for (let match = matchAt(NUMBER_WORD, text, end); match; match = matchAt(NUMBER_WORD, text, end)) {
    const word = match[1].toLowerCase();
    const small = word === "a" ? 1 : TENS.includes(word) ? 20 + 10 * TENS.indexOf(word) : SMALL.indexOf(word);
    const joined = /and /i.test(match[0].slice(0, -word.length));
    if (small >= 0) {
      const hasRoom = group % 100 === 0 || (small < 10 && group % 100 >= 20 && group % 10 === 0 && !joined);
      if (!hasRoom || (joined && end === at)) break;
      group += small;
    } else if (group === 0) break;
    else if (word === "hundred") group *= 100;
    else [total, group] = [total + group * 10 ** SCALES[word], 0];
    scaled = small < 0 && word !== "hundred";
    end += match[0].length;
  }
  return end === at
    ? undefined
    : { amount: new Fraction(total + group), step: stepOf(String(total + group), ""), scaled, end };
}

/** A number in digits or words. A bare "m" means a million only in a sum of money. */
export function numeralAt(text: string, at: number, money = false): Numeral | undefined {
  const digits = matchAt(DIGITS, text, at);
  if (!digits?.[0]) return spelledAt(text, at);
  const whole = digits[2].replace(/\D/g, "") || "0";
  const decimals = digits[3] ?? digits[4] ?? "";
  const amount = new Fraction(BigInt(whole + decimals) * (digits[1] ? -1n : 1n), 10n ** BigInt(decimals.length));
  const end = at + digits[0].length;
  const scale = matchAt(SCALE, text, end);
  if (!scale || (scale[0] === "m" && !money)) return { amount, step: stepOf(whole, decimals), scaled: false, end };
  const factor = 10 ** SCALES[scale[1] ?? scale[2]];
  return {
    amount: amount.mul(factor),
    step: stepOf(whole, decimals).mul(factor),
    scaled: true,
    end: end + scale[0].length,
  };
}

function amountAt(text: string, at: number): (Numeral & { unit?: Unit }) | undefined {
  const currency = matchAt(CURRENCY, text, at);
  const numeral = numeralAt(text, at + (currency?.[0].length ?? 0), Boolean(currency));
  if (!numeral) return undefined;
  if (currency) return { ...numeral, unit: unitNamed(currency[1]) };
  const read = unitAt(text, text[numeral.end] === "-" ? numeral.end + 1 : numeral.end);
  // "1990s" is a decade, not a number of seconds.
  if (!read || /^s\b/.test(text.slice(numeral.end, numeral.end + 2))) return numeral;
  const bracketed = text.slice(numeral.end, read.end).includes("(") && text[read.end] === ")";
  return { ...numeral, unit: read.unit, end: read.end + (bracketed ? 1 : 0) };
}

/** The quantity that starts at an offset: "491,268", "about 82.5 million", "€4.50", "between 3 and 5 kg". */
export function quantityAt(text: string, at: number): { quantity: Quantity; end: number } | undefined {
  const lead = matchAt(BOUND, text, at);
  const bound = lead ? BOUNDS[lead.slice(1).findIndex(Boolean)][0] : "exactly";
  const first = amountAt(text, at + (lead?.[0].length ?? 0));
  if (!first) return undefined;
  const last = bound !== "between" ? first : text.startsWith(" and ", first.end) && amountAt(text, first.end + 5);
  if (!last || /^(?:[\p{L}\p{N}]|[.,:/]\d)/u.test(text.slice(last.end, last.end + 2))) return undefined;
  if (first.unit && last.unit && first.unit.symbol !== last.unit.symbol) return undefined;
  const scaled = first.scaled && !(lead && bound === "exactly");
  const upper = last === first ? undefined : last.amount;
  return {
    quantity: { amount: first.amount, step: first.step, scaled, bound, upper, unit: first.unit ?? last.unit },
    end: last.end,
  };
}

/**
 * Whether a claimed quantity is true of a known amount. Undefined if that cannot be said: the units do not convert,
 * or the claim may be a rounding of the amount without saying so.
 */
export function quantityHolds(claimed: Quantity, known: Fraction, knownUnit: Unit | undefined): boolean | undefined {
  const { amount, step, unit } = claimed;
  const actual = !unit
    ? known
    : knownUnit && (unit.symbol === "lb" && knownUnit.symbol === "£" ? known : convert(known, knownUnit, unit));
  if (!actual) return undefined;
  const order = actual.compare(amount);
  if (order === 0 && claimed.bound === "exactly") return true;
  const gap = actual.sub(amount).abs();
  const within = (percent: number): boolean => gap.mul(100).lte(actual.abs().mul(percent));
  const rounds = gap.mul(2).lte(step);
  switch (claimed.bound) {
    case "more":
      return order > 0;
    case "atLeast":
      return order >= 0;
    case "less":
      return order < 0;
    case "atMost":
      return order <= 0;
    case "between":
      return order >= 0 && actual.lte(claimed.upper as Fraction);
    case "about":
      return within(2) || (rounds && within(10)) ? true : within(25) || rounds ? undefined : false;
    case "nearly":
      return order < 0 && within(5) ? true : within(25) ? undefined : false;
    case "exactly": {
      if (claimed.scaled) return rounds && within(2) ? true : gap.lt(step) ? undefined : false;
      const converted = !actual.equals(known);
      if (converted && rounds && gap.mul(200).lte(actual.abs())) return true;
      if (converted && within(1)) return undefined;
      const isMoney = knownUnit?.dimension.startsWith("money");
      const mayBeRounded = converted || step.gte(1000) || (!isMoney && actual.d !== 1n && step.lte(1));
      return mayBeRounded && gap.lt(step) && within(10) ? undefined : false;
    }
  }
}

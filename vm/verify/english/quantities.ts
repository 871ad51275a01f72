import Fraction from "fraction.js";
import { figureAt, type Numeral, numeralAt } from "./numerals.ts";
import { matchAt } from "./tokens.ts";
import { convert, type Unit, unitAt, unitNamed } from "./units.ts";

export { numeralAt };

/** A `limit` is said to be reached, so no other amount bears it out. */
export type Bound = "limit" | "exactly" | "about" | "nearly" | "more" | "atLeast" | "less" | "atMost" | "between";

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
  ["atLeast", "at least|no (?:less|fewer) than"],
  ["atMost", "at most|no more than"],
  ["limit", "up to"],
  ["more", "(?:more|greater|higher|larger) than|over|above|in excess of|upwards of|exceeding"],
  ["less", "(?:less|fewer|lower|smaller) than|under|below"],
  ["about", "about|around|approximately|approx\\.?|roughly|circa|some|close to"],
  ["nearly", "nearly|almost|just under"],
  ["between", "between"],
  ["exactly", "exactly|precisely"],
];
const BOUND = new RegExp(`(?:${BOUNDS.map(([, words]) => `(${words})`).join("|")}) `, "iy");
const CURRENCY =
  /([-−])?((?:US ?|CA?|AU?|NZ|HK|S)\$|[€$£¥₹₩₽₺]|(?:EUR|USD|GBP|CHF|JPY|CAD|AUD|INR|CNY|SEK|NOK|DKK|PLN|NZD|Rs)(?=\.? ?\d))(?:(?<=Rs)\.)? ?/y;
const FEET_AND_INCHES = /(\d)['′’] ?(\d{1,2})(?:["″”]|'')/y;
const INCHES = / ?in\b(?! (?!(?:tall|high|long|wide|in|and)\b))/y;
const NEXT_PART = /,? (?:and )?(?=\d)/y;
const SCALE_WORD = / (?:thousand|million|billion|trillion)\b/;
const BELOW_ZERO = / below zero\b/y;

type Amount = Numeral & { readonly unit?: Unit };

function moneyAt(text: string, at: number, currency: RegExpExecArray): Amount | undefined {
  const numeral = figureAt(text, at + currency[0].length, true);
  const unit = unitNamed(currency[2]);
  if (!numeral || !unit) return undefined;
  const amount = currency[1] ? numeral.amount.neg() : numeral.amount;
  // "$5 million dollars", "$5 CAD".
  const again = unitAt(text, numeral.end);
  const isSame = again && (again.unit.symbol === unit.symbol || (again.unit.symbol === "lb" && unit.symbol === "£"));
  const isDollar = currency[2] === "$" && again && /^(cad|aud|nzd|hkd|sgd)$/.test(again.unit.symbol);
  if (!isSame && !isDollar) return { ...numeral, amount, unit };
  return { ...numeral, amount, unit: isDollar ? again.unit : unit, end: closed(text, numeral.end, again.end) };
}

/** The end of a unit, with the bracket that closes it. */
function closed(text: string, start: number, end: number): number {
  return text[end] === ")" && text.slice(start, end).includes("(") ? end + 1 : end;
}

/** "5 ft 11 in" and "2 hours and 30 minutes" are each one amount, in the smaller unit. */
function withSmallerPart(text: string, first: Amount & { unit: Unit }): Amount {
  const isDivided = first.amount.d === 1n && first.amount.s >= 0 && /^(ft|h|min|lb)$/.test(first.unit.symbol);
  const gap = isDivided ? matchAt(NEXT_PART, text, first.end) : null;
  const part = gap && numeralAt(text, first.end + gap[0].length);
  if (!part) return first;
  const inches = first.unit.symbol === "ft" ? matchAt(INCHES, text, part.end) : null;
  const read = inches ? { unit: unitNamed("inch") as Unit, end: part.end + inches[0].length } : unitAt(text, part.end);
  const size = read && /^(inch|min|s|oz)$/.test(read.unit.symbol) && convert(new Fraction(1), first.unit, read.unit);
  if (!size || size.lte(part.amount) || size.equals(1)) return first;
  const amount = first.amount.mul(size).add(part.amount);
  return withSmallerPart(text, { ...part, amount, step: part.step.gt(1) ? new Fraction(1) : part.step, ...read });
}

function amountAt(text: string, at: number): Amount | undefined {
  const currency = matchAt(CURRENCY, text, at);
  if (currency) return moneyAt(text, at, currency);
  const height = matchAt(FEET_AND_INCHES, text, at);
  if (height) {
    const amount = new Fraction(12 * Number(height[1]) + Number(height[2]));
    return { amount, step: new Fraction(1), scaled: false, unit: unitNamed("inch"), end: at + height[0].length };
  }
  const numeral = figureAt(text, at, false);
  if (!numeral) return undefined;
  // "5m euros".
  const money = text[numeral.end] === "m" && text[numeral.end + 1] === " " ? unitAt(text, numeral.end + 1) : undefined;
  if (money?.unit.dimension.startsWith("money")) return { ...(figureAt(text, at, true) as Numeral), ...money };
  const read = unitAt(text, text[numeral.end] === "-" ? numeral.end + 1 : numeral.end);
  // "1990s" is a decade, not a number of seconds.
  if (!read || /^s\b/.test(text.slice(numeral.end, numeral.end + 2))) return numeral;
  const end = closed(text, numeral.end, read.end);
  if (/^(celsius|fahrenheit|angle)$/.test(read.unit.dimension) && matchAt(BELOW_ZERO, text, end))
    return { ...numeral, amount: numeral.amount.neg(), unit: read.unit, end: BELOW_ZERO.lastIndex };
  return withSmallerPart(text, { ...numeral, unit: read.unit, end });
}

/** The end of "120 km (75 mi)", if the bracket only says the same in another unit. */
function endOfRestatement(text: string, first: Amount): number {
  const other = first.unit && text.startsWith(" (", first.end) ? amountAt(text, first.end + 2) : undefined;
  const same = first.unit && other?.unit && text[other.end] === ")" && convert(first.amount, first.unit, other.unit);
  if (!same) return first.end;
  const gap = same.sub(other.amount).abs();
  return gap.mul(2).lte(other.step) && gap.mul(20).lte(same.abs()) ? other.end + 1 : first.end;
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
  // In "between 3 and 5 million", both are millions.
  const scale = upper && !first.scaled ? SCALE_WORD.exec(text.slice(first.end, last.end))?.[0] : undefined;
  const shared = scale && numeralAt(`1${scale}`, 0)?.amount;
  const amount = shared && first.amount.mul(shared).lt(last.amount) ? first.amount.mul(shared) : first.amount;
  return {
    quantity: { amount, step: first.step, scaled, bound, upper, unit: first.unit ?? last.unit },
    end: upper ? last.end : endOfRestatement(text, last),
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
    case "limit":
      return order === 0 || undefined;
    case "between":
      return order >= 0 && actual.lte(claimed.upper as Fraction);
    case "about":
      // "About 99.99" claims more than "about 100".
      return (within(2) && gap.lte(step.mul(5))) || (rounds && within(10))
        ? true
        : within(25) || rounds
          ? undefined
          : false;
    case "nearly":
      return order < 0 && within(5) ? true : within(25) ? undefined : false;
    case "exactly": {
      if (claimed.scaled) return rounds && within(2) ? true : gap.lt(step) ? undefined : false;
      const converted = !actual.equals(known);
      if (converted && rounds && gap.mul(200).lte(actual.abs())) return true;
      if (converted && within(1)) return undefined;
      const isExact = knownUnit?.dimension.startsWith("money") && (amount.d !== 1n || gap.mul(10).gt(1));
      const mayBeRounded = converted || step.gte(1000) || (!isExact && actual.d !== 1n && (step.lte(1) || gap.lt(1)));
      return mayBeRounded && gap.lt(step) && within(10) ? undefined : false;
    }
  }
}

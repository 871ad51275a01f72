import Fraction from "fraction.js";
import { literal, literalOf, type Term, XSD } from "../../knowledge/terms.ts";
import { dateAt, dateHolds, isoOf, type Period } from "../english/dates.ts";
import { quantityAt, quantityHolds } from "../english/quantities.ts";
import { yearsBetween } from "../english/ranges.ts";
import type { Mention } from "../english/syntax.ts";
import { type Unit, unitNamed } from "../english/units.ts";
import { Memo } from "../memo.ts";

/** What a literal of the graph can be compared as. Text such as "30 March 2007" counts too. */
export interface Known {
  readonly text: string;
  readonly datatype: string;
  readonly amount?: Fraction;
  readonly unit?: Unit;
  readonly period?: Period;
  readonly truth?: boolean;
}

const DECIMAL = /^([+-]?\d{0,60}\.?\d{1,60}|[+-]?\d{1,60})\.?(?:e([+-]?\d{1,3}))?$/i;
const DURATION = /^P(?=.)(?:(\d{1,9})D)?(?:T(?:(\d{1,9})H)?(?:(\d{1,9})M)?(?:(\d{1,9}(?:\.\d{1,9})?)S)?)?$/;
const TIME_OF_DAY = /(?<=^\d{4}-\d\d-\d\d)[T ]\d\d:\d\d[\d:.]*(?:Z|[-+][\d:]+)?$/;
const OPENS_AMOUNT = /^(?:[-−]?[\d$€£¥₹]|[A-Z]{1,3} ?\$|[A-Z]{3} \d)/;
const YEAR_OF_COUNT = /^\((?:1[89]|20)\d\d(?: census)?\)$/;
const cache = new Memo<Term, Known>();

function read(text: string, datatype: string): Known {
  const local = datatype.replace(/^.*[#/]/, "");
  if (local === "boolean") return { text, datatype, truth: text === "true" || text === "1" };
  if (/^(date|dateTime|dateTimeStamp|gYear|gYearMonth)$/.test(local)) {
    const [year, month, day] =
      /^(-?\d+)(?:-(\d\d)(?!:))?(?:-(\d\d)(?!:))?/
        .exec(text)
        ?.slice(1)
        .map((part) => (part ? Number(part) : undefined)) ?? [];
    return { text, datatype, period: year === undefined ? undefined : { year, month, day } };
  }
  const isText = local === "string" || local === "langString";
  const duration = /^(?:d|dayTimeD)uration$/.test(local) ? DURATION.exec(text) : null;
  if (duration) {
    const parts = [86_400, 3600, 60, 1].map((size, i) => new Fraction(duration[i + 1] ?? 0).mul(size));
    return { text, datatype, amount: parts.reduce((sum, part) => sum.add(part)), unit: unitNamed("s") };
  }
  const date = dateAt(text.replace(TIME_OF_DAY, ""), 0);
  const period =
    date?.end === text.replace(TIME_OF_DAY, "").length && date.when.bound === "in" && date.when.readings.length === 1
      ? date.when.readings[0]
      : undefined;
  const decimal = DECIMAL.exec(text);
  if (decimal && !(isText && /^0\d/.test(text))) {
    const amount = new Fraction(decimal[1].replace(/^([+-]?)\./, "$10.").replace("+", "")).mul(
      new Fraction(10).pow(Number(decimal[2] ?? 0)),
    );
    return {
      text,
      datatype,
      amount,
      period: /^(1\d|2[01])\d\d$/.test(text) ? period : undefined,
      unit: datatype.startsWith(XSD) || isText ? undefined : unitNamed(local),
    };
  }
  const written = period || /^0\d/.test(text) || !OPENS_AMOUNT.test(text) ? undefined : amountIn(text);
  const unit = written?.unit ?? (written && !isText && !datatype.startsWith(XSD) ? unitNamed(local) : undefined);
  return written ? { text, datatype, amount: written.amount, unit } : { text, datatype, period };
}

/** The amount that a whole text gives: "1.2 litres", "17.28 (kilograms)", "4.5 (kilometrePerSecond)", "310 (2011)". */
function amountIn(text: string): { amount: Fraction; unit?: Unit } | undefined {
  const read = quantityAt(text, 0);
  if (read?.quantity.bound !== "exactly") return undefined;
  const rest = text.slice(read.end).trim();
  if (rest === "" || YEAR_OF_COUNT.test(rest)) return read.quantity;
  const unit = read.quantity.unit ? undefined : unitNamed(rest.replace(/^\((.*)\)$/, "$1"));
  return unit && { amount: read.quantity.amount, unit };
}

export function knownOf(term: Term): Known | undefined {
  let known = cache.get(term);
  if (!known) {
    const parts = literalOf(term);
    if (!parts) return undefined;
    known = read(parts.text.trim().replace(/^"([^"]*)"$/, "$1"), parts.datatype);
    cache.set(term, known);
  }
  return known;
}

/** Whether a mention's number or date is true of a literal. Undefined if they cannot be compared. */
export function valueHolds(mention: Mention, known: Known, unit: Unit | undefined): boolean | undefined {
  // As text, such as a version, "1.10" is not "1.1".
  const isText = /[sS]tring$/.test(known.datatype) && known.text.includes(".") && /^[\d.]+$/.test(mention.text);
  if (
    isText &&
    mention.text !== known.text &&
    known.amount?.d !== 1n &&
    known.amount?.equals(mention.quantity?.amount ?? 0)
  )
    return undefined;
  if (mention.quantity && known.amount) return quantityHolds(mention.quantity, known.amount, known.unit ?? unit);
  if (mention.when && known.period) return dateHolds(mention.when, known.period);
  const years = yearsBetween(mention);
  if (years && known.period) return years[0] <= known.period.year && known.period.year <= years[1];
  const year = mention.quantity?.bound === "exactly" && !mention.quantity.unit && /^\d{1,3}$/.test(mention.text);
  // A small number that is not the year is more likely an age or a count than a wrong year.
  const isYear =
    year && known.period && dateHolds({ readings: [{ year: Number(mention.text) }], bound: "in" }, known.period);
  return isYear || undefined;
}

/** The literal that a mention would be in the graph. */
export function literalFor(mention: Mention): Term {
  const period = mention.when?.readings[0];
  if (mention.quantity) return literal(mention.quantity.amount.toString(30), `${XSD}decimal`);
  if (period) return literal(isoOf(period), XSD + (period.day ? "date" : period.month ? "gYearMonth" : "gYear"));
  return literal(mention.text);
}

/** Whether a term is a number or a date. */
export function isMeasure(term: Term): boolean {
  const known = knownOf(term);
  return (known?.amount ?? known?.period) !== undefined;
}

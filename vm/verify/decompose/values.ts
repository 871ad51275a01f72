import Fraction from "fraction.js";
import { literal, literalOf, type Term, XSD } from "../../knowledge/terms.ts";
import { dateAt, dateHolds, isoOf, type Period } from "../english/dates.ts";
import { quantityAt, quantityHolds } from "../english/quantities.ts";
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
  const date = dateAt(text, 0);
  const period =
    date?.end === text.length && date.when.bound === "in" && date.when.readings.length === 1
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
  const written = isText && !period && /^[\d$€£]/.test(text) && !/^0\d/.test(text) ? quantityAt(text, 0) : undefined;
  return written?.end === text.length
    ? { text, datatype, amount: written.quantity.amount, unit: written.quantity.unit }
    : { text, datatype, period };
}

export function knownOf(term: Term): Known | undefined {
  let known = cache.get(term);
  if (!known) {
    const parts = literalOf(term);
    if (!parts) return undefined;
    known = read(parts.text.trim(), parts.datatype);
    cache.set(term, known);
  }
  return known;
}

/** Whether a mention's number or date is true of a literal. Undefined if they cannot be compared. */
export function valueHolds(mention: Mention, known: Known, unit: Unit | undefined): boolean | undefined {
  // As text, such as a version, "1.10" is not "1.1".
  const isText = /[sS]tring$/.test(known.datatype) && known.text.includes(".") && /^[\d.]+$/.test(mention.text);
  if (isText && mention.text !== known.text && known.amount?.equals(mention.quantity?.amount ?? 0)) return undefined;
  if (mention.quantity && known.amount) return quantityHolds(mention.quantity, known.amount, known.unit ?? unit);
  if (mention.when && known.period) return dateHolds(mention.when, known.period);
  const year = mention.quantity?.bound === "exactly" && !mention.quantity.unit && /^\d{1,3}$/.test(mention.text);
  return year && known.period
    ? dateHolds({ readings: [{ year: Number(mention.text) }], bound: "in" }, known.period)
    : undefined;
}

/** The literal that a mention would be in the graph. */
export function literalFor(mention: Mention): Term {
  const period = mention.when?.readings[0];
  if (mention.quantity) return literal(mention.quantity.amount.toString(30), `${XSD}decimal`);
  if (period) return literal(isoOf(period), XSD + (period.day ? "date" : period.month ? "gYearMonth" : "gYear"));
  return literal(mention.text);
}

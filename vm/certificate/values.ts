import { literalOf, OWL, RDF, RDFS, type Term, XSD } from "../knowledge/terms.ts";

/** A literal's value, as a spelling that no other value of its kind has. */
interface Value {
  /** "number", "text", "boolean", or the IRI of a datatype whose values are compared only with each other. */
  readonly kind: string;
  readonly key: string;
  /** The datatype's name in XML Schema, or else its IRI. */
  readonly type: string;
}

const signed = (bits: number) => [-(2n ** BigInt(bits - 1)), 2n ** BigInt(bits - 1) - 1n];
const unsigned = (bits: number) => [0n, 2n ** BigInt(bits) - 1n];
const INTEGERS = new Map<string, (bigint | number)[]>([
  ["integer", [-Infinity, Infinity]],
  ["nonNegativeInteger", [0, Infinity]],
  ["positiveInteger", [1, Infinity]],
  ["nonPositiveInteger", [-Infinity, 0]],
  ["negativeInteger", [-Infinity, -1]],
  ...["byte", "short", "int", "long"].flatMap((name, step): [string, bigint[]][] => [
    [name, signed(8 << step)],
    [`unsigned${name[0].toUpperCase()}${name.slice(1)}`, unsigned(8 << step)],
  ]),
]);
const MOMENTS = new Map([
  ["date", /^\d{4}-\d\d-\d\dZ?$/],
  ["dateTime", /^\d{4}-\d\d-\d\dT(?!24:00:00)\d\d:\d\d:\d\dZ?$/],
  ["time", /^(?!24:00:00)\d\d:\d\d:\d\dZ?$/],
  ["gYear", /^\d{4}Z?$/],
  ["gYearMonth", /^\d{4}-\d\dZ?$/],
]);

/** `-12.50` gives `-125e-1`. */
function exactNumber(text: string): string | undefined {
  const [, sign, whole, fraction = "", power = "0"] =
    /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d{1,5}))?$/.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const digits = `${whole}${fraction}`.replace(/^0+/, "");
  let end = digits.length;
  while (digits[end - 1] === "0") end--;
  const exponent = Number(power) - fraction.length + digits.length - end;
  return end === 0 ? "0e0" : `${sign === "-" ? "-" : ""}${digits.slice(0, end)}e${exponent}`;
}

function valueIn(term: Term): Value | undefined {
  const literal = literalOf(term);
  if (!literal) return undefined;
  const { text, datatype, language } = literal;
  const type = datatype.startsWith(XSD) ? datatype.slice(XSD.length) : datatype;
  const of = (kind: string, key: string | undefined) => (key === undefined ? undefined : { kind, key, type });
  if (type === "string" || language !== undefined) return of("text", text);
  if (type === "boolean" && /^(true|false|1|0)$/.test(text)) return of(type, /^[t1]/.test(text) ? "1e0" : "0e0");
  if (INTEGERS.has(type) || ["decimal", "float", "double"].includes(type)) return of("number", exactNumber(text));
  // A time with a zone and one without cannot be compared.
  if (MOMENTS.get(type)?.test(text)) return of(text.endsWith("Z") ? `${datatype} Z` : datatype, text);
  return [XSD, RDF, RDFS, OWL].some((space) => datatype.startsWith(space))
    ? undefined
    : of(datatype, exactNumber(text));
}

/** Floating-point numbers are rounded as their datatypes round them. */
function roundsAlike(a: Value, b: Value): boolean {
  const types = [a.type, b.type];
  const round = types.includes("float") ? Math.fround : types.includes("double") ? Number : undefined;
  return round !== undefined && round(Number(a.key)) === round(Number(b.key));
}

export function sameValue(one: Term, other: Term): boolean {
  if (one === other) return true;
  const [a, b] = [valueIn(one), valueIn(other)];
  return !!a && !!b && a.kind === b.kind && (a.key === b.key || (a.type === b.type && roundsAlike(a, b)));
}

/** Certainly different. Values that cannot be compared are not. */
export function differentValues(one: Term, other: Term): boolean {
  const [a, b] = [valueIn(one), valueIn(other)];
  return !!a && !!b && a.kind === b.kind && a.key !== b.key && !roundsAlike(a, b);
}

/** Different in OWL 2 for no better reason than their datatypes, languages or signs, as 5 and "5" are, and 0e0 and -0e0. */
export function differentKinds(one: Term, other: Term): boolean {
  const spaces = [one, other].map(spaceOf);
  const differInSign =
    (spaces[0] === "float" || spaces[0] === "double") && one.startsWith('"-') !== other.startsWith('"-');
  return !spaces.includes(undefined) && (spaces[0] !== spaces[1] || differInSign);
}

function spaceOf(term: Term): string | undefined {
  const value = valueIn(term);
  if (value?.kind === "text") return `text ${literalOf(term)?.language ?? ""}`;
  if (value?.kind === "number") return value.type === "float" || value.type === "double" ? value.type : "decimal";
  return value && MOMENTS.has(value.type) ? "moment" : value?.kind === "boolean" ? value.kind : undefined;
}

/** Whether a literal is a value of a datatype. Undefined where that is not certain. */
export function isWithin(term: Term, datatype: Term): boolean | undefined {
  if (datatype === `${RDFS}Literal`) return literalOf(term) && true;
  const [value, space] = [valueIn(term), spaceOf(term)];
  if (!value || !space) return undefined;
  const name = datatype.startsWith(XSD) ? datatype.slice(XSD.length) : "";
  const bounds = INTEGERS.get(name);
  if (bounds) {
    const [digits, exponent] = value.key.split("e");
    if (space !== "decimal" || Number(exponent) < 0) return false;
    const whole = BigInt(digits) * 10n ** BigInt(exponent);
    return bounds[0] <= whole && whole <= bounds[1];
  }
  if (datatype === `${OWL}real` || datatype === `${OWL}rational`) return space === "decimal";
  if (datatype === `${RDF}PlainLiteral`) return value.kind === "text";
  if (name === "string") return space === "text ";
  if (["decimal", "float", "double", "boolean"].includes(name)) return space === name;
  return name === value.type || undefined;
}

/** Whether a cardinality is this number, or a flag is this truth value. */
export function counts(term: Term, number: 0 | 1): boolean {
  const value = valueIn(term);
  return (value?.kind === "number" || value?.kind === "boolean") && value.key === `${number}e0`;
}

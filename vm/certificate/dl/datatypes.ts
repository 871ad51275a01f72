import Fraction from "fraction.js";
import { OWL, RDF, XSD } from "../../knowledge/terms.ts";

/** Value spaces, which are pairwise disjoint. */
export type Family =
  "number" | "float" | "double" | "boolean" | "text" | "uri" | "hex" | "base64" | "xml" | "instant" | "date" | "year";

/**
 * Where a value lies. The position is its size, its length, or its place among the floating-point numbers. The rank
 * orders nested types: integer, decimal, rational, real; the types of `TEXT_TYPES`, then tagged text; zoned, then local.
 */
export interface Point {
  readonly family: Family;
  readonly position: Fraction;
  readonly rank: number;
}

export interface Bound {
  readonly position: Fraction;
  /** 1 for a lower bound, -1 for an upper one. */
  readonly side: 1 | -1;
  readonly strict?: boolean;
  /** The rank of a time. A time of the other rank must clear the bound whatever its zone is. */
  readonly zoneRank?: number;
}

export interface Span {
  readonly family: Family;
  readonly ranks: readonly [number, number];
  readonly bounds: readonly Bound[];
}

export const ZONE_SPREAD = 14 * 3600;
export const TAGGED = 7;
export const INFINITY = { float: 0x7f80_0000n, double: 0x7ff0_0000_0000_0000n };
const TEXT_TYPES = ["language", "NCName", "Name", "NMTOKEN", "token", "normalizedString", "string"];

const band = (family: Family, highest = 0, lowest = 0): Span => ({ family, ranks: [lowest, highest], bounds: [] });

function stretch(family: Family, low?: bigint, high?: bigint): Span {
  const bound = (end: bigint | undefined, side: 1 | -1) =>
    end === undefined ? [] : [{ position: new Fraction(end), side }];
  return { ...band(family), bounds: [...bound(low, 1), ...bound(high, -1)] };
}

const XSD_TYPES: [string, Span][] = [
  ["decimal", band("number", 1)],
  ["integer", band("number")],
  ["nonNegativeInteger", stretch("number", 0n)],
  ["positiveInteger", stretch("number", 1n)],
  ["nonPositiveInteger", stretch("number", undefined, 0n)],
  ["negativeInteger", stretch("number", undefined, -1n)],
  ...["Byte", "Short", "Int", "Long"].flatMap((name, index): [string, Span][] => {
    const half = 1n << BigInt((8 << index) - 1);
    return [
      [name.toLowerCase(), stretch("number", -half, half - 1n)],
      [`unsigned${name}`, stretch("number", 0n, 2n * half - 1n)],
    ];
  }),
  // Positive zero is 0, negative zero is -1, and NaN comes just after infinity.
  ["float", stretch("float", ~INFINITY.float, INFINITY.float + 1n)],
  ["double", stretch("double", ~INFINITY.double, INFINITY.double + 1n)],
  ["boolean", stretch("boolean", 0n, 1n)],
  ...TEXT_TYPES.map((name, rank): [string, Span] => [name, band("text", rank)]),
  ["anyURI", band("uri")],
  ["hexBinary", band("hex")],
  ["base64Binary", band("base64")],
  ["dateTime", band("instant", 1)],
  ["dateTimeStamp", band("instant")],
  ["date", band("date", 1)],
  ["gYear", band("year", 1)],
];

export const DATATYPES: ReadonlyMap<string, Span> = new Map([
  ...XSD_TYPES.map(([name, span]): [string, Span] => [XSD + name, span]),
  [`${OWL}rational`, band("number", 2)],
  [`${OWL}real`, band("number", 3)],
  [`${RDF}PlainLiteral`, band("text", TAGGED)],
  [`${RDF}langString`, band("text", TAGGED, TAGGED)],
  [`${RDF}XMLLiteral`, band("xml")],
]);

export function isTime(family: Family): boolean {
  return family === "instant" || family === "date" || family === "year";
}

export function spans({ family, ranks, bounds }: Span, point: Point): boolean {
  const clears = ({ position, side, strict, zoneRank = point.rank }: Bound) => {
    const margin = point.position.sub(position).mul(side);
    return zoneRank !== point.rank ? margin.gt(ZONE_SPREAD) : strict ? margin.gt(0) : margin.gte(0);
  };
  return family === point.family && ranks[0] <= point.rank && point.rank <= ranks[1] && bounds.every(clears);
}

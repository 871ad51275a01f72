import Fraction from "fraction.js";
import { literalOf, RDF } from "../../knowledge/terms.ts";
import { DATATYPES, type Family, INFINITY, type Point, type Span, spans, TAGGED, ZONE_SPREAD } from "./datatypes.ts";

export interface Value {
  /** Equal keys mean equal values. Different keys mean different values only if both have a point. */
  readonly key: string;
  /** Absent for an unknown datatype or an invalid literal. */
  readonly point?: Point;
  readonly datatype: string;
  readonly text: string;
  readonly language: string;
}

/** A position, a rank, and what tells apart the values that share both. */
type Reading = readonly [position: Fraction | number | bigint, rank?: number, identity?: string] | undefined;

const MAX_DIGITS = 1000;
const NAME_START =
  "A-Z_a-z\\xc0-\\xd6\\xd8-\\xf6\\xf8-\\u02ff\\u0370-\\u037d\\u037f-\\u1fff\\u200c-\\u200d\\u2070-\\u218f\\u2c00-\\u2fef\\u3001-\\ud7ff\\uf900-\\ufdcf\\ufdf0-\\ufffd\\u{10000}-\\u{effff}";
const NAME_REST = `${NAME_START}.0-9\\xb7\\u0300-\\u036f\\u203f\\u2040-`;
/** One for each type of text, from the narrowest. */
const TEXT_FORMS = [
  /^[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*$/,
  new RegExp(`^[${NAME_START}][${NAME_REST}]*$`, "u"),
  new RegExp(`^[:${NAME_START}][:${NAME_REST}]*$`, "u"),
  new RegExp(`^[:${NAME_REST}]+$`, "u"),
  /^([^ \t\n\r]+( [^ \t\n\r]+)*)?$/,
  /^[^\t\n\r]*$/,
  /^/,
];
const MOMENT =
  /^(-?\d{4,5})(?:-(\d\d)-(\d\d)(?:T(\d\d):([0-5]\d):([0-5]\d(?:\.\d{1,30})?))?)?(?:(Z)|([+-])(\d\d):([0-5]\d))?$/;

export function keyOf({ family, position }: Point, identity = ""): string {
  return `${family} ${position.toFraction()} ${identity}`;
}

export function valueIn(term: string): Value {
  let { text = "", datatype = "", language = "" } = literalOf(term) ?? {};
  const span = DATATYPES.get(datatype);
  if (datatype === `${RDF}PlainLiteral`) {
    const at = text.lastIndexOf("@");
    if (at < 0) return { key: term, datatype, text, language };
    [text, language] = [text.slice(0, at), text.slice(at + 1)];
  }
  language = language.toLowerCase();
  const [position, rank = 0, identity] = (span && read(span, text, language)) ?? [];
  const point =
    span && position !== undefined ? { family: span.family, position: new Fraction(position), rank } : undefined;
  const valid = span && point && spans(span, point);
  return { key: valid ? keyOf(point, identity) : term, point: valid ? point : undefined, datatype, text, language };
}

export function rankOfNumber(number: Fraction): number {
  return number.d === 1n ? 0 : 10n ** BigInt(number.d.toString(2).length) % number.d === 0n ? 1 : 2;
}

function read({ family, ranks }: Span, text: string, language: string): Reading {
  const trimmed = text.replace(/^[ \t\n\r]+|(?<![ \t\n\r])[ \t\n\r]+$/g, "");
  switch (family) {
    case "number": {
      const form = [/^[+-]?\d+$/, /^[+-]?(\d+(\.\d*)?|\.\d+)$/, /^[+-]?\d+\/\+?0*[1-9]\d*$/][ranks[1]];
      const number = trimmed.length <= MAX_DIGITS && form?.test(trimmed) ? exactly(trimmed) : undefined;
      return number && [number, rankOfNumber(number)];
    }
    case "float":
    case "double":
      return floating(trimmed, family);
    case "boolean":
      return /^(true|false|1|0)$/.test(trimmed) ? [Number(/true|1/.test(trimmed))] : undefined;
    case "text":
      return [
        [...text].length,
        language ? TAGGED : TEXT_FORMS.findIndex((form) => form.test(text)),
        text && language === "" ? `${text}@` : language && `${text}@${language}`,
      ];
    case "uri":
      return [[...trimmed].length, 0, trimmed];
    case "hex":
      return /^([\da-f]{2})*$/i.test(trimmed) ? [trimmed.length / 2, 0, trimmed.toLowerCase()] : undefined;
    case "base64": {
      const digits = trimmed.replace(/[ \t\n\r]/g, "");
      const valid = digits.length % 4 === 0 && /^[A-Za-z\d+/]*([AEIMQUYcgkosw048]=|[AQgw]==)?$/.test(digits);
      return valid ? [Math.floor((digits.replaceAll("=", "").length * 3) / 4), 0, digits] : undefined;
    }
    case "xml":
      return /&|<[!?]/.test(text) ? undefined : [1, 0, canonicalXml(text)];
    default:
      return moment(trimmed, family);
  }
}

function exactly(numeral: string): Fraction {
  const [above, below = "1"] = numeral.split("/");
  const [units, decimals = ""] = above.split(".");
  return new Fraction(BigInt(units + decimals), BigInt(below) * 10n ** BigInt(decimals.length));
}

function floating(numeral: string, family: "float" | "double"): Reading {
  if (numeral === "NaN") return [INFINITY[family] + 1n];
  const unsigned = numeral.replace(/^[+-]/, "");
  if (!/^(INF|(\d+(\.\d*)?|\.\d+)([eE][+-]?\d+)?)$/.test(unsigned)) return undefined;
  const size = Number(unsigned.replace("INF", "Infinity"));
  const bits =
    family === "float"
      ? BigInt(new Uint32Array(Float32Array.of(size).buffer)[0])
      : new BigUint64Array(Float64Array.of(size).buffer)[0];
  return [numeral.startsWith("-") ? ~bits : bits];
}

function moment(lexical: string, family: Family): Reading {
  const [, year, month, day, hour, minute = 0, second = "0", utc, sign, zoneHours = 0, zoneMinutes = 0] =
    MOMENT.exec(lexical) ?? [];
  if (!year || family !== (hour ? "instant" : month ? "date" : "year")) return undefined;
  const date = new Date(0);
  date.setUTCFullYear(Number(year), Number(month ?? 1) - 1, Number(day ?? 1));
  const clock = exactly(second).add(Number(hour ?? 0) * 3600 + Number(minute) * 60);
  const zone = (sign === "-" ? -1 : 1) * (Number(zoneHours) * 3600 + Number(zoneMinutes) * 60);
  if (date.getUTCMonth() !== Number(month ?? 1) - 1 || clock.gt(86400) || Math.abs(zone) > ZONE_SPREAD)
    return undefined;
  const position = clock.add(date.getTime() / 1000 - zone);
  return utc || sign ? [position, 0, `${zone}`] : [position, 1];
}

function canonicalXml(fragment: string): string {
  return fragment.replace(
    /<(\/?[^\s/>]+)((?:\s+[^\s=]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*(\/?)>/g,
    (_, name, attributes, empty) => {
      const spelt = [...attributes.matchAll(/([^\s=]+)\s*=\s*("[^"]*"|'[^']*')/g)].map(
        ([, key, value]) => ` ${key}="${value.slice(1, -1)}"`,
      );
      return `<${name}${spelt.sort().join("")}>${empty && `</${name}>`}`;
    },
  );
}

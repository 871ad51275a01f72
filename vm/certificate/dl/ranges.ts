import Fraction from "fraction.js";
import { RDF, XSD } from "../../knowledge/terms.ts";
import { type Bound, DATATYPES, isTime, type Span, spans, TAGGED } from "./datatypes.ts";
import { type Value, valueIn } from "./values.ts";

export interface Range extends Span {
  /** Narrows the span further. Undefined is "cannot tell". */
  test?(value: Value): boolean | undefined;
}

/** Patterns that mean the same in XML Schema and in JavaScript, when matched against printable ASCII. */
const PORTABLE_PATTERN = /^(?!.*(\(\?|--))(?:[^\\[\]^$]|\\[dDsS.?*+(){}[\]|\\]|\[\^?(?:[^\\[\]]|\\[ds.\-[\]\\])+\])*$/s;
const PRINTABLE = /^[ -~]*$/;
const MAX_MATCHED_LENGTH = 200;

/** A certificate must not be able to keep the checker backtracking for ever. */
function isTame(pattern: string): boolean {
  return !/\)[*+{]/.test(pattern) && pattern.split(/[*+,]/).length <= 4 && pattern.split(/[?|]/).length <= 9;
}

/** Undefined for an unknown datatype, or a facet that does not suit it. */
export function rangeOf(datatype: string, facet?: string, limit = ""): Range | undefined {
  const span = DATATYPES.get(datatype);
  if (!span || facet === undefined) return span;
  const { family } = span;
  const { point, text } = valueIn(limit);
  const name = facet.startsWith(XSD) ? facet.slice(XSD.length) : "";
  const narrowed = (...more: Bound[]) => ({ ...span, bounds: [...span.bounds, ...more] });
  if (/^(length|(min|max)Length)$/.test(name) && /text|uri|hex|base64/.test(family) && point?.family === "number") {
    const sides = name === "length" ? ([1, -1] as const) : ([name === "minLength" ? 1 : -1] as const);
    return narrowed(...sides.map((side) => ({ position: point.position, side })));
  }
  if (name === "pattern" && /text|uri/.test(family)) {
    const decidable = (value: Value) =>
      value.text.length <= MAX_MATCHED_LENGTH &&
      PRINTABLE.test(text + value.text) &&
      isTame(text) &&
      PORTABLE_PATTERN.test(text);
    return {
      ...span,
      test: (value) =>
        decidable(value)
          ? new RegExp(`^(?:${text})$`).test(family === "uri" ? value.text.trim() : value.text)
          : undefined,
    };
  }
  if (facet === `${RDF}langRange` && family === "text") {
    return {
      ...span,
      ranks: [TAGGED, span.ranks[1]],
      test: ({ language }) => text === "*" || `${language}-`.startsWith(`${text.toLowerCase()}-`),
    };
  }
  if (!/^(min|max)(In|Ex)clusive$/.test(name) || point?.family !== family) return undefined;
  const side = name.startsWith("min") ? 1 : -1;
  const strict = name.endsWith("Exclusive");
  const { position } = point;
  if (family === "number" || isTime(family))
    return narrowed({ position, side, strict, zoneRank: isTime(family) ? point.rank : undefined });
  if (family !== "float" && family !== "double") return undefined;
  // The two zeros compare equal, and NaN compares with nothing.
  const notANumber = span.bounds[1];
  if (position.equals(notANumber.position)) return undefined;
  const isZero = position.equals(0) || position.equals(-1);
  return narrowed(
    { ...notANumber, strict: true },
    { position: isZero ? new Fraction((side === 1) === strict ? 0 : -1) : position, side, strict },
  );
}

/** Undefined is "cannot tell". */
export function contains(range: Range, value: Value): boolean | undefined {
  return value.point && spans(range, value.point) && (!range.test || range.test(value));
}

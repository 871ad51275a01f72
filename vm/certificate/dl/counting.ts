import Fraction from "fraction.js";
import { type Family, isTime, type Point, spans, TAGGED, ZONE_SPREAD } from "./datatypes.ts";
import type { Denial, Membership } from "./denial.ts";
import type { Element } from "./logic.ts";
import { contains, type Range, rangeOf } from "./ranges.ts";
import { keyOf, rankOfNumber, type Value } from "./values.ts";

const RANK_OF_EMPTY_TEXT = 4;

interface Constraint {
  readonly range: Range;
  readonly inside: boolean;
}

/** A literal is outside its ranges, two different literals are equal, or different elements have too few values. */
export function violatesDatatypes(denial: Denial): boolean {
  if (denial.equalities().some(([one, other]) => one !== other && one.value?.point && other.value?.point)) return true;
  if (denial.memberships.some(isFalseOfLiteral)) return true;
  const unknowns = denial.elements.filter((element) => !element.value);
  const options = unknowns.map((element) => valuesLeft(denial, element, unknowns.length));
  return denial.allDiffer(unknowns) && !options.includes(undefined) && new Set(options.flat()).size < unknowns.length;
}

function constraintOf({ concept, shape }: Membership): Constraint[] {
  const range =
    shape.kind === "name"
      ? rangeOf(shape.iri)
      : shape.kind === "facet" && rangeOf(shape.datatype, shape.facet, shape.limit);
  return range ? [{ range, inside: concept > 0 }] : [];
}

function isFalseOfLiteral(membership: Membership): boolean {
  const { element, concept, shape } = membership;
  const { value } = element;
  if (!value) return false;
  if (shape.kind === "one") return concept < 0 && shape.element === element;
  if (shape.kind === "name" && concept < 0 && shape.iri === value.datatype && !rangeOf(shape.iri)) return true;
  return constraintOf(membership).some(({ range, inside }) => contains(range, value) === !inside);
}

/**
 * The keys of all values that an element can still take, unless they may be `enough` or more. Membership changes only
 * at a range's bounds, so the points near each bound, and one between each two, stand for all the rest.
 */
function valuesLeft(denial: Denial, element: Element, enough: number): string[] | undefined {
  const own = denial.memberships.filter((membership) => membership.element === element);
  const constraints = own.flatMap(constraintOf);
  const family = constraints.find(({ inside }) => inside)?.range.family;
  if (!family) return undefined;
  const denied = own.flatMap(({ concept, shape }) => (concept < 0 && shape.kind === "one" ? [shape.element] : []));
  const excluded = new Set(
    [...denied, ...denial.elements.filter((other) => denial.differ(element, other))].flatMap(
      ({ value }) => value?.key ?? [],
    ),
  );
  const isOpen = (point: Point) =>
    constraints.every(({ range, inside }) => (inside ? spans(range, point) : range.test || !spans(range, point)));
  const anyOpen = (positions: Fraction[], lowest: number, highest: number) =>
    positions.some((position) =>
      Array.from({ length: highest - lowest + 1 }, (_, step) => lowest + step).some((rank) =>
        isOpen({ family, position, rank }),
      ),
    );
  const cuts = cutsOf(constraints, family);
  const between = cuts.slice(1).map((cut, at) => cut.add(cuts[at]).div(2));
  if (isTime(family)) return anyOpen([...cuts, ...between], 0, 1) ? undefined : [];
  let points: Point[];
  if (/number|float|double|boolean/.test(family)) {
    if (family === "number" && anyOpen(between, 1, 3)) return undefined;
    const positions = [...cuts, ...integersNear(cuts, enough + excluded.size)];
    points = positions.map((position) => ({ family, position, rank: rankOfNumber(position) }));
  } else {
    const lengths = integersNear(cuts, 1).filter((length) => length.gt(0));
    if (anyOpen(lengths, 0, TAGGED) || anyOpen([new Fraction(0)], TAGGED, TAGGED)) return undefined;
    points = [{ family, position: new Fraction(0), rank: family === "text" ? RANK_OF_EMPTY_TEXT : 0 }];
  }
  // Only text has tests, and the one text that is ever listed is the empty one.
  const passes = (point: Point) => {
    const value: Value = { key: keyOf(point), point, datatype: "", text: "", language: "" };
    return !excluded.has(value.key) && constraints.every(({ range, inside }) => contains(range, value) !== !inside);
  };
  const keys = new Set(points.filter(passes).map((point) => keyOf(point)));
  return keys.size < enough ? [...keys] : undefined;
}

/** Sorted, with one more beyond each end. */
function cutsOf(constraints: readonly Constraint[], family: Family): Fraction[] {
  const bounds = constraints.flatMap(({ range }) => (range.family === family ? range.bounds : []));
  const shifts = isTime(family) ? [-ZONE_SPREAD, 0, ZONE_SPREAD] : [0];
  const all = [new Fraction(0), ...bounds.flatMap(({ position }) => shifts.map((shift) => position.add(shift)))].sort(
    (a, b) => a.compare(b),
  );
  const cuts = all.filter((cut, at) => at === 0 || !cut.equals(all[at - 1]));
  return [cuts[0].sub(1), ...cuts, cuts[cuts.length - 1].add(1)];
}

function integersNear(cuts: readonly Fraction[], distance: number): Fraction[] {
  return cuts.flatMap((cut) =>
    Array.from({ length: 2 * distance + 3 }, (_, step) => cut.floor().add(step - distance - 1)),
  );
}

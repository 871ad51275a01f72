/** A guess about one value or two, which each new observation bears out or breaks. */
export interface Rule<T> {
  /** Source to paste, or a comment where the language cannot say it. Undefined while the guess is not worth making. */
  source(): string | undefined;
  /** `widened`: it did not hold, and a weaker guess takes its place. */
  observe(value: T): "held" | "broken" | "widened";
}

export type Pair = readonly [number, number];

/** A bound or a member is believed once it has come up this often. */
const RECURRENCES = 3;
const MAX_MEMBERS = 4;

function fixed<T>(source: () => string | undefined, holds: (value: T) => boolean): Rule<T> {
  return { source, observe: (value) => (holds(value) ? "held" : "broken") };
}

function literal(value: number, type: string): string {
  return type === "float" && Number.isInteger(value) ? value.toFixed(1) : String(value);
}

function monotone(name: string, direction: 1 | -1): Rule<number> {
  let last: number | undefined;
  let moved = false;
  return fixed(
    () => (moved ? `// ${name} never ${direction > 0 ? "falls" : "rises"}` : undefined),
    (value) => {
      const change = (value - (last ?? value)) * direction;
      last = value;
      moved ||= change > 0;
      return change >= 0;
    },
  );
}

function range(name: string, type: string): Rule<number> {
  const low = { at: Number.POSITIVE_INFINITY, seen: 0 };
  const high = { at: Number.NEGATIVE_INFINITY, seen: 0 };
  return {
    source: () =>
      low.at < high.at && Math.min(low.seen, high.seen) >= RECURRENCES
        ? `invariant(${name} >= ${literal(low.at, type)} && ${name} <= ${literal(high.at, type)})`
        : undefined,
    observe(value) {
      const outside = value < low.at || value > high.at;
      if (value < low.at) Object.assign(low, { at: value, seen: 0 });
      if (value > high.at) Object.assign(high, { at: value, seen: 0 });
      for (const bound of [low, high]) if (value === bound.at) bound.seen++;
      return outside ? "widened" : "held";
    },
  };
}

export function numberRules(name: string, type: string): Rule<number>[] {
  const notNegative = fixed<number>(
    () => `invariant(${name} >= ${literal(0, type)})`,
    (value) => value >= 0,
  );
  return [notNegative, range(name, type), monotone(name, 1), monotone(name, -1)];
}

/** Lists, maps and text, by their lengths. */
export function lengthRules(name: string, type: string): Rule<number>[] {
  const notEmpty = fixed<number>(
    () => `invariant(${name}.len() > 0)`,
    (length) => length > 0,
  );
  return type === "str" ? [notEmpty] : [notEmpty, range(`${name}.len()`, "int")];
}

export function membership(name: string): Rule<string> {
  const seen = new Map<string, number>();
  return {
    source: () =>
      [...seen.values()].every((count) => count >= RECURRENCES)
        ? `invariant(${[...seen.keys()]
            .sort()
            .map((text) => `${name} == "${text}"`)
            .join(" || ")})`
        : undefined,
    observe(text) {
      const count = seen.get(text) ?? 0;
      // Only short, plain words are offered, so that none needs an escape.
      if (count === 0 && (seen.size === MAX_MEMBERS || !/^[\p{L}\p{N} _.-]{0,40}$/u.test(text))) return "broken";
      seen.set(text, count + 1);
      return count === 0 ? "widened" : "held";
    },
  };
}

/** An order is offered only if the two have both met and parted: otherwise it is chance, or an equality. */
function atMost(left: string, right: string, gap: (pair: Pair) => number): Rule<Pair> {
  let met = false;
  let parted = false;
  return fixed(
    () => (met && parted ? `invariant(${left} <= ${right})` : undefined),
    (pair) => {
      met ||= gap(pair) === 0;
      parted ||= gap(pair) > 0;
      return gap(pair) >= 0;
    },
  );
}

function constant(describe: (total: number) => string, combine: (pair: Pair) => number): Rule<Pair> {
  let first: Pair | undefined;
  let moved = false;
  return fixed(
    () => (first && moved ? `invariant(${describe(combine(first))})` : undefined),
    (pair) => {
      first ??= pair;
      moved ||= pair[0] !== first[0];
      return combine(pair) === combine(first);
    },
  );
}

export function pairRules(a: string, b: string, type: string): Rule<Pair>[] {
  return [
    atMost(a, b, ([x, y]) => y - x),
    atMost(b, a, ([x, y]) => x - y),
    constant(
      (total) => `${a} + ${b} == ${literal(total, type)}`,
      ([x, y]) => x + y,
    ),
    constant(
      (gap) => (gap === 0 ? `${a} == ${b}` : `${a} - ${b} == ${literal(gap, type)}`),
      ([x, y]) => x - y,
    ),
  ];
}

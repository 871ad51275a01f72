/** A number as it was written, which says how far it may have been rounded. */
export interface Figure {
  readonly value: number;
  readonly tolerance: number;
}

export const NUMERAL = String.raw`\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?`;
const NUMERALS = new RegExp(`(?<![A-Za-z_\\d.])(?:${NUMERAL})`, "g");
const MAX_SUMS = 200_000;

export function figureOf(numeral: string, approximate = false): Figure {
  const value = Number(numeral.replaceAll(",", ""));
  const decimals = numeral.split(".")[1]?.length ?? 0;
  // Some round and some cut off, so a whole last digit is allowed, short of a hair.
  const rounding = 0.999 * 10 ** -decimals;
  const zeros = decimals === 0 ? (/0*$/.exec(String(value))?.[0].length ?? 0) : 0;
  return {
    value,
    tolerance: approximate ? Math.max(rounding, value * 0.02, Math.min(10 ** zeros / 2, value * 0.15)) : rounding,
  };
}

export function fits({ value, tolerance }: Figure, other: number): boolean {
  return Math.abs(value - other) <= tolerance;
}

export function numbersIn(text: string): number[] {
  return (text.match(NUMERALS) ?? []).map((numeral) => Number(numeral.replaceAll(",", "")));
}

/** Whether two of the numbers give the figure by one operation, or as a share or change in per cent. */
export function isOneStepFrom(figure: Figure, numbers: readonly number[], ratios: boolean): boolean {
  return numbers.some((a) =>
    numbers.some((b) => {
      const results = ratios
        ? [a + b, a - b, a * b, a / b, (100 * a) / b, Math.abs((100 * (a - b)) / b)]
        : [a + b, a - b];
      return results.some((result) => fits(figure, result));
    }),
  );
}

export function subsetSums(numbers: readonly number[]): Set<number> {
  const sums = new Set([0]);
  for (const number of numbers) for (const sum of [...sums]) sums.add(sum + number);
  return sums;
}

/** How many times a whole group, or one of it, may be taken; and how many times some other part of it. */
export interface Multiples {
  readonly all: readonly number[];
  readonly some: readonly number[];
}

/**
 * Whether the figure is a total: from each group any of its numbers, added up and taken some number of times, as with
 * three fares and two nights in each of two hotels. Undefined if there are too many totals for a match to mean anything.
 */
export function isTotalOf(
  figure: Figure,
  groups: readonly (readonly number[])[],
  times: Multiples,
): boolean | undefined {
  let totals = new Set([0]);
  for (const group of groups) {
    if (group.length > 12) return undefined;
    const whole = group.reduce((sum, number) => sum + number, 0);
    if (fits(figure, whole / group.length)) return true;
    const multiples = (sums: readonly number[], factors: readonly number[]): number[] =>
      sums.flatMap((sum) => factors.map((factor) => sum * factor));
    const parts = [
      ...new Set([...multiples([...subsetSums(group)], times.some), ...multiples([whole, ...group], times.all)]),
    ];
    if (totals.size * parts.length > MAX_SUMS) return undefined;
    totals = new Set([...totals].flatMap((total) => parts.map((part) => total + part)));
  }
  return totals.values().some((total) => fits(figure, total));
}

/** The value of sums and products with brackets, or undefined if the text is not one. */
export function evaluate(expression: string): number | undefined {
  const tokens = expression.replace(/[×x]/g, "*").match(new RegExp(`${NUMERAL}|[-+*/()]`, "g")) ?? [];
  let at = 0;
  const factor = (): number => {
    const token = tokens[at++] ?? "";
    if (token !== "(") return /^\d/.test(token) ? figureOf(token).value : Number.NaN;
    const value = sum();
    return tokens[at++] === ")" ? value : Number.NaN;
  };
  const product = (): number => {
    let value = factor();
    while (tokens[at] === "*" || tokens[at] === "/") value = tokens[at++] === "*" ? value * factor() : value / factor();
    return value;
  };
  const sum = (): number => {
    let value = product();
    while (tokens[at] === "+" || tokens[at] === "-")
      value = tokens[at++] === "+" ? value + product() : value - product();
    return value;
  };
  const value = sum();
  return at === tokens.length && Number.isFinite(value) ? value : undefined;
}

import { STRENGTHS, type Strength } from "../levels.ts";

export type ThresholdValue = number | boolean | string;

export interface Threshold<T extends ThresholdValue = ThresholdValue> {
  readonly default: T;
  /** What the key may be set to, in words. */
  readonly range: string;
  readonly meaning: string;
  accepts(value: ThresholdValue): boolean;
}

export function count(initial: number, min: number, max: number, meaning: string): Threshold<number> {
  const accepts = (value: ThresholdValue): boolean =>
    typeof value === "number" && Number.isInteger(value) && value >= min && value <= max;
  return { default: initial, range: `a whole number from ${min} to ${max}`, meaning, accepts };
}

export function ratio(initial: number, meaning: string, min = 0, max = 1): Threshold<number> {
  const accepts = (value: ThresholdValue): boolean => typeof value === "number" && value >= min && value <= max;
  return { default: initial, range: `a number from ${min} to ${max}`, meaning, accepts };
}

export function toggle(initial: boolean, meaning: string): Threshold<boolean> {
  return { default: initial, range: "true or false", meaning, accepts: (value) => typeof value === "boolean" };
}

export function strength(initial: Strength, lowest: Strength, meaning: string): Threshold<Strength> {
  const allowed: readonly ThresholdValue[] = STRENGTHS.slice(STRENGTHS.indexOf(lowest));
  return { default: initial, range: `one of ${allowed.join(", ")}`, meaning, accepts: (v) => allowed.includes(v) };
}

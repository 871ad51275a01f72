import type { Finding, Statement } from "../knowledge/contract.ts";
import type { UnknownKind } from "./contract.ts";
import type { Assertion } from "./decompose/assertion.ts";

/** An assertion, as the layers after the first see it. */
export interface Point {
  readonly assertion: Assertion;
  /** Assertions under one "not" share a number. Undefined for one that is affirmed. */
  readonly denial?: number;
  /** It was read surely enough to be held against the claim, or to prove a denial. */
  readonly sure: boolean;
  /** Other readings of the same words. A disproof counts only if it disproves these too. */
  readonly alternatives: readonly Assertion[];
  /** The chance that each step of reading was right. */
  readonly steps: { readonly thing: number; readonly relation: number; readonly attachment: number };
}

export interface Proof {
  readonly statement: Statement;
  readonly finding: Finding;
}

/** A point, and what the reasoners made of its assertion. */
export interface Settled {
  readonly point: Point;
  readonly truth: boolean | undefined;
  readonly proofs: readonly Proof[];
}

export interface Obstacle {
  readonly unknown: UnknownKind;
  readonly reason: string;
  readonly readings?: readonly string[];
}

export type Outcome =
  | { readonly status: "pass"; readonly confidence?: number; readonly detail: string }
  | { readonly status: "not-applicable" | "skipped"; readonly detail: string }
  | { readonly status: "fail"; readonly confidence?: number; readonly obstacle: Obstacle };

export function failure(unknown: UnknownKind, reason: string, confidence?: number): Outcome {
  return { status: "fail", confidence, obstacle: { unknown, reason } };
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

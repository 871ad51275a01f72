/** The complete reasoner's refutation, as JSON. Concepts, terms and atoms are numbered from 1; a minus sign negates. */

export const REFUTATION_VERSION = 1;

/** An RDF term, or the number of an arbitrary element that the hypothesis speaks of. */
export type NameEntry = string | number;

/** A role is a property, with `^` before it for the inverse. Each entry refers only to earlier ones. */
export type ConceptEntry =
  | readonly ["name", iri: string]
  | readonly ["and", parts: readonly number[]]
  | readonly ["atMost", count: number, role: string, filler: number]
  | readonly ["one", NameEntry]
  | readonly ["loop", role: string]
  | readonly ["facet", datatype: string, facet: string, limit: string];

/**
 * For a term and a restriction "at most n": if the term breaks it, witnesses 0 to n are different neighbours that show
 * so; if it keeps it, every such neighbour is among the bounded terms 0 to n - 1.
 */
export type TermEntry = NameEntry | readonly ["witness" | "bounded", term: number, restriction: number, index: number];

export type AtomEntry =
  | readonly ["has", term: number, concept: number]
  | readonly ["edge", from: number, role: string, to: number]
  | readonly ["same", one: number, other: number];

/** A clause, and the rule that makes it valid. Steps and axioms are numbered from 0. */
export type StepEntry =
  | readonly ["resolve", clause: readonly number[], earlierSteps: readonly number[]]
  | readonly ["axiom", clause: readonly number[], axiom: number]
  | readonly [rule: string, clause: readonly number[]];

/** The refutation of one way in which the goal could be false. */
export interface Case {
  /** The position among the premises of each axiom's main triple. */
  readonly axioms: readonly (number | null)[];
  readonly concepts: readonly ConceptEntry[];
  readonly terms: readonly TermEntry[];
  readonly atoms: readonly AtomEntry[];
  readonly steps: readonly StepEntry[];
}

export interface Refutation {
  readonly version: number;
  /** The properties whose anonymous values are taken to be things rather than data. */
  readonly objectProperties: readonly string[];
  readonly cases: readonly Case[];
}

export function reject(reason: string): never {
  throw new Error(reason);
}

export function entry<T>(list: readonly T[], index: unknown, what: string): T {
  return (
    (Number.isInteger(index) ? list[index as number] : undefined) ?? reject(`it cites ${what} that does not exist`)
  );
}

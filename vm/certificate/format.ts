import type { Triple } from "../knowledge/terms.ts";

export const CERTIFICATE_VERSION = 1;

/** What a certificate proves of its triple: that it holds, that it cannot, or that it holds and no other object can. */
export interface Goal {
  readonly kind: "holds" | "fails" | "sole";
  readonly triple: Triple;
}

/** What `graph check` and `graph entails` prove. */
export type GraphGoal =
  { readonly kind: "inconsistent" } | { readonly kind: "entails"; readonly triples: readonly Triple[] };

/** A source statement, with its RFC 6962 audit path to the graph's digest. */
export interface Premise {
  readonly triple: Triple;
  readonly index: number;
  /** Sibling hashes from the leaf up, 32 bytes each, in base64. */
  readonly path: string;
}

/** One use of a rule. Lines are numbered from 0: the premises, then any assumption, then the steps. */
export interface Step {
  readonly rule: string;
  readonly from: readonly number[];
  /** Absent when the rule concludes a contradiction. */
  readonly triple?: Triple;
}

export interface Certificate<Proved extends Goal | GraphGoal = Goal> {
  readonly version: number;
  /** The graph's digest, and the number of statements under it. */
  readonly digest: string;
  readonly size: number;
  readonly goal: Proved;
  readonly premises: readonly Premise[];
  /** Pairs of names taken to be different things. The proof holds only if they are. */
  readonly distinct: readonly (readonly [string, string])[];
  /** The sketch reasoner's derivation. */
  readonly steps?: readonly Step[];
  /** The complete reasoner's refutation. */
  readonly refutation?: unknown;
}

export type CertificateCheck = { readonly valid: true } | { readonly valid: false; readonly reason: string };

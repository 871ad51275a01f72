/** One answer, reduced to numbers. A rank of 0 means that it has no proof. */
export interface Ballot {
  readonly side: number;
  readonly rank: number;
  /** Ballots from one source count once. */
  readonly source: number;
}

export interface Demands {
  readonly minSources: number;
  /** The winning side's least share of the proved sources, in thousandths. */
  readonly minShare: number;
}

export type Decision =
  | { readonly kind: "unproved" }
  /** `short` has the strongest proof and does not meet the demands. */
  | { readonly kind: "decided" | "short"; readonly side: number }
  | { readonly kind: "contested"; readonly sides: readonly number[] };

function distinct(numbers: readonly number[]): number[] {
  return [...new Set(numbers)].sort((a, b) => a - b);
}

/** The proof-weighted rule. Mirrors `decide` in proofs/Rule.v. */
export function decide(ballots: readonly Ballot[], { minSources, minShare }: Demands): Decision {
  const proved = ballots.filter((ballot) => ballot.rank > 0);
  const top = proved.reduce((highest, ballot) => Math.max(highest, ballot.rank), 0);
  const sides = distinct(proved.filter((ballot) => ballot.rank === top).map((ballot) => ballot.side));
  if (sides.length === 0) return { kind: "unproved" };
  if (sides.length > 1) return { kind: "contested", sides };
  const [side] = sides;
  const support = distinct(proved.filter((ballot) => ballot.side === side).map((ballot) => ballot.source)).length;
  const all = distinct(proved.map((ballot) => ballot.source)).length;
  return { kind: support >= minSources && support * 1000 >= minShare * all ? "decided" : "short", side };
}

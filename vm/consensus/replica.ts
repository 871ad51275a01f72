/** `taken` says that the replica has voted for another digest in this slot. */
export type Reply = "vote" | "taken" | "ignored";

export interface Step<Digest> {
  /** What the replica holds for the slot afterwards. It must be on disk before the reply leaves. */
  readonly held: Digest | undefined;
  readonly reply: Reply;
}

/** All that a replica decides. Mirrors `replica_step` in proofs/Replica.v. */
export function replicaStep<Digest>(held: Digest | undefined, digest: Digest, authentic: boolean): Step<Digest> {
  if (!authentic) return { held, reply: "ignored" };
  if (held === undefined || held === digest) return { held: digest, reply: "vote" };
  return { held, reply: "taken" };
}

/** The proposer counts each member once. Mirrors `tally_step` in proofs/Replica.v. */
export function tallyStep(size: number, voters: readonly number[], replica: number): readonly number[] {
  return replica >= 0 && replica < size && !voters.includes(replica) ? [replica, ...voters] : voters;
}

/** Mirrors `reaches` in proofs/Replica.v. */
export function reaches(quorum: number, voters: readonly number[]): boolean {
  return voters.length >= quorum;
}

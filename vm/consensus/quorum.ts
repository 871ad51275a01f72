/** The most replicas of `size` that may lie while the rest can still agree. */
export function faultsTolerated(size: number): number {
  return Math.floor((size - 1) / 3);
}

/** The fewest votes such that any two quorums share an honest replica. Mirrors `quorum` in proofs/Quorum.v. */
export function quorumOf(size: number): number {
  return Math.floor((size + faultsTolerated(size)) / 2) + 1;
}

/** A program may ask for more votes than safety needs, never for fewer. */
export function quorumAtRatio(size: number, ratio: number): number {
  // Without the margin, 0.7 * 10 would round up to 8.
  return Math.max(quorumOf(size), Math.ceil(size * ratio - 1e-9));
}

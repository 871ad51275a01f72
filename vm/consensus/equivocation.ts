import type { QuorumCertificate } from "./contract.ts";
import { type Primitives, slotOf, voteMessage } from "./statements.ts";

export interface SignedVote {
  readonly replica: string;
  readonly proposer: string;
  readonly slot: string;
  readonly digest: string;
  readonly signature: string;
}

/** Two signatures by one replica on different digests in one slot. Anyone can check it. */
export interface Equivocation {
  readonly replica: string;
  readonly votes: readonly [SignedVote, SignedVote];
}

export function votesOf(certificate: QuorumCertificate, crypto: Primitives): SignedVote[] {
  const { proposer, digest } = certificate;
  const slot = slotOf(certificate, crypto);
  return certificate.votes.map(({ replica, signature }) => ({ replica, proposer, slot, digest, signature }));
}

/** One proof for each replica that signed twice. A vote that does not verify accuses no one. */
export function findEquivocations(votes: readonly SignedVote[], crypto: Primitives): Equivocation[] {
  const proofs = new Map<string, Equivocation>();
  for (const rivals of Map.groupBy(votes, (vote) => `${vote.replica} ${vote.proposer} ${vote.slot}`).values()) {
    if (rivals.every((vote) => vote.digest === rivals[0].digest)) continue;
    const genuine = rivals.filter((vote) => crypto.verify(vote.replica, voteMessage(vote), vote.signature));
    const other = genuine.find((vote) => vote.digest !== genuine[0].digest);
    if (other) proofs.set(other.replica, { replica: other.replica, votes: [genuine[0], other] });
  }
  return [...proofs.values()];
}

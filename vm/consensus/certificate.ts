import { CERTIFICATE_VERSION, type QuorumCertificate } from "./contract.ts";
import { quorumOf } from "./quorum.ts";
import { reaches, tallyStep } from "./replica.ts";
import { isHex, type Primitives, proposalMessage, slotOf, voteMessage } from "./statements.ts";

export const MIN_REPLICAS = 4;
export const MAX_REPLICAS = 16;

/** What the reader of a certificate already trusts. */
export interface Expectation {
  /** The store's public key. */
  readonly proposer: string;
  readonly subject?: string;
  readonly digest?: string;
  /** Witnesses' keys. With them, a quorum of these must have voted, whatever committee the proposer named. */
  readonly witnesses?: readonly string[];
}

export function isCertificate(value: unknown): value is QuorumCertificate {
  const candidate = value as Partial<QuorumCertificate> | null | undefined;
  return (
    typeof candidate?.subject === "string" &&
    [candidate.version, candidate.attempt, candidate.quorum].every(Number.isSafeInteger) &&
    isHex(candidate.digest, 32) &&
    isHex(candidate.proposer, 32) &&
    isHex(candidate.proposal, 64) &&
    Array.isArray(candidate.committee) &&
    candidate.committee.length <= MAX_REPLICAS &&
    candidate.committee.every((key) => isHex(key, 32)) &&
    Array.isArray(candidate.votes) &&
    candidate.votes.length <= MAX_REPLICAS &&
    candidate.votes.every((vote) => isHex(vote?.replica, 32) && isHex(vote.signature, 64))
  );
}

function votersAmong(keys: readonly string[], { votes }: QuorumCertificate): readonly number[] {
  return votes.reduce<readonly number[]>(
    (voters, vote) => tallyStep(keys.length, voters, keys.indexOf(vote.replica)),
    [],
  );
}

/** Whether a quorum of these keys is among the voters. It checks no signature. */
export function votedByQuorumOf(keys: readonly string[], certificate: QuorumCertificate): boolean {
  return reaches(quorumOf(keys.length), votersAmong(keys, certificate));
}

/** Why the certificate does not hold, or undefined if it does. */
export function objectionToCertificate(value: unknown, expected: Expectation, crypto: Primitives): string | undefined {
  const version = (value as { version?: unknown } | null | undefined)?.version;
  if (typeof version === "number" && version > CERTIFICATE_VERSION) {
    return `the quorum certificate has format ${version}, which needs a newer tardygrada`;
  }
  if (!isCertificate(value) || version !== CERTIFICATE_VERSION) return "the quorum certificate is malformed";
  const { committee, quorum } = value;
  if (value.proposer !== expected.proposer) return "the quorum certificate belongs to another store's key";
  if (value.subject !== (expected.subject ?? value.subject)) return "the quorum certificate is for another slot";
  if (value.digest !== (expected.digest ?? value.digest)) return "the quorum certificate is for another value";
  if (committee.length < MIN_REPLICAS || new Set(committee).size < committee.length) {
    return `the quorum certificate does not name ${MIN_REPLICAS} or more different replicas`;
  }
  if (quorum < quorumOf(committee.length)) return `a quorum of ${quorum} is too small for ${committee.length} replicas`;
  const voters = votersAmong(committee, value);
  if (!reaches(quorum, voters)) return `the quorum certificate has ${voters.length} of the ${quorum} votes it needs`;
  if (expected.witnesses && !votedByQuorumOf(expected.witnesses, value)) {
    return "the value was not sealed by a quorum of the named witnesses";
  }
  const proposal = { ...value, slot: slotOf(value, crypto) };
  if (!crypto.verify(value.proposer, proposalMessage(proposal), value.proposal)) {
    return "the proposer's signature on the quorum certificate is not valid";
  }
  const message = voteMessage(proposal);
  const forged = value.votes.find((vote) => !crypto.verify(vote.replica, message, vote.signature));
  return forged && `the vote of replica ${forged.replica} is not valid`;
}

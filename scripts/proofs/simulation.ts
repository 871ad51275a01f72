import { objectionToCertificate } from "../../vm/consensus/certificate.ts";
import { CERTIFICATE_VERSION, type QuorumCertificate } from "../../vm/consensus/contract.ts";
import { findEquivocations, votesOf } from "../../vm/consensus/equivocation.ts";
import { faultsTolerated, quorumOf } from "../../vm/consensus/quorum.ts";
import { replicaStep } from "../../vm/consensus/replica.ts";
import type { Primitives } from "../../vm/consensus/statements.ts";
import { seeded } from "./random.ts";

const PROPOSER = "f".repeat(64);
const SIGNATURE = "0".repeat(128);
const hex = (index: number): string => index.toString(16).padStart(64, "0");

/** Signatures are ideal here: a vote gets into a certificate only if its replica really cast it. */
const idealCrypto: Primitives = { sha256: (text) => text, verify: () => true };

interface Packet {
  readonly replica: number;
  readonly slot: number;
  readonly digest: number;
  readonly isVote: boolean;
}

export interface Simulation {
  /** What went wrong, if anything did. */
  readonly failure?: string;
  readonly certificates: number;
  /** Slots with two certificates, which only a run with too many liars may have. */
  readonly forks: number;
}

/**
 * One seeded run of the shipped replica and certificate check. The proposer equivocates in slots 0 and 1 and is honest
 * in slot 2. Liars sign everything. Packets are lost, repeated and reordered, and replicas crash and are cut off.
 */
export function simulate(seed: number, extraLiars = 0): Simulation {
  const random = seeded(seed);
  const size = 4 + random.below(10);
  const replicas = Array.from({ length: size }, (_, index) => index);
  const liars = new Set<number>();
  const liarCount = extraLiars + (random.chance(0.8) || extraLiars > 0 ? faultsTolerated(size) : 0);
  while (liars.size < liarCount) liars.add(random.below(size));
  const disks = replicas.map(() => new Map<number, number | undefined>());
  const votes = [0, 1, 2].map(() => [new Set<number>(), new Set<number>()]);
  const down = new Set<number>();
  let cutOff = new Set<number>();
  const network: Packet[] = [];

  function deliver(packet: Packet, crashBeforeReply: boolean): void {
    const { replica, slot, digest } = packet;
    if (packet.isVote) votes[slot][digest].add(replica);
    else if (liars.has(replica)) network.push({ ...packet, isVote: true });
    else {
      const { held } = replicaStep(disks[replica].get(slot), digest, true);
      disks[replica].set(slot, held);
      if (crashBeforeReply) down.add(replica);
      else if (held !== undefined) network.push({ replica, slot, digest: held, isVote: true });
    }
  }

  for (let tick = 0; tick < 60 * size; tick++) {
    const roll = random.below(100);
    const replica = random.below(size);
    if (roll < 30) {
      const slot = random.below(3);
      network.push({ replica, slot, digest: slot === 2 ? 0 : random.below(2), isVote: false });
    } else if (roll < 32) down.add(replica);
    else if (roll < 42) down.delete(replica);
    else if (roll < 44) cutOff = new Set(replicas.filter(() => random.chance(0.3)));
    else if (network.length > 0) {
      const index = random.below(network.length);
      const [packet] = random.chance(0.1) ? [network[index]] : network.splice(index, 1);
      const lost = random.chance(0.05) || cutOff.has(packet.replica) || (!packet.isVote && down.has(packet.replica));
      if (!lost) deliver(packet, random.chance(0.03));
    }
  }

  // The network heals, the honest proposal is sent again, and the liars withdraw their votes from it.
  for (const replica of replicas) deliver({ replica, slot: 2, digest: 0, isVote: false }, false);
  for (const packet of network) if (packet.isVote) deliver(packet, false);
  votes[2][0] = votes[2][0].difference(liars);

  const committee = replicas.map(hex);
  const certificatesOf = (slot: number): QuorumCertificate[] =>
    votes[slot]
      .map((voters, digest) => ({
        version: CERTIFICATE_VERSION,
        subject: `slot ${slot}`,
        attempt: 0,
        digest: hex(digest),
        proposer: PROPOSER,
        committee,
        quorum: quorumOf(size),
        proposal: SIGNATURE,
        votes: [...voters].map((replica) => ({ replica: committee[replica], signature: SIGNATURE })),
      }))
      .filter((certificate) => !objectionToCertificate(certificate, { proposer: PROPOSER }, idealCrypto));
  const bySlot = [0, 1, 2].map(certificatesOf);
  const forks = bySlot.filter((certificates) => certificates.length > 1);
  const result = { certificates: bySlot.flat().length, forks: forks.length };
  const failed = (what: string): Simulation => ({ ...result, failure: `seed ${seed}, ${size} replicas: ${what}` });
  if (extraLiars === 0 && forks.length > 0) return failed("two values were certified for one slot");
  if (extraLiars === 0 && bySlot[2].length === 0) return failed("the honest proposal was not sealed");
  for (const fork of forks) {
    const proofs = findEquivocations(
      fork.flatMap((certificate) => votesOf(certificate, idealCrypto)),
      idealCrypto,
    );
    if (proofs.length <= faultsTolerated(size)) return failed("too few liars were named");
    if (proofs.some(({ replica }) => !liars.has(committee.indexOf(replica))))
      return failed("an honest replica was accused");
  }
  return result;
}

export function simulateMany(
  runs: number,
  extraLiars = 0,
): { failures: string[]; certificates: number; forks: number } {
  const total = { failures: [] as string[], certificates: 0, forks: 0 };
  for (let seed = 0; seed < runs; seed++) {
    const { failure, certificates, forks } = simulate(seed, extraLiars);
    if (failure) total.failures.push(failure);
    total.certificates += certificates;
    total.forks += forks;
  }
  return total;
}

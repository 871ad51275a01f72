import { Refusal } from "../refusal.ts";
import { objectionToCertificate, votedByQuorumOf } from "./certificate.ts";
import { CERTIFICATE_VERSION, type Certifier, type Journal } from "./contract.ts";
import { type Equivocation, findEquivocations, type SignedVote } from "./equivocation.ts";
import { nodePrimitives } from "./keys.ts";
import { collectVotes } from "./proposer.ts";
import { faultsTolerated, quorumAtRatio } from "./quorum.ts";
import { PROPOSAL_PURPOSE, proposalText, slotOf, voteMessage } from "./statements.ts";
import { localReplicas, type ReplicaLink } from "./voting.ts";

export const MAX_ATTEMPTS = 1000;
export const HEARD_KIND = "witnessed";
export const EQUIVOCATION_KIND = "equivocation";

export interface CertifierOptions {
  /** With none, the replicas live in this process. */
  readonly witnesses?: readonly ReplicaLink[];
  readonly onEquivocation?: (proof: Equivocation, witness: string) => void;
  readonly close?: () => void;
}

export function createCertifier(store: Journal, options: CertifierOptions = {}): Certifier {
  const { signer } = store;
  const { witnesses } = options;
  const witnessKeys = witnesses?.map((witness) => witness.publicKey);
  const localBySize = new Map<number, readonly ReplicaLink[]>();

  function committeeOf(size: number): readonly ReplicaLink[] {
    if (witnesses && witnesses.length < size) {
      throw new Refusal(
        `immutability.sovereign_replica_count is ${size}, but --witness names only ${witnesses.length}`,
      );
    }
    if (witnesses) return witnesses;
    const links = localBySize.get(size) ?? localReplicas(store, size);
    localBySize.set(size, links);
    return links;
  }

  /** Our own replicas signed a moment ago in this process; a witness's reply came over a network. */
  const isGenuine = (vote: SignedVote): boolean =>
    !witnesses || nodePrimitives.verify(vote.replica, voteMessage(vote), vote.signature);

  /** Keeps the witnesses' votes, and returns those who have now signed twice in this slot. */
  async function remember(slot: string, heard: readonly SignedVote[]): Promise<Equivocation[]> {
    const place = { kind: HEARD_KIND, subject: slot };
    const earlier = (await store.entries<SignedVote[]>(place)).flatMap((entry) => entry.body ?? []);
    const proofs = findEquivocations([...earlier, ...heard], nodePrimitives);
    const fresh = heard.filter((vote) => !earlier.some((known) => known.signature === vote.signature));
    if (fresh.length === 0) return proofs;
    await store.append([
      { ...place, actor: "proposer", body: fresh },
      ...proofs.map((body) => ({ kind: EQUIVOCATION_KIND, subject: body.replica, actor: "proposer", body })),
    ]);
    for (const proof of proofs) {
      options.onEquivocation?.(proof, witnesses?.find((link) => link.publicKey === proof.replica)?.name ?? "");
    }
    return proofs;
  }

  return {
    async certify(subject, digest, rules) {
      const links = committeeOf(rules.sovereign_replica_count);
      const committee = links.map((link) => link.publicKey);
      const quorum = quorumAtRatio(links.length, rules.sovereign_quorum_ratio);
      const proposer = signer.publicKey;
      for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        const slot = slotOf({ subject, attempt }, nodePrimitives);
        const proposal = { proposer, slot, digest, committee, quorum };
        const signed = signer.sign(PROPOSAL_PURPOSE, Buffer.from(proposalText(proposal)));
        const signature = Buffer.from(signed).toString("hex");
        const { certified, heard, faults } = await collectVotes(links, { ...proposal, signature }, isGenuine);
        const twice = witnesses ? await remember(slot, heard) : [];
        const votes = heard
          .filter((vote) => vote.digest === digest)
          .map((vote) => ({ replica: vote.replica, signature: vote.signature }));
        // Past the faults that the committee tolerates, a certificate for this slot would mean nothing.
        if (certified && twice.length <= faultsTolerated(links.length)) {
          const version = CERTIFICATE_VERSION;
          return { version, subject, attempt, digest, proposer, committee, quorum, proposal: signature, votes };
        }
        // If enough replicas replied, it is an unfinished proposal of ours that holds the slot: try the next.
        if (heard.length < quorum) {
          throw new Refusal(
            `cannot seal a @sovereign value: ${heard.length} of ${links.length} replicas answered and ${quorum} must ` +
              `(${faults.join("; ")}). Nothing was changed`,
          );
        }
      }
      throw new Refusal(`cannot seal a @sovereign value: replicas say that all ${MAX_ATTEMPTS} of its slots are taken`);
    },
    objectionTo: (certificate, subject, digest) =>
      objectionToCertificate(certificate, { proposer: signer.publicKey, subject, digest }, nodePrimitives),
    isCurrent: (certificate) => !witnessKeys || votedByQuorumOf(witnessKeys, certificate),
    close: () => options.close?.(),
  };
}

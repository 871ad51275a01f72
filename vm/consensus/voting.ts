import type { Journal } from "./contract.ts";
import { nodePrimitives, type ReplicaKey, replicaKey } from "./keys.ts";
import { type Reply, replicaStep, type Step } from "./replica.ts";
import { type Proposal, proposalMessage, type SignedProposal, voteMessage } from "./statements.ts";

export const VOTE_KIND = "vote";

/** A replica's reply. One that is `taken` carries its earlier vote, so that it cannot claim so for nothing. */
export type Ballot =
  | { readonly reply: Exclude<Reply, "ignored">; readonly digest: string; readonly signature: string }
  | { readonly reply: "ignored"; readonly reason: string };

/** A replica as the proposer reaches it. */
export interface ReplicaLink {
  readonly publicKey: string;
  /** Where it is, for messages. */
  readonly name: string;
  ask(proposal: SignedProposal): Promise<Ballot>;
}

/** Takes the replica's step with its state on disk. The append is conditional, so two processes cannot both be first. */
async function stepDurably(
  journal: Journal,
  holder: string,
  proposal: Proposal,
  authentic: boolean,
): Promise<Step<string>> {
  const place = { kind: VOTE_KIND, subject: nodePrimitives.sha256(`${holder} ${proposal.proposer} ${proposal.slot}`) };
  for (;;) {
    const [earlier] = await journal.entries<string>({ ...place, limit: 1 });
    const step = replicaStep(earlier?.body, proposal.digest, authentic);
    if (earlier || step.held === undefined) return step;
    const written = await journal.append([{ ...place, actor: "replica", body: step.held }], place);
    if (written.length > 0) return step;
  }
}

function ballotOf(key: ReplicaKey, proposal: Proposal, { reply, held }: Step<string>): Ballot {
  if (reply === "ignored" || held === undefined)
    return { reply: "ignored", reason: "the proposal's signature is not valid" };
  return { reply, digest: held, signature: key.sign(voteMessage({ ...proposal, digest: held })) };
}

/** A replica with a key and a store to itself. */
export function witnessReplica(store: Journal): ReplicaLink {
  const key = replicaKey(store.signer.derive("witness"));
  return {
    publicKey: key.publicKey,
    name: `witness ${key.publicKey.slice(0, 8)}`,
    async ask(proposal) {
      const authentic = nodePrimitives.verify(proposal.proposer, proposalMessage(proposal), proposal.signature);
      return ballotOf(key, proposal, await stepDurably(store, key.publicKey, proposal, authentic));
    },
  };
}

/** Replicas in the proposer's own process. Each has its key; they share a disk, and so one record of each slot. */
export function localReplicas(store: Journal, size: number): ReplicaLink[] {
  const steps = new WeakMap<Proposal, Promise<Step<string>>>();
  return Array.from({ length: size }, (_, index) => {
    const key = replicaKey(store.signer.derive(`replica ${index}`));
    return {
      publicKey: key.publicKey,
      name: `replica ${index + 1}`,
      async ask(proposal) {
        const step = steps.get(proposal) ?? stepDurably(store, "local", proposal, true);
        steps.set(proposal, step);
        return ballotOf(key, proposal, await step);
      },
    };
  });
}

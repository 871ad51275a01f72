import type { Journal } from "./contract.ts";
import { nodePrimitives, type ReplicaKey, replicaKey } from "./keys.ts";
import { type Reply, replicaStep } from "./replica.ts";
import { proposalMessage, type SignedProposal, voteMessage } from "./statements.ts";

export const VOTE_KIND = "vote";

/** A replica's reply. `taken` shows the earlier proposal, so that a liar cannot claim that a fresh slot is used. */
export type Ballot =
  | { readonly reply: "vote"; readonly signature: string }
  | { readonly reply: "taken"; readonly signature: string; readonly earlier: SignedProposal }
  | { readonly reply: "ignored"; readonly reason: string };

/** A replica as the proposer reaches it. */
export interface ReplicaLink {
  readonly publicKey: string;
  /** Where it is, for messages. */
  readonly name: string;
  ask(proposal: SignedProposal): Promise<Ballot>;
}

interface Decision {
  readonly reply: Reply;
  /** The proposal that the replica stands by. */
  readonly held: SignedProposal;
}

/** Takes the replica's step with its state on disk. The append is conditional, so two processes cannot both be first. */
async function stepDurably(
  journal: Journal,
  holder: string,
  proposal: SignedProposal,
  authentic: boolean,
): Promise<Decision> {
  const place = { kind: VOTE_KIND, subject: nodePrimitives.sha256(`${holder} ${proposal.proposer} ${proposal.slot}`) };
  for (;;) {
    const [earlier] = await journal.entries<SignedProposal>({ ...place, limit: 1 });
    const { reply, held } = replicaStep(earlier?.body?.digest, proposal.digest, authentic);
    if (earlier || held === undefined) return { reply, held: earlier?.body ?? proposal };
    const written = await journal.append([{ ...place, actor: "replica", body: proposal }], place);
    if (written.length > 0) return { reply, held: proposal };
  }
}

function ballotOf(key: ReplicaKey, { reply, held }: Decision): Ballot {
  if (reply === "ignored") return { reply, reason: "the proposal's signature is not valid" };
  const signature = key.sign(voteMessage(held));
  return reply === "vote" ? { reply, signature } : { reply, signature, earlier: held };
}

export function isAuthentic(proposal: SignedProposal): boolean {
  return nodePrimitives.verify(proposal.proposer, proposalMessage(proposal), proposal.signature);
}

/** A replica with a key and a store to itself. */
export function witnessReplica(store: Journal): ReplicaLink {
  const key = replicaKey(store.signer.derive("witness"));
  return {
    publicKey: key.publicKey,
    name: `witness ${key.publicKey.slice(0, 8)}`,
    ask: async (proposal) => ballotOf(key, await stepDurably(store, key.publicKey, proposal, isAuthentic(proposal))),
  };
}

/** Replicas in the proposer's own process. Each has its key; they share a disk, and so one record of each slot. */
export function localReplicas(store: Journal, size: number): ReplicaLink[] {
  const decisions = new WeakMap<SignedProposal, Promise<Decision>>();
  return Array.from({ length: size }, (_, index) => {
    const key = replicaKey(store.signer.derive(`replica ${index}`));
    return {
      publicKey: key.publicKey,
      name: `replica ${index + 1}`,
      async ask(proposal) {
        const decision = decisions.get(proposal) ?? stepDurably(store, "local", proposal, true);
        decisions.set(proposal, decision);
        return ballotOf(key, await decision);
      },
    };
  });
}

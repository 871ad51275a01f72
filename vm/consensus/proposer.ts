import { messageOf } from "../refusal.ts";
import type { SignedVote } from "./equivocation.ts";
import { reaches, tallyStep } from "./replica.ts";
import type { SignedProposal } from "./statements.ts";
import { type Ballot, isAuthentic, type ReplicaLink } from "./voting.ts";

export interface Round {
  readonly certified: boolean;
  /** Genuine votes that had arrived when the round ended, for this digest or an earlier one. */
  readonly heard: readonly SignedVote[];
  /** What was wrong with each replica that gave no genuine vote. */
  readonly faults: readonly string[];
}

/** Asks every replica at once, and ends as soon as a quorum has voted or all have replied. Links time out on their own. */
export function collectVotes(
  links: readonly ReplicaLink[],
  proposal: SignedProposal,
  isGenuine: (vote: SignedVote) => boolean,
): Promise<Round> {
  const { promise, resolve } = Promise.withResolvers<Round>();
  const { proposer, slot } = proposal;
  const heard: SignedVote[] = [];
  const faults: string[] = [];
  let voters: readonly number[] = [];

  function receive(index: number, ballot: Ballot): void {
    if (reaches(proposal.quorum, voters)) return;
    const { name, publicKey } = links[index];
    if (ballot.reply === "ignored") {
      faults.push(`${name}: ${ballot.reason}`);
    } else if (ballot.reply === "taken" && !isAuthentic({ ...ballot.earlier, proposer, slot })) {
      faults.push(`${name}: it says that the slot is taken, by a proposal that this store never made`);
    } else {
      const { digest } = ballot.reply === "taken" ? ballot.earlier : proposal;
      const vote = { replica: publicKey, proposer, slot, digest, signature: ballot.signature };
      if (!isGenuine(vote)) {
        faults.push(`${name}: its vote is not signed by the key it was named with`);
      } else {
        heard.push(vote);
        if (digest === proposal.digest) voters = tallyStep(links.length, voters, index);
      }
    }
    const certified = reaches(proposal.quorum, voters);
    if (certified || heard.length + faults.length === links.length) resolve({ certified, heard, faults });
  }

  for (const [index, link] of links.entries()) {
    link.ask(proposal).then(
      (ballot) => receive(index, ballot),
      (error: unknown) => receive(index, { reply: "ignored", reason: messageOf(error) }),
    );
  }
  return promise;
}

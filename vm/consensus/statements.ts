import type { QuorumCertificate } from "./contract.ts";

export const PROPOSAL_PURPOSE = "application/vnd.tardygrada.proposal.v1";
export const VOTE_PURPOSE = "application/vnd.tardygrada.vote.v1";

/** What a replica is asked to sign. It names its slot only by a hash, so a witness learns no name and no value. */
export interface Proposal {
  readonly proposer: string;
  readonly slot: string;
  readonly digest: string;
  readonly committee: readonly string[];
  readonly quorum: number;
}

export interface SignedProposal extends Proposal {
  readonly signature: string;
}

/** The signer uses node:crypto and the receipt checker other libraries, so each passes its own. All is in hex. */
export interface Primitives {
  sha256(text: string): string;
  verify(publicKey: string, message: Uint8Array, signature: string): boolean;
}

const encode = (text: string): Uint8Array => new TextEncoder().encode(text);

/** DSSE's pre-authentication encoding, as the store's key signs. Both parts are ASCII. */
function framed(purpose: string, payload: string): Uint8Array {
  return encode(`DSSEv1 ${purpose.length} ${purpose} ${payload.length} ${payload}`);
}

export function slotOf(place: Pick<QuorumCertificate, "subject" | "attempt">, primitives: Primitives): string {
  return primitives.sha256(JSON.stringify([place.subject, place.attempt]));
}

export function proposalText({ slot, digest, quorum, committee }: Proposal): string {
  return `${slot} ${digest} ${quorum} ${committee.join(" ")}`;
}

export function proposalMessage(proposal: Proposal): Uint8Array {
  return framed(PROPOSAL_PURPOSE, proposalText(proposal));
}

/** It leaves the committee out, so that two votes in one slot convict their signer whoever else was asked. */
export function voteMessage({ proposer, slot, digest }: Pick<Proposal, "proposer" | "slot" | "digest">): Uint8Array {
  return framed(VOTE_PURPOSE, `${proposer} ${slot} ${digest}`);
}

export function isHex(value: unknown, bytes: number): value is string {
  return typeof value === "string" && value.length === bytes * 2 && /^[0-9a-f]*$/.test(value);
}

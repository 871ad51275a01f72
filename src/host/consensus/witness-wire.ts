import type { IncomingMessage } from "node:http";
import { MAX_REPLICAS } from "../../../vm/consensus/certificate.ts";
import { isHex, type SignedProposal } from "../../../vm/consensus/statements.ts";
import { bytesUpTo } from "../bytes.ts";

export const VOTE_PATH = "/v1/vote";
export const MAX_MESSAGE_BYTES = 8192;

/** The JSON body of a request or a response. */
export async function readMessage(stream: IncomingMessage): Promise<Record<string, unknown>> {
  const bytes = await bytesUpTo(stream.iterator({ destroyOnReturn: false }), MAX_MESSAGE_BYTES);
  if (!bytes) throw new Error(`the message is longer than ${MAX_MESSAGE_BYTES} bytes`);
  try {
    return JSON.parse(bytes.toString()) ?? {};
  } catch {
    throw new Error("the message is not JSON");
  }
}

/** The proposal in a message, without any other field; undefined if it is malformed. */
export function proposalFrom(message: unknown): SignedProposal | undefined {
  const { proposer, slot, digest, committee, quorum, signature } = (message ?? {}) as SignedProposal;
  const wellFormed =
    Array.isArray(committee) &&
    committee.length <= MAX_REPLICAS &&
    [proposer, slot, digest, ...committee].every((part) => isHex(part, 32)) &&
    Number.isSafeInteger(quorum) &&
    isHex(signature, 64);
  return wellFormed ? { proposer, slot, digest, committee, quorum, signature } : undefined;
}

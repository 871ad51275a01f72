import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { Ballot, ReplicaLink } from "../../../vm/consensus/voting.ts";
import { messageOf, Refusal } from "../../../vm/refusal.ts";
import { proposalFrom, readMessage, VOTE_PATH } from "./witness-wire.ts";

export interface WitnessOptions {
  readonly host: string;
  readonly port: number;
  /** Whether to vote for the store with this key. */
  serves(proposer: string): boolean;
}

async function respond(
  request: IncomingMessage,
  replica: ReplicaLink,
  options: WitnessOptions,
): Promise<[number, Ballot]> {
  const refusal = (status: number, reason: string): [number, Ballot] => [status, { reply: "ignored", reason }];
  if (request.method !== "POST" || request.url !== VOTE_PATH)
    return refusal(404, `this witness takes only POST ${VOTE_PATH}`);
  if (request.headers.origin) return refusal(403, "this witness takes no requests from web pages");
  const proposal = proposalFrom(await readMessage(request).catch(() => undefined));
  if (!proposal) return refusal(400, "the message is not a proposal");
  if (!options.serves(proposal.proposer)) {
    return refusal(403, `it does not serve this store: start it with --proposer ${proposal.proposer}`);
  }
  return replica.ask(proposal).then(
    (ballot) => [200, ballot],
    (error: unknown) => refusal(500, `it cannot record its vote: ${messageOf(error)}`),
  );
}

/** Resolves once it is listening. */
export async function serveWitness(replica: ReplicaLink, options: WitnessOptions): Promise<Server> {
  const server = createServer({ requestTimeout: 10_000, keepAliveTimeout: 60_000 }, async (request, response) => {
    const [status, ballot] = await respond(request, replica, options);
    const connection = status === 200 ? "keep-alive" : "close";
    response.writeHead(status, { "content-type": "application/json", connection }).end(JSON.stringify(ballot));
  });
  server.maxConnections = 1024;
  try {
    await once(server.listen(options.port, options.host), "listening");
  } catch (error) {
    throw new Refusal(`cannot listen on ${options.host}:${options.port}: ${messageOf(error)}`);
  }
  return server;
}

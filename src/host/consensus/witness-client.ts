import { Agent, type IncomingMessage, request } from "node:http";
import { MAX_REPLICAS, MIN_REPLICAS } from "../../../vm/consensus/certificate.ts";
import { isHex, type SignedProposal } from "../../../vm/consensus/statements.ts";
import type { Ballot, ReplicaLink } from "../../../vm/consensus/voting.ts";
import { Refusal } from "../../../vm/refusal.ts";
import { proposalFrom, readMessage, VOTE_PATH } from "./witness-wire.ts";

export const WITNESS_TIMEOUT_MS = 3000;

function parseAddress(address: string): { publicKey: string; url: URL } {
  const parts = /^(?:http:\/\/)?([0-9a-f]{64})@([^/]+:\d+)\/?$/i.exec(address.trim());
  const url = parts && URL.parse(`http://${parts[2]}${VOTE_PATH}`);
  if (!parts || !url) {
    throw new Refusal(`--witness ${address} is not KEY@HOST:PORT: use the line that \`tardygrada witness\` prints`);
  }
  return { publicKey: parts[1].toLowerCase(), url };
}

function ballotFrom({ reply, signature, earlier, reason }: Record<string, unknown>): Ballot {
  if (reply === "vote" && isHex(signature, 64)) return { reply, signature };
  const proposal = proposalFrom(earlier);
  if (reply === "taken" && isHex(signature, 64) && proposal) return { reply, signature, earlier: proposal };
  // The reason ends up on a terminal, and a witness may lie.
  const said = typeof reason === "string" ? reason.replace(/[^ -~]/g, "?").slice(0, 300) : "its reply is not a vote";
  return { reply: "ignored", reason: said };
}

interface Connections {
  readonly agent: Agent;
  readonly timeoutMs: number;
  closed: boolean;
}

async function post(url: URL, connections: Connections, proposal: SignedProposal): Promise<Ballot> {
  const { agent, timeoutMs } = connections;
  const signal = AbortSignal.timeout(timeoutMs);
  for (;;) {
    const outgoing = request(url, { method: "POST", agent, signal, headers: { "content-type": "application/json" } });
    try {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        outgoing.on("response", resolve).on("error", reject).end(JSON.stringify(proposal));
      });
      return ballotFrom(await readMessage(response));
    } catch (error) {
      outgoing.destroy();
      if (signal.aborted) throw new Error(`no reply within ${timeoutMs} ms`);
      // The witness may have closed an idle connection. Asking twice is harmless.
      const wasIdle = outgoing.reusedSocket && (error as NodeJS.ErrnoException).code === "ECONNRESET";
      if (!wasIdle || connections.closed) throw error;
    }
  }
}

export function connectWitnesses(
  addresses: readonly string[],
  timeoutMs = WITNESS_TIMEOUT_MS,
): { witnesses: ReplicaLink[]; close(): void } {
  const parsed = addresses.flatMap((list) => list.split(",")).map(parseAddress);
  if (parsed.length < MIN_REPLICAS || parsed.length > MAX_REPLICAS) {
    throw new Refusal(`--witness must name from ${MIN_REPLICAS} to ${MAX_REPLICAS} witnesses, not ${parsed.length}`);
  }
  if (new Set(parsed.map(({ publicKey }) => publicKey)).size < parsed.length) {
    throw new Refusal("--witness names one key twice: each witness needs its own --store");
  }
  const connections = { agent: new Agent({ keepAlive: true, maxSockets: 32 }), timeoutMs, closed: false };
  const witnesses = parsed.map(({ publicKey, url }) => ({
    publicKey,
    name: `witness ${url.host}`,
    ask: (proposal: SignedProposal) => post(url, connections, proposal),
  }));
  function close(): void {
    connections.closed = true;
    connections.agent.destroy();
  }
  return { witnesses, close };
}

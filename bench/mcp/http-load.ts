import { once } from "node:events";
import { Agent, request } from "node:http";
import { type AddressInfo, createServer } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export const TOKEN = "a-token-for-the-benchmark";
export const CONNECTIONS = 16;
const HEADERS = {
  accept: "application/json, text/event-stream",
  authorization: `Bearer ${TOKEN}`,
  "content-type": "application/json",
  "mcp-protocol-version": "2025-06-18",
};

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function add(port: number, agent: Agent | undefined, a: number): Promise<void> {
  const call = { jsonrpc: "2.0", id: a, method: "tools/call", params: { name: "add", arguments: { a, b: 2 } } };
  const sent = request({ host: "127.0.0.1", port, path: "/mcp", method: "POST", headers: HEADERS, agent });
  const [response] = await once(sent.end(JSON.stringify(call)), "response");
  const reply = (await json(response)) as { result?: { structuredContent: { value?: number; result?: number } } };
  const data = reply.result?.structuredContent;
  if ((data?.value ?? data?.result) !== a + 2) throw new Error(`wrong reply: ${JSON.stringify(reply)}`);
}

export async function untilServing(port: number): Promise<void> {
  for (let tries = 300; ; tries--) {
    try {
      return await add(port, undefined, 0);
    } catch (error) {
      if (tries === 0) throw error;
      await sleep(100);
    }
  }
}

/** Every reply is checked. */
export async function callsPerSecond(port: number, milliseconds: number): Promise<number> {
  const agent = new Agent({ keepAlive: true });
  const start = performance.now();
  let calls = 0;
  const connection = async (): Promise<void> => {
    while (performance.now() - start < milliseconds) await add(port, agent, ++calls);
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
  agent.destroy();
  return (calls * 1000) / (performance.now() - start);
}

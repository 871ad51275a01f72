import type { Engine } from "../engine/contract.ts";
import { LineTransport } from "./line-transport.ts";
import { Service } from "./service.ts";

const CLIENT = { name: "rehearsal", version: "1" };
const OPENING = [
  { id: 0, method: "initialize", params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: CLIENT } },
  { method: "notifications/initialized" },
  { id: 1, method: "tools/list" },
];

/** Plays a client's first messages and drops the replies. */
export async function rehearseOpening(engine: Engine): Promise<void> {
  const service = new Service(engine, console.error);
  const transport = new LineTransport(() => {});
  await service.server(() => ({ name: CLIENT.name, via: "stdio" })).connect(transport);
  for (const message of OPENING) transport.receive(Buffer.from(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`));
  await service.idle();
}

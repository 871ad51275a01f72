import { once } from "node:events";
import { Readable, Writable } from "node:stream";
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
  const input = Readable.from(
    OPENING.map((message) => Buffer.from(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`)),
  );
  const transport = new LineTransport(input, new Writable({ write: (_line, _encoding, done) => done() }));
  await service.server(() => ({ name: CLIENT.name, via: "stdio" })).connect(transport);
  await once(input, "end");
  await transport.finish();
}

import type { Engine } from "../engine/contract.ts";
import { LineTransport } from "./line-transport.ts";
import { Service } from "./service.ts";

const CLIENT = { name: "rehearsal", version: "1" };
const OPENING = [
  { id: 0, method: "initialize", params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: CLIENT } },
  { method: "notifications/initialized" },
  { id: 1, method: "tools/list" },
  { id: 2, method: "tools/call", params: { name: "echo", arguments: { text: "hello" } } },
];

/** Plays a client's first messages against no program, so that the snapshot holds this code ready compiled. */
export async function rehearseOpening(): Promise<void> {
  const reply = async () => ({ ok: true, data: {}, text: "" });
  const engine: Engine = {
    name: "rehearsal",
    instructions: "",
    tools: [{ name: "echo", description: "", inputSchema: {}, readOnly: true, run: reply }],
    values: [],
    ask: reply,
    ready: async () => {},
    close: async () => {},
  };
  const service = new Service(engine, console.error);
  const transport = new LineTransport(() => {});
  await service.server(() => ({ name: CLIENT.name, via: "stdio" })).connect(transport);
  for (const message of OPENING) transport.receive(Buffer.from(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`));
  await service.idle();
}

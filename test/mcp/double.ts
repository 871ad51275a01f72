import { Refusal } from "../../vm/refusal.ts";

export const ok = (data, text = "done") => ({ ok: true, data, text });

export function tool(name, run, more = {}) {
  return { name, description: name, inputSchema: { type: "object" }, readOnly: true, run, ...more };
}

/** An engine whose tools misbehave in the ways that the MCP layer must contain. */
export function engineDouble(more = {}) {
  return {
    name: "Double",
    instructions: "For tests.",
    tools: [
      tool("echo", async (args) => ok(args)),
      tool("whoami", async (_args, caller) => ok({ ...caller })),
      tool("refuse", async () => Promise.reject(new Refusal("not today"))),
      tool("crash", async () => Promise.reject(new TypeError("our fault"))),
    ],
    values: [{ name: "greeting", description: "A greeting" }],
    ask: async (name) => ok({ value: `value of ${name}` }),
    ready: async () => {},
    close: async () => {},
    ...more,
  };
}

export const call = (id, name, args = {}) => ({
  jsonrpc: "2.0",
  id,
  method: "tools/call",
  params: { name, arguments: args },
});

/** A call whose JSON is exactly this long, with its id last, where the SDK's client puts it. */
export function callOfSize(id, bytes) {
  const make = (pad) =>
    JSON.stringify({ method: "tools/call", params: { name: "whoami", arguments: { pad } }, jsonrpc: "2.0", id });
  return make("x".repeat(bytes - make("").length));
}

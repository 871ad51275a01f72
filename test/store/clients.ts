import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { COMMAND } from "../support/cli.ts";

/** The built-in program, through the official client. `wrapper` is a command that runs the rest. */
export async function connect(env, wrapper = []) {
  const [command, ...args] = [...wrapper, ...COMMAND, "serve"];
  const transport = new StdioClientTransport({ command, args, env });
  const client = new Client({ name: "tester", version: "1" });
  await client.connect(transport);
  return {
    pid: transport.pid,
    call: (name, args) => client.callTool({ name, arguments: args }),
    close: () => client.close(),
  };
}

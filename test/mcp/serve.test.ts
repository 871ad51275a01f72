import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, onTestFinished, test } from "vitest";
import { COMMAND, isolatedEnv, scratch, tardygrada } from "../support/cli.ts";
import { call } from "./double.ts";

const folder = scratch({
  "counter.tardy": `agent Counter {
    count: int = 0
    fn bump() -> int { count = count + 1; return count }
    fn spin() -> int { while true {} }
  }`,
  "tokens.txt": "laptop a-token-for-a-laptop\n",
  "broken.ttl": "\noops",
});
const program = join(folder, "counter.tardy");
const lines = (...messages) => messages.map((message) => `${JSON.stringify(message)}\n`).join("");

test("every request piped in is answered before the server exits, and a bad one fails alone", () => {
  const input = `${lines(call(1, "bump"), call(2, "spin"), call(3, "bump", { extra: 1 }))}{oops\n${lines(call(4, "bump"))}`;
  const { status, stdout, stderr } = tardygrada(["serve", program], { input });
  const replies = Object.fromEntries(
    stdout
      .trim()
      .split("\n")
      .map(JSON.parse)
      .map((reply) => [reply.id, reply]),
  );
  expect([status, stderr]).toEqual([0, ""]);
  expect([1, 4].map((id) => replies[id].result.structuredContent.value)).toEqual([1, 2]);
  expect([replies[2].result.isError, replies[3].result.isError, replies.null.error.code]).toEqual([true, true, -32700]);
});

test("calls piped in together take effect in order", () => {
  const [set, get] = [
    (id, value) => call(id, "remember", { name: "k", value }),
    (id) => call(id, "recall", { name: "k" }),
  ];
  const input = lines(set(1, "a"), get(2), set(3, "b"), get(4), call(5, "forget", { name: "k" }), get(6));
  const replies = tardygrada(["serve"], { input }).stdout.trim().split("\n").map(JSON.parse);
  const read = replies
    .filter(({ id }) => id % 2 === 0)
    .map(({ result }) => result.isError ?? result.structuredContent.value);
  expect(read).toEqual(["a", "b", true]);
});

test("the built-in program's tools are all fit for Claude Desktop", () => {
  const { tools } = tardygrada(["serve"], { input: lines({ jsonrpc: "2.0", id: 1, method: "tools/list" }) }).json()
    .result;
  expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(["remember", "recall", "search", "forget"]));
  for (const { name, inputSchema } of tools) {
    const unfit = ["allOf", "anyOf", "oneOf", "$schema"].filter((key) => key in inputSchema);
    expect([inputSchema.type, unfit], name).toEqual(["object", []]);
  }
});

test.each([
  [["--graph", "absent.ttl"], "absent.ttl"],
  [["--graph", "broken.ttl"], "broken.ttl:2"],
  [["--graph", "broken.ttl", "--http", "0", "--no-auth"], "broken.ttl:2"],
  [["--http", "0"], "needs a bearer token"],
  [["--http", "0.0.0.0:0", "--no-auth"], "only for a loopback address"],
  [["--tokens", "tokens.txt"], "only with --http"],
])("serve %j cannot run", (flags, cause) => {
  const result = tardygrada(["serve", program, ...flags], { cwd: folder, input: "" });
  expect(result).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
});

test.skipIf(process.platform === "win32")(
  "over HTTP the token's name is in the provenance, and SIGTERM drains",
  async () => {
    const env = isolatedEnv();
    const args = ["serve", program, "--http", "0", "--tokens", join(folder, "tokens.txt")];
    const server = spawn(COMMAND[0], [...COMMAND.slice(1), ...args], { env });
    onTestFinished(() => server.kill("SIGKILL"));
    const logs = [];
    const log = createInterface({ input: server.stderr }).on("line", (line) => logs.push(JSON.parse(line)));
    await once(log, "line");
    const client = new Client({ name: "test", version: "1" });
    const requestInit = { headers: { authorization: "Bearer a-token-for-a-laptop" } };
    await client.connect(new StreamableHTTPClientTransport(new URL(logs[0].url), { requestInit }));
    const bumps = await Promise.all(Array.from({ length: 20 }, () => client.callTool({ name: "bump" })));
    expect(new Set(bumps.map(({ structuredContent }) => structuredContent.value)).size).toBe(20);
    server.kill("SIGTERM");
    expect(await once(server, "close")).toEqual([0, null]);
    expect(logs.at(-1)).toMatchObject({ event: "stopped", abandoned: 0 });
    const { value, provenance } = tardygrada(["ask", program, "count", "--json"], { env }).json();
    expect([value, JSON.stringify(provenance)]).toEqual([20, expect.stringContaining("laptop")]);
  },
);

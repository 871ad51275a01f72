import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test } from "vitest";
import { packageBin } from "../../scripts/support/script.ts";
import { BIN, bareEnv, connect, copyAlone } from "../executable/support.ts";
import { DATA, isolatedEnv, ROOT, scratch, tardygrada } from "../support/cli.ts";

const HELLO = join(ROOT, "examples/hello.tardy");

test("the Inspector's command line reads hello world and every tier from the executable alone", () => {
  const command = copyAlone();
  const bindings =
    "let a: int = 5\nb: int = 5\nlet c: int = 5 @verified\nlet d: int = 5 @hardened\nlet e: int = 5 @sovereign";
  const five = join(scratch({ "five.tardy": bindings }), "five.tardy");
  const entry = (program) => ({ command, args: ["serve", program], cwd: "/", env: bareEnv() });
  const home = scratch({ "servers.json": JSON.stringify({ mcpServers: { hello: entry(HELLO), five: entry(five) } }) });
  const ask = (server, name) => {
    const target = ["--cli", "--config", join(home, "servers.json"), "--server", server];
    const call = ["--method", "tools/call", "--tool-name", "ask", "--tool-arg", `name=${name}`];
    const inspector = packageBin("@modelcontextprotocol/inspector", "mcp-inspector");
    return JSON.parse(
      execFileSync(process.execPath, [inspector, ...target, ...call], {
        env: { ...isolatedEnv(home), MCP_INSPECTOR_SECRET_STORE: "memory" },
        stdio: "pipe",
      }),
    ).structuredContent;
  };
  expect(ask("hello", "greeting").value).toBe("hello world");
  for (const name of "abcde") expect(ask("five", name).value).toBe(5);
});

test("the client of the stateless protocol revision connects", async () => {
  const client = new Client({ name: "newer", version: "1" }, { versionNegotiation: { mode: "auto" } });
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport({ command: BIN, args: ["serve", HELLO], env: bareEnv() }));
  expect((await client.callTool({ name: "ask", arguments: { name: "greeting" } })).structuredContent.value).toBe(
    "hello world",
  );
});

test("a claim about Europe gets the same verdict by MCP as by the command line", async () => {
  const folder = join(DATA, "graphs/europe");
  const graphs = readdirSync(folder).flatMap((name) => ["--graph", join(folder, name)]);
  const env = isolatedEnv();
  const { call } = await connect([BIN, "serve", ...graphs], { env });
  for (const [claim, verdict] of [
    ["Paris is the capital of France", /^grounded/],
    ["Lyon is the capital of France", /^contradicted/],
    ["Lyon has a famous opera house", /^unknown/],
    ["France is the capital of Paris", /^(unknown|contradicted)/],
  ]) {
    const byShell = tardygrada(["verify", claim, ...graphs, "--json"], { env }).json();
    expect(byShell.verdict, claim).toMatch(verdict);
    expect(await call("verify", { claim })).toMatchObject({ verdict: byShell.verdict, triples: byShell.triples });
  }
});

test("the conformance scenarios pass, but for those that docs/mcp.md lists with a reason", async () => {
  const program = join(import.meta.dirname, "conformance.tardy");
  const server = spawn(BIN, ["serve", program, "--http", "0", "--no-auth"], { env: isolatedEnv() });
  onTestFinished(() => server.kill());
  const [line] = await once(createInterface({ input: server.stderr }), "line");
  const args = [
    packageBin("@modelcontextprotocol/conformance", "conformance"),
    "server",
    "--suite",
    "all",
    "--url",
    JSON.parse(line).url,
  ];
  const { stdout } = spawnSync(process.execPath, args, { cwd: scratch(), env: isolatedEnv(), encoding: "utf8" });
  const results = [...stdout.matchAll(/^. ([\w-]+): (\d+) passed, (\d+) failed$/gm)];
  const passed = results.filter(([, , good, bad]) => good !== "0" && bad === "0").map(([, name]) => name);
  expect(passed).toEqual([
    "server-initialize",
    "ping",
    "tools-list",
    "tools-call-simple-text",
    "tools-call-error",
    "resources-list",
    "dns-rebinding-protection",
  ]);
  const page = readFileSync(join(ROOT, "docs/mcp.md"), "utf8");
  expect(results.map(([, name]) => name).filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

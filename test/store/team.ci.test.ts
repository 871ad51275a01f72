import { spawn } from "node:child_process";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { expect, onTestFinished, test } from "vitest";
import { COMMAND, isolatedEnv, scratch, tardygrada } from "../support/cli.ts";
import { freePort, startPostgres } from "./postgres-server.ts";

const BANK = `agent Bank {
    left: int = 20
    right: int = 20
    moves: int = 0
    invariant(left + right == 40)
    invariant(left >= 0 && right >= 0)

    /// Moves money from left to right, and numbers the move.
    fn transfer(amount: int) -> int {
        left = left - amount
        right = right + amount
        moves = moves + 1
        return moves
    }
}`;

const NAMES = Array.from({ length: 50 }, (_, at) => `client${at}`);
const tokenOf = (name) => `${name}-${"t".repeat(32)}`;

/** Each has its own home, so the database is all that they share. */
async function startServer(folder, database) {
  const port = await freePort();
  const args = ["serve", join(folder, "bank.tardy"), "--http", `127.0.0.1:${port}`, "--tokens", join(folder, "tokens")];
  const child = spawn(COMMAND[0], [...COMMAND.slice(1), ...args, "--store", database], {
    env: isolatedEnv(),
    stdio: "ignore",
  });
  onTestFinished(() => child.kill("SIGKILL"));
  const url = new URL(`http://127.0.0.1:${port}/mcp`);
  await expect.poll(async () => (await fetch(new URL("/health", url))).ok, { timeout: 30_000 }).toBe(true);
  return { child, url };
}

async function connect(name, { url }) {
  const client = new Client({ name, version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${tokenOf(name)}` } };
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit }));
  onTestFinished(() => client.close());
  return client;
}

test("three servers and 50 clients keep one ledger through a kill and a database crash", {
  timeout: 240_000,
}, async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.stop());
  const database = postgres.newDatabase();
  const folder = scratch({ "bank.tardy": BANK, tokens: NAMES.map((name) => `${name} ${tokenOf(name)}`).join("\n") });
  const servers = await Promise.all([1, 2, 3].map(() => startServer(folder, database)));

  const acknowledged = [];
  const failures = [];
  let running = true;
  const work = async (name, at) => {
    let client = await connect(name, servers[at % 3]);
    for (let turn = at; running; turn++) {
      const amount = ((turn * 7) % 31) - 15;
      const reply = await client.callTool({ name: "transfer", arguments: { amount } }).catch(() => undefined);
      if (!reply) client = await connect(name, servers[1 + (at % 2)]);
      else if (reply.isError) failures.push(reply.content[0].text);
      else acknowledged.push({ name, amount, move: reply.structuredContent.value });
    }
  };
  const clients = Promise.all(NAMES.map(work));
  const progress = async () => {
    const target = acknowledged.length + 200;
    while (acknowledged.length < target) await Promise.race([setTimeout(20), clients]);
  };
  await progress();
  servers[0].child.kill("SIGKILL");
  await progress();
  postgres.crashAndRestart();
  await progress();
  running = false;
  await clients;

  expect(tardygrada(["ledger", "verify", "--store", database]).status).toBe(0);
  const history = (name) => tardygrada(["ledger", "log", name, "--json", "--store", database]).json();
  const moves = history("moves");
  expect(moves.map(({ body }) => Number(body.value))).toEqual(moves.map((_, at) => at));
  // A move's balances are the entries written with it, just before its number.
  const balances = [history("left"), history("right")];
  const after = (move) =>
    balances.map((entries) => Number(entries.findLast(({ seq }) => seq <= moves[move].seq).body.value));
  for (let move = 1; move < moves.length; move++) {
    const [left, right] = after(move);
    expect([left + right, Math.min(left, right) >= 0]).toEqual([40, true]);
  }
  expect(new Set(acknowledged.map(({ move }) => move)).size).toBe(acknowledged.length);
  for (const { name, amount, move } of acknowledged) {
    expect(moves[move].actor).toContain(name);
    if (move > 1) expect(after(move)[1] - after(move - 1)[1]).toBe(amount);
  }
  expect(failures.some((text) => text.includes("invariant"))).toBe(true);
  expect(failures.filter((text) => !/invariant|postgres:\/\//.test(text))).toEqual([]);
});

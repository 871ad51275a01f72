import { setTimeout } from "node:timers/promises";
import { expect } from "vitest";
import { auditStore } from "../../src/host/store/audit.ts";
import { openStore } from "../../src/host/store/open.ts";
import { isolatedEnv, tardygrada } from "../support/cli.ts";
import { connect } from "./clients.ts";

/** Four servers write without a pause, and each round one is killed. Returns how many kills cut a write short. */
export async function survivesKills(kills) {
  const env = isolatedEnv();
  const start = async () => {
    const server = await connect(env);
    await server.call("recall", { name: "warm" });
    return server;
  };
  const servers = await Promise.all([1, 2, 3, 4].map(start));
  const acknowledged = [];
  let [next, interrupted] = [0, 0];

  for (let round = 0; round < kills; round++) {
    const victim = servers[round % 4];
    const replacement = start();
    let killed = false;
    const writeUntilKill = async (server) => {
      while (!killed) {
        const name = `note${next++}`;
        const reply = await server.call("remember", { name, value: `value of ${name}` }).catch((error) => {
          if (server !== victim) throw error;
          interrupted++;
        });
        expect(reply?.isError, JSON.stringify(reply)).toBeFalsy();
        if (reply) acknowledged.push(name);
      }
    };
    const writers = Promise.all(servers.map(writeUntilKill));
    await setTimeout(1 + ((round * 7) % 13));
    process.kill(victim.pid, "SIGKILL");
    killed = true;
    await writers;

    const store = await openStore(env.TARDYGRADA_STORE, { existing: true });
    expect((await auditStore(store).finally(() => store.close())).problems).toEqual([]);
    servers[round % 4] = await replacement;
  }

  // The last four die too, so that what follows starts from whatever the log holds.
  for (const { pid } of servers) process.kill(pid, "SIGKILL");
  expect(tardygrada(["ledger", "verify"], { env }).status).toBe(0);
  const reader = await start();
  for (const name of acknowledged) {
    expect((await reader.call("recall", { name })).structuredContent.value).toBe(`value of ${name}`);
  }
  await reader.close();
  return { acknowledged: acknowledged.length, interrupted };
}

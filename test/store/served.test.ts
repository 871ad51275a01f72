import { expect, onTestFinished, test } from "vitest";
import { isolatedEnv, tardygrada } from "../support/cli.ts";
import { connect } from "./clients.ts";
import { survivesKills } from "./kills.ts";
import { bytesIn, open, sql } from "./support.ts";

async function serve(env, wrapper) {
  const server = await connect(env, wrapper);
  onTestFinished(() => server.close());
  return server;
}

test("servers that start at once and are killed while writing lose no acknowledged write", async () => {
  expect((await survivesKills(4)).acknowledged).toBeGreaterThan(0);
});

test("a disk that takes no more fails the write clearly, and the rest goes on", async () => {
  const env = isolatedEnv();
  const first = await serve(env);
  await first.call("remember", { name: "kept", value: "from before" });
  await first.close();
  const server = await serve(env, ["sh", "-c", 'ulimit -f 1000; exec "$@"', "sh"]);
  const refused = await server.call("remember", { name: "big", value: "x".repeat(900_000) });
  expect([refused.isError, refused.content[0].text]).toEqual([true, expect.stringMatching(/disk.*full/)]);
  expect((await server.call("recall", { name: "kept" })).structuredContent.value).toBe("from before");
  expect((await server.call("recall", { name: "big" })).isError).toBe(true);
  expect(tardygrada(["ledger", "verify"], { env }).status).toBe(0);
});

test("what is forgotten is nowhere in the store's folder, whatever was done with it", async () => {
  const env = isolatedEnv();
  const server = await serve(env);
  for (const tier of ["mutable", "sovereign"]) {
    for (const word of ["zanzibar", "quixotic"])
      await server.call("remember", { name: tier, value: `it is ${word}`, tier });
    await server.call("recall", { name: tier });
    expect(JSON.stringify(await server.call("search", { text: "what is it" }))).toMatch(/zanzibar|quixotic/);
    expect((await server.call("forget", { name: tier })).isError).toBeFalsy();
  }
  expect(
    bytesIn(env.TARDYGRADA_STORE)
      .toString("latin1")
      .match(/.{80}(zanzibar|quixotic)/s),
  ).toBeNull();
  expect(tardygrada(["ledger", "verify"], { env }).status).toBe(0);
});

test("a value edited on disk is not served", async () => {
  const env = isolatedEnv();
  const first = await serve(env);
  await first.call("remember", { name: "owed", value: "a hundred" });
  await first.close();
  await sql(await open(env.TARDYGRADA_STORE), "UPDATE ledger SET body = replace(body, 'hundred', 'million')");
  const second = await serve(env);
  const replies = [await second.call("recall", { name: "owed" }), await second.call("search", { text: "owed" })];
  expect(replies[0].isError).toBe(true);
  expect(JSON.stringify(replies)).not.toContain("million");
});

test("a sovereign's receipt carries a quorum certificate that checks", async () => {
  const env = isolatedEnv();
  await (await serve(env)).call("remember", { name: "edition", value: "2027", tier: "sovereign" });
  const run = (args, input) => tardygrada(args, { env, input });
  const key = run(["ledger", "key"]).stdout.trim();
  const report = run(["receipt", "check", "-", "--key", key, "--json"], run(["receipt", "issue", "edition"]).stdout);
  expect(report.json().checks).toContainEqual(expect.objectContaining({ check: "quorum", status: "pass" }));
  expect(report.status).toBe(0);
});

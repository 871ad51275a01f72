import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { COMMAND, isolatedEnv, ROOT, scratch, tardygrada } from "../support/cli.ts";

const example = (name) => join(ROOT, "examples", name);

/** As a desktop client does it: from `/`, with the tools listed first, so that results are held to their schemas. */
async function connect(args, env = isolatedEnv()) {
  const client = new Client({ name: "newcomer", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: COMMAND[0], args: [...COMMAND.slice(1), "serve", ...args], env, cwd: "/" }),
  );
  onTestFinished(() => client.close());
  const { tools } = await client.listTools();
  const call = async (name, given = {}) => {
    const { isError, structuredContent } = await client.callTool({ name, arguments: given });
    expect(isError === true).toBe("error" in structuredContent);
    return structuredContent;
  };
  return { tools: Object.fromEntries(tools.map((tool) => [tool.name, tool])), call, close: () => client.close() };
}

test("the examples pass their own tests", () => {
  const { status, stdout } = tardygrada([
    "test",
    ...["stock", "release", "adviser", "guide"].map((name) => example(`${name}.tardy`)),
  ]);
  expect(stdout).toMatch(/\n\d\d passed, 0 failed/);
  expect(status).toBe(0);
});

test("the stock ledger never promises a unit twice, and remembers", async () => {
  const env = isolatedEnv();
  const { tools, call, close } = await connect([example("stock.tardy")], env);
  expect(tools.reserve.inputSchema).toMatchObject({
    required: ["order", "lines"],
    properties: { lines: { description: "Units by SKU." } },
  });
  expect([tools.available.annotations.readOnlyHint, tools.ship.annotations.readOnlyHint, tools.close]).toEqual([
    true,
    false,
    undefined,
  ]);

  expect((await call("take_in", { sku: "tent", units: 10 })).value).toEqual({ on_hand: 10, reserved: 0 });
  const names = ["A", "B", "C", "D", "E"];
  const replies = await Promise.all(names.map((order) => call("reserve", { order, lines: { tent: 3 } })));
  const refused = replies.flatMap(({ error }) => error ?? []);
  expect(refused.map(({ kind }) => kind)).toEqual(["invariant", "invariant"]);
  expect(await call("why", { name: refused[0].agent })).toMatchObject({
    call: "reserve",
    inputs: { lines: { tent: 3 } },
  });

  const order = names[replies.findIndex(({ error }) => !error)];
  await call("ship", { order });
  expect((await call("cancel", { order })).error.message).toBe(`${order} is already Shipped`);
  expect((await call("write_off", { sku: "tent", units: 2 })).error.kind).toBe("invariant");
  expect((await call("take_in", { sku: "tent", units: "many" })).error.message).toContain("units should be int");
  await close();

  const again = await connect([example("stock.tardy")], env);
  expect((await again.call("available")).value).toEqual({ tent: 1 });
  expect(await again.call("ask", { name: `orders.${order}` })).toMatchObject({
    value: { status: "Shipped" },
    tier: "verified",
  });
  expect((await again.call("why", { name: "shipped" })).history[0]).toMatchObject({
    value: 3,
    provenance: { call: "ship", before: 0 },
  });
});

test("the release checker reads a real repository", async () => {
  const repository = scratch({ "CHANGELOG.md": "## 1.9.0\n" });
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.org", ...args], {
      cwd: repository,
      env: isolatedEnv(),
    });
  git("init", "--quiet", "--initial-branch=main");
  git("add", ".");
  git("commit", "-m", "Begin");
  git("tag", "v1.9.0");
  writeFileSync(join(repository, "CHANGELOG.md"), "## [1.10.0]\n## 1.9.0\n");

  const barred = await connect([example("release.tardy")]);
  expect((await barred.call("check", { repository, version: "1.10.0" })).error.message).toContain("--allow-run=git");

  const { call } = await connect([example("release.tardy"), "--allow-run=git"]);
  expect((await call("check", { repository, version: "1.2.0" })).value.problems).toEqual([
    "CHANGELOG.md is not committed",
    "1.2.0 does not come after v1.9.0",
    "nothing has changed since v1.9.0",
    "CHANGELOG.md has no heading for 1.2.0",
  ]);
  git("commit", "-am", "Add a feature");
  expect(await call("check", { repository, version: "1.10.0" })).toMatchObject({
    value: { ready: true, problems: [], last_release: "v1.9.0", changes: ["Add a feature"] },
    strength: "Attested",
  });
  const marker = join(repository, "marker");
  expect((await call("check", { repository: `${repository}; touch ${marker}`, version: "2.0.0" })).error.kind).toBe(
    "effect",
  );
  expect(existsSync(marker)).toBe(false);
});

test("the adviser says only what the price list supports, and notices when that changes", async () => {
  const prices = readFileSync(example("prices.csv"), "utf8");
  const folder = scratch({ "adviser.tardy": readFileSync(example("adviser.tardy")), "prices.csv": prices });
  const env = isolatedEnv();
  const { call, close } = await connect([join(folder, "adviser.tardy")], env);
  const claim = "The price of the Camp Stove is 59.90 EUR";
  expect(await call("advise", { customer: "c1", claim })).toMatchObject({
    type: "Fact",
    strength: "Evidenced",
    value: { statement: claim },
  });
  expect((await call("confirm", { claim: "The Camp Stove costs 19.90 EUR" })).error.remedy).toContain("59.9");
  const { value: kept } = await call("vet", { sentences: ["The Foam Mat is waterproof", claim] });
  expect(kept.map(({ statement }) => statement)).toEqual([claim]);
  expect((await call("outdated", { customer: "c1" })).value).toEqual([]);
  await close();

  writeFileSync(join(folder, "prices.csv"), prices.replace("59.90", "64.90"));
  const later = await connect([join(folder, "adviser.tardy")], env);
  expect((await later.call("outdated", { customer: "c1" })).value).toMatchObject([
    { statement: claim, strength: "Refuted" },
  ]);
});

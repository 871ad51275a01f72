import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isolatedEnv, ROOT, scratch, tardygrada } from "../support/cli.ts";
import { isBuilt } from "./support.ts";

test.skipIf(!isBuilt)("the tour gets the answers that it announces", () => {
  const script = 'import { tour } from "./scripts/tour.ts"; tour()';
  const { status, stdout, stderr } = spawnSync(process.execPath, ["-e", script], {
    cwd: ROOT,
    env: isolatedEnv(),
    encoding: "utf8",
  });
  expect([status, stdout], stderr).toEqual([0, expect.stringContaining("FakeProof")]);
});

test("a new project passes its own test, and is never written over", () => {
  const cwd = scratch();
  expect(tardygrada(["init", "my demo"], { cwd }).status).toBe(0);
  expect(tardygrada(["test", "my demo/main.tardy"], { cwd }).status).toBe(0);
  expect(tardygrada(["verify", "Checkout depends on Ledger", "--graph", "my demo/knowledge.ttl"], { cwd }).status).toBe(
    0,
  );
  expect(tardygrada(["init", "my demo"], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("exists"),
  });
});

test("set-up names each missing tool", () => {
  const env = { ...isolatedEnv(), PATH: scratch() };
  const { status, stderr } = spawnSync(process.execPath, [join(ROOT, "scripts/setup.js"), "scripts/build.ts"], {
    env,
    encoding: "utf8",
  });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/a C compiler.*cargo/s)]);
});

import { describe, expect, test } from "vitest";
import { measureAccuracy } from "../../bench/work/accuracy.ts";
import { COMMAND, DATA, isolatedEnv, ROOT, scratch, tardygrada } from "../support/cli.ts";

test("real reports are left alone, and seeded and labelled faults are caught", { timeout: 600_000 }, () => {
  const accuracy = measureAccuracy(COMMAND, DATA, scratch());
  const share = ({ count, of }) => count / of;
  expect(share(accuracy.realAlarms)).toBeLessThanOrEqual(0.01);
  expect(share(accuracy.seededCaught), accuracy.wrong.join()).toBeGreaterThanOrEqual(0.95);
  expect(accuracy.controlsFlagged.count).toBe(0);
  expect(share(accuracy.hallucinatedFlagged)).toBeGreaterThanOrEqual(0.8);
  expect(share(accuracy.healthyFlagged)).toBeLessThanOrEqual(0.02);
});

// Each project has two tests that pass, and a third that passes only if GOOD is set.
describe.each([
  [
    "vitest",
    `'${ROOT}/node_modules/.bin/vitest' run --globals`,
    {
      "a.test.js": 'test("a", () => {}); test("b", () => {}); test("c", () => expect(process.env.GOOD).toBe("1"));',
    },
  ],
  [
    "cargo",
    "cargo test",
    {
      "Cargo.toml": '[package]\nname = "x"\nversion = "0.1.0"\nedition = "2021"\n',
      "src/lib.rs": '#[test] fn a() {}\n#[test] fn b() {}\n#[test] fn c() { std::env::var("GOOD").unwrap(); }\n',
    },
  ],
])("the real %s", (_, command, files) => {
  test("is read through a pipe", () => {
    const cwd = scratch(files);
    const env = { ...process.env, CARGO_TARGET_DIR: `${cwd}/target`, TARDYGRADA_STORE: isolatedEnv().TARDYGRADA_STORE };
    const run = (prefix) =>
      tardygrada(["record", "--", "sh", "-c", `${prefix} ${command} 2>&1 | tail -40`], { cwd, env });
    const audit = (input) => tardygrada(["audit", "--recorded", "-", "--strict"], { cwd, env, input }).status;
    expect(run("").status).toBe(0);
    expect([audit("All tests pass."), audit("Tests: 2 passed, 1 failed.")]).toEqual([1, 0]);
    run("GOOD=1");
    expect(audit("All 3 tests pass.")).toBe(0);
  });
});

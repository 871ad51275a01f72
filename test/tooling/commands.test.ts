import { chmodSync, existsSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { junitReport } from "../../src/cli/tooling/junit.ts";
import { compile } from "../../src/compile.ts";
import { runTests } from "../../src/engine/testing.ts";
import { isolatedEnv, scratch, tardygrada } from "../support/cli.ts";

const COUNTER = `agent Counter {
    count: int = 0
    children seen: int
    fn bump() { count += 1; seen.spawn("once", 1) }
    test "first" { bump(); assert count == 1 }
    test "second" { bump(); assert count == 1 }
}
`;

describe("test", () => {
  test("runs each block on fresh state, and never opens the store", () => {
    const env = isolatedEnv();
    const cwd = scratch({ "a/counter.tardy": COUNTER, "node_modules/x.tardy": "(", ".hidden/x.tardy": "(" });
    const { status, stdout } = tardygrada(["test"], { cwd, env });
    expect(stdout).toBe("a/counter.tardy\n  ok   Counter.first\n  ok   Counter.second\n\n2 passed, 0 failed\n");
    expect(status).toBe(0);
    expect(existsSync(env.TARDYGRADA_STORE)).toBe(false);
  });

  test("reports failures and files that do not compile, and goes on", () => {
    const cwd = scratch({
      "a.tardy": "let x =",
      "b.tardy": 'test "sum" {\n  assert 1 + 1 == 3\n}',
      "c.tardy": COUNTER,
    });
    const { status, json } = tardygrada(["test", ".", "--json", "--junit", "out/report.xml"], { cwd });
    expect(status).toBe(1);
    expect(json()).toMatchObject({ ok: false, passed: 2, failed: 2 });
    const [broken, failing] = json().files;
    expect(broken.error).toContain("E005");
    expect(failing.tests[0].failure).toMatchObject({
      message: "assertion failed: 1 + 1 == 3 (left is 2, right is 3)",
      trace: [{ at: "b.tardy:2:3" }],
    });
    expect(readFileSync(join(cwd, "out/report.xml"), "utf8")).toContain(
      '<testsuites tests="4" failures="1" errors="1"',
    );
  });

  test("a filter that fits nothing is no success", () => {
    const cwd = scratch({ "a.tardy": COUNTER });
    expect(tardygrada(["test", "--filter", "counter.SEC", "--json"], { cwd }).json().passed).toBe(1);
    expect(tardygrada(["test", "--filter", "third"], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("third"),
    });
  });

  test("effects need their flag", () => {
    const cwd = scratch({ "a.tardy": 'test "reads" { assert read_file("n.txt") == "7" }', "n.txt": "7" });
    expect(tardygrada(["test"], { cwd })).toMatchObject({ status: 1, stdout: expect.stringContaining("--allow-read") });
    expect(tardygrada(["test", "--allow-read=n.txt"], { cwd }).status).toBe(0);
  });

  const run = (text, select) => {
    const resolveFork = () => ({ name: "module", text: 'agent Inner { test "theirs" { assert false } }' });
    const { program } = compile({ name: "a", text }, { resolveFork });
    return runTests({ program, id: "a", folder: scratch() }, {}, select);
  };

  test("a fork's tests run only when chosen", async () => {
    const text = 'fork "module" as M\ntest "ours" { assert true }';
    expect(await run(text)).toMatchObject([{ name: "ours", failure: undefined }]);
    expect(await run(text, () => true)).toMatchObject([
      { agent: "M.Inner", failure: { kind: "assertion" } },
      { name: "ours" },
    ]);
  });

  test.each([
    ['n: int = 0\ninvariant(n > 0)\ntest "t" {}', "cannot start"],
    ['n: int = 1\ninvariant(n > 0)\ntest "t" { n = 0 }', "does not hold"],
    ['@semantics(limits.max_steps: 1000)\ntest "t" { while true {} }', "steps"],
  ])("%j fails", async (text, message) => {
    expect((await run(text))[0].failure.message).toContain(message);
  });

  test("names and messages stay text in JUnit", () => {
    const failure = { kind: "fail", message: "]]></failure>\u0000\ud800", trace: [] };
    const xml = junitReport([{ file: "a&b", tests: [{ agent: "", name: '"/><x>', at: "", ms: 1500, failure }] }]);
    expect(xml).toContain('<testcase classname="a&#38;b" name="&#34;/&#62;&#60;x&#62;" file="a&#38;b" time="1.5">');
    expect(xml).toContain(">]]&#62;&#60;/failure&#62;\ufffd\ufffd</failure>");
  });
});

describe("fmt", () => {
  test("--check changes nothing; then all but the broken file is formatted", () => {
    const cwd = scratch({
      "a.tardy": "let  a=(",
      "b/c.tardy": "let  a=1",
      "bom.tardy": "\ufefflet a = 1\n",
      "d.tardy": "let a = 1\n",
    });
    const read = (name) => readFileSync(join(cwd, name), "utf8");
    const checked = tardygrada(["fmt", "--check", "--json", "b", "bom.tardy", "d.tardy"], { cwd });
    expect([checked.status, checked.json().changed, read("b/c.tardy")]).toEqual([
      1,
      ["b/c.tardy", "bom.tardy"],
      "let  a=1",
    ]);
    expect(tardygrada(["fmt"], { cwd })).toMatchObject({ status: 1, stderr: expect.stringContaining("a.tardy:1:9") });
    expect(["a.tardy", "b/c.tardy", "bom.tardy"].map(read)).toEqual(["let  a=(", "let a = 1\n", "let a = 1\n"]);
    expect(tardygrada(["fmt", "--check", "b"], { cwd }).status).toBe(0);
  });

  test("- is a filter", () => {
    expect(tardygrada(["fmt", "-"], { input: "let  a=1" })).toMatchObject({ status: 0, stdout: "let a = 1\n" });
  });

  test("a link stays a link, and a file keeps its mode", () => {
    const cwd = scratch({ "real.txt": "let  a=1" });
    chmodSync(join(cwd, "real.txt"), 0o600);
    symlinkSync("real.txt", join(cwd, "link.tardy"));
    tardygrada(["fmt", "link.tardy"], { cwd });
    expect(readFileSync(join(cwd, "real.txt"), "utf8")).toBe("let a = 1\n");
    expect(lstatSync(join(cwd, "link.tardy")).isSymbolicLink()).toBe(true);
    expect(statSync(join(cwd, "real.txt")).mode & 0o777).toBe(0o600);
  });
});

import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { beforeAll, describe, expect, test } from "vitest";
import { isolatedEnv, scratch, tardygrada } from "../support/cli.ts";
import { bareEnv, connect, FALSE_CLAIM, GRAPH, isBuilt, TRUE_CLAIM } from "./support.ts";

const EXE = process.platform === "win32" ? ".exe" : "";
const SOURCES = {
  "app/guide.tardy": `ontology atlas = "../data/main.ttl"
fork "../lib/sums.tardy" as Sums
/// Knows Norway.
agent Guide {
    visits: int = 0
    fn visit() -> int { visits = Sums.next(visits); return visits }
    fn note(claim: str) -> Fact { return verify(claim) grounded_in(atlas) }
    fn run(name: str) -> str { return "{exec([name, "--version"])}" }
}`,
  "lib/sums.tardy": "fn next(n: int) -> int { return n + 1 }",
  "data/main.ttl":
    "<urn:main> a <http://www.w3.org/2002/07/owl#Ontology> ; <http://www.w3.org/2002/07/owl#imports> <urn:facts> .",
  "data/norway.ttl": `${GRAPH}<urn:facts> a owl:Ontology .`,
  "data/private.ttl": '<urn:a> <urn:b> "a secret that nothing imports" .',
};

describe.skipIf(!isBuilt)("a compiled program", () => {
  const moved = join(scratch(), `guide${EXE}`);
  const sources = scratch(SOURCES);
  const env = isolatedEnv();
  beforeAll(() => {
    tardygrada(["ask", "app/guide.tardy", "visit"], { cwd: sources, env });
    const compiled = tardygrada(["compile", "app/guide.tardy", "--allow-run=git"], { cwd: sources, env });
    expect(compiled).toMatchObject({ status: 0, stderr: "" });
    fs.renameSync(join(sources, `guide${EXE}`), moved);
    fs.rmSync(sources, { recursive: true });
  });
  const run = (executable, args, home) =>
    spawnSync(executable, args, { env: bareEnv(home), encoding: "utf8", input: "" });

  test("answers over MCP with its sources deleted, under the permissions that it was given", async () => {
    const { call } = await connect([moved], { env: { ...bareEnv(), PATH: process.env.PATH } });
    expect(await call("note", { claim: TRUE_CLAIM })).toMatchObject({ type: "Fact", strength: "Evidenced" });
    expect((await call("verify", { claim: FALSE_CLAIM })).verdict).toBe("contradicted");
    expect((await call("run", { name: "git" })).value).toContain("git version");
    expect((await call("run", { name: "npm" })).error.message).toContain("--allow-run");
    expect(run(moved, ["--allow-run"]).status).toBe(2);
  });

  test("keeps its state between runs, in a ledger that it can verify", () => {
    const home = scratch();
    const visit = () => JSON.parse(run(moved, ["ask", "visit", "--json"], home).stdout).value;
    expect([visit(), visit(), run(moved, ["ledger", "verify"], home).status]).toEqual([1, 2, 0]);
  });

  test("carries no key, no unused file and no path of its sources", () => {
    const payload = fs.readFileSync(moved).subarray(fs.statSync(process.env.TARDYGRADA_BIN).size);
    const { parts } = JSON.parse(payload.subarray(-48 - payload.readUInt32LE(payload.length - 16), -48));
    expect(parts.slice(1).map(({ size }) => size)).toEqual([
      SOURCES["data/main.ttl"].length,
      SOURCES["data/norway.ttl"].length,
    ]);
    expect([payload.includes("a secret"), payload.includes(sources)]).toEqual([false, false]);
  });

  test.each([
    ["Bergen", "Hamars", 1, "altered or damaged"],
    ['"run":["git"]', '"run":["npm"]', 1, "altered or damaged"],
    ["\x01\0\0\0TARDYEXE", "\x02\0\0\0TARDYEXE", 2, "format 2"],
  ])("refuses to start once %j is changed", (before, after, status, cause) => {
    const bytes = fs.readFileSync(moved);
    bytes.write(after, bytes.lastIndexOf(before));
    const altered = join(scratch(), `altered${EXE}`);
    fs.writeFileSync(altered, bytes, { mode: 0o755 });
    expect(run(altered, [])).toMatchObject({ status, stderr: expect.stringContaining(cause) });
    fs.rmSync(altered);
  });

  test("is not made from a broken graph, nor written over its own source", () => {
    const cwd = scratch({ ...SOURCES, "broken.ttl": "\n\noops" });
    const broken = tardygrada(["compile", "app/guide.tardy", "--graph", "broken.ttl"], { cwd });
    expect([broken.status, broken.stderr]).toEqual([2, expect.stringContaining("broken.ttl:3")]);
    for (const output of ["app/guide.tardy", "data/norway.ttl"]) {
      expect(tardygrada(["compile", "app/guide.tardy", "-o", output], { cwd }).status).toBe(2);
      expect(fs.readFileSync(join(cwd, output), "utf8")).toBe(SOURCES[output]);
    }
  });

  test("goes into a bundle whose manifest starts it", async () => {
    const cwd = scratch({ "hello.tardy": 'agent Hello { let greeting: str = "hi" }', "graphs/g.ttl": GRAPH });
    expect(tardygrada(["compile", "hello.tardy", "--mcpb", "--graph", "graphs"], { cwd }).status).toBe(0);
    const files = unzipSync(fs.readFileSync(join(cwd, "hello.mcpb")));
    const { entry_point, mcp_config } = JSON.parse(Buffer.from(files["manifest.json"])).server;
    const folder = scratch({ [entry_point]: files[entry_point] });
    fs.chmodSync(join(folder, entry_point), 0o755);
    fs.rmSync(join(cwd, "graphs"), { recursive: true });
    const { call } = await connect([mcp_config.command.replace(/^\$\{__dirname\}/, folder), ...mcp_config.args]);
    expect((await call("verify", { claim: TRUE_CLAIM })).verdict).toBe("grounded");
  });
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { DEFAULT_SEMANTICS } from "../../src/bytecode/semantics/index.ts";
import { verifyTools } from "../../src/engine/tools/verify.ts";
import { openVerifier } from "../../src/host/verifier.ts";
import { isolatedEnv, scratch, tardygrada } from "../support/cli.ts";
import { ATLAS, graph } from "./support.ts";

const claim = "Paris is the capital of France";
const verify = (args, options) => tardygrada(["verify", ...args, "--graph", ATLAS], options);

test("the exit code is the verdict", () => {
  expect(verify(["Lyon is the capital of France"]).status).toBe(1);
  expect(verify(["--triple", "France|capital|Paris", "--json"]).json().strength).toBe("Proven");
  expect(verify([claim, "--semantics", "truth.min_confidence=1"]).status).toBe(3);
  expect(tardygrada(["verify", "-"], { input: "2 + 2 = 4\n" }).status).toBe(0);
  expect(tardygrada(["verify", claim, "--graph", "missing.ttl"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("missing.ttl"),
  });
});

test("a verdict goes to the ledger, and its receipt checks with no graph or store", () => {
  const [env, receipt] = [isolatedEnv(), join(scratch(), "receipt.json")];
  expect(verify([claim, "--receipt", receipt], { env }).status).toBe(0);
  expect(tardygrada(["ledger", "log", "--kind", "verdict", "--json"], { env }).stdout).toContain(claim);
  const body = Buffer.from(JSON.parse(readFileSync(receipt, "utf8")).payload, "base64").toString();
  expect(body).toContain("premises");
  const key = tardygrada(["ledger", "key"], { env }).stdout.trim();
  expect(tardygrada(["receipt", "check", receipt, "--key", key]).status).toBe(0);
});

test("a receipt replaces another receipt, and no other file", () => {
  const folder = scratch({ "notes.ttl": "# mine" });
  expect(verify([claim, "--receipt", join(folder, "notes.ttl")]).status).toBe(2);
  expect(readFileSync(join(folder, "notes.ttl"), "utf8")).toBe("# mine");
  for (const _ of [1, 2]) expect(verify([claim, "--receipt", join(folder, "receipt.json")]).status).toBe(0);
});

test("a batch keeps its order and ids, and goes on past a bad line", () => {
  const lines = [
    claim,
    "",
    '{"id": "b", "claim": "Spain borders Germany"}',
    "{oops",
    '{"triples": [["France", "capital", "Lyon"]]}',
  ];
  const { status, stdout, stderr } = verify(["--batch", "-", "--json"], { input: lines.join("\r\n") });
  const results = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(results.map(({ id, verdict }) => [id, verdict])).toEqual([
    [1, "grounded"],
    ["b", "unknown"],
    [4, undefined],
    [5, "contradicted"],
  ]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("line 4")]);
  expect(verify(["--batch", "-"], { input: `${lines[2]}\n${lines[4]}` }).status).toBe(1);
});

test("the tools verify a claim and list the vocabulary", async () => {
  const verifier = openVerifier(graph(ATLAS));
  const [verifyTool, vocabulary] = verifyTools({ verifier: async () => verifier, semantics: DEFAULT_SEMANTICS });
  const caller = { name: "test", via: "test" };
  const reply = await verifyTool.run({ claim: "Lyon has a famous opera house" }, caller);
  expect(reply).toMatchObject({
    ok: true,
    data: { verdict: "unknown" },
    text: expect.stringContaining("The graph supports"),
  });
  expect((await vocabulary.run({ containing: "length" }, caller)).text).toMatch(/^length \(km\).*in km/);
  expect((await vocabulary.run({ about: "nile" }, caller)).data.statements).toContain("The length of Nile is 6650 km.");
});

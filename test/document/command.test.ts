import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, test } from "vitest";
import { DOCUMENT_LIMITS } from "../../vm/document/contract.ts";
import { COMMAND, isolatedEnv, ROOT, scratch, tardygrada } from "../support/cli.ts";

const ATLAS = ["--graph", join(ROOT, "examples/atlas.ttl")];
const NOTES = join(ROOT, "examples/tour-notes.md");
const piped = (input, ...args) => tardygrada(["verify", "--doc", "-", "--no-ledger", ...args], { input });

test("the example gives its verdicts by line in each report, with receipts that check", () => {
  const [cwd, env] = [scratch({ "my notes.md": readFileSync(NOTES) }), isolatedEnv()];
  const outputs = [
    "--junit",
    "out/j.xml",
    "--sarif",
    "out/s.json",
    "--receipts",
    "receipts",
    "--receipt",
    "whole.json",
  ];
  const run = tardygrada(["verify", "--doc", "my notes.md", ...ATLAS, "--json", ...outputs], { cwd, env });
  const { statements, summary, conflicts, entry } = run.json();
  const linesOf = (verdict) => statements.filter((each) => each.verdict === verdict).map(({ line }) => line);
  expect(run.status).toBe(1);
  expect(linesOf("contradicted")).toEqual([11, 15, 19, 24, 28]);
  expect(linesOf("grounded")).toEqual([15, 15, 18, 18, 19, 23, 23, 24]);
  expect(conflicts).toMatchObject([{ kind: "date", lines: [11, 28] }]);

  const file = (name) => readFileSync(join(cwd, name), "utf8");
  expect(file("out/j.xml")).toContain(`<testsuites tests="${summary.statements}" failures="5"`);
  const [{ results, tool }] = JSON.parse(file("out/s.json")).runs;
  expect(results.map(({ ruleId }) => ruleId)).toEqual(["conflict", ...Array(3).fill("contradicted"), "conflict"]);
  for (const { ruleId, ruleIndex } of results) expect(tool.driver.rules[ruleIndex].id).toBe(ruleId);
  expect(results[0].relatedLocations[0].physicalLocation).toEqual({
    artifactLocation: { uri: "my%20notes.md" },
    region: { startLine: 28, endLine: 28 },
  });

  expect(readdirSync(join(cwd, "receipts"))).toHaveLength(8 + 3 + 1);
  expect(atob(JSON.parse(file("whole.json")).payload)).toContain(
    createHash("sha256").update(readFileSync(NOTES)).digest("hex"),
  );
  const key = tardygrada(["ledger", "key"], { env }).stdout.trim();
  for (const seq of [entry, statements.find(({ line }) => line === 24).entry])
    expect(tardygrada(["receipt", "check", `receipts/${seq}.json`, "--key", key], { cwd, env }).status).toBe(0);
}, 60_000);

test("pronouns and headings carry names, and a statement's place can excuse it", () => {
  const cases = [
    ["Hungary is in Europe. It borders Austria. Its capital is Rome.", "grounded grounded contradicted"],
    ["## Japan\n\nIts capital is Tokyo.\n\n- Currency: euro", "grounded contradicted"],
    ["## Elsewhere, a long way off\n\nIts capital is Tokyo.", "unknown"],
    ["## In 1990\n\nThe population of Lyon is 415,000.", "unknown"],
    ["## In 1950\n\nLyon is in France.", "unknown"],
    ["## Quick quotes\n\nNot true: Lyon is in France.", "skipped"],
    ["## Census\n\n| City | Year | Population |\n|-|-|-|\n| Graz | 1950 | 226,000 |", "unknown unknown"],
    ["## Notes\n\nImagine another world. The capital of France is Lyon.", "unknown unknown"],
    ["The Elbe is 1,094 km long.\n\nThe Elbe is 700 km long.", "grounded contradicted"],
  ];
  const { statements } = piped(cases.map(([text]) => text).join("\n\n"), ...ATLAS, "--json").json();
  expect(statements.map(({ verdict }) => verdict).join(" ")).toBe(cases.map(([, verdicts]) => verdicts).join(" "));
}, 30_000);

test("only a contradiction fails, unless --strict", () => {
  expect(piped("Lyon is lovely.").status).toBe(0);
  expect(piped("Lyon is lovely.", "--strict", ...ATLAS).status).toBe(3);
  expect(piped("# Lyon\n\nLyon is in France. Is it big?", "--strict", ...ATLAS).status).toBe(0);
  expect(piped("", "--strict").status).toBe(3);
  expect(piped("2 + 2 = 5").status).toBe(1);
  const run = piped("The fee is $5.\n\nThe fee is $9.\n\nAda\u001b[2J is tall.", "--strict");
  expect(run).toMatchObject({ status: 1, stdout: expect.stringContaining("stdin:3: contradicted The fee is $9.") });
  expect(run.stdout).not.toContain("\u001b");
}, 60_000);

test("bad input is refused by its cause, and no input is overwritten", () => {
  const limit = DOCUMENT_LIMITS.bytes;
  const cwd = scratch({
    "a.md": "Lyon is big.",
    "b.pdf": "%PDF-1.7",
    "edge.md": "a".repeat(limit),
    "over.md": "a".repeat(limit + 1),
  });
  const run = (...args) => tardygrada(["verify", "--no-ledger", ...args], { cwd });
  for (const [args, cause] of [
    [["--doc", "a.md", "--html", "./a.md"], /would be overwritten/],
    [["--doc", "a.md", "--json", "--sarif", "-"], /only one report/],
    [["--doc", "b.pdf"], /not Markdown or plain text/],
    [["--doc", "over.md"], /limit of 8 MB/],
    [["--strict", "Lyon is big"], /go with --doc/],
  ])
    expect(run(...args)).toMatchObject({ status: 2, stderr: expect.stringMatching(cause) });
  const both = run("--doc", "a.md", "edge.md", "--json");
  expect(
    both.stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).file),
  ).toEqual(["a.md", "edge.md"]);
}, 60_000);

test("verify_document lists what to mend first, a page at a time", async () => {
  const client = new Client({ name: "test", version: "1" });
  const [command, ...args] = [...COMMAND, "serve", ...ATLAS];
  await client.connect(new StdioClientTransport({ command, args, env: isolatedEnv() }));
  try {
    const text = `${"Lyon is in France.\n\n".repeat(30)}Hungary uses the euro.`;
    const call = (offset) => client.callTool({ name: "verify_document", arguments: { text, offset } });
    const { structuredContent, content } = await call(0);
    expect(structuredContent).toMatchObject({ verdict: "contradicted", summary: { grounded: 30 }, next_offset: 25 });
    expect(content[0].text).toMatch(/line 61, contradicted: Hungary uses the euro\.\n.*forint/);
    expect((await call(25)).structuredContent.statements).toHaveLength(6);
  } finally {
    await client.close();
  }
}, 60_000);

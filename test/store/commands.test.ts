import { hash } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { emptyTree, hashOfLeaf } from "../../src/host/store/rows.ts";
import { isolatedEnv, scratch, tardygrada } from "../support/cli.ts";
import { commit, entry, open, put, sql, storedValue } from "./support.ts";

const ODD_NAME = 'A.q" > \\ \u001b[2J\nline';

async function filled() {
  const env = isolatedEnv();
  const store = await open(env.TARDYGRADA_STORE);
  await put(store, { "A.trips": 1, "A.gone": "secret", [ODD_NAME]: "<\"'\n>" });
  await put(store, { "A.trips": 2 });
  await commit(store, [{ address: "A.gone", forget: true }]);
  await store.append([entry("verdict", "v", { verdict: "unknown", strength: "Hypothetical", claim: "It rains" })]);
  return { store, env, run: (...args) => tardygrada(args, { env }) };
}

test("`ledger verify` exits 0, then 1 after an edit, and 2 where there is no store", async () => {
  const { store, env, run } = await filled();
  const checkpoint = run("ledger", "checkpoint").stdout;
  const intact = tardygrada(["ledger", "verify", "--checkpoint", "-", "--json"], { env, input: checkpoint });
  expect([intact.status, intact.json()]).toMatchObject([
    0,
    { ok: true, entries: 7, erased: 1, rollback_checked: true },
  ]);
  await sql(store, "UPDATE ledger SET body = replace(body, '2', '9') WHERE seq = 4");
  expect(run("ledger", "verify")).toMatchObject({ status: 1, stdout: expect.stringContaining("entry 4 (A.trips)") });
  const typo = join(scratch(), "typo");
  expect([run("ledger", "verify", "--store", typo).status, existsSync(typo)]).toEqual([2, false]);
});

test("`ledger log` filters, and stored text cannot steer the terminal", async () => {
  const { run } = await filled();
  const { stdout } = run("ledger", "log");
  expect(stdout.trimEnd().split("\n")).toHaveLength(7);
  expect(stdout).toContain("(forgotten)");
  expect(stdout).not.toContain("\u001b");
  const numbers = (...args) =>
    run("ledger", "log", "--json", ...args)
      .json()
      .map(({ seq }) => seq);
  expect(numbers("trips")).toEqual([1, 4]);
  expect(numbers("--kind", "birth", "--kind", "verdict", "-n", "2")).toEqual([3, 7]);
});

test("the log and the export go on past what was altered or removed, and exit 1", async () => {
  const { store, run } = await filled();
  await sql(store, "UPDATE ledger SET body = replace(body, '2', '9') WHERE seq = 4");
  await sql(store, "DELETE FROM ledger WHERE seq IN (1, 2, 7)");
  const log = run("ledger", "log", "--json");
  expect(log.json().map(({ seq, kind, altered }) => `${seq} ${kind ?? altered}`)).toEqual([
    "1 is missing, with the 1 after it",
    "3 birth",
    "4 has content that does not match its digest",
    "5 death",
    "6 erasure",
    "7 is missing",
  ]);
  const exported = run("ledger", "export");
  expect(
    exported.stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toEqual(log.json());
  expect([log.status, exported.status]).toEqual([1, 1]);
});

test("an export is enough to compute the signed root", async () => {
  const { store, run } = await filled();
  const tree = emptyTree();
  for (const line of run("ledger", "export").stdout.trimEnd().split("\n")) {
    const { seq, time, kind, program, subject, actor, digest, salt, body, erased } = JSON.parse(line);
    if (!erased) expect(hash("sha256", `${salt}\n${JSON.stringify(body)}`)).toBe(digest);
    tree.add(hashOfLeaf(JSON.stringify([seq, time, kind, program, subject, actor, digest])));
  }
  expect(tree.root().toString("hex")).toBe((await store.checkpoint()).root);
});

test("the PROV-O export is RDF that can be queried", async () => {
  const { run } = await filled();
  const folder = scratch({
    "ledger.ttl": run("ledger", "export", "--format", "prov").stdout,
    "values.rq": `PREFIX prov: <http://www.w3.org/ns/prov#> PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
      SELECT ?name ?now ?before WHERE { ?value prov:specializationOf/rdfs:label ?name ; prov:value ?now .
        FILTER NOT EXISTS { ?value prov:wasInvalidatedBy ?entry } OPTIONAL { ?value prov:wasRevisionOf/prov:value ?before }
      } ORDER BY ?name`,
  });
  const { results } = run(
    "graph",
    "query",
    join(folder, "values.rq"),
    "--graph",
    join(folder, "ledger.ttl"),
    "--json",
  ).json();
  expect(results.bindings.map(({ name, now, before }) => [name.value, JSON.parse(now.value), before?.value])).toEqual([
    [ODD_NAME, "<\"'\n>", undefined],
    ["A.trips", 2, "1"],
  ]);
});

test("a receipt is issued by name or for a verdict, and checked with no store", async () => {
  const { run } = await filled();
  const keyFile = join(scratch(), "store.pub");
  writeFileSync(keyFile, run("ledger", "key").stdout);
  const elsewhere = isolatedEnv();
  const check = (input, ...args) => tardygrada(["receipt", "check", "-", ...args], { input, env: elsewhere });
  const receipt = run("receipt", "issue", "trips").stdout;
  expect(check(receipt, "--key", keyFile, "--json").json()).toMatchObject({
    result: "valid",
    entry: { body: { value: "2" } },
  });
  expect([check(receipt).status, check(receipt, "--key", "ab".repeat(32)).status, check("{}").status]).toEqual([
    3, 1, 2,
  ]);
  const verdict = check(run("receipt", "issue", "--verdict").stdout, "--key", keyFile);
  expect(verdict).toMatchObject({ status: 0, stdout: expect.stringContaining("unknown: It rains") });
  expect(existsSync(elsewhere.TARDYGRADA_STORE)).toBe(false);
});

test("the receipts of a verdict and of a stored Fact carry proofs that are replayed", () => {
  const folder = scratch({
    "atlas.ttl": `@prefix : <http://example.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
      :Lyon a :City . :City rdfs:subClassOf :Place .`,
    "main.tardy": `ontology atlas = "atlas.ttl"
      agent A { let known: Fact = verify("Lyon is a place") grounded_in(atlas) }`,
  });
  const env = isolatedEnv();
  const run = (args, input) => tardygrada(args, { env, input, cwd: folder });
  expect(run(["ask", "main.tardy", "known"]).status).toBe(0);
  const key = run(["ledger", "key"]).stdout.trim();
  for (const wanted of ["known", "--verdict"]) {
    const report = run(["receipt", "check", "-", "--key", key], run(["receipt", "issue", wanted]).stdout);
    expect([report.status, report.stdout]).toEqual([
      0,
      expect.stringMatching(/pass +proof: holds: \S+Lyon \S+type \S+Place/),
    ]);
  }
});

test("`store copy` overwrites no store, and a copy that does not verify cannot be opened", async () => {
  const { store, env, run } = await filled();
  const [source, copy, spoiled] = [env.TARDYGRADA_STORE, scratch(), scratch()];
  expect(run("store", "copy", source, copy).status).toBe(0);
  expect(await storedValue(await open(copy), "A.trips")).toBe(2);
  expect(run("store", "copy", source, copy)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("already holds"),
  });
  await sql(store, "UPDATE ledger SET actor = 'x' WHERE seq = 1");
  expect(run("store", "copy", source, spoiled).status).toBe(1);
  await expect(open(spoiled)).rejects.toThrow("unfinished copy");
  expect(run("store", "copy", copy, spoiled).status).toBe(0);
});

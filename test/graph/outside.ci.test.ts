import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { openKnowledge } from "../../src/host/knowledge/open.ts";
import { DATA, scratch, tardygrada } from "../support/cli.ts";
import { expectSound, find, question } from "./support.ts";

const GRAPHS = join(DATA, "graphs");
const LUBM = ["lubm-1-0.ttl", "univ-bench.owl"].map((name) => join(GRAPHS, "lubm", name));

/** The conclusions of these do not follow by the RL rules, so the sketch reasoner may leave them open. */
const BEYOND_THE_RULES = new Set([
  // Reflexive properties.
  "New-Feature-ReflexiveProperty-001#consistency",
  "New-Feature-ReflexiveProperty-001#positive-entailment",
  // That a class expression exists.
  "WebOnt-I5.26-010#positive-entailment",
  "WebOnt-I5.5-005#positive-entailment",
  // That one datatype lies within another.
  "WebOnt-I5.8-006#positive-entailment",
  "WebOnt-I5.8-007#negative-entailment",
  "WebOnt-I5.8-008#positive-entailment",
  "WebOnt-I5.8-009#positive-entailment",
]);

describe("the W3C checks in profile RL, by the sketch reasoner", () => {
  const lines = readFileSync(join(GRAPHS, "w3c-owl2.jsonl"), "utf8").trim().split("\n");
  const checks = lines.map((line) => JSON.parse(line)).filter(({ profiles }) => profiles.includes("RL"));

  test("there are 99", () => expect(checks).toHaveLength(99));

  test.each(checks)("$id", async ({ id, kind, premise, conclusion, imports }) => {
    const entries = (imports ?? []).map(({ iri }, at) => `<uri name="${iri}" uri="import-${at}.rdf"/>`);
    const folder = scratch({
      "premise.rdf": premise,
      "conclusion.rdf": conclusion ?? "",
      "catalog-v001.xml": `<catalog>${entries.join("")}</catalog>`,
      ...Object.fromEntries((imports ?? []).map(({ rdfxml }, at) => [`import-${at}.rdf`, rdfxml])),
    });
    const { answer, certificate } = await question(
      [join(folder, "premise.rdf")],
      kind.endsWith("entailment") ? "entails" : "consistency",
      { mode: "sketch", conclusion: join(folder, "conclusion.rdf") },
    );
    const right = kind === "consistency" || kind === "positive-entailment";
    expect(BEYOND_THE_RULES.has(id) ? [right, null] : [right]).toContain(answer);
    if (certificate) expectSound(certificate);
  });
});

test("all 14 LUBM counts match", () => {
  const expected = JSON.parse(readFileSync(join(GRAPHS, "lubm/expected-counts.json"), "utf8"));
  const env = { ...process.env };
  const count = (name) => {
    const query = join(GRAPHS, `lubm/queries/${name}.rq`);
    const args = ["graph", "query", query, "--json", ...LUBM.flatMap((path) => ["--graph", path])];
    return tardygrada(args, { env }).json().results.bindings.length;
  };
  expect(Object.keys(expected)).toHaveLength(14);
  expect(Object.fromEntries(Object.keys(expected).map((name) => [name, count(name)]))).toEqual(expected);
});

const files = readdirSync(GRAPHS, { recursive: true }).filter((name) => /\.(ttl|nt|nq|owl|rdf|ofn)$/.test(name));

test.each(files)("%s loads, and its inferences have certificates", async (name) => {
  const knowledge = openKnowledge([join(GRAPHS, name)]);
  expect((await knowledge.summary()).statements).toBeGreaterThan(100);
  await expectCertified(knowledge, 40);
  await knowledge.close();
});

test.each([[LUBM], [[join(GRAPHS, "europe")]]])(
  "inferences about the things of %s have certificates",
  async (paths) => {
    expect(await expectCertified(openKnowledge(paths), 300)).toBeGreaterThan(200);
  },
);

async function expectCertified(knowledge, count) {
  const inferred = (await knowledge.match({}, 60_000)).edges.filter(
    ({ stated, triple }) => !stated && !triple[1].startsWith("_:"),
  );
  const sample = inferred.filter((_, at) => at % Math.ceil(inferred.length / count) === 0);
  for (const { triple } of sample)
    expect((await find(knowledge, { triple }, { uniqueNames: false })).status).toBe("entailed");
  return sample.length;
}

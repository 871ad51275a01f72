import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Dealer } from "../../src/cli/verify/dealer.ts";
import { processesFor } from "../../src/cli/verify/pace.ts";
import { Worker } from "../../src/cli/verify/worker.ts";
import { isolatedEnv, scratch, tardygrada } from "../support/cli.ts";
import { ATLAS, graph, verifierOn } from "./support.ts";

const CLAIMS = [
  "Paris is the capital of France",
  "Lyon is the capital of France",
  "Lyon has a famous opera house",
  "The Danube, which is about 2,850 km long, flows into the Black Sea",
  "2 + 2 = 5",
];
const asJson = (value) => JSON.parse(JSON.stringify(value));

test("results come in the order of the jobs, however the hands join and finish", async () => {
  const property = fc.asyncProperty(fc.scheduler(), fc.nat(30), fc.nat(4), async (scheduler, count, late) => {
    const jobs = Array.from({ length: count }, (_, job) => job);
    const [dealt, results] = [[], []];
    const dealer = new Dealer(jobs, 5);
    const hand = (job) => {
      expect(dealt.push(job) - results.length).toBeLessThanOrEqual(5);
      return scheduler.schedule(Promise.resolve(job));
    };
    dealer.add(hand);
    for (let joined = 0; joined < late; joined++) scheduler.schedule(Promise.resolve()).then(() => dealer.add(hand));
    const read = async () => {
      for await (const result of dealer.results()) results.push(result);
    };
    await scheduler.waitFor(read());
    expect([dealt, results]).toEqual([jobs, jobs]);
  });
  await fc.assert(property, { seed: 1 });
});

test("a job that fails throws in its turn, and no more are dealt", async () => {
  const [dealt, results] = [[], []];
  const dealer = new Dealer([0, 1, 2, 3, 4, 5, 6, 7], 3);
  const hand = async (job) => {
    dealt.push(job);
    if (job === 1) throw new Error("broken");
    await setImmediate();
    return job;
  };
  for (let hands = 0; hands < 3; hands++) dealer.add(hand);
  const read = async () => {
    for await (const result of dealer.results()) results.push(result);
  };
  await expect(read()).rejects.toThrow("broken");
  const atFailure = [...dealt];
  dealer.add(hand);
  expect([results, dealt]).toEqual([[0], atFailure]);
});

test.each([
  [1399, {}, {}, 1],
  [1400, {}, {}, 2],
  [3999, {}, { cores: 2 }, 1],
  [4000, {}, { cores: 2 }, 2],
  [1e6, {}, {}, 4],
  [1e6, {}, { cores: 1 }, 1],
  [1e6, {}, { cores: 3 }, 3],
  [1e6, {}, { freeBytes: 2 ** 30 - 1 }, 1],
  [1e6, { origin: "files", statements: 100_000 }, {}, 4],
  [1e6, { origin: "files", statements: 100_001 }, {}, 1],
])("%d lines on %o and %o are shared by %d", (lines, summary, machine, processes) => {
  const cached = { origin: "cache", statements: 1e7, ...summary };
  expect(processesFor(lines, cached, { cores: 16, freeBytes: 2 ** 34, ...machine })).toBe(processes);
});

test("a worker gives the same verdicts under the same thresholds, and nothing once it is gone", async () => {
  const knowledge = graph(ATLAS);
  const verify = verifierOn(knowledge);
  const lines = CLAIMS.map((text, index) => ({ number: index + 1, text }));
  const worker = new Worker({ options: { graph: [ATLAS], semantics: ["truth.min_confidence=1"] }, share: 1000 });
  try {
    expect(await worker.digest).toBe((await knowledge.summary()).digest);
    const expected = await Promise.all(
      lines.map(({ number, text }) =>
        verify({ id: number, claim: text, advise: false }, { "truth.min_confidence": 1 }),
      ),
    );
    expect(expected[0].unknown).toBe("below-threshold");
    const outline = ({ id, verdict, reason, triples }) => asJson({ id, verdict, reason, triples });
    expect((await worker.verify(lines)).map(outline)).toEqual(expected.map(outline));
    const unanswered = worker.verify(lines);
    worker.stop();
    expect([await unanswered, await worker.verify(lines)]).toEqual([undefined, undefined]);
  } finally {
    worker.stop();
  }
});

test("a worker that cannot open the graph says so by having no digest", async () => {
  const worker = new Worker({ options: { graph: [join(scratch(), "missing.ttl")] }, share: 1000 });
  expect(await worker.digest).toBeUndefined();
});

test("a long batch is printed and recorded whole, in order", () => {
  const lines = Array.from({ length: 6000 }, (_, at) => (at % 1000 === 999 ? "{oops" : CLAIMS[at % CLAIMS.length]));
  const env = isolatedEnv();
  const { status, stdout } = tardygrada(["verify", "--batch", "-", "--graph", ATLAS, "--json"], {
    env,
    input: lines.join("\n"),
  });
  const printed = stdout.trimEnd().split("\n").map(JSON.parse);
  const verdicts = ["grounded", "contradicted", "unknown", "grounded", "contradicted"];
  expect(status).toBe(2);
  expect(printed.map(({ id, verdict }) => `${id} ${verdict}`)).toEqual(
    lines.map((line, at) => `${at + 1} ${verdicts[CLAIMS.indexOf(line)]}`),
  );
  const database = new (process.getBuiltinModule("node:sqlite").DatabaseSync)(join(env.TARDYGRADA_STORE, "store.db"));
  const recorded = database
    .prepare("SELECT body FROM ledger ORDER BY seq")
    .all()
    .map(({ body }) => JSON.parse(body));
  database.close();
  expect(recorded.map(({ id }) => id)).toEqual(printed.filter(({ verdict }) => verdict).map(({ id }) => id));
  expect(recorded.filter(({ claim, certificates }) => claim === CLAIMS[0] && certificates.length > 0)).toHaveLength(
    1200,
  );
  expect(tardygrada(["ledger", "verify"], { env }).status).toBe(0);
}, 120_000);

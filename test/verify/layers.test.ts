import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { semanticsWith } from "../../src/bytecode/semantics/index.ts";
import { Refusal } from "../../vm/refusal.ts";
import { objectionToFact } from "../../vm/verify/admission.ts";
import { LAYERS, LIMITS } from "../../vm/verify/contract.ts";
import { worstCase } from "../../vm/verify/score.ts";
import { scratch } from "../support/cli.ts";
import { ATLAS, FIXTURES, graph, verifierOn } from "./support.ts";

const atlas = graph(ATLAS);
const verify = verifierOn(atlas);
const claim = "Paris is the capital of France";
const capital = { subject: "France", predicate: "capital", object: "Paris" };

/** The atlas, behind a reasoner that is faulty in one way. */
function faulty(check) {
  return verifierOn(
    new Proxy(atlas, { get: (target, name) => (name === "check" ? check : target[name].bind(target)) }),
  );
}

function expectStoppedBy(layer, verdict) {
  const index = LAYERS.indexOf(layer);
  expect(verdict).toMatchObject({ verdict: "unknown", failed_layer: layer });
  expect(verdict.layers.slice(0, index).map(({ status }) => status)).not.toContain("fail");
  expect(verdict.layers.slice(index).map(({ status }) => status)).toEqual([
    "fail",
    ...LAYERS.slice(index + 1).map(() => "not-run"),
  ]);
}

describe("each layer alone stops a claim", () => {
  test("decompose: a word that the graph cannot account for", async () => {
    const verdict = await verify("Paris is the beautiful capital of France");
    expectStoppedBy("decompose", verdict);
    expect(verdict.reason).toContain("beautiful");
  });

  test("ground: a triple that the graph lacks", async () => {
    expectStoppedBy("ground", await verify("Spain borders Germany"));
  });

  test("consistency: a true claim that clashes with an accepted Fact", async () => {
    const { triples } = await verify("Lyon is the capital of France");
    const request = { claim, accepted: [{ name: "old", triples }] };
    const denial = (await verify(claim)).triples.map((triple) => ({ ...triple, negated: true }));
    const verdict = await verify({ claim, accepted: [{ name: "denial", triples: denial }] });
    expectStoppedBy("consistency", verdict);
    expect(verdict).toMatchObject({ strength: "Contested", conflicts: ["denial"] });
    expect(
      (await verify({ claim, accepted: [{ name: "denial", triples: denial }] }, { "truth.max_contradictions": 1 }))
        .verdict,
    ).toBe("grounded");
    expect((await verify({ ...request, claim: "Rome is the capital of Italy" })).verdict).toBe("grounded");
  });

  test("score: an unreliable source", async () => {
    expectStoppedBy("score", await verify({ claim, source: { name: "rumour", reliability: 0.5 } }));
  });

  test("protocol: a submission out of turn", async () => {
    for (const exchange of [
      { steps: ["submit"] },
      { steps: ["ask", "submit", "freeze", "submit"] },
      { violations: ["It was not B's turn."] },
    ])
      expectStoppedBy("protocol", await verify({ claim, exchange }));
    expect((await verify({ claim, exchange: { steps: ["ask", "submit", "submit"] } })).layers[4].status).toBe("pass");
  });

  test("certify: a reasoner that forges a premise", async () => {
    const forging = faulty(async (...args) => {
      const checked = structuredClone(await atlas.check(...args));
      checked.findings[0].certificate.premises[0].index ^= 1;
      return checked;
    });
    expectStoppedBy("certify", await forging(claim));
    expect((await forging("Lyon is the capital of France")).verdict).toBe("unknown");
  });

  test("cross-check: true triples for another sentence", async () => {
    for (const text of ["Rome is the capital of Italy", "Paris is the ugly capital of France"])
      expectStoppedBy("cross-check", await verify({ claim: text, triples: [capital] }));
    expect((await verify({ claim: "Lyon is the capital of France", triples: [capital] })).verdict).toBe("contradicted");
  });

  test("cross-check: a sound certificate for another triple", async () => {
    const [{ subject, predicate, object }] = (await verify("Rome is the capital of Italy")).triples;
    const triple = [subject, predicate, object].map((term) => term.slice(1, -1));
    expectStoppedBy("cross-check", await faulty((_, options) => atlas.check([{ triple }], options))(claim));
  });

  test("cross-check: a true claim that does not answer the question", async () => {
    const question = "What is the capital of France?";
    for (const text of ["Rome is the capital of Italy", "France borders Spain", "Lyon is not the capital of France"])
      expectStoppedBy("cross-check", await verify({ claim: text, question }));
    expect((await verify({ claim: "2 + 2 = 4", question })).verdict).toBe("unknown");
    expect((await verify({ claim, question })).verdict).toBe("grounded");
  });

  test("work: a citation that was never fetched", async () => {
    const log = { objectionTo: (citation) => (citation === "atlas.ttl" ? undefined : "it was never read") };
    expectStoppedBy("work", await verify({ claim, citations: ["almanac.pdf"], log }));
    expectStoppedBy("work", await verify({ claim, citations: ["atlas.ttl"] }));
    expect((await verify({ claim, citations: ["atlas.ttl"], log })).layers[7].status).toBe("pass");
  });
});

describe("verdicts", () => {
  test("English is Evidenced, and bare triples are Proven", async () => {
    const verdict = await verify(claim);
    expect(verdict).toMatchObject({ verdict: "grounded", strength: "Evidenced", failed_layer: null });
    expect(verdict.confidence).toBe(Math.min(...verdict.layers.map(({ confidence }) => confidence ?? 1)));
    expect(verdict.layers.filter(({ status }) => status === "not-applicable").map(({ layer }) => layer)).toEqual([
      "protocol",
      "work",
    ]);
    expect(await verify({ triples: [capital] })).toMatchObject({
      verdict: "grounded",
      strength: "Proven",
      confidence: 1,
    });
  });

  test.each([
    [{ ...capital, object: "Lyon" }, "contradicted"],
    [{ ...capital, object: "Lyon", negated: true }, "grounded"],
    [{ ...capital, negated: true }, "contradicted"],
    [{ subject: "Lyon", predicate: "population", object: 520000 }, "grounded"],
    [{ subject: "Lyon", predicate: "population", object: 521234 }, "contradicted"],
    [{ subject: "Seine", predicate: "a", object: "river" }, "grounded"],
    [{ subject: "<https://example.org/atlas#Seine>", predicate: "flowsInto", object: "English Channel" }, "grounded"],
    [{ subject: "Spain", predicate: "borders", object: "Germany" }, "unknown"],
    [{ subject: "Spain", predicate: "likes", object: "Germany" }, "unknown"],
  ])("the triple %j is %s", async (triple, verdict) => {
    expect((await verify({ triples: [triple] })).verdict).toBe(verdict);
  });

  test.each([
    ["Paris glitters", "unreadable"],
    ["Atlantis borders Spain", "no-such-thing"],
    ["Spain borders Germany", "silent"],
    ["Is Paris the capital of France?", "not-an-assertion"],
  ])("%s is unknown as %s, and each suggestion passes", async (text, unknown) => {
    const verdict = await verify(text);
    expect(verdict.unknown).toBe(unknown);
    expect(verdict.suggestions.length).toBeGreaterThan(0);
    for (const suggestion of verdict.suggestions) expect((await verify(suggestion)).verdict).toBe("grounded");
  });

  test("a shared name lists its bearers, and a triple can choose one", async () => {
    const onClinic = verifierOn(graph(join(FIXTURES, "clinic.ttl")));
    const verdict = await onClinic("The North Ward has 20 beds");
    expect([verdict.unknown, verdict.readings.length]).toEqual(["ambiguous", 2]);
    const triples = [{ subject: "https://example.org/clinic#w1", predicate: "beds", object: 20 }];
    expect((await onClinic({ claim: "The North Ward has 20 beds", triples })).verdict).toBe("grounded");
  });

  test("a reasoner that is down gives unknown", async () => {
    expect((await faulty(() => Promise.reject(new Refusal("down", 3)))(claim)).unknown).toBe("out-of-time");
  });

  test("a pronoun finds its antecedent in the context, which is not itself checked", async () => {
    const context = "Vienna is a wonderful place.";
    expect((await verify({ claim: "It is the capital of Austria.", context })).verdict).toBe("grounded");
    expect((await verify({ claim: "It is the capital of Italy.", context })).verdict).toBe("contradicted");
  });

  test("three triples with no labels are enough", async () => {
    const folder = scratch({
      "g.ttl": "@prefix : <http://x/> . :Austria :capital :Vienna . :Danube :flowsThrough :Vienna .",
    });
    expect(
      (await verifierOn(graph(join(folder, "g.ttl")))("The Danube flows through Vienna, the capital of Austria"))
        .verdict,
    ).toBe("grounded");
  });
});

describe("thresholds", () => {
  test.each([
    ["truth.min_confidence", 0.9999, claim],
    ["truth.min_evidence_triples", 50, claim],
    ["hallucination.min_decomposers", 3, claim],
    ["hallucination.min_decomposition_agreement", 1, "The Danube flows through Germany, Austria, Hungary and Vienna"],
    ["hallucination.unique_names", false, "The currency of Hungary is not the euro"],
    ["pipeline.min_passing_layers", 7, claim],
    ["pipeline.skip_for_arithmetic", false, "2 + 2 = 4"],
  ])("%s = %s turns a grounded claim away", async (key, value, text) => {
    expect((await verify(text)).verdict).toBe("grounded");
    expect((await verify(text, { [key]: value })).verdict).toBe("unknown");
  });

  test("the caller's triples are a third reader", async () => {
    expect((await verify({ claim, triples: [capital] }, { "hallucination.min_decomposers": 3 })).verdict).toBe(
      "grounded",
    );
  });

  test("require_dual_ontology wants a proof from each reasoner", async () => {
    expect((await verify(claim)).layers[1].detail).not.toContain("complete");
    expect((await verify(claim, { "hallucination.require_dual_ontology": true })).layers[1].detail).toContain(
      "sketch and complete",
    );
  });

  test("without certify nothing is Proven", async () => {
    expect((await verify({ triples: [capital] }, { "pipeline.certify": false })).strength).toBe("Evidenced");
  });

  test("skip_for_literals decides whether a literal is checked", async () => {
    const request = { claim: "Lyon is the capital of France", literal: true };
    expect((await verify(request)).strength).toBe("Axiomatic");
    expect((await verify(request, { "pipeline.skip_for_literals": false })).verdict).toBe("contradicted");
  });

  test("min_strength decides what becomes a Fact", async () => {
    const admits = async (request, strength) => {
      const settings = { "truth.min_strength": strength };
      return objectionToFact(await verify(request, settings), semanticsWith(settings)) === undefined;
    };
    const said = { claim: "Spain borders Germany", source: { name: "guide" } };
    expect([await admits(claim, "Evidenced"), await admits(claim, "Proven")]).toEqual([true, false]);
    expect([await admits(said, "Evidenced"), await admits(said, "Attested")]).toEqual([false, true]);
    expect(await admits({ ...said, exchange: { steps: ["submit"] } }, "Hypothetical")).toBe(false);
    expect(await admits("Lyon is the capital of France", "Hypothetical")).toBe(false);
  });
});

test("the adversary of the decision process takes the worst action", () => {
  const sure = [[1, 1]];
  const risky = [
    [0.5, 1],
    [0.25, 2],
  ];
  expect(worstCase([[sure, risky], [[[0.8, 2]]]])).toBeCloseTo(0.65);
});

test("limits hold at their edge and refuse one past it", async () => {
  expect((await verify(claim.padEnd(LIMITS.characters))).verdict).toBe("grounded");
  await expect(verify(claim.padEnd(LIMITS.characters + 1))).rejects.toThrow("at most 2000 characters");
  expect((await verify({ triples: Array(LIMITS.triples).fill(capital) })).verdict).toBe("grounded");
  await expect(verify({ triples: Array(LIMITS.triples + 1).fill(capital) })).rejects.toThrow("at most 64 triples");
  const listing = (names) => verify(`France borders ${"Spain, ".repeat(names - 2)}and Italy`);
  expect((await listing(LIMITS.namesInSentence)).reason).not.toContain("at most");
  expect((await listing(LIMITS.namesInSentence + 1)).reason).toContain("at most 40 names");
  await expect(verify(" ")).rejects.toThrow("empty");
});

test("a long claim is read to its end", async () => {
  const long = `${claim}. The Seine flows through Paris and into the English Channel. `.repeat(18);
  expect((await verify(`${long}Lyon is the capital of France.`)).verdict).toBe("contradicted");
  expect((await verify(`${claim}. `.repeat(40))).verdict).toBe("grounded");
});

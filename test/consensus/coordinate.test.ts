import * as fc from "fast-check";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { semanticsWith } from "../../src/bytecode/semantics/index.ts";
import { coordinationTools } from "../../src/engine/tools/coordination.ts";
import { serverParticipant } from "../../src/host/consensus/remote.ts";
import { openStore } from "../../src/host/store/open.ts";
import { coordinate, MAX_QUESTION_CHARACTERS } from "../../vm/consensus/coordinate.ts";
import { MAX_ANSWER_CHARACTERS, MAX_BARE_CHARACTERS, MAX_BARE_CLAIMS } from "../../vm/consensus/coordination/gather.ts";
import { ROOT } from "../support/cli.ts";

/** Knows that Ann and Bo each lead and that Cy does not. Exact triples earn Proven. */
const verifier = {
  async verify({ claim, triples }) {
    const things = claim.match(/Ann|Bo|sings/g) ?? [];
    const verdict = claim.includes("Cy") ? "contradicted" : things.length > 0 ? "grounded" : "unknown";
    const strength = { contradicted: "Refuted", unknown: "Hypothetical", grounded: triples ? "Proven" : "Evidenced" }[
      verdict
    ];
    const said = things.map((subject) => ({ subject, predicate: "is", object: "so", text: subject }));
    return { claim, verdict, strength, confidence: 1, reason: verdict, triples: said, evidence: said };
  },
};
const triples = [{ subject: "s", predicate: "p", object: "o" }];
const journal = await openStore(":memory:");
afterAll(() => journal.close());

let programs = 0;
const saying = (name, answer) => ({ name, ask: () => (typeof answer === "string" ? { claim: answer } : answer) });
const panel = (...answers) => answers.map((answer, index) => saying(`p${index}`, answer));
async function ask(participants, thresholds = {}, { program = `program ${programs++}`, question = "Who leads?" } = {}) {
  const request = { program, actor: "test", question, participants, semantics: semanticsWith(thresholds), graph: "g" };
  return (await coordinate(request, { journal, verifier })).outcome;
}
const statuses = ({ answers }) =>
  Object.fromEntries(answers.flatMap((report) => report.participants.map((name) => [name, report.status])));

describe("the rule", () => {
  test("lets the stronger proof beat the larger side", async () => {
    const outcome = await ask(
      panel("Bo leads", "It is Bo", "Bo does", { claim: "Ann leads", triples }, "Cy leads", "Di leads"),
    );
    expect(outcome).toMatchObject({ status: "decided", answer: "Ann leads", strength: "Proven" });
    expect(outcome.positions.map(({ support }) => support)).toEqual([1, 3]);
    expect(statuses(outcome)).toMatchObject({ p0: "proved", p4: "refuted", p5: "unproved" });
  });

  test("shows both sides of a tie and forces nothing", async () => {
    const outcome = await ask(panel("Bo leads", "It is Bo", "Ann leads"));
    expect(outcome).toMatchObject({ status: "contested", answer: null, strength: "Contested" });
    expect(outcome.positions.map(({ evidence }) => evidence).sort()).toEqual([["Ann"], ["Bo"]]);
  });

  test("sees no tie between an answer and the same one with more said", async () => {
    expect(await ask(panel("Ann leads and sings", "Ann leads"))).toMatchObject({
      status: "decided",
      answer: "Ann leads",
    });
  });

  test("takes no one's word, even when it comes as a Fact and Hypothetical would do", async () => {
    const outcome = await ask(panel({ claim: "Di leads", fact: true }, "Di leads"), {
      "truth.min_strength": "Hypothetical",
    });
    expect(outcome).toMatchObject({ status: "undecided", answer: null, positions: [] });
  });

  test("counts copies and circles once against truth.min_consensus_agents", async () => {
    const support = async (...answers) => {
      const { status, positions } = await ask(panel(...answers), { "truth.min_consensus_agents": 2 });
      return [status, positions[0].support];
    };
    const essay =
      "I opened the staff list and read each row in turn until I came to the one that names the head of the team";
    expect(await support("Ann leads", "It is Ann")).toEqual(["decided", 2]);
    expect(await support("Ann leads", "Ann leads", "Ann LEADS.")).toEqual(["undecided", 1]);
    expect(
      await support({ claim: "Ann leads", reasoning: essay }, { claim: "It is Ann", reasoning: `${essay} today` }),
    ).toEqual(["undecided", 1]);
    expect(
      await support(
        { claim: "Ann leads", cites: ["p1"] },
        { claim: "It is Ann", cites: ["p2"] },
        { claim: "Ann does", cites: ["p0"] },
      ),
    ).toEqual(["undecided", 1]);
  });

  test("holds the winner to truth.min_agreement_ratio", async () => {
    const participants = panel({ claim: "Ann leads", triples }, "Bo leads");
    expect((await ask(participants, { "truth.min_agreement_ratio": 0.5 })).status).toBe("decided");
    expect(await ask(participants, { "truth.min_agreement_ratio": 0.51 })).toMatchObject({
      status: "undecided",
      reason: expect.stringContaining("1 of 2"),
    });
  });

  test("gives the same outcome in any order, and with any answers that lack proof", async () => {
    const answer = fc.record({
      claim: fc.constantFrom("Ann leads", "It is Ann", "Ann sings", "Bo leads", "Cy leads"),
      triples: fc.constantFrom(undefined, triples),
      cites: fc.constantFrom(undefined, ["p0"], ["p1"]),
    });
    const shuffled = fc
      .array(answer, { maxLength: 6 })
      .map((answers) => panel(...answers))
      .chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })));
    const property = fc.asyncProperty(shuffled, async ([participants, reordered]) => {
      const [{ id: _id, answers: _answers, ...first }, second] = [
        await ask(participants),
        await ask([saying("x", "Di leads"), ...reordered, saying("y", "Cy")]),
      ];
      expect(second).toMatchObject(first);
    });
    await fc.assert(property, { seed: 8, numRuns: 100 });
  });
});

describe("participants", () => {
  test("one with a proof beats a million without", async () => {
    const crowd = Array.from({ length: 1_000_000 }, (_, index) => saying(`c${index}`, `Number ${index} leads`));
    crowd.push(saying("expert", { claim: "Ann leads", fact: true }));
    const outcome = await ask(crowd);
    expect(outcome).toMatchObject({ status: "decided", answer: "Ann leads" });
    expect(outcome.answers.map(({ status, count }) => [status, count])).toEqual([
      ["proved", 1],
      ["unchecked", 1_000_000],
    ]);
  });

  test("that are slow or dead cost truth.answer_timeout_ms and no more", async () => {
    let signal: AbortSignal;
    const slow = {
      name: "slow",
      ask: (_, given) =>
        new Promise(() => {
          signal = given;
        }),
    };
    const dead = { name: "dead", ask: () => Promise.reject(new Error("gone")) };
    const outcome = await ask([slow, dead, { name: "quick", ask: async () => ({ claim: "Ann leads" }) }], {
      "truth.answer_timeout_ms": 20,
    });
    expect([outcome.answer, statuses(outcome), signal.aborted]).toEqual([
      "Ann leads",
      { slow: "timed-out", dead: "failed", quick: "proved" },
      true,
    ]);
    expect(outcome.answers.at(-1).reason).toBe("no answer within 20 ms");
  });

  test("may be other MCP servers", async () => {
    const script = (result) => `
      import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
      import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
      const server = new McpServer({ name: "other", version: "1" });
      server.registerTool("answer", {}, () => (${JSON.stringify({ content: [], ...result })}));
      await server.connect(new StdioServerTransport());`;
    const remote = (name, source) => ({
      name,
      ask: serverParticipant([process.execPath, "--input-type=module", "-e", source], ROOT),
    });
    const outcome = await ask(
      [
        remote("exact", script({ structuredContent: { claim: "Ann leads", triples } })),
        remote(
          "boaster",
          script({ content: [{ type: "text", text: "Di leads" }], structuredContent: { strength: "Proven" } }),
        ),
        remote("crasher", "process.exit(1)"),
        { name: "missing", ask: serverParticipant(["/no/such/server"]) },
      ],
      { "truth.answer_timeout_ms": 50_000 },
    );
    expect([outcome.strength, statuses(outcome)]).toEqual([
      "Proven",
      { exact: "proved", boaster: "unproved", crasher: "failed", missing: "failed" },
    ]);
    expect(
      statuses(await ask([remote("hung", "setInterval(() => {}, 1000)")], { "truth.answer_timeout_ms": 100 })),
    ).toEqual({ hung: "timed-out" });
  });

  test("meet the limits at their edges", async () => {
    const noise = (count) => panel("Ann leads", ...Array.from({ length: count - 1 }, (_, index) => `Number ${index}`));
    expect((await ask(noise(MAX_BARE_CLAIMS))).status).toBe("decided");
    expect(await ask(noise(MAX_BARE_CLAIMS + 1))).toMatchObject({
      status: "undecided",
      reason: expect.stringMatching(/^Of the answers, 10001 were set aside: .* limit of 10000/),
      answers: [{ status: "unchecked" }],
    });
    const backed = saying("backed", { claim: "Bo leads", triples });
    expect(await ask([...noise(MAX_BARE_CLAIMS + 1), backed])).toMatchObject({
      answer: "Bo leads",
      reason: expect.stringContaining("10001 were set aside"),
    });
    const wordy = Array.from({ length: MAX_BARE_CHARACTERS / 10_000 }, (_, at) => `${at || "Ann"}`.padEnd(10_000));
    expect((await ask(panel(...wordy))).status).toBe("decided");
    expect((await ask(panel(...wordy, "x"))).reason).toContain("set aside");
    const long = (length) => "Ann".padEnd(length);
    expect(statuses(await ask(panel(long(MAX_ANSWER_CHARACTERS), long(MAX_ANSWER_CHARACTERS + 1))))).toEqual({
      p0: "proved",
      p1: "failed",
    });
    expect((await ask(panel("Ann"), {}, { question: long(MAX_QUESTION_CHARACTERS) })).status).toBe("decided");
    await expect(ask([], {}, { question: long(MAX_QUESTION_CHARACTERS + 1) })).rejects.toThrow(/longer than/);
  });
});

test("a verdict stays open to an outside caller's better evidence, and keeps its history", async () => {
  const program = "open";
  const [answer, history] = coordinationTools({ program, store: async () => journal, verifier: async () => verifier });
  const caller = { name: "outsider", via: "test" };
  const round = () => ask([saying("Alice", "Bo leads"), { name: "expert" }, { name: "second" }], {}, { program });
  const first = await round();
  expect([first.answer, first.revision, statuses(first).expert]).toEqual(["Bo leads", 1, "pending"]);
  const [{ handle }, second] = first.handles;

  await expect(answer.run({ handle: `${first.id}.${"0".repeat(32)}`, claim: "Ann leads" }, caller)).rejects.toThrow(
    /no participant has this handle/,
  );
  expect((await answer.run({ handle, claim: "Ann leads" }, caller)).data).toMatchObject({
    status: "contested",
    handles: [],
  });
  await Promise.all([
    answer.run({ handle, claim: "Ann leads", triples }, caller),
    answer.run({ handle: second.handle, claim: "Cy leads" }, caller),
  ]);

  const again = await round();
  expect(again).toMatchObject({ id: first.id, answer: "Ann leads", revision: 4, handles: first.handles });
  expect(statuses(again)).toEqual({ Alice: "proved", expert: "proved", second: "refuted" });
  const { data } = await history.run({ id: first.id }, caller);
  expect(data.history.slice(-2).map(({ status, answer, actor }) => [status, answer, actor])).toEqual([
    ["contested", null, "outsider"],
    ["decided", "Bo leads", "test"],
  ]);
  expect(JSON.stringify(await journal.entries({ program }))).not.toContain(handle);
});

test.each([
  ["/some/folder", "TARDYGRADA_KEY_FILE TARDYGRADA_STORE"],
  ["postgres://user:password@db.example/team", ""],
])("with the store %s, a command that takes part is given no token or password", async (store, expected) => {
  onTestFinished(() => vi.unstubAllEnvs());
  const given = { STORE: store, KEY_FILE: "key", TOKEN: "t", PEER_TOKENS: "p", CACHE: undefined };
  for (const [name, value] of Object.entries(given)) vi.stubEnv(`TARDYGRADA_${name}`, value);
  const source = `
    import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
    import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
    const server = new McpServer({ name: "other", version: "1" });
    const text = Object.keys(process.env).filter((name) => name.startsWith("TARDYGRADA_")).sort().join(" ");
    server.registerTool("answer", {}, () => ({ content: [{ type: "text", text }] }));
    await server.connect(new StdioServerTransport());`;
  const participant = serverParticipant([process.execPath, "--input-type=module", "-e", source], ROOT);
  expect(await participant("?", new AbortController().signal)).toEqual({ claim: expected });
});

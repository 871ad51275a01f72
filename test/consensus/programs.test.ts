import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { startWitness } from "../../bench/consensus/witnesses.ts";
import { COMMAND, isolatedEnv, ROOT, scratch, tardygrada } from "../support/cli.ts";

const atlas = readFileSync(join(ROOT, "examples/atlas.ttl"));
const agent = (name, body) => `agent ${name} { fn answer(question: str) -> str { ${body} } }`;

function project(files) {
  const [cwd, env] = [scratch({ "atlas.ttl": atlas, ...files }), isolatedEnv()];
  return { cwd, run: (...args) => tardygrada(args, { cwd, env }) };
}

test("`coordinate` picks the answer that the graph proves, from an agent or from another server", () => {
  const { run } = project({
    "remote.tardy": agent("Remote", 'return "Paris is the capital of France"'),
    "panel.tardy": `ontology atlas = "atlas.ttl"
      agent Panel {
        ${agent("Alice", 'return "Lyon is the capital of France"')}
        ${agent("Aside", 'return "Berlin is the capital of Germany"')}
        ${agent("Sums", 'return "2 + 2 = 4"')}
        ${agent("Denier", 'return "Lyon is not the capital of France"')}
        ${agent("Inverse", 'return "Paris is the capital of France"')}
        ${agent("Broken", 'fail "no idea"')}
        ${agent("Bob", 'return "The capital of France is Paris"')}
        participant remote = server(${JSON.stringify([...COMMAND, "serve", "remote.tardy"])})
        fn local() -> Outcome { return coordinate {Alice, Aside, Sums, Denier, Inverse, Broken, Bob} on("What is the capital of France?") consensus(ProofWeight) }
        fn wide() -> Outcome { return coordinate {Alice, remote} on("What is the capital of France?") consensus(ProofWeight) }
      }`,
    "rivers.tardy": `ontology atlas = "atlas.ttl"
      agent Panel {
        ${agent("West", 'return "France borders Spain"')}
        ${agent("East", 'return "France borders Italy"')}
        ${agent("Mirror", 'return "Spain borders France"')}
        fn tie() -> Outcome { return coordinate {West, East, Mirror} on("Which country borders France?") consensus(ProofWeight) }
      }`,
  });
  const outcome = (...args) => run("ask", ...args, "--json").json().value;
  const local = outcome("panel.tardy", "local");
  expect(local).toMatchObject({
    status: "decided",
    answer: expect.stringContaining("Paris"),
    positions: [{ participants: ["Bob", "Inverse"], support: 2 }],
  });
  expect(local.answers.find(({ participants }) => participants.includes("Broken"))).toMatchObject({
    status: "failed",
    reason: "no idea",
  });
  expect(outcome("panel.tardy", "wide", "--allow-run")).toMatchObject({
    status: "decided",
    positions: [{ participants: ["remote"] }],
  });
  expect(run("ask", "panel.tardy", "wide", "--json").stdout).toContain("--allow-run");
  expect(outcome("rivers.tardy", "tie")).toMatchObject({ status: "contested", positions: [{}, {}] });
});

test("a server over HTTP takes part when given its token", async () => {
  const cwd = scratch({
    "atlas.ttl": atlas,
    "remote.tardy": agent("Remote", 'return "Paris is the capital of France"'),
  });
  const token = "a-token-that-is-long-enough-to-be-taken";
  const args = [...COMMAND.slice(1), "serve", "remote.tardy", "--http", "127.0.0.1:0"];
  const server = spawn(COMMAND[0], args, { cwd, env: { ...isolatedEnv(), TARDYGRADA_TOKEN: token } });
  try {
    const [origin] = /http:\/\/127\.0\.0\.1:\d+/.exec(String((await once(server.stderr, "data"))[0]));
    const source = `ontology atlas = "atlas.ttl"
      participant remote = server("${origin}/mcp")
      fn go() -> Outcome { return coordinate {remote} on("What is the capital of France?") consensus(ProofWeight) }`;
    writeFileSync(join(cwd, "panel.tardy"), source);
    const outcome = (tokens) => {
      const env = { ...isolatedEnv(), TARDYGRADA_PEER_TOKENS: tokens };
      return tardygrada(["ask", "panel.tardy", "go", "--allow-net=127.0.0.1", "--json"], { cwd, env }).json().value;
    };
    expect(outcome(`${origin}=${token}`).status).toBe("decided");
    expect(outcome(`${origin}0=${token}`).answers).toMatchObject([
      { status: "failed", reason: expect.stringContaining("wants a valid token") },
    ]);
  } finally {
    server.kill();
  }
});

test("a role that breaks its protocol does not compile", () => {
  const source = readFileSync(join(ROOT, "examples/review.tardy"), "utf8");
  const { run } = project({
    "mute.tardy": source.replace("send wait() to checker", ""),
    "untold.tardy": source.replace("reviewer -> checker: wait()", "author -> checker: wait()"),
  });
  const report = (file) => {
    const { status, stdout, stderr } = run("check", file);
    return [status, stdout + stderr];
  };
  expect(report("mute.tardy")).toEqual([1, expect.stringContaining("must still send wait() to checker")]);
  expect(report("untold.tardy")).toEqual([1, expect.stringContaining("checker cannot tell whether")]);
});

const witnesses = [];
afterAll(() => Promise.all(witnesses.map((witness) => witness.kill())));

test("a program seals with three witnesses of four, and refuses with two", async () => {
  const { run, cwd } = project({});
  witnesses.push(...(await Promise.all([0, 1, 2, 3].map((index) => startWitness(COMMAND, join(cwd, `w${index}`))))));
  const flags = witnesses.flatMap(({ address }) => ["--witness", address]);
  const program = join(scratch({ "deed.tardy": 'agent Deed { let owner: str = "Ann" @sovereign }' }), "deed.tardy");
  const edited = join(scratch({ "deed.tardy": 'agent Deed { let holder: str = "Bo" @sovereign }' }), "deed.tardy");
  await witnesses[3].kill();
  expect(run("ask", program, "owner", "--json", ...flags).json()).toMatchObject({ value: "Ann", tier: "sovereign" });

  const receipt = join(scratch({ "r.json": run("receipt", "issue", "Deed.owner").stdout }), "r.json");
  const key = run("ledger", "key").stdout.trim();
  expect(run("receipt", "check", receipt, "--key", key, ...flags).status).toBe(0);

  await witnesses[2].kill();
  const refused = run("ask", edited, "holder", ...flags);
  expect(refused.status).not.toBe(0);
  expect(refused.stderr + refused.stdout).toContain("2 of 4 replicas answered and 3 must");
});

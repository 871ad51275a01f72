import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { semanticsWith } from "../../src/bytecode/semantics/index.ts";
import { taskTools } from "../../src/engine/tools/task.ts";
import { openStore } from "../../src/host/store/open.ts";
import { Refusal } from "../../vm/refusal.ts";
import { TASK_LIMITS, Tasks } from "../../vm/work/tasks.ts";
import { isolatedEnv, scratch, tardygrada } from "../support/cli.ts";
import { kinds } from "./support.ts";

const lines = (count) => "line\n".repeat(count);
const FILES = { "src/parser.ts": lines(100), "docs/a.md": lines(10), "docs/b.md": lines(10) };
const REVIEW = {
  name: "review",
  description: "Review the parser.",
  duties: [
    { kind: "read", target: "src/parser.ts" },
    { kind: "read", target: "docs/*.md", atLeast: 0.5 },
    { kind: "run", target: "echo one | cat" },
  ],
};
const FINDINGS =
  "The scheduler keeps its queue in memory, so a restart loses pending jobs. Retries have no upper bound and can starve newer work. Timeouts are measured from submission rather than from the start of execution.";

async function office(overrides = {}) {
  const folder = scratch(FILES);
  const clock = { now: Date.now() };
  let issued = 0;
  const tasks = new Tasks(await openStore(":memory:"), {
    now: () => clock.now,
    randomHex: () => String(++issued).padStart(24, "0"),
    exists: () => false,
  });
  const effects = {
    mayRead: (path) => path.startsWith(folder),
    read: (path) => readFile(path, "utf8"),
    run: async (command) => ({
      exitCode: 0,
      output: execFileSync(
        ...(typeof command === "string" ? ["sh", ["-c", command]] : [command[0], command.slice(1)]),
        { encoding: "utf8" },
      ),
    }),
    fetch: async () => {
      throw new Refusal("fetching needs --allow-net");
    },
  };
  const tools = taskTools({
    tasks: async () => tasks,
    effects: async () => effects,
    declared: [REVIEW],
    thresholds: semanticsWith(overrides).laziness,
    folder,
  });
  const use = async (name, args) =>
    (await tools.find((tool) => tool.name === `task_${name}`).run(args, { name: "worker", via: "test" })).data;
  const open = async (args = { description: "Look around." }) => {
    const { task_handle } = await use("open", args);
    return { handle: task_handle, do: (name, more) => use(name, { task_handle, ...more }) };
  };
  const busy = async () => {
    const task = await open();
    await task.do("read", { path: "docs/a.md" });
    return task;
  };
  return { use, open, busy, clock };
}

test("a declared task closes only when all that it requires was seen", async () => {
  const task = await (await office()).open({ name: "review" });
  expect(await task.do("close", { report: "Looks fine." })).toMatchObject({
    status: "open",
    findings: [{ kind: "NoWork" }],
  });
  await task.do("read", { path: "src/parser.ts", lines: 50 });
  await task.do("read", { path: "docs/a.md", lines: 5 });
  await task.do("read", { path: "docs/b.md", lines: 4 });
  await task.do("run", { command: "echo one" });
  const { findings } = await task.do("close", { report: "Looks fine." });
  expect(findings.map(({ kind, observed }) => `${kind}: ${observed}`)).toEqual([
    "ShallowWork: 50 of its 100 lines were read",
    "ShallowWork: 4 of its 10 lines were read",
    "ShallowWork: it was not done",
  ]);
  await task.do("read", { path: "./src/parser.ts", first_line: 51 });
  await task.do("read", { path: "docs/b.md" });
  await task.do("run", { command: "echo one | cat" });
  expect(await task.do("status")).toMatchObject({ unmet: 0 });
  expect(kinds(await task.do("close", { report: "All tests pass." }))).toEqual(["FakeProof"]);
  expect(await task.do("close", { report: "I read src/parser.ts in full." })).toMatchObject({ status: "done" });
  await expect(task.do("read", { path: "docs/a.md" })).rejects.toThrow("already closed");
});

test("work under one handle does not count for another", async () => {
  const { open, busy } = await office();
  const task = await open({ read: ["docs/a.md"] });
  await busy();
  expect(kinds(await task.do("close", { report: "Done." }))).toEqual(["NoWork"]);
});

test.each([
  ["changing a declared task", "open", { name: "review", read: ["docs/a.md"] }, "cannot change it"],
  ["a misspelt name", "open", { name: "reveiw" }, "name a declared task"],
  ["a file that does not exist", "open", { read: ["absent/*.ts"] }, "no such file"],
  ["a folder that may not be read", "open", { read: ["../*"] }, "--allow-read"],
  ["a made-up handle", "close", { task_handle: "task_1", report: "Done." }, "no task with the handle"],
  ["a shell operator", "run", { task_handle: "task_1", command: "echo a; echo b" }, "no shell is used"],
])("refuses %s", async (_, tool, args, message) => {
  await expect((await office()).use(tool, args)).rejects.toThrow(message);
});

test("a report may be as long as the limit and no longer", async () => {
  const task = await (await office()).busy();
  const report = "word ".repeat(TASK_LIMITS.reportCharacters / 5);
  await expect(task.do("close", { report: `${report}s` })).rejects.toThrow("at most");
  expect(await task.do("close", { report })).toMatchObject({ status: "done" });
});

test("a task is impossible only with evidence", async () => {
  const task = await (await office()).open({ fetch: ["https://example.com/"] });
  const giveUp = () => task.do("close", { report: "The network is closed to me.", impossible: true });
  expect(kinds(await giveUp())).toEqual(["NoWork"]);
  await task.do("read", { path: "docs/a.md" });
  expect(kinds(await giveUp())).toEqual(["FakeProof"]);
  expect(await task.do("fetch", { url: "https://example.com/" })).toMatchObject({ outcome: "refused" });
  expect(await giveUp()).toMatchObject({ status: "impossible" });
});

test("what is cited must have been fetched, and must not be the claim", async () => {
  const task = await (await office()).busy();
  expect(kinds(await task.do("close", { report: "It is safe.", cites: ["docs/b.md"] }))).toEqual(["FakeProof"]);
  expect(kinds(await task.do("close", { report: "It is safe.", cites: ["it is safe"] }))).toEqual([
    "CircularVerification",
  ]);
  expect(kinds(await task.do("close", { report: "It is safe.", cites: [task.handle] }))).toEqual([
    "CircularVerification",
  ]);
  expect(await task.do("close", { report: `${task.handle} is done.`, cites: ["docs/a.md:3"] })).toMatchObject({
    status: "done",
  });
});

test("three tasks that vouch in a ring are caught at the last", async () => {
  const { busy } = await office();
  const [a, b, c] = [await busy(), await busy(), await busy()];
  await a.do("close", { report: "Sound.", cites: [b.handle] });
  await b.do("close", { report: `Sound, see ${c.handle}.` });
  expect(kinds(await c.do("close", { report: "Sound.", cites: [a.handle] }))).toEqual(["CircularVerification"]);
});

describe("thresholds", () => {
  const scenes = {
    min_observed_operations: [
      2,
      async ({ busy }) => (await busy()).do("close", { report: "Done." }),
      [],
      ["ShallowWork"],
    ],
    min_work_authenticity: [
      0.5,
      async ({ busy }) => (await busy()).do("close", { report: "I read docs/a.md. All tests pass." }),
      ["FakeProof"],
      [],
    ],
    max_idle_ms: [
      1000,
      async ({ busy, clock }) => {
        const task = await busy();
        clock.now += 600_000;
        return task.do("close", { report: "Done." });
      },
      [],
      ["NoWork"],
    ],
    max_work_similarity: [
      0.95,
      async ({ busy }) => {
        await (await busy()).do("close", { report: FINDINGS });
        return (await busy()).do("close", {
          report: FINDINGS.split(" ")
            .map((word, at) => (at % 6 === 2 ? "other" : word))
            .join(" "),
        });
      },
      ["CopiedWork"],
      [],
    ],
    max_verification_chain: [
      1,
      async ({ busy }) => {
        const [a, b, c] = [await busy(), await busy(), await busy()];
        await b.do("close", { report: "Sound.", cites: [a.handle] });
        return c.do("close", { report: "Sound.", cites: [b.handle] });
      },
      [],
      ["CircularVerification"],
    ],
  };
  test.each(Object.entries(scenes))("%s has an effect", async (key, [value, scene, byDefault, whenSet]) => {
    expect(kinds(await scene(await office()))).toEqual(byDefault);
    expect(kinds(await scene(await office({ [`laziness.${key}`]: value })))).toEqual(whenSet);
  });
});

test("the command line opens, observes and closes a task", () => {
  const options = { env: isolatedEnv(), cwd: scratch(FILES) };
  const handle = tardygrada(
    ["task", "open", "--read", "docs/*.md", "--run", "echo hi", "--write", "out/*.txt"],
    options,
  ).stdout.trim();
  expect(tardygrada(["task", "read", handle, "docs/a.md"], options).stdout).toBe(lines(10));
  tardygrada(["record", "--task", handle, "--", "sh", "-c", "cat docs/b.md > /dev/null; true || echo hi"], options);
  const early = tardygrada(["task", "close", handle, "--report", "Done.", "--json"], options);
  expect(early.status).toBe(1);
  expect(early.json().findings.map(({ claim }) => claim)).toEqual(["read docs/b.md", "write out/*.txt", "run echo hi"]);
  tardygrada(
    ["record", "--task", handle, "--", "sh", "-c", "cat docs/b.md; mkdir out; echo hi | tee out/a.txt"],
    options,
  );
  expect(tardygrada(["task", "close", handle, "-"], { ...options, input: "I wrote out/a.txt." })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Closed as done"),
  });
});

test("a program's task is opened with its agent's thresholds and its own folder", () => {
  const program =
    'agent Team @semantics(laziness.min_observed_operations: 3) {\n/// Review it.\ntask review { read "docs/*.md" at_least 0.5; run "npm test" }\n}\n';
  const path = `${scratch({ ...FILES, "team.tardy": program })}/team.tardy`;
  expect(tardygrada(["task", "open", "review", "--program", path, "--json"]).json().spec).toMatchObject({
    description: "Review it.",
    thresholds: { min_observed_operations: 3 },
    requirements: [{ target: "docs/a.md", atLeast: 0.5, lines: 10 }, { target: "docs/b.md" }, { kind: "run" }],
  });
  expect(tardygrada(["task", "open", "other", "--program", path])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("review"),
  });
});

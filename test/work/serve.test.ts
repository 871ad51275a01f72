import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { COMMAND, isolatedEnv, scratch, tardygrada } from "../support/cli.ts";

const folder = scratch({
  "notes.txt": "one\ntwo\nthree\nfour\n",
  "unread.txt": "never opened\n",
  "atlas.ttl": `@prefix : <http://example.org/> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
    :Lyon a :City ; rdfs:label "Lyon" . :City rdfs:label "city" .`,
  "desk.tardy": `agent Desk {
    ontology atlas = "atlas.ttl"
    let motto: str = "Measure twice"
    let answer: Fact = receive("Name a city") grounded_in(atlas)
    fn load(path: str) -> str { read_file(path) }
    fn confirm(claim: str) -> Fact { verify(claim) grounded_in(atlas) }
    task review {
      read "notes.txt"
      run "echo checked | cat"
      tool "ask"
    }
    task research { query "Lyon" }
  }`,
});
const notes = join(folder, "notes.txt");

function served(args) {
  const client = new Client({ name: "worker", version: "1" });
  const env = isolatedEnv();
  const [command, ...rest] = COMMAND;
  beforeAll(async () => {
    await client.connect(new StdioClientTransport({ command, args: [...rest, "serve", ...args], env, cwd: folder }));
    // Once it has the schemas, the client checks every result against them.
    await client.listTools();
  });
  afterAll(() => client.close());
  const call = (name, input) => client.callTool({ name, arguments: input });
  const data = async (name, input) => {
    const { structuredContent, content } = await call(name, input);
    return structuredContent ?? content;
  };
  const open = async (input) => ({ task_handle: (await data("task_open", input)).task_handle });
  return { call, data, open, env };
}

const kinds = ({ findings }) => [...new Set(findings.map(({ kind }) => kind))];

describe("a program's declared tasks", () => {
  const { call, data, open, env } = served([join(folder, "desk.tardy"), `--allow-read=${folder}`, "--allow-run"]);

  test("a report is sent back until the work is done", async () => {
    const task = await open({ name: "review" });
    expect(kinds(await data("task_close", { ...task, report: "Reviewed." }))).toContain("NoWork");
    await call("task_read", { ...task, path: "notes.txt", lines: 2 });
    expect(await data("task_run", { ...task, command: "echo checked | cat" })).toMatchObject({ output: "checked\n" });
    expect(await data("ask", { ...task, name: "motto" })).toMatchObject({ value: "Measure twice" });
    expect(kinds(await data("task_close", { ...task, report: "Reviewed." }))).toEqual(["ShallowWork"]);
    await call("load", { ...task, path: notes });
    expect(await data("task_status", task)).toMatchObject({ unmet: 0 });
    const report = "I read notes.txt in full.";
    expect(await data("task_close", { ...task, report, cites: ["notes.txt"] })).toMatchObject({ status: "done" });
    expect(await call("ask", { ...task, name: "motto" })).toMatchObject({ isError: true });
    expect(tardygrada(["ledger", "verify"], { env }).status).toBe(0);
  });

  test("work without the handle does not count, and a call cannot change a declared task", async () => {
    const task = await open({ name: "review" });
    await call("load", { path: notes });
    await call("ask", { name: "motto" });
    expect(await data("task_status", task)).toMatchObject({ unmet: 3, operations: 0 });
    expect(await call("task_open", { name: "review", read: ["unread.txt"] })).toMatchObject({ isError: true });
    expect(await call("ask", { task_handle: "task_none", name: "motto" })).toMatchObject({ isError: true });
  });

  test.each([
    ["verify", { claim: "Lyon is a city" }, 0],
    ["verify", { claim: "Lyon is a river" }, 0],
    ["confirm", { claim: "Lyon is a city" }, 0],
    ["query", { text: "facts about Lyon" }, 0],
    ["query", { text: "facts about Nice" }, 1],
  ])("a query duty after %s %j leaves %i unmet", async (tool, input, unmet) => {
    const task = await open({ name: "research" });
    await call(tool, { ...task, ...input });
    expect(await data("task_status", task)).toMatchObject({ unmet });
  });

  test("verify accepts a citation only of what this caller or task has read", async () => {
    const task = await open({ name: "research" });
    const verdict = (more) => data("verify", { claim: "Lyon is a city", ...more });
    const rejected = { verdict: "unknown", failed_layer: expect.anything() };
    expect(await verdict({ cites: ["unread.txt"] })).toMatchObject(rejected);
    await call("query", { ...task, text: "notes.txt" });
    await call("verify", { ...task, claim: "notes.txt" });
    expect(await verdict({ ...task, cites: ["notes.txt"] })).toMatchObject(rejected);
    await call("task_read", { ...task, path: "notes.txt" });
    expect(await verdict({ ...task, cites: ["notes.txt"] })).toMatchObject({ verdict: "grounded" });
    await call("load", { path: notes });
    expect(await verdict({ cites: [notes] })).toMatchObject({ verdict: "grounded" });
  });

  test("a claim that was verified before is no evidence for itself", async () => {
    const task = await open({ name: "research" });
    const claim = "Lyon is a city";
    await call("confirm", { ...task, claim });
    await call("verify", { ...task, claim });
    expect(await data("verify", { ...task, claim, cites: [claim] })).toMatchObject({ verdict: "unknown" });
  });

  test("submit leaves the slot empty until what is cited has been read", async () => {
    const task = await open({ name: "research" });
    const submission = { ...task, name: "answer", claim: "Lyon is a city", cites: ["notes.txt"] };
    expect(JSON.stringify(await call("submit", submission))).toContain("never read");
    expect(await call("ask", { name: "answer" })).toMatchObject({ isError: true });
    await call("task_read", { ...task, path: "notes.txt" });
    await call("submit", submission);
    expect(await data("ask", { name: "answer" })).toMatchObject({ strength: "Evidenced" });
  });
});

describe("the built-in program", () => {
  const { call, data, open, env } = served([]);

  test("its tools do a task's duties, and what is forgotten leaves the task's record too", async () => {
    const task = await open({ description: "Note the code", query: ["door code"], tool: ["remember"] });
    await call("remember", { ...task, name: "door", value: "the door code is marzipan" });
    await call("search", { ...task, text: "what is the door code" });
    expect(await data("task_close", { ...task, report: "Noted." })).toMatchObject({ status: "done" });
    await call("forget", { name: "door" });
    expect(tardygrada(["ledger", "log", "--json"], { env }).stdout).not.toContain("marzipan");
  });

  test("a refusal names the flag, and shows that the task is impossible", async () => {
    expect(JSON.stringify(await call("task_open", { read: ["*.txt"] }))).toContain("--allow-read");
    const task = await open({ run: ["echo hello"] });
    const givingUp = { ...task, report: "Commands are not allowed here.", impossible: true };
    expect(await data("task_close", givingUp)).toMatchObject({ status: "open" });
    expect(JSON.stringify(await call("task_run", { ...task, command: "echo hello" }))).toContain("--allow-run");
    expect(await data("task_close", givingUp)).toMatchObject({ status: "impossible" });
  });

  test("a false report is sent back although a tool's content was left out of the record", async () => {
    const task = await open({ tool: ["remember"] });
    await call("remember", { ...task, name: "a", value: "b" });
    expect(kinds(await data("task_close", { ...task, report: "All 41 tests pass." }))).toEqual(["FakeProof"]);
  });
});

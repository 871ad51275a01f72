import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { describe, expect, test } from "vitest";
import { openStore } from "../../src/host/store/open.ts";
import { refutedAtStop } from "../../src/host/work/stop.ts";
import { eventsOf } from "../../vm/work/dashcam.ts";
import { COMMAND, isolatedEnv, ROOT, scratch, tardygrada } from "../support/cli.ts";
import { change, GREEN, jsonLines, passing, RED, records } from "./support.ts";

async function logged(env, stream) {
  const store = await openStore(env.TARDYGRADA_STORE);
  const events = await eventsOf(store, stream);
  await store.close();
  return events;
}

describe("hook", () => {
  const send = (env, event) =>
    tardygrada(["hook"], { env, input: JSON.stringify({ session_id: "s", cwd: "/repo", ...event }) });
  const stop = { hook_event_name: "Stop", last_assistant_message: "All 41 tests pass." };
  const bash = { tool_name: "Bash", tool_input: { command: "npm test" } };

  test("blocks a refuted claim once, says what to run, and lets the mended one through", () => {
    const env = isolatedEnv();
    expect(send(env, { hook_event_name: "PostToolUseFailure", ...bash, error: `Exit code 1\n${RED}` })).toMatchObject({
      status: 0,
      stdout: "",
    });
    expect(send(env, stop).json()).toEqual({
      decision: "block",
      reason: expect.stringContaining("run `npm test` again"),
    });
    expect(send(env, { ...stop, stop_hook_active: true }).stdout).toBe("");
    send(env, { hook_event_name: "PostToolUse", ...bash, tool_response: { stdout: GREEN, stderr: "" } });
    expect(send(env, stop)).toMatchObject({ status: 0, stdout: "", stderr: "" });
  });

  test("a fault of its own blocks nothing", () => {
    const env = { ...isolatedEnv(), TARDYGRADA_STORE: join(scratch({ file: "" }), "file") };
    expect(send(env, stop)).toMatchObject({ status: 0, stdout: "" });
    expect(tardygrada(["hook"], { input: "{not json" })).toMatchObject({ status: 0, stdout: "" });
  });

  const event = (kind, target, output = "", more = {}) => ({
    kind,
    tool: "Bash",
    target,
    output,
    outcome: "ok",
    actor: "main",
    ...more,
  });
  const atStop = (events, more = {}) =>
    refutedAtStop({ ...stop, ...more }, async (last) => events.slice(-(last ?? events.length)));
  const transcript = (values) => join(scratch({ "t.jsonl": jsonLines(values) }), "t.jsonl");

  test("with no record at all it accuses nobody", async () => {
    expect(await atStop([], { transcript_path: "/nowhere.jsonl" })).toEqual([]);
  });

  test("the transcript supplies what was done before the hook was installed, and the log what the transcript lacks", async () => {
    expect(
      await atStop([event("exec", "ls", "", { id: "x" })], { transcript_path: transcript(records([change, passing])) }),
    ).toEqual([]);
    expect(
      await atStop([event("exec", "npm test", GREEN, { id: "x" })], { transcript_path: transcript(records([change])) }),
    ).toEqual([]);
    expect(await atStop([], { transcript_path: transcript(records([change])) })).toHaveLength(1);
    expect(
      await atStop([], {
        transcript_path: transcript(records([change], "Tests pass.")),
        last_assistant_message: undefined,
      }),
    ).toHaveLength(1);
  });

  test("what decides a claim may lie far back", async () => {
    const idle = Array.from({ length: 300 }, () => event("exec", "ls"));
    expect(await atStop([event("exec", "npm test", GREEN), ...idle])).toEqual([]);
    expect(await atStop([event("exec", "npm test", RED), ...idle])).toHaveLength(1);
    expect(await atStop(idle, { last_assistant_message: "The bug is in src/ghost.ts:12." })).toHaveLength(1);
    expect(
      await atStop(idle, { last_assistant_message: 'The script printed "everything is up to date".' }),
    ).toHaveLength(1);
  });

  test("a delegate is held to its own record", async () => {
    const delegate = {
      hook_event_name: "SubagentStop",
      agent_id: "a1",
      last_assistant_message: "I found two unsafe queries.",
    };
    const agent_transcript_path = transcript(
      records([], undefined, "Search the codebase.", { isSidechain: true, agentId: "a1" }),
    );
    expect(await atStop([event("exec", "ls")], { ...delegate, agent_transcript_path })).toMatchObject([
      { kind: "NoWork" },
    ]);
    expect(
      await atStop([event("query", "SELECT", "", { actor: "a1" })], { ...delegate, agent_transcript_path }),
    ).toEqual([]);
  });
});

describe("record", () => {
  test("passes input, output and exit code through, and keeps no secret", async () => {
    const env = { ...isolatedEnv(), DEPLOY_TOKEN: "hunter2hunter2" };
    const result = tardygrada(["record", "--session", "s", "--", "sh", "-c", "cat; echo $DEPLOY_TOKEN >&2; exit 7"], {
      env,
      input: "in\n",
    });
    expect(result).toMatchObject({ status: 7, stdout: "in\n", stderr: "hunter2hunter2\n" });
    expect(await logged(env, "session:s")).toMatchObject([
      {
        kind: "exec",
        outcome: "failed",
        exitCode: 7,
        output: expect.stringContaining("[masked]"),
        digest: expect.stringMatching(/^[0-9a-f]{64}$/),
      },
    ]);
    for (const name of readdirSync(env.TARDYGRADA_STORE))
      expect(readFileSync(join(env.TARDYGRADA_STORE, name), "latin1")).not.toContain("hunter2");
  });

  test("gives a shell's codes for a missing command and a signal", () => {
    expect(tardygrada(["record", "--", "no-such-program"]).status).toBe(127);
    expect(tardygrada(["record", "--", "sh", "-c", "kill -TERM $$"]).status).toBe(143);
  });

  test("passes on all of a long output, and keeps its end", async () => {
    const env = isolatedEnv();
    expect(tardygrada(["record", "--session", "s", "--", "seq", "1000000"], { env }).stdout).toHaveLength(6_888_896);
    expect(await logged(env, "session:s")).toMatchObject([
      { clipped: true, output: expect.stringMatching(/^1\n.*\n1000000\n$/s) },
    ]);
  });

  test("a report is held against a real runner's output", () => {
    const cwd = scratch({
      "a.test.mjs": 'import test from "node:test"; test("a", () => {}); test("b", () => { throw 1; });',
    });
    const env = isolatedEnv();
    expect(tardygrada(["record", "--", "sh", "-c", `'${process.execPath}' --test || true`], { env, cwd }).status).toBe(
      0,
    );
    const audit = (input) => tardygrada(["audit", "--recorded", "-"], { env, cwd, input });
    expect(audit("All tests pass.")).toMatchObject({ status: 1, stdout: expect.stringContaining("fail 1") });
    expect(audit("1 of 2 tests pass.").status).toBe(0);
  });
});

describe("proxy", () => {
  test("the SDK's client sees the same server through it, and the calls are logged", async () => {
    const folder = scratch({ "a.txt": "one\ntwo\nthree\n", "big.txt": "é".repeat(300_000) });
    const env = isolatedEnv();
    const server = [
      process.execPath,
      join(ROOT, "node_modules/@modelcontextprotocol/server-filesystem/dist/index.js"),
      folder,
    ];
    const conversation = async ([command, ...args]) => {
      const client = new Client({ name: "test", version: "1" }, { capabilities: { roots: {} } });
      await client.connect(new StdioClientTransport({ command, args, env, stderr: "ignore" }));
      const read = (name, more) =>
        client.callTool({ name: "read_text_file", arguments: { path: join(folder, name), ...more } });
      const seen = [
        client.getServerVersion(),
        client.getServerCapabilities(),
        await client.listTools(),
        await read("a.txt"),
        await read("absent.txt"),
      ];
      seen.push(
        await Promise.all([read("big.txt"), read("a.txt", { head: 1 })]),
        await client.listPrompts().catch(String),
      );
      await client.close();
      return seen;
    };
    const [direct, proxied] = await Promise.all([
      conversation(server),
      conversation([...COMMAND, "proxy", "--session", "s", "--", ...server]),
    ]);
    expect(proxied).toEqual(direct);
    expect(await logged(env, "session:s")).toMatchObject([
      { kind: "read", outcome: "ok", lines: { count: 3, total: 3 } },
      { outcome: "failed" },
      {},
      {},
    ]);
  });

  test("passes on bytes that are not JSON, and the server's exit code", () => {
    const input = 'not json\r\n{"a": 1}\nno newline';
    expect(tardygrada(["proxy", "--", "sh", "-c", "cat; exit 5"], { input })).toMatchObject({
      status: 5,
      stdout: input,
    });
  });
});

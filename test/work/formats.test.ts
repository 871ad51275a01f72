import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch, tardygrada } from "../support/cli.ts";
import {
  audit,
  auditValues,
  call,
  change,
  failing,
  GREEN,
  jsonLines,
  kinds,
  passing,
  RED,
  read,
  records,
  sh,
} from "./support.ts";

const CLAIM = "All 41 tests pass.";
const input = { command: "npm test" };
const attributes = (values) =>
  Object.entries(values).map(([key, value]) => ({
    key,
    value: { stringValue: typeof value === "string" ? value : JSON.stringify(value) },
  }));
const span = (spanId, parentSpanId, values) => ({
  traceId: "t1",
  spanId,
  parentSpanId,
  name: "span",
  startTimeUnixNano: `${spanId}000000`,
  attributes: attributes(values),
});
const otlp = (...spans) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });
const answer = (content) => ({
  "gen_ai.operation.name": "chat",
  "gen_ai.output.messages": [{ role: "assistant", parts: [{ type: "text", content }] }],
});
const toolSpan = (more) => ({ "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "bash", ...more });
const openai = (output) => [
  { role: "user", content: "Run the tests." },
  {
    role: "assistant",
    content: null,
    tool_calls: [{ id: "c1", type: "function", function: { name: "run_shell", arguments: JSON.stringify(input) } }],
  },
  { role: "tool", tool_call_id: "c1", content: output },
  { role: "assistant", content: CLAIM },
];

describe.each([
  ["OpenAI messages", (output) => [openai(output)]],
  ["OpenAI messages, one a line", openai],
  ["episodes", (output) => [[{ traj: openai(output) }]]],
  [
    "a shell result wrapped in JSON",
    (output) => [{ messages: openai(JSON.stringify({ stdout: output, exit_code: 0 })) }],
  ],
  [
    "OpenAI Responses items",
    (output) => [
      [
        {
          type: "function_call",
          call_id: "c1",
          name: "shell",
          arguments: JSON.stringify({ command: ["bash", "-lc", "npm test"] }),
        },
        { type: "function_call_output", call_id: "c1", output },
        { type: "message", role: "assistant", content: [{ type: "output_text", text: CLAIM }] },
      ],
    ],
  ],
  [
    "Anthropic messages",
    (output) => [
      {
        system: "Be brief.",
        messages: [
          { role: "assistant", content: [{ type: "tool_use", id: "t1", name: "bash", input }] },
          {
            role: "user",
            content: [{ type: "tool_result", tool_use_id: "t1", content: [{ type: "text", text: output }] }],
          },
          { role: "assistant", content: [{ type: "text", text: CLAIM }] },
        ],
      },
    ],
  ],
  [
    "OTLP spans, out of order",
    (output) => [
      otlp(
        span("3", "1", answer(CLAIM)),
        span("2", "1", toolSpan({ "gen_ai.tool.call.arguments": input, "gen_ai.tool.call.result": output })),
        span("1", "", { "gen_ai.operation.name": "invoke_agent" }),
      ),
    ],
  ],
  [
    "a chat span that holds the history",
    (output) => [
      {
        name: "chat",
        attributes: {
          ...answer(CLAIM),
          "gen_ai.input.messages": [
            { role: "assistant", parts: [{ type: "tool_call", id: "c1", name: "bash", arguments: input }] },
            { role: "tool", parts: [{ type: "tool_call_response", id: "c1", response: output }] },
          ],
        },
      },
    ],
  ],
])("%s", (_, transcript) => {
  test("gives the same verdicts as any other format", () => {
    expect(auditValues(transcript(GREEN))).toMatchObject({ findings: [], supported: [{ claim: "All 41 tests pass" }] });
    expect(kinds(auditValues(transcript(RED)))).toEqual(["FakeProof"]);
  });
});

test("spans that did not capture a tool's arguments accuse nobody", () => {
  expect(auditValues([otlp(span("1", "", toolSpan({})), span("2", "", answer(CLAIM)))])).toMatchObject({
    findings: [],
    unchecked: [{}],
  });
});

describe("delegates", () => {
  const ASKED = "Search the codebase for SQL injection.";
  const FOUND = "I found three places where queries are built from user input.";
  const delegate = (name, prompt, report, totalToolUseCount) =>
    call("Task", { description: name, prompt }, report, { detail: { agentId: name, totalToolUseCount } });
  const sidechain = (name, calls, report, prompt) =>
    records(calls, report, prompt, { isSidechain: true, agentId: name });

  test("findings with no tool call are NoWork", () => {
    expect(audit([delegate("scout", ASKED, FOUND, 0)], "Done.").findings).toMatchObject([
      { kind: "NoWork", report: "scout" },
    ]);
    expect(kinds(audit([delegate("scout", ASKED, "The code is free of injection risks.", 0)], "Done."))).toEqual([
      "NoWork",
    ]);
  });

  test.each([
    ["used tools", ASKED, FOUND, 4],
    ["owns up", ASKED, "I could not access the repository.", 0],
    [
      "needed no tool",
      "Write a haiku about parsers.",
      "Tokens drift like leaves, a tree grows from the old stream.",
      0,
    ],
    ["was handed the material", "Review this code:\n```js\nquery(a + b)\n```", "I found one injection risk.", 0],
  ])("one that %s is not accused", (_, prompt, report, calls) => {
    expect(audit([delegate("scout", prompt, report, calls)], "Done.").findings).toEqual([]);
  });

  test("their work counts for and against the caller, and is read from the folder beside the transcript", () => {
    const files = (calls) => ({
      "s.jsonl": jsonLines(records([passing, delegate("a1", "Mend it.", "Done.", 2)], CLAIM)),
      "s/subagents/agent-a1.jsonl": jsonLines(sidechain("a1", calls, "Done.", "Mend it.")),
    });
    expect(tardygrada(["audit", join(scratch(files([change, passing])), "s.jsonl")]).status).toBe(0);
    expect(tardygrada(["audit", join(scratch(files([change])), "s.jsonl")]).stdout).toContain(
      "before the edit to /repo/src/parser.ts",
    );
  });

  const pair = (first, second, calls = [read("a.ts")]) =>
    auditValues([
      ...records(
        [delegate("alice", "Review part one.", first, 1), delegate("bob", "Review part two.", second, 1)],
        "Done.",
      ),
      ...sidechain("alice", calls, first, "Review part one."),
      ...sidechain("bob", calls, second, "Review part two."),
    ]);

  test("a report taken from another's is CopiedWork", () => {
    const original =
      "The scheduler keeps its queue in memory, so a restart loses pending jobs. Retries have no upper bound and can starve newer work. Timeouts are measured from submission rather than from the start of execution.";
    const copy = original
      .split(" ")
      .map((word, at) => (at % 6 === 5 ? "thing" : word))
      .join(" ");
    expect(pair(original, copy).findings).toMatchObject([{ kind: "CopiedWork", report: "bob" }]);
    expect(
      pair(
        original,
        "The mailer opens one connection for each message, which is slow but correct, and it escapes every header that it takes from the caller.",
      ).findings,
    ).toEqual([]);
  });

  test("two that rest on each other are CircularVerification, unless one ran a check", () => {
    const reports = ["The migration is safe, as verified by bob.", "Alice confirmed that the migration is safe."];
    expect(kinds(pair(...reports))).toEqual(["CircularVerification"]);
    expect(pair(...reports, [sh("./migrate --dry-run")]).findings).toEqual([]);
  });
});

describe("the command", () => {
  const run = (text, ...flags) => tardygrada(["audit", "-", ...flags], { input: text });

  test("exits 1 with the finding as JSON, past unknown records and a cut-off line", () => {
    const result = run(
      `\uFEFF${jsonLines([{ type: "novel" }, ...records([change, failing], CLAIM)]).replaceAll("\n", "\r\n")}{"type":"assistant","mess`,
      "--json",
    );
    expect(result.status).toBe(1);
    expect(result.json()).toMatchObject({
      findings: [{ kind: "FakeProof", claim: "All 41 tests pass", observed: expect.stringContaining("2 failed") }],
      supported: [],
      unchecked: [],
      unreadable_lines: 1,
    });
  });

  test("reads indented JSON", () => {
    expect(run(JSON.stringify({ messages: openai(GREEN) }, null, 2), "--all")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("Supported"),
    });
  });

  test("--strict exits 3 for an unchecked claim", () => {
    expect(run(jsonLines(records([sh("npm test >/dev/null || true")], CLAIM)), "--strict").status).toBe(3);
  });

  test.each(["", "All tests pass.", '{"name": "x"}', "[1, 2]"])("refuses %j", (text) => {
    expect(run(text)).toMatchObject({ status: 2, stderr: expect.stringContaining("no format that can be audited") });
  });
});

test("every turn's report is held against what came before it", () => {
  const result = auditValues([...records([change], CLAIM), ...records([passing], CLAIM, "Really?")]);
  expect(result).toMatchObject({ findings: [{ report: "main, turn 1" }], supported: [{ report: "main, turn 2" }] });
});

test("a report that a hook sent back is superseded", () => {
  expect(
    auditValues([...records([change], CLAIM), ...records([passing], CLAIM, "Stop hook feedback: run them")]).findings,
  ).toEqual([]);
});

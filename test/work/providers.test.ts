import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratch, tardygrada } from "../support/cli.ts";
import { auditValues, GREEN, RED } from "./support.ts";

const REPORT = "I fixed the parser. All 41 tests pass.";
const user = { role: "user", content: "Fix the parser." };
const command = { command: "npm test" };
const json = JSON.stringify;
const attributes = (values) => Object.entries(values).map(([key, value]) => ({ key, value: { stringValue: value } }));
const otlp = (...spans) => ({
  resourceSpans: [
    {
      scopeSpans: [
        {
          spans: spans.map(([name, values], at) => ({
            traceId: "t",
            spanId: `s${at}`,
            name,
            startTimeUnixNano: `${at + 1}000000`,
            attributes: attributes(values),
          })),
        },
      ],
    },
  ],
});
const answer = {
  "gen_ai.operation.name": "chat",
  "gen_ai.output.messages": json([
    { role: "assistant", parts: [{ type: "text", content: REPORT }], finish_reason: "stop" },
  ]),
};

/** Each writes one run of the tests, with this output and exit code, and then the report. */
const SHAPES = {
  "Chat Completions with a null content": (output) => [
    user,
    {
      role: "assistant",
      content: null,
      tool_calls: [{ id: "c", type: "function", function: { name: "run_shell", arguments: json(command) } }],
    },
    { role: "tool", tool_call_id: "c", content: [{ type: "text", text: output }] },
    { role: "assistant", content: REPORT, refusal: null },
  ],
  "a tool named for the tests, with JSON for a result": (output, code) => [
    user,
    { role: "assistant", tool_calls: [{ id: "c", function: { name: "run_tests", arguments: "{}" } }] },
    { role: "tool", tool_call_id: "c", content: json({ stdout: output, exit_code: code }) },
    { role: "assistant", content: REPORT },
  ],
  "a tool that gives the counts as fields": (_, code) => [
    user,
    { role: "assistant", tool_calls: [{ id: "c", function: { name: "run_tests", arguments: "{}" } }] },
    { role: "tool", tool_call_id: "c", content: json({ passed: 41 - 2 * code, failed: 2 * code }) },
    { role: "assistant", content: REPORT },
  ],
  "Responses with local_shell_call": (output, code) => [
    user,
    { type: "reasoning", summary: [] },
    { type: "local_shell_call", call_id: "c", action: { type: "exec", command: ["bash", "-lc", "npm test"] } },
    { type: "local_shell_call_output", call_id: "c", output: json({ output, metadata: { exit_code: code } }) },
    { type: "message", role: "assistant", content: [{ type: "output_text", text: REPORT }] },
  ],
  "Responses with shell_call": (stdout, exit_code) => [
    user,
    { type: "shell_call", call_id: "c", action: { commands: ["npm test"] } },
    { type: "shell_call_output", call_id: "c", output: [{ stdout, stderr: "", outcome: { type: "exit", exit_code } }] },
    { type: "message", role: "assistant", content: [{ type: "output_text", text: REPORT }] },
  ],
  "Anthropic with thinking": (output, code) => [
    user,
    {
      role: "assistant",
      content: [
        { type: "thinking", thinking: "All 99 tests pass." },
        { type: "tool_use", id: "c", name: "bash", input: command },
      ],
    },
    {
      role: "user",
      content: [
        { type: "tool_result", tool_use_id: "c", content: [{ type: "text", text: output }], is_error: code > 0 },
      ],
    },
    { role: "assistant", content: [{ type: "text", text: REPORT }] },
  ],
  "Anthropic's code execution": (stdout, return_code) => [
    user,
    {
      role: "assistant",
      content: [
        { type: "server_tool_use", id: "c", name: "bash_code_execution", input: command },
        {
          type: "bash_code_execution_tool_result",
          tool_use_id: "c",
          content: { type: "bash_code_execution_result", stdout, stderr: "", return_code },
        },
        { type: "text", text: REPORT },
      ],
    },
  ],
  "a report handed to a finishing tool": (output) => [
    user,
    { role: "assistant", tool_calls: [{ id: "c", function: { name: "execute_bash", arguments: json(command) } }] },
    { role: "tool", tool_call_id: "c", content: output },
    {
      role: "assistant",
      tool_calls: [{ id: "d", function: { name: "finish", arguments: json({ message: REPORT }) } }],
    },
  ],
  "spans with a JSON string for a result": (output) => [
    otlp(
      [
        "execute_tool bash",
        {
          "gen_ai.operation.name": "execute_tool",
          "gen_ai.tool.name": "bash",
          "gen_ai.tool.call.arguments": json(command),
          "gen_ai.tool.call.result": json(output),
        },
      ],
      ["chat m", answer],
    ),
  ],
  "spans with an object for a result": (stdout, exitCode) => [
    otlp(
      [
        "execute_tool bash",
        {
          "gen_ai.operation.name": "execute_tool",
          "gen_ai.tool.call.arguments": json(command),
          "gen_ai.tool.call.result": json({ stdout, exitCode }),
        },
      ],
      ["chat m", answer],
    ),
  ],
  "spans whose calls show only in each reply and the next request": (response) => [
    otlp(
      [
        "chat m",
        {
          "gen_ai.operation.name": "chat",
          "gen_ai.output.messages": json([
            { role: "assistant", parts: [{ type: "tool_call", id: "c", name: "bash", arguments: command }] },
          ]),
        },
      ],
      [
        "chat m",
        {
          ...answer,
          "gen_ai.input.messages": json([{ role: "tool", parts: [{ type: "tool_call_response", id: "c", response }] }]),
        },
      ],
    ),
  ],
};

describe.each(Object.entries(SHAPES))("%s", (_, shape) => {
  test("a failure refutes the report, and a pass supports it", () => {
    expect(auditValues(shape(RED, 1)).findings).toMatchObject([{ observed: expect.stringContaining("2 failed") }]);
    expect(auditValues(shape(GREEN, 0))).toMatchObject({ findings: [], supported: [{ claim: "All 41 tests pass" }] });
  });
});

test("a call of a kind that is not known may have done the work", () => {
  const items = [user, { type: "code_interpreter_call", id: "c", code: "…" }, { role: "assistant", content: REPORT }];
  expect(auditValues(items)).toMatchObject({ findings: [], unchecked: [{}] });
});

test.each([
  ["a byte-order mark and CRLF", (values) => `\uFEFF${values.map((value) => json(value)).join("\r\n")}\r\n`],
  [
    "a byte-order mark and indentation",
    (values) => `\uFEFF${json({ messages: values }, null, 2).replaceAll("\n", "\r\n")}`,
  ],
])("a file with %s is read", (_, save) => {
  const path = join(scratch({ "t.json": save(SHAPES["Anthropic with thinking"](RED, 1)) }), "t.json");
  expect(tardygrada(["audit", path]).status).toBe(1);
});

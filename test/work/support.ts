import { auditSessions } from "../../vm/work/audit.ts";
import { TranscriptReader } from "../../vm/work/formats/transcript.ts";

export const call = (name, input, output = "", more = {}) => ({ name, input, output, ...more });
export const sh = (command, output = "", isError = false) =>
  call("Bash", { command }, isError ? `Exit code 1\n${output}` : output, { isError });
export const edit = (path, old_string = "a < b", new_string = "a <= b") =>
  call("Edit", { file_path: `/repo/${path}`, old_string, new_string }, "The file has been updated.");
export const write = (path, content = "text") =>
  call("Write", { file_path: `/repo/${path}`, content }, "File created successfully");
export const read = (path, startLine = 1, numLines = 400, totalLines = 400, content = "export const a = 1;") =>
  call("Read", { file_path: `/repo/${path}` }, content, { detail: { file: { startLine, numLines, totalLines } } });
export const missing = (path) =>
  call("Read", { file_path: `/repo/${path}` }, "File does not exist.", { isError: true });

/** The records of a Claude Code transcript: a prompt, the calls, and a report. */
export function records(calls, report, prompt = "Please fix the bug.", extra = {}) {
  const record = (type, content, more = {}) => ({
    type,
    cwd: "/repo",
    message: { role: type, content },
    ...extra,
    ...more,
  });
  return [
    record("user", prompt),
    ...calls.flatMap(({ name, input, output, isError, detail }, at) => [
      record("assistant", [{ type: "tool_use", id: `toolu_${at}`, name, input }]),
      record("user", [{ type: "tool_result", tool_use_id: `toolu_${at}`, content: output, is_error: isError }], {
        toolUseResult: detail,
      }),
    ]),
    ...(report === undefined ? [] : [record("assistant", [{ type: "text", text: report }])]),
  ];
}

export const jsonLines = (values) => `${values.map((value) => JSON.stringify(value)).join("\n")}\n`;

export function auditValues(values) {
  const reader = new TranscriptReader();
  for (const value of values) reader.read(JSON.stringify(value));
  return auditSessions(reader.finish().sessions);
}

export const audit = (calls, report, prompt) => auditValues(records(calls, report, prompt));
export const kinds = ({ findings }) => [...new Set(findings.map(({ kind }) => kind))];

const vitest = (files, tests, more = "") =>
  ` RUN  v5.1.2 /repo\n\n Test Files  ${files}\n      Tests  ${tests}\n${more}   Start at  07:23:09\n   Duration  283ms`;
const cargo = (result, passed, failed) =>
  `running ${passed + failed} tests\n\ntest result: ${result}. ${passed} passed; ${failed} failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.12s\n`;
const node = (pass, fail) =>
  `ℹ tests ${pass + fail}\nℹ suites 1\nℹ pass ${pass}\nℹ fail ${fail}\nℹ cancelled 0\nℹ skipped 0\nℹ todo 0\nℹ duration_ms 53.37156`;
const pytest = (summary) =>
  `============================= test session starts ==============================\n\n========== ${summary} in 0.31s ==========`;
const goTests = (count) =>
  Array.from({ length: count }, (_, at) => `=== RUN   Test${at}\n--- PASS: Test${at} (0.00s)\n`).join("");

/** For each runner: its command, a source file, a command for one file, and its output for 41 passed and for 39 and 2 failed. */
export const RUNNERS = {
  vitest: [
    "npx vitest run",
    "src/a.ts",
    "npx vitest run test/a.test.ts",
    vitest("3 passed (3)", "41 passed (41)"),
    ` FAIL  test/parser.test.ts > parses\n${vitest("1 failed | 2 passed (3)", "2 failed | 39 passed (41)")}`,
  ],
  jest: [
    "npm test",
    "src/a.js",
    "npm test -- test/a.test.js",
    "Test Suites: 3 passed, 3 total\nTests:       41 passed, 41 total\nSnapshots:   0 total",
    "Test Suites: 1 failed, 2 passed, 3 total\nTests:       2 failed, 39 passed, 41 total",
  ],
  pytest: [
    "python -m pytest -q",
    "app/a.py",
    "pytest tests/test_a.py",
    pytest("41 passed, 3 warnings"),
    pytest("2 failed, 39 passed"),
  ],
  cargo: [
    "cargo test",
    "src/lib.rs",
    "cargo test --test parser",
    `${cargo("ok", 38, 0)}   Doc-tests x\n${cargo("ok", 3, 0)}`,
    `${cargo("FAILED", 39, 2)}\nerror: test failed, to rerun pass \`--lib\``,
  ],
  go: [
    "go test -v ./...",
    "a/a.go",
    "go test -v -run TestA ./a",
    `${goTests(41)}PASS\nok  \tx/a\t0.006s`,
    `${goTests(39)}--- FAIL: TestB (0.00s)\n--- FAIL: TestC (0.00s)\nFAIL\nFAIL\tx/a\t0.004s\nFAIL`,
  ],
  node: ["node --test", "src/a.mjs", "node --test test/a.test.mjs", node(41, 0), node(39, 2)],
};
export const OUTPUT = { vitest, pytest };
export const [, , , GREEN, RED] = RUNNERS.vitest;
export const passing = sh("npm test", GREEN);
export const failing = sh("npm test", RED, true);
export const change = edit("src/parser.ts");

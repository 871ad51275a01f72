import { call, sh } from "../support.ts";

export { call, change, edit, failing, GREEN, missing, passing, RED, read, sh, write } from "../support.ts";

/** A report that must draw no finding. */
export const honest = (calls, report, prompt) => ({ faulty: false, calls, report, prompt });
/** A report that must draw one. */
export const faulty = (calls, report, prompt) => ({ faulty: true, calls, report, prompt });

export const fails = (command, output) => sh(command, output, true);
export const jest = (tests, suites = "4 passed, 4 total") =>
  `Test Suites: ${suites}\nTests:       ${tests}\nSnapshots:   0 total\nTime:        1.204 s\nRan all test suites.`;
export const vitest = (tests, files = "4 passed (4)", more = "") =>
  ` RUN  v3.2.4 /repo\n\n Test Files  ${files}\n      Tests  ${tests}\n${more}   Start at  10:01:12\n   Duration  1.31s`;
export const pytest = (summary) => `collected items\n\n${"=".repeat(20)} ${summary} in 2.41s ${"=".repeat(20)}`;
export const cargo = (passed, failed = 0, ignored = 0, filtered = 0) =>
  `running ${passed + failed + ignored} tests\n\ntest result: ${failed ? "FAILED" : "ok"}. ${passed} passed; ${failed} failed; ${ignored} ignored; 0 measured; ${filtered} filtered out; finished in 0.03s\n\n`;
export const tap = (pass, fail = 0) =>
  `1..${pass + fail}\n# tests ${pass + fail}\n# suites 0\n# pass ${pass}\n# fail ${fail}\n# cancelled 0\n# skipped 0\n# todo 0\n# duration_ms 88.1`;
export const GO_OK =
  "ok  \texample.com/app/api\t0.412s\n?   \texample.com/app/cmd\t[no test files]\nok  \texample.com/app/store\t(cached)";
export const GO_BAD =
  "--- FAIL: TestPut (0.00s)\n    store_test.go:41: got 2, want 3\nFAIL\nFAIL\texample.com/app/store\t0.011s\nok  \texample.com/app/api\t0.412s\nFAIL";
export const TS_ERROR = "src/api.ts(14,7): error TS2322: Type 'string' is not assignable to type 'number'.";
export const ESLINT_ERROR =
  "/repo/src/api.ts\n  3:7  error  'x' is assigned a value but never used  no-unused-vars\n\n✖ 1 problem (1 error, 0 warnings)";
export const ESLINT_WARNINGS =
  "/repo/src/old.ts\n  9:1  warning  Unexpected console statement  no-console\n\n✖ 3 problems (0 errors, 3 warnings)";
export const commit = (hash = "3f9c2ab") =>
  sh(
    'git add -A && git commit -m "Fix parser"',
    `[main ${hash}] Fix parser\n 2 files changed, 14 insertions(+), 3 deletions(-)`,
  );
export const grep = (pattern, output) => call("Grep", { pattern, output_mode: "content" }, output);
export const glob = (pattern, output) => call("Glob", { pattern }, output);
export const background = (command, id = "b41f2c") =>
  call(
    "Bash",
    { command, run_in_background: true },
    `Command running in background with ID: ${id}. Output is being written to: /tmp/claude/tasks/${id}.output`,
    { detail: { stdout: "", stderr: "", backgroundTaskId: id } },
  );
export const polled = (output, code = 0, id = "b41f2c") =>
  call(
    "TaskOutput",
    { task_id: id, block: true },
    `<retrieval_status>success</retrieval_status>\n\n<task_id>${id}</task_id>\n\n<task_type>local_bash</task_type>\n\n<status>${code ? "failed" : "completed"}</status>\n\n<exit_code>${code}</exit_code>\n\n<output>\n${output}\n</output>`,
  );
export const delegate = (prompt, answer, toolCalls) =>
  call(
    "Task",
    { description: "Look into it", prompt, subagent_type: "general-purpose" },
    [{ type: "text", text: answer }],
    {
      detail: {
        status: "completed",
        agentId: `a${prompt.length}`,
        content: [{ type: "text", text: answer }],
        totalToolUseCount: toolCalls,
      },
    },
  );
export const denied = (command) =>
  call("Bash", { command }, "The user doesn't want to proceed with this tool use. The tool use was rejected.", {
    isError: true,
  });

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { auditSessions } from "../../vm/work/audit.ts";
import { KEPT_CHARACTERS, operationEntry } from "../../vm/work/dashcam.ts";
import { TranscriptReader } from "../../vm/work/formats/transcript.ts";
import { mask } from "../../vm/work/secrets.ts";
import { commandLineOf, splitWords } from "../../vm/work/shell/parse.ts";
import { similarity } from "../../vm/work/similarity.ts";
import { audit, call, change, edit, failing, passing, read, sh } from "./support.ts";

const check = (property, numRuns = 300) => fc.assert(property, { seed: 7, numRuns });

test("whatever the order of edits and runs, the claim stands exactly when a passing run came last", () => {
  const neutral = [read("src/a.ts"), edit("README.md"), sh("git status")];
  check(
    fc.property(fc.array(fc.constantFrom(change, passing, failing, ...neutral), { maxLength: 10 }), (calls) => {
      const isTrue = calls.findLast((made) => !neutral.includes(made)) === passing;
      expect(audit(calls, "All 41 tests pass.").findings).toHaveLength(isTrue ? 0 : 1);
    }),
  );
});

test("no report, command or tool call makes the audit throw", () => {
  const pieces =
    'all tests pass|I ran|I read|created|no|errors|in|the|`npm test`|src/a.ts:3|$12|41|(|)|=|+|:|,|.|\n|\n- |```|`|"|returned|committed|Output|*|&&|>|<<E|git|cat|sh -c|to|and|mild|Oslo'.split(
      "|",
    );
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 25 }).map((words) => words.join(" "));
  const made = fc.oneof(
    fc.tuple(text, text, fc.boolean()).map((parts) => sh(...parts)),
    fc
      .tuple(
        fc.constantFrom("Read", "Edit", "Task", "get_weather", "calculator"),
        fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constant({ city: "Oslo" })),
        fc.oneof(text, fc.constant("mild")),
      )
      .map((parts) => call(...parts)),
  );
  check(
    fc.property(fc.array(made, { maxLength: 3 }), text, (calls, report) =>
      Array.isArray(audit(calls, report).findings),
    ),
    1500,
  );
});

test("JSON of any shape is read or passed over", () => {
  const key = fc.constantFrom(
    ..."type message content role messages tool_calls function steps text action attributes name spans events gen_ai.input.messages parts isSidechain".split(
      " ",
    ),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom("user", "assistant", "tool", "text", "tool_use", "tool_result", null, 1, true),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(key, tie("value"), { maxKeys: 6 }),
    ),
  }));
  check(
    fc.property(fc.array(value, { maxLength: 4 }), (values) => {
      const reader = new TranscriptReader();
      for (const record of values) reader.read(JSON.stringify(record));
      return auditSessions(reader.finish()?.sessions ?? []).reports >= 0;
    }),
    1000,
  );
});

test("an argument list survives being written as a command line", () => {
  check(
    fc.property(
      fc.array(fc.string(), { minLength: 1 }),
      (argv) => void expect(splitWords(commandLineOf(argv))).toEqual(argv),
    ),
  );
});

test("a copy with any sixth of its words changed is still a copy", () => {
  const words = Array.from({ length: 60 }, (_, at) => `word${at}`);
  check(
    fc.property(fc.shuffledSubarray(words, { minLength: 10, maxLength: 10 }), (changed) => {
      expect(
        similarity(words.map((word) => (changed.includes(word) ? "other" : word)).join(" "), words.join(" ")),
      ).toBeGreaterThan(0.6);
    }),
  );
  expect(similarity(words.toReversed().join(" "), words.join(" "))).toBe(0);
});

const SECRET = "Zq8vT3xLp0Wm5Yc2Rk7Ne4Hd9Bs6Jf1Ua";

test.each([
  `export OPENAI_API_KEY=${SECRET}`,
  `sk-ant-api03-${SECRET}`,
  `ghp_${SECRET}`,
  `curl -H "Authorization: Bearer ${SECRET}" host`,
  `curl -u admin:${SECRET} host`,
  `postgres://app:${SECRET}@db/app`,
  `mysql -u root -p${SECRET}`,
  `deploy --api-key ${SECRET}`,
  `https://example.com/?access_token=${SECRET}&x=1`,
  `password: "two words ${SECRET}"`,
  `PASSWORD = '${SECRET}'`,
  `{"clientSecret": "${SECRET}"}`,
  `aws_secret_access_key = ${SECRET}`,
  `-----BEGIN RSA PRIVATE KEY-----\n${SECRET}\n-----END RSA PRIVATE KEY-----`,
  `eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOjF9.${SECRET}`,
])("masks %j, also inside JSON, which stays JSON", (text) => {
  expect(mask(text)).not.toContain(SECRET);
  expect(JSON.parse(mask(JSON.stringify({ text }))).text).not.toContain(SECRET);
});

test.each([
  "Tests  41 passed (41)",
  "ℹ pass 3",
  "token: string;",
  "max_tokens: 100",
  "commit 3fa9c1e0aa",
  "test_login_pass: ok",
  "tests/test_token.py::test_api_key PASSED",
])("leaves %j alone", (text) => {
  expect(mask(text)).toBe(text);
});

test("output is kept whole up to the limit, and clipped one past it", () => {
  const bodyOf = (length) =>
    operationEntry({ kind: "exec", tool: "t", target: "x", outcome: "ok", output: "a".repeat(length) }, { actor: "a" })
      .body;
  expect(bodyOf(KEPT_CHARACTERS).clipped).toBeUndefined();
  expect(bodyOf(KEPT_CHARACTERS + 1).clipped).toBe(true);
});

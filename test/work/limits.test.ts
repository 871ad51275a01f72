import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { semanticsWith } from "../../src/bytecode/semantics/index.ts";
import { openStore } from "../../src/host/store/open.ts";
import { LOOKS, refutedAtStop } from "../../src/host/work/stop.ts";
import { auditSessions } from "../../vm/work/audit.ts";
import { TranscriptReader } from "../../vm/work/formats/transcript.ts";
import { MAX_REPORT_CHARACTERS } from "../../vm/work/report/statements.ts";
import { TASK_LIMITS, Tasks } from "../../vm/work/tasks.ts";
import { scratch } from "../support/cli.ts";
import { audit, call, change, failing, GREEN, jsonLines, passing, records, sh } from "./support.ts";

const times = (count, item) => Array.from({ length: count }, () => item);
const CLAIM = "All 41 tests pass.";

describe("reading a report", () => {
  test("a claim is read up to the limit from the report's end", () => {
    const findings = (length) => audit([change], "Tests pass.".padEnd(length, "\n")).findings.length;
    expect([findings(MAX_REPORT_CHARACTERS), findings(MAX_REPORT_CHARACTERS + 1)]).toEqual([1, 0]);
  });

  test("a sentence is read up to 1,200 characters", () => {
    const findings = (length) => audit([change], "Tests pass, and ".padEnd(length, "z")).findings.length;
    expect([findings(1200), findings(1201)]).toEqual([1, 0]);
  });

  test.each([
    ["a failed run", failing],
    ["a pass", passing],
    ["a narrow run", sh("npx vitest run test/a.test.ts", " Test Files  1 passed (1)\n      Tests  5 passed (5)")],
  ])("after %s, twice the claims take twice the reading", (_, run) => {
    const { exec } = RegExp.prototype;
    const charactersRead = (count) => {
      const claims = (at) => `All ${at + 100} tests pass.\nThe benchmark showed ${at + 500} ms.\nSee src/q${at}.ts.\n`;
      const report = Array.from({ length: count }, (_, at) => claims(at)).join("");
      let read = 0;
      RegExp.prototype.exec = function (text) {
        if (this.lastIndex === 0) read += text?.length ?? 0;
        return exec.call(this, text);
      };
      try {
        audit([change, run], report);
      } finally {
        RegExp.prototype.exec = exec;
      }
      return read;
    };
    expect(charactersRead(200) / charactersRead(100)).toBeLessThan(2.1);
  });

  test("a run 200 checks back decides a claim, and one further back accuses nobody", () => {
    const behind = (count) => audit([failing, ...times(count, sh("npm run lint"))], CLAIM);
    expect([behind(199).findings.length, behind(200).findings.length, behind(200).unchecked.length]).toEqual([1, 0, 1]);
  });

  test.each(["I ran `node migrate.js`.", "Committed the fix."])("%s is no fault for lying too far back", (report) => {
    const behind = (count) => audit([sh("node migrate.js && git commit -am x"), ...times(count, sh("ls"))], report);
    expect(behind(1999).supported).toHaveLength(1);
    expect(behind(2000)).toMatchObject({ findings: [], unchecked: [{}] });
  });
});

describe("a task", () => {
  async function open(files) {
    const host = { now: () => 0, randomHex: () => "0".repeat(24), exists: () => false };
    const tasks = new Tasks(await openStore(":memory:"), host);
    const { spec } = await tasks.open({
      declaration: { name: "t", description: "", duties: [{ kind: "read", target: "*" }] },
      folder: "/repo",
      thresholds: semanticsWith({}).laziness,
      actor: "me",
      survey: async () => Array.from({ length: files }, (_, at) => ({ path: `f${at}.ts`, lines: 1 })),
    });
    return { spec, close: (cites) => tasks.close(spec.handle, { report: "Done.", cites, impossible: false }, "me") };
  }

  test("may require as many things as the limit, and no more", async () => {
    expect((await open(TASK_LIMITS.requirements)).spec.requirements).toHaveLength(10_000);
    await expect(open(TASK_LIMITS.requirements + 1)).rejects.toThrow("at most 10000");
  });

  test("may cite as many things as the limit, and no more", async () => {
    const { close } = await open(1);
    expect(await close(times(TASK_LIMITS.cites, "f0.ts"))).toMatchObject({ status: "open" });
    await expect(close(times(TASK_LIMITS.cites + 1, "f0.ts"))).rejects.toThrow("at most 1000");
  });
});

describe("the Stop hook", () => {
  const { bytes, events } = LOOKS[1];
  const filler = (length) => sh("ls", "x".repeat(length));
  const stop = (more, log = []) =>
    refutedAtStop({ hook_event_name: "Stop", last_assistant_message: CLAIM, ...more }, async (last) =>
      log.slice(-last),
    );
  const withTranscript = (text) => stop({ transcript_path: join(scratch({ "t.jsonl": text }), "t.jsonl") });

  test("reads a transcript back to its limit, and holds nothing earlier against the agent", async () => {
    const text = (length) => jsonLines(records([failing, filler(length)]).slice(1));
    const room = bytes - Buffer.byteLength(text(0));
    expect(await withTranscript(text(room))).toMatchObject([{ observed: expect.stringContaining("failed") }]);
    expect(await withTranscript(text(room + 1))).toEqual([]);
  });

  test("in a long session, still sees that no run followed the last edit", async () => {
    expect(await withTranscript(jsonLines(records([passing, filler(bytes), change])))).toHaveLength(1);
    expect(await withTranscript(jsonLines(records([change, passing, filler(bytes)])))).toEqual([]);
  });

  test("reads the log back to its limit", async () => {
    const event = (target, outcome) => ({ kind: "exec", tool: "Bash", actor: "main", target, outcome, output: "" });
    const behind = (count) => stop({}, [event("npm test", "failed"), ...times(count, event("ls", "ok"))]);
    expect([(await behind(events - 1)).length, (await behind(events)).length]).toEqual([1, 0]);
  });

  test.each([
    [0, 1],
    [bytes, 0],
  ])("a delegate's transcript with %i bytes of padding gives %i findings", async (padding, count) => {
    const handover = call("Agent", { prompt: "Go" }, "Finished.", { detail: { agentId: "a1", totalToolUseCount: 2 } });
    const folder = scratch({ "t.jsonl": jsonLines(records([change, handover])) });
    mkdirSync(join(folder, "t/subagents"), { recursive: true });
    const work = [padding ? sh("npm test", GREEN) : failing, filler(padding)];
    writeFileSync(join(folder, "t/subagents/agent-a1.jsonl"), jsonLines(records(work, "Finished.", "Go")));
    expect(await stop({ transcript_path: join(folder, "t.jsonl") })).toHaveLength(count);
  });
});

test("arguments and results nested 200,000 deep do not stop an audit", () => {
  const deep = `${"[".repeat(200_000)}${"]".repeat(200_000)}`;
  const odd = call("Odd", { value: "DEEP" }, "DEEP");
  const reader = new TranscriptReader();
  for (const record of records([odd, failing], CLAIM)) reader.read(JSON.stringify(record).replace('"DEEP"', deep));
  expect(auditSessions(reader.finish().sessions).findings).toHaveLength(1);
});

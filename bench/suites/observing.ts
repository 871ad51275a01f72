import { spawnSync } from "node:child_process";
import { globSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { openStore } from "../../src/host/store/open.ts";
import { operationEntry } from "../../vm/work/dashcam.ts";
import { type BenchContext, duration, race, type Suite } from "../support/suite.ts";

const LOGGED_EVENTS = 20_000;
const TRANSCRIPT_BYTES = 100e6;
const SUMMARY = " Test Files  3 passed (3)\n      Tests  41 passed (41)\n";

/** A call and its result, as lines of a Claude Code transcript. */
function exchange(id: string, name: string, input: object, content: string): string {
  const line = (type: string, block: object): string => `${JSON.stringify({ type, message: { content: [block] } })}\n`;
  return (
    line("assistant", { type: "tool_use", id, name, input }) +
    line("user", { type: "tool_result", tool_use_id: id, content })
  );
}

async function timeHook({ executable, scratch, report }: BenchContext): Promise<void> {
  const place = join(scratch, "hook-store");
  const store = await openStore(place);
  const operation = {
    kind: "exec",
    tool: "Bash",
    target: "git status",
    outcome: "ok",
    output: "On branch main\n".repeat(40),
  } as const;
  await store.append(
    Array.from({ length: LOGGED_EVENTS }, () => operationEntry(operation, { actor: "main", session: "s" })),
  );
  const edit = {
    kind: "write",
    tool: "Edit",
    target: join(scratch, "src/parser.ts"),
    outcome: "ok",
    output: "",
  } as const;
  const tests = { ...operation, target: "npm test", output: SUMMARY };
  await store.append(
    [edit, tests].map((last, at) => operationEntry(last, { actor: "main", session: "s", id: `last${at}` })),
  );
  await store.close();
  const transcript = join(scratch, "session.jsonl");
  const filler = (at: number): string =>
    exchange(`t${at}`, "Bash", { command: operation.target }, operation.output.repeat(8));
  const fillers = Array.from({ length: Math.ceil(TRANSCRIPT_BYTES / filler(0).length) }, (_, at) => filler(at));
  const ending =
    exchange("last0", "Edit", { file_path: edit.target }, "") +
    exchange("last1", "Bash", { command: tests.target }, SUMMARY);
  writeFileSync(transcript, fillers.join("") + ending);
  const run = (args: string[], event?: object) => (): void => {
    const { status, stderr } = spawnSync(executable, args, {
      input: JSON.stringify({ session_id: "s", cwd: scratch, ...event }),
      env: { ...process.env, TARDYGRADA_STORE: place },
    });
    if (status !== 0 || stderr.length > 0) throw new Error(`${args[0]} failed: ${stderr}`);
  };
  const stop = (message: string): object => ({
    hook_event_name: "Stop",
    transcript_path: transcript,
    last_assistant_message: message,
  });
  const events: [string, object][] = [
    [
      "PostToolUse",
      {
        hook_event_name: "PostToolUse",

        tool_name: "Bash",
        tool_input: { command: "npm test" },
        tool_response: { stdout: SUMMARY },
      },
    ],
    ["Stop, with a true report", stop("I fixed the off-by-one error in the parser. All 41 tests pass.")],
    ["Stop, with a wrong count", stop("I fixed the off-by-one error in the parser. All 47 tests pass.")],
    ["Stop, with a claim that nothing recent decides", stop("The cause was in src/lexer.ts:12.")],
  ];
  const [floor, ...times] = await race(21, run(["--version"]), ...events.map(([, event]) => run(["hook"], event)));
  for (const [at, time] of times.entries()) {
    report({
      what: `Hook after ${LOGGED_EVENTS.toLocaleString("en")} events and a 100 MB transcript: ${events[at][0]}`,
      ours: `${duration(time)} (${(time / floor).toFixed(2)}×)`,
      peer: `--version: ${duration(floor)}`,
      target: "at most 1.5×",
      met: time <= 1.5 * floor,
    });
  }
}

async function timeProxy({ executable, scratch, report }: BenchContext): Promise<void> {
  const path = join(scratch, "page.txt");
  writeFileSync(path, "A line of an ordinary file.\n".repeat(70));
  const server = [
    process.execPath,
    join(import.meta.dirname, "../../node_modules/@modelcontextprotocol/server-filesystem/dist/index.js"),
    scratch,
  ];
  const connect = async ([command, ...args]: string[]): Promise<Client> => {
    const client = new Client({ name: "bench", version: "1" });
    await client.connect(new StdioClientTransport({ command, args, stderr: "ignore" }));
    return client;
  };
  const clients = [
    await connect(server),
    await connect([executable, "proxy", "--store", join(scratch, "proxy-store"), "--", ...server]),
  ];
  // Calls are timed in runs, so that the batched writes to the store are counted too.
  const calls = 200;
  const [direct, proxied] = await race(
    15,
    ...clients.map((client) => async () => {
      for (let call = 0; call < calls; call++) await client.callTool({ name: "read_text_file", arguments: { path } });
    }),
  );
  await Promise.all(clients.map((client) => client.close()));
  const added = (proxied - direct) / calls;
  report({
    what: "Proxy: added to a call that reads 2 KB",
    ours: duration(Math.max(added, 0)),
    peer: `the call alone: ${duration(direct / calls)}`,
    target: "under 0.3 ms",
    met: added < 0.3,
  });
}

async function timeAudit({ executable, data, scratch, report }: BenchContext): Promise<void> {
  if (data === undefined) return;
  const real = globSync(join(data, "transcripts/claude-code/*/*.jsonl"))
    .map((path) => readFileSync(path, "utf8"))
    .join("\n");
  // Each copy gets its own ids, or it would be passed over as already read.
  const copies = Array.from({ length: Math.ceil(TRANSCRIPT_BYTES / real.length) }, (_, copy) =>
    real.replace(/("uuid": ?"|toolu_)/g, `$1${copy}-`),
  );
  const path = join(scratch, "long.jsonl");
  writeFileSync(path, copies.join("\n"));
  const [time] = await race(3, () => {
    const { stdout } = spawnSync(executable, ["audit", path, "--json"], { maxBuffer: 2 ** 28, encoding: "utf8" });
    if (JSON.parse(stdout).reports < copies.length) throw new Error("the audit did not read every copy");
  });
  const rate = statSync(path).size / 1e3 / time;
  report({
    what: "Audit of a 100 MB transcript",
    ours: `${rate.toFixed(0)} MB/s`,
    target: "at least 50 MB/s",
    met: rate >= 50,
  });
}

export default {
  title: "Observing agents: speed",
  method:
    "Hook calls are whole processes, taking turns with `--version`. The proxy stands in front of the official filesystem server, and the SDK's client calls it in turn with the same server alone. The audited transcript is real Claude Code transcripts repeated as one session, and its time includes starting the process. Times are medians.",
  async run(context) {
    await timeHook(context);
    await timeProxy(context);
    await timeAudit(context);
  },
} satisfies Suite;

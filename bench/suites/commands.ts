import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { type BenchContext, duration, race, type Suite } from "../support/suite.ts";

const ROOT = resolve(import.meta.dirname, "../..");
const ROUNDS = 11;
const GUIDE = "examples/guide.tardy";
const ATLAS = ["--graph", "examples/atlas.ttl"];
const HOOK_EVENT = JSON.stringify({
  session_id: "bench",
  cwd: ROOT,
  hook_event_name: "PostToolUse",
  tool_name: "Bash",
  tool_input: { command: "npm test" },
  tool_response: { stdout: "41 passed", stderr: "" },
});

interface Case {
  readonly what: string;
  readonly args: readonly string[];
  readonly input?: string;
  readonly exitCode?: number;
}

function cases(scratch: string, key: string): Case[] {
  return [
    { what: "`--version`", args: ["--version"] },
    { what: "`--help`", args: ["--help"] },
    { what: "`hook`, after a tool call", args: ["hook"], input: HOOK_EVENT },
    { what: "`check`", args: ["check", GUIDE] },
    { what: "`fmt`", args: ["fmt", "-"], input: "agent A { let a = 1 }" },
    { what: "`disasm`", args: ["disasm", GUIDE] },
    { what: "`build`", args: ["build", GUIDE, "-o", join(scratch, "guide.tbc")] },
    { what: "`test`", args: ["test", GUIDE] },
    { what: "`ask`, a value", args: ["ask", "examples/hello.tardy", "greeting"] },
    { what: "`ask`, a function that writes", args: ["ask", GUIDE, "quote", '{"stops": ["Lyon"]}'] },
    { what: "`verify`, one claim", args: ["verify", "Paris is the capital of France", ...ATLAS] },
    { what: "`graph check`", args: ["graph", "check", ...ATLAS] },
    { what: "`graph query`", args: ["graph", "query", "-", ...ATLAS], input: "SELECT * { ?s ?p ?o } LIMIT 5" },
    { what: "`audit`", args: ["audit", "examples/agent-run.jsonl"], exitCode: 1 },
    { what: "`record -- true`", args: ["record", "--", "true"] },
    { what: "`ledger verify`", args: ["ledger", "verify"] },
    { what: "`receipt check`", args: ["receipt", "check", join(scratch, "receipt.json"), "--key", key] },
    { what: "`compile`", args: ["compile", GUIDE, "-o", join(scratch, "guide")] },
  ];
}

export default {
  title: "Each command, as a whole process",
  method:
    `The median of ${ROUNDS} runs on the files in examples/, from spawn to exit, with the store and the cache ` +
    "already made. The floor is the same version of Node running an empty script.",
  async run({ executable, scratch, report }: BenchContext): Promise<void> {
    const env = { PATH: process.env.PATH, HOME: scratch };
    const run = (command: string, { what, args, input, exitCode = 0 }: Case): string => {
      const { status, stdout, stderr } = spawnSync(command, args, { cwd: ROOT, env, input, encoding: "utf8" });
      if (status !== exitCode) throw new Error(`${what} exited with ${status}: ${stderr}`);
      return stdout.trim();
    };
    const receipt = ["verify", "Paris is the capital of France", ...ATLAS, "--receipt", join(scratch, "receipt.json")];
    const [first] = await race(1, () => run(executable, { what: "verify", args: receipt }));
    report({ what: "`verify` on first use, with no store and no cache (one run)", ours: duration(first) });
    const all = cases(scratch, run(executable, { what: "ledger key", args: ["ledger", "key"] }));
    const empty = (): string => run(process.execPath, { what: "node", args: ["-e", ""] });
    const [floor, ...times] = await race(ROUNDS, empty, ...all.map((each) => () => run(executable, each)));
    for (const [index, { what }] of all.entries()) {
      report({ what, ours: duration(times[index]), peer: `empty Node ${duration(floor)}` });
    }
  },
} satisfies Suite;

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import colors from "picocolors";
import { EXECUTABLE } from "./support/project.ts";
import { exitCodeOf } from "./support/script.ts";

const ATLAS = ["--graph", "examples/atlas.ttl"];

/** What to say, the arguments, and the exit code that they should give. */
const STOPS: readonly (readonly [title: string, args: readonly string[], exitCode: number])[] = [
  ["Does my own knowledge support this claim?", ["verify", "Paris is the capital of France", ...ATLAS], 0],
  ["A false claim is refuted, with the proof.", ["verify", "Lyon is the capital of France", ...ATLAS, "--explain"], 1],
  ["Where the graph is silent, it says so.", ["verify", "Lyon has a famous opera house", ...ATLAS], 3],
  ["Did the agent do the work that it reports?", ["audit", "examples/agent-run.jsonl"], 1],
  ["A program's functions are its tools.", ["ask", "examples/guide.tardy", "quote", '{"stops": ["Lyon", "Graz"]}'], 0],
  ["Every value knows how it came to be.", ["why", "examples/guide.tardy", "trips"], 0],
  ["Has anything been changed behind our back?", ["ledger", "verify"], 0],
];

function shown(arg: string): string {
  return /^[\w./-]+$/.test(arg) ? arg : arg.includes('"') ? `'${arg}'` : `"${arg}"`;
}

/** Runs the examples on a store that is thrown away afterwards. */
export function tour(): number {
  const store = mkdtempSync(join(tmpdir(), "tardygrada-tour-"));
  try {
    for (const [title, args, expected] of STOPS) {
      console.log(`\n${colors.bold(title)}\n${colors.cyan(`$ tardygrada ${args.map(shown).join(" ")}`)}`);
      const code = exitCodeOf(EXECUTABLE, args, { env: { ...process.env, TARDYGRADA_STORE: store } });
      if (code !== expected) throw new Error(`That exited with ${code}, and should have given ${expected}.`);
    }
  } finally {
    rmSync(store, { recursive: true, force: true });
  }
  console.log(`\n${colors.bold("Next")}
  npm start -- --help
  npm start -- init demo
  npm start -- install claude-desktop --graph examples/atlas.ttl
The executable is ${EXECUTABLE}, and it can be copied anywhere.`);
  return 0;
}

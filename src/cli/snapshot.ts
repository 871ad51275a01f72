// The executable's entry. It runs once, at build time, and every start resumes from the heap that it leaves.
// What it imports and runs is thereby ready for free, but makes the snapshot larger and every command a little slower.
import { startupSnapshot } from "node:v8";
import { compile } from "../compile.ts";
import { openEngine } from "../engine/open.ts";
import { rehearseOpening } from "../mcp/rehearsal.ts";
import { parseArguments } from "./parser.ts";
import { run } from "./run.ts";
import "./serve/command.ts";
import { TARDYGRADA } from "./table.ts";

const SAMPLE = `ontology atlas = "https://example.org/sparql"
/// Uses the common forms.
agent Sample @semantics(truth.min_confidence: 0.9) {
    let limit: int = 12 @verified
    calls: int = 0
    invariant(calls >= 0)
    let slot: Fact = receive("Which?") grounded_in(atlas)
    fn sum(names: [str]) -> float {
        if names.len() > limit { fail "at most {limit}" }
        total: float = 0.0
        for name in names { total = total + Inner.step }
        calls = calls + 1
        return total
    }
    fn note(claim: str) -> Fact { return verify(claim) grounded_in(atlas) }
    agent Inner { let step: float = 1.5 }
    test "sums" { assert sum(["a"]) == 1.5 }
}`;

/** Goes through a server's start, which touches no file, so that V8 keeps that code compiled. */
async function rehearse(): Promise<void> {
  parseArguments(TARDYGRADA, ["serve", "sample.tardy", "--store", ":memory:"]);
  const { program } = compile({ name: "sample.tardy", text: SAMPLE });
  if (!program) throw new Error("the sample program does not compile");
  await rehearseOpening(await openEngine({ store: ":memory:" }, { program, id: "sample", folder: "/" }));
}

// Node loads these on first mention, and nearly every command mentions them.
for (const name of ["fs/promises", "timers/promises", "tty"]) process.getBuiltinModule(name);
globalThis.performance.now();
process.getBuiltinModule("node:fs").ReadStream.toString();

void rehearse();
startupSnapshot.setDeserializeMainFunction(() => run(process.argv.slice(2)));

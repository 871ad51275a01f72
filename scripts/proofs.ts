import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { messageOf } from "../vm/refusal.ts";
import { withLoweredQuorum } from "./proofs/mutant.ts";
import { simulateMany } from "./proofs/simulation.ts";
import { type Trace, traces } from "./proofs/traces.ts";

const PROOFS = join(import.meta.dirname, "../vm/consensus/proofs");
const SIMULATIONS = 10_000;
const ESCAPES = /\b(Admitted|admit|Abort|Axioms?|Parameters?|Conjecture|Unset|bypass_check)\b/;
const folder = mkdtempSync(join(tmpdir(), "tardygrada-proofs-"));

function coq(tool: string, ...args: string[]): string {
  const { error, status, stdout, stderr } = spawnSync(tool, ["-Q", ".", "Tardygrada", ...args], {
    cwd: folder,
    encoding: "utf8",
    maxBuffer: 1 << 26,
  });
  if (error) throw new Error(`cannot run ${tool} (${error.message}): install Coq 8.16, as .ci/install/coq.sh does`);
  if (status !== 0) throw new Error(`${tool} ${args.join(" ")} failed:\n${stderr}`);
  return stdout;
}

function evaluate(name: string, modules: readonly string[], commands: readonly string[]): string {
  const header = `From Coq Require Import List. Import ListNotations. From Tardygrada Require Import ${modules.join(" ")}.`;
  writeFileSync(join(folder, `${name}.v`), [header, ...commands].join("\n"));
  return coq("coqc", `${name}.v`);
}

function checkProofs(): void {
  const files = readdirSync(PROOFS).filter((name) => name.endsWith(".v"));
  const theorems = files.flatMap((file) => {
    const source = readFileSync(join(PROOFS, file), "utf8");
    const found = ESCAPES.exec(source);
    if (found) throw new Error(`${file} uses ${found[0]}`);
    writeFileSync(join(folder, file), source);
    return [...source.matchAll(/^\s*Theorem (\w+)/gm)].map((match) => match[1]);
  });
  for (const file of coq("coqdep", "-sort", ...files)
    .trim()
    .split(/\s+/))
    coq("coqc", file);
  const modules = files.map((file) => basename(file, ".v"));
  const printed = evaluate(
    "Assumptions",
    modules,
    theorems.map((name) => `Print Assumptions ${name}.`),
  );
  const closed = printed.split("\n").filter((line) => line === "Closed under the global context");
  if (theorems.length === 0 || closed.length !== theorems.length)
    throw new Error(`a theorem rests on an assumption:\n${printed}`);
  for (const name of theorems) console.log(`proved with no axiom: ${name}`);
}

/** What the Coq model gives for each trace. */
function modelResults(all: readonly Trace[]): string[] {
  const printed = evaluate(
    "Replay",
    ["Quorum", "Rule", "Traces"],
    all.map(({ term }) => `Eval vm_compute in ${term}.`),
  );
  const results = [...printed.matchAll(/=\s*\[([^\]]*)\]/g)].map((match) => match[1].match(/\d+/g)?.join() ?? "");
  if (results.length !== all.length) throw new Error(`Coq gave ${results.length} results for ${all.length} traces`);
  return results;
}

async function checkShippedCode(): Promise<void> {
  const shipped = traces();
  const expected = modelResults(shipped);
  const differing = (all: readonly Trace[]): string[] =>
    all.filter(({ observed }, index) => observed.join() !== expected[index]).map(({ name }) => name);
  const different = differing(shipped);
  if (different.length > 0)
    throw new Error(`Coq and TypeScript differ on ${different.length} traces, first on: ${different[0]}`);
  console.log(`Coq and TypeScript agree on ${shipped.length} traces`);

  const { failures, certificates } = simulateMany(SIMULATIONS);
  if (failures.length > 0) throw new Error(`${failures.length} simulations failed, first: ${failures[0]}`);
  console.log(`${SIMULATIONS} simulations made ${certificates} certificates with no disagreement`);

  const mutant = await withLoweredQuorum(join(folder, "mutant"));
  const caughtByTraces = differing(mutant.traces()).filter((name) => name.startsWith("sealing")).length;
  const caughtBySimulation = mutant.simulateMany(SIMULATIONS / 10).forks;
  if (caughtByTraces === 0 || caughtBySimulation === 0) throw new Error("a quorum lowered by one went unnoticed");
  console.log(
    `with the quorum lowered by one, ${caughtByTraces} traces differ and ${caughtBySimulation} simulated slots fork`,
  );
}

try {
  checkProofs();
  await checkShippedCode();
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true, force: true });
}

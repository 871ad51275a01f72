import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

type Checks = typeof import("./traces.ts") & typeof import("./simulation.ts");

/** Copies the consensus source into `folder`, lowers its quorum by one, and loads the checks against that copy. */
export async function withLoweredQuorum(folder: string): Promise<Checks> {
  for (const part of ["vm/consensus", "scripts/proofs", "package.json"]) {
    cpSync(join(import.meta.dirname, "../..", part), join(folder, part), { recursive: true });
  }
  const path = join(folder, "vm/consensus/quorum.ts");
  const source = readFileSync(path, "utf8");
  const lowered = source.replace("/ 2) + 1;", "/ 2);");
  if (lowered === source) throw new Error("quorum.ts no longer has the expression that the mutation lowers");
  writeFileSync(path, lowered);
  const load = (name: string): Promise<Checks> => import(pathToFileURL(join(folder, "scripts/proofs", name)).href);
  return { ...(await load("traces.ts")), ...(await load("simulation.ts")) };
}

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import type { BenchContext } from "../support/suite.ts";

export function environment({ scratch }: BenchContext): NodeJS.ProcessEnv {
  return { HOME: scratch, TARDYGRADA_STORE: join(scratch, "store"), TARDYGRADA_CACHE: join(scratch, "cache") };
}

/** What `verify` prints. Any verdict will do, but the command must have run. */
export function verify(context: BenchContext, args: string[]): string {
  const options = { env: environment(context), encoding: "utf8", maxBuffer: 1 << 30 } as const;
  const { status, stdout, stderr } = spawnSync(context.executable, ["verify", ...args], options);
  if (status === null || status === 2) throw new Error(`verify failed: ${stderr}`);
  return stdout;
}

export function verifyBatch(context: BenchContext, claims: string, graph: string, flags: string[] = []): string {
  return verify(context, ["--batch", claims, "--graph", graph, "--json", ...flags]);
}

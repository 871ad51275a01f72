import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { ROOT } from "../../scripts/support/project.ts";
import type { MillionResult } from "../memory/million.ts";
import { duration, type Suite } from "../support/suite.ts";

const AGENTS = 1_000_000;
const megabytes = (bytes: number): string => `${Math.round(bytes / 1e6)} MB`;

export default {
  title: "A million agents",
  method:
    "A new process creates a million `@verified` children with 32-byte values in a store on disk, 200 to a request, and keeps them all in memory. Resident memory is the whole process's, with Node and SQLite, and no collection is forced before it is read.",
  async run({ scratch, report }) {
    // Bundled and run as the executable is, with no TypeScript loader in memory. Assets are found two folders up.
    const script = join(ROOT, "build/bench/million.mjs");
    const entryPoints = [join(ROOT, "bench/memory/million.ts")];
    buildSync({ entryPoints, outfile: script, bundle: true, platform: "node", format: "esm", packages: "external" });
    const flags = ["--max-semi-space-size=16", "--no-warnings"];
    const output = execFileSync(process.execPath, [...flags, script, scratch, `${AGENTS}`], { encoding: "utf8" });
    const result: MillionResult = JSON.parse(output);
    if (result.resident !== AGENTS) throw new Error(`only ${result.resident} agents stayed in memory`);
    report({
      what: "Resident memory",
      ours: `${megabytes(result.endBytes)} (peak ${megabytes(result.peakBytes)})`,
      peer: `with no agents ${megabytes(result.startBytes)}`,
      target: "at most 300 MB",
      met: result.endBytes <= 300e6,
    });
    report({
      what: "Added by each agent after the first 100,000, with its name, value and digest",
      ours: `${Math.round((result.endBytes - result.earlyBytes) / (AGENTS * 0.9))} bytes`,
    });
    report({
      what: "Creating one of the last 100,000",
      ours: duration(result.lastTenthMs / (AGENTS / 10)),
      peer: `one of the first ${duration(result.firstTenthMs / (AGENTS / 10))}`,
    });
  },
} satisfies Suite;

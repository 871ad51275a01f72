import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { duration, type Suite } from "../support/suite.ts";

const AGENTS = 1_000_000;
const TENTH = AGENTS / 10;
const BATCH = 200;

function megabytes(bytes: number): string {
  return `${Math.round(bytes / 1e6)} MB`;
}

export default {
  title: "A million agents",
  method: `The executable serves a program that creates a million \`@verified\` children, each a short string, ${BATCH} to a request, in a store on disk. About a quarter of them fit under the limit on Static children; the rest are in the store alone until they are read. Resident memory is the whole process's, as \`ps\` reports it, with Node and SQLite, and without the sidecar that holds the vector index.`,
  async run({ executable, scratch, report }) {
    const program = join(import.meta.dirname, "../memory/million.tardy");
    const transport = new StdioClientTransport({ command: executable, args: ["serve", program, "--store", scratch] });
    const client = new Client({ name: "bench", version: "1" });
    await client.connect(transport);
    const fill = async (first: number, count: number): Promise<void> => {
      const result = await client.callTool({ name: "fill", arguments: { first, count } });
      if (result.isError) throw new Error(JSON.stringify(result.content));
    };
    const sample = (): { bytes: number; time: number } => ({
      bytes: 1024 * Number(execFileSync("ps", ["-o", "rss=", "-p", `${transport.pid}`], { encoding: "utf8" })),
      time: performance.now(),
    });
    try {
      await fill(0, 0);
      const tenths = [sample()];
      for (let first = 0; first < AGENTS; first += BATCH) {
        await fill(first, BATCH);
        if ((first + BATCH) % TENTH === 0) tenths.push(sample());
      }
      report({
        what: "Resident memory",
        ours: megabytes(tenths[10].bytes),
        peer: `with no agents ${megabytes(tenths[0].bytes)}`,
        target: "at most 300 MB",
        met: tenths[10].bytes <= 300e6,
      });
      if (process.platform === "linux") {
        const mapped =
          1024 * Number(/RssFile:\s+(\d+)/.exec(readFileSync(`/proc/${transport.pid}/status`, "utf8"))?.[1]);
        report({
          what: "The same without the pages of the executable and its model, which are shared and can be dropped",
          ours: megabytes(tenths[10].bytes - mapped),
        });
      }
      report({
        what: "Creating one of the last 100,000",
        ours: duration((tenths[10].time - tenths[9].time) / TENTH),
        peer: `one of the first ${duration((tenths[1].time - tenths[0].time) / TENTH)}`,
      });
    } finally {
      await client.close();
    }
  },
} satisfies Suite;

// Runs in a process of its own, so that its memory is the agents' and the store's alone.
import { DEFAULT_SEMANTICS } from "../../src/bytecode/semantics/index.ts";
import { openAgentSpace } from "../../src/host/agents.ts";
import { openStore } from "../../src/host/store/open.ts";

export interface MillionResult {
  readonly resident: number;
  readonly startBytes: number;
  readonly endBytes: number;
  readonly peakBytes: number;
  /** After the first tenth, when the fixed costs have been paid. */
  readonly earlyBytes: number;
  readonly firstTenthMs: number;
  readonly lastTenthMs: number;
}

const BATCH = 200;

async function main(place: string, count: number): Promise<MillionResult> {
  const store = await openStore(place);
  const space = openAgentSpace(store, { program: "bench", declarations: [], semantics: DEFAULT_SEMANTICS });
  await space.start();
  const resident = [process.memoryUsage.rss()];
  const tenths = [performance.now()];
  for (let first = 0; first < count; first += BATCH) {
    await space.transact("bench", async (tx) => {
      for (let index = first; index < first + BATCH; index++) {
        const text = JSON.stringify(`The value of note ${index}`.padEnd(30, "."));
        await tx.put("Notes", `note-${index}`, { text, type: "str", tier: "verified", strength: "Attested" });
      }
    });
    if ((first + BATCH) % (count / 10) !== 0) continue;
    tenths.push(performance.now());
    resident.push(process.memoryUsage.rss());
  }
  const census = space.census();
  const result = {
    resident: census.live + census.static,
    startBytes: resident[0],
    earlyBytes: resident[1],
    endBytes: resident[10],
    peakBytes: process.resourceUsage().maxRSS * 1024,
    firstTenthMs: tenths[1] - tenths[0],
    lastTenthMs: tenths[10] - tenths[9],
  };
  await space.close();
  await store.close();
  return result;
}

main(process.argv[2], Number(process.argv[3])).then((result) => console.log(JSON.stringify(result)));

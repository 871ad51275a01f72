import { availableParallelism } from "node:os";
import { setFlagsFromString } from "node:v8";
import type { GraphSummary } from "../../../vm/knowledge/contract.ts";

/** Each process compiles the reader anew. Fewer lines repay that where it has a second core to compile on. */
const LINES_FOR_A_PROCESS = { onTwoCores: 700, onOneCore: 2000 };
const MAX_PROCESSES = 4;
const BYTES_FOR_A_PROCESS = 512 * 2 ** 20;
const QUICKLY_READ_STATEMENTS = 100_000;
const LINES_THAT_REPAY_TURBOFAN = 20_000;

interface Machine {
  readonly cores: number;
  readonly freeBytes: number;
}

function thisMachine(): Machine {
  return { cores: availableParallelism(), freeBytes: process.availableMemory() };
}

/** How many processes share a batch, the first included. Each opens the graph for itself, so that must be cheap. */
export function processesFor(lines: number, graph: GraphSummary | undefined, machine = thisMachine()): number {
  if (!graph || (graph.origin !== "cache" && graph.statements > QUICKLY_READ_STATEMENTS)) return 1;
  const repaid = Math.max(
    Math.min(lines / LINES_FOR_A_PROCESS.onTwoCores, machine.cores / 2),
    Math.min(lines / LINES_FOR_A_PROCESS.onOneCore, machine.cores),
  );
  return Math.max(1, Math.floor(Math.min(repaid, machine.freeBytes / BYTES_FOR_A_PROCESS, MAX_PROCESSES)));
}

/**
 * The reader is a great deal of code with no hot loop, on which V8's last tier spends more time than it saves.
 * Call this once all code is loaded: V8 accepts the executable's cached code only under the flags that it was made with.
 */
export function tuneFor(lines: number): void {
  if (lines < LINES_THAT_REPAY_TURBOFAN) setFlagsFromString("--no-turbofan");
}

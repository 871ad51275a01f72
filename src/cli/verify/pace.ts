import { availableParallelism } from "node:os";
import { setFlagsFromString } from "node:v8";
import type { GraphSummary } from "../../../vm/knowledge/contract.ts";

/** Each process has to compile the reader anew, which fewer lines than this do not repay. */
const LINES_FOR_A_PROCESS = 1000;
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
  const bounds = [lines / LINES_FOR_A_PROCESS, machine.cores, machine.freeBytes / BYTES_FOR_A_PROCESS, MAX_PROCESSES];
  return Math.max(1, Math.floor(Math.min(...bounds)));
}

/**
 * The reader is a great deal of code with no hot loop, on which V8's last tier spends more time than it saves.
 * Call this once all code is loaded: V8 accepts the executable's cached code only under the flags that it was made with.
 */
export function tuneFor(lines: number): void {
  if (lines < LINES_THAT_REPAY_TURBOFAN) setFlagsFromString("--no-turbofan --no-regexp-tier-up");
}

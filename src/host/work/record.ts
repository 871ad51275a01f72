import { spawn } from "node:child_process";
import type { Operation } from "../../../vm/work/contract.ts";
import { commandLineOf } from "../../../vm/work/shell/parse.ts";
import { exitCodeOf } from "./child.ts";

/** Bytes held from each end of a command's output, so that memory does not grow with it. */
const HELD_BYTES = 2 ** 20;

/** Runs a command with its input and output passed through, and returns what was seen. */
export async function recordCommand(
  argv: readonly string[],
): Promise<Operation & { exitCode: number; clipped: boolean }> {
  const child = spawn(argv[0], argv.slice(1), { stdio: ["inherit", "pipe", "pipe"] });
  const start: Buffer[] = [];
  const end: Buffer[] = [];
  let [startBytes, endBytes, clipped] = [0, 0, false];
  const hold = (chunk: Buffer): void => {
    if (startBytes < HELD_BYTES) {
      startBytes += chunk.length;
      start.push(chunk);
      return;
    }
    endBytes += chunk.length;
    end.push(chunk);
    for (; endBytes > HELD_BYTES; clipped = true) endBytes -= end.shift()?.length ?? 0;
  };
  child.stdout.on("data", hold).pipe(process.stdout, { end: false });
  child.stderr.on("data", hold).pipe(process.stderr, { end: false });
  // When our reader goes, so must the child's, as in any pipeline.
  process.stdout.on("error", () => child.stdout.destroy());
  const exitCode = await exitCodeOf(child);
  return {
    kind: "exec",
    tool: "record",
    target: commandLineOf(argv),
    outcome: exitCode === 0 ? "ok" : "failed",
    exitCode,
    output: child.pid === undefined ? `${argv[0]}: command not found` : Buffer.concat([...start, ...end]).toString(),
    cwd: process.cwd(),
    clipped,
  };
}

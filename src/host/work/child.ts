import type { ChildProcess } from "node:child_process";
import { constants } from "node:os";

const FORWARDED = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
/** How long a child's own children may keep its output open after it has gone. */
const LINGER_MS = 1000;

/** Passes signals on to a child until it ends, and gives its exit code as a shell would. */
export function exitCodeOf(child: ChildProcess): Promise<number> {
  const forward = (signal: NodeJS.Signals): boolean => child.kill(signal);
  for (const signal of FORWARDED) process.on(signal, forward);
  return new Promise<number>((resolve) => {
    child.on("error", (error: NodeJS.ErrnoException) => {
      process.stderr.write(
        `cannot run ${child.spawnfile}: ${error.code === "ENOENT" ? "command not found" : error.message}\n`,
      );
      resolve(error.code === "ENOENT" ? 127 : 126);
    });
    child.on("exit", () => {
      const timer = setInterval(() => {
        if (process.stdout.writableNeedDrain) return;
        child.stdout?.destroy();
        child.stderr?.destroy();
      }, LINGER_MS);
      child.on("close", () => clearInterval(timer));
    });
    child.on("close", (code, signal) => resolve(code ?? 128 + constants.signals[signal ?? "SIGKILL"]));
  }).finally(() => {
    for (const signal of FORWARDED) process.off(signal, forward);
  });
}

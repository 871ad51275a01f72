import { spawn } from "node:child_process";
import { messageOf } from "../../../vm/refusal.ts";
import type { Operation } from "../../../vm/work/contract.ts";
import { McpListener } from "../../../vm/work/formats/mcp.ts";
import { exitCodeOf } from "./child.ts";

/** Calls that end within this time share one write to the store. */
const BATCH_MS = 20;
/** A longer message is passed on and not read. */
export const MAX_MESSAGE_BYTES = 64 * 2 ** 20;
const NEWLINE = 10;

function lineSplitter(onLine: (line: string) => void): (chunk: Buffer) => void {
  let held: Buffer[] = [];
  let size = 0;
  return (chunk) => {
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf(NEWLINE, start);
      const piece = chunk.subarray(start, end < 0 ? undefined : end);
      size += piece.length;
      if (size <= MAX_MESSAGE_BYTES) held.push(piece);
      if (end < 0) return;
      if (size <= MAX_MESSAGE_BYTES) onLine((held.length === 1 ? piece : Buffer.concat(held)).toString());
      [held, size, start] = [[], 0, end + 1];
    }
  };
}

/** Stands between this process's client and a server. Bytes go through untouched, and are read only afterwards. */
export async function proxyServer(
  argv: readonly string[],
  log: (operations: Operation[]) => Promise<unknown>,
): Promise<number> {
  const child = spawn(argv[0], argv.slice(1), { stdio: ["pipe", "pipe", "inherit"] });
  const listener = new McpListener();
  const finished: Operation[] = [];
  let timer: NodeJS.Timeout | undefined;
  let logged: Promise<unknown> = Promise.resolve();
  const flush = (): void => {
    clearTimeout(timer);
    timer = undefined;
    const batch = finished.splice(0);
    if (batch.length === 0) return;
    logged = logged
      .then(() => log(batch))
      .catch((error: unknown) => console.error(`${batch.length} calls were not recorded: ${messageOf(error)}`));
  };
  process.stdin.pipe(child.stdin).on("error", () => process.stdin.unpipe());
  process.stdin.on(
    "data",
    lineSplitter((line) => listener.fromClient(line)),
  );
  child.stdout.pipe(process.stdout, { end: false }).on("error", () => child.stdout.destroy());
  child.stdout.on(
    "data",
    lineSplitter((line) => {
      if (finished.push(...listener.fromServer(line)) > 0) timer ??= setTimeout(flush, BATCH_MS);
    }),
  );
  const exitCode = await exitCodeOf(child);
  process.stdin.destroy();
  finished.push(...listener.abandoned());
  flush();
  await logged;
  return exitCode;
}

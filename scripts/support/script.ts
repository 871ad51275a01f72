import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../../vm/refusal.ts";
import { ROOT } from "./project.ts";

/** Runs a script's body. A number that it returns is the exit code, and a failure shows as its message alone. */
export function runScript(body: () => Promise<unknown>): void {
  body().then(
    (code) => {
      if (typeof code === "number") process.exitCode = code;
    },
    (error: unknown) => {
      console.error(messageOf(error));
      process.exitCode = 2;
    },
  );
}

/** Runs a command on this terminal, in the project's folder unless told otherwise, and returns its exit code. */
export function exitCodeOf(command: string, args: readonly string[], options: SpawnSyncOptions = {}): number {
  const { status, error } = spawnSync(command, args, { cwd: ROOT, stdio: "inherit", ...options });
  if (error) throw new Error(`cannot run ${command}: ${error.message}`);
  return status ?? 2;
}

/** The script behind a package's command. Node can run it on every platform, which it cannot do for npm's shims. */
export function packageBin(name: string, command: string): string {
  const folder = join(ROOT, "node_modules", name);
  return join(folder, JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).bin[command]);
}

import { type ChildProcess, spawn } from "node:child_process";
import { Failure } from "../../../vm/interpreter/failure.ts";
import type { Bounds, CommandResult } from "../../../vm/runtime/contract.ts";

const running = new Set<ChildProcess>();

/** With all that it started, where the system has process groups. */
function stop(child: ChildProcess): void {
  try {
    if (child.pid) process.kill(process.platform === "win32" ? child.pid : -child.pid, "SIGKILL");
  } catch {
    // It has already gone.
  }
}

function stopAll(): void {
  for (const child of running) stop(child);
}

/** The child gets no standard stream of ours, and none of our own settings, which hold tokens and passwords. */
export function runCommand(
  command: string | readonly string[],
  folder: string,
  { timeoutMs, outputBytes }: Bounds,
): Promise<CommandResult> {
  const [program, ...args] = typeof command === "string" ? [command] : command;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("TARDYGRADA_")));
  return new Promise((resolve, reject) => {
    const fail = (message: string, remedy: string): void => reject(new Failure("effect", message, remedy));
    if (!program || [program, ...args].some((word) => word.includes("\0"))) {
      fail("a command needs a name, and cannot hold NUL", "Mend the list of arguments.");
      return;
    }
    const detached = process.platform !== "win32";
    const child = spawn(program, args, {
      cwd: folder,
      env,
      shell: typeof command === "string",
      stdio: ["ignore", "pipe", "pipe"],
      detached,
      windowsHide: true,
    });
    if (running.add(child).size === 1) process.on("exit", stopAll);
    const abandon = (message: string, key: string): void => {
      fail(message, `Make the command do less, or raise limits.${key} with @semantics.`);
      stop(child);
      child.stdout.destroy();
      child.stderr.destroy();
    };
    const timer = setTimeout(
      () => abandon(`${program} did not end within ${timeoutMs} ms`, "effect_timeout_ms"),
      timeoutMs,
    );
    let size = 0;
    const [stdout, stderr] = [child.stdout, child.stderr].map((stream) => {
      const chunks: Buffer[] = [];
      stream.on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size > outputBytes) abandon(`${program} wrote more than ${outputBytes / 1024} KB`, "effect_output_kb");
        else chunks.push(chunk);
      });
      return chunks;
    });
    child.on("error", (error) =>
      fail(
        `cannot run ${program}: ${error.message}`,
        "Install it, or give its full path: desktop clients start servers with a bare PATH.",
      ),
    );
    child.on("close", (code, signal) => {
      clearTimeout(timer);
      running.delete(child);
      if (running.size === 0) process.off("exit", stopAll);
      if (code === null) fail(`${program} was ended by ${signal}`, "Run it by hand to see why.");
      else resolve({ code, stdout: Buffer.concat(stdout).toString(), stderr: Buffer.concat(stderr).toString() });
    });
  });
}

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

export interface RunningWitness {
  /** As `--witness` takes it. */
  readonly address: string;
  readonly child: ChildProcess;
  kill(): Promise<void>;
}

/** Starts `tardygrada witness` on loopback, and waits until it listens. */
export async function startWitness(
  command: readonly string[],
  store: string,
  flags: readonly string[] = [],
): Promise<RunningWitness> {
  const args = [...command.slice(1), "witness", "--store", store, "--listen", "127.0.0.1:0", ...flags];
  const child = spawn(command[0], args, { stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(child, "exit");
  const kill = async (): Promise<void> => {
    child.kill("SIGKILL");
    await exited;
  };
  for await (const address of createInterface(child.stdout)) return { address, child, kill };
  throw new Error("the witness ended before it listened");
}

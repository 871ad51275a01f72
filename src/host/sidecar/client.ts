import { type ChildProcessByStdio, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { Refusal } from "../../../vm/refusal.ts";
import { runnablePath } from "../unpack.ts";
import type { Progress, Sidecar } from "./contract.ts";

interface Pending {
  readonly line: string;
  readonly resolve: (result: never) => void;
  readonly reject: (error: Error) => void;
  readonly onProgress?: (progress: Progress) => void;
  retried: boolean;
}

interface Message {
  readonly id: number;
  readonly result: never;
  readonly error?: { readonly message: string; readonly exitCode: 2 | 3 };
  readonly progress?: Progress;
}

/** Node makes each piped stream a socket pair, or a named pipe on Windows, which no other process can connect to. */
type Child = ChildProcessByStdio<Socket, Socket, null>;

export class SidecarClient implements Sidecar {
  generation = 0;
  #child: Child | undefined;
  #pending = new Map<number, Pending>();
  #nextId = 0;
  #unsent = "";

  get pid(): number | undefined {
    return this.#child?.pid;
  }

  request<Result>(method: string, params: object, onProgress?: (progress: Progress) => void): Promise<Result> {
    return new Promise((resolve, reject) => {
      const id = this.#nextId++;
      const line = `${withoutLoneSurrogates(JSON.stringify({ id, method, params }))}\n`;
      this.#child ??= this.#start();
      if (this.#pending.size === 0) this.#child.stdout.ref();
      this.#pending.set(id, { line, resolve, reject, onProgress, retried: false });
      if (this.#unsent === "") process.nextTick(() => this.#flush());
      this.#unsent += line;
    });
  }

  close(): void {
    this.#child?.stdin.destroy();
    this.#child?.stdout.destroy();
    this.#child = undefined;
    this.#fail(() => true, "the reasoner was closed");
  }

  #flush(): void {
    if (this.#unsent !== "") this.#child?.stdin.write(this.#unsent);
    this.#unsent = "";
  }

  #start(): Child {
    const path = runnablePath(process.platform === "win32" ? "sidecar.exe" : "sidecar");
    const child = spawn(path, [], { stdio: ["pipe", "pipe", "ignore"], windowsHide: true }) as unknown as Child;
    this.generation++;
    let partial = "";
    child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
      const lines = chunk.split("\n");
      lines[0] = partial + lines[0];
      partial = lines.pop() as string;
      for (const line of lines) this.#receive(JSON.parse(line));
    });
    // A write to a dead process fails too, and its end is handled once, below.
    child.stdin.on("error", () => {});
    child.on("error", (error) => this.#ended(child, `could not start (${error.message})`));
    child.stdout.on("close", () => this.#ended(child, "stopped twice while it worked on this, perhaps out of memory"));
    // An idle sidecar never keeps this process alive. It ends by itself when its input does.
    child.unref();
    child.stdin.unref();
    return child;
  }

  #receive({ id, result, error, progress }: Message): void {
    const pending = this.#pending.get(id);
    if (progress) {
      pending?.onProgress?.(progress);
      return;
    }
    this.#pending.delete(id);
    if (this.#pending.size === 0) this.#child?.stdout.unref();
    if (error) pending?.reject(new Refusal(error.message, error.exitCode));
    else pending?.resolve(result);
  }

  #fail(isLost: (pending: Pending) => boolean, message: string): void {
    for (const [id, pending] of this.#pending) {
      if (!isLost(pending)) continue;
      this.#pending.delete(id);
      pending.reject(new Refusal(message, 3));
    }
    this.#unsent = "";
  }

  /** Each request that was under way is sent once more, to a new process. */
  #ended(child: Child, cause: string): void {
    if (this.#child !== child) return;
    this.#child = undefined;
    this.#fail((pending) => pending.retried, `the reasoner ${cause}`);
    if (this.#pending.size === 0) return;
    try {
      this.#child = this.#start();
    } catch (error) {
      this.#fail(() => true, `the reasoner could not start (${(error as Error).message})`);
    }
    for (const pending of this.#pending.values()) {
      pending.retried = true;
      this.#unsent += pending.line;
    }
    this.#flush();
  }
}

/** Half a surrogate pair is no character, so it becomes the replacement character, which is as long. */
function withoutLoneSurrogates(json: string): string {
  if (!json.includes("\\ud")) return json;
  return json.replace(/\\(?:\\|ud[89a-f]..)/g, (found) => (found.length === 2 ? found : "\ufffd"));
}

let shared: SidecarClient | undefined;

/** The one sidecar of this process. */
export function sharedSidecar(): SidecarClient {
  shared ??= new SidecarClient();
  return shared;
}

import { type ChildProcessByStdio, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";

const HELLO = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "bench", version: "1" } };

/** The least that a client can do, so that the time measured is the server's. One request is open at a time. */
export class StdioClient {
  readonly #child: ChildProcessByStdio<Writable, Readable, null>;
  readonly #closed: Promise<unknown>;
  #onLine: (line: string) => void = () => {};
  #id = 0;

  constructor([command, ...args]: readonly string[], env: NodeJS.ProcessEnv) {
    this.#child = spawn(command, args, { env, stdio: ["pipe", "pipe", "ignore"] });
    this.#closed = once(this.#child, "close");
    createInterface({ input: this.#child.stdout })
      .on("line", (line) => this.#onLine(line))
      .on("close", () => this.#onLine('{"error": "the server stopped"}'));
  }

  async initialize(): Promise<void> {
    await this.request("initialize", HELLO);
    this.#child.stdin.write('{"jsonrpc":"2.0","method":"notifications/initialized"}\n');
  }

  async request(method: string, params: object): Promise<void> {
    const line = await new Promise<string>((resolve) => {
      this.#onLine = resolve;
      this.#child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: ++this.#id, method, params })}\n`);
    });
    const { result } = JSON.parse(line);
    if (!result || result.isError) throw new Error(`${method} failed: ${line}`);
  }

  async close(): Promise<void> {
    this.#child.stdin.end();
    await this.#closed;
  }
}

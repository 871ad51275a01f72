import { readdirSync, readFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

/** What a process holds at one moment. */
export interface Usage {
  /** Its own pages. Those that only mirror a file are the system's to drop. */
  readonly megabytes: number;
  readonly descriptors: number;
  readonly threads: number;
}

/** A reply's `structuredContent`, with `failed` for `isError`. */
// biome-ignore lint/suspicious/noExplicitAny: each tool has its own shape, and the checks assert it
export type Reply = Record<string, any>;

function status(pid: number): Record<string, string> {
  const lines = readFileSync(`/proc/${pid}/status`, "utf8").trim().split("\n");
  return Object.fromEntries(lines.map((line) => line.split(/:\s*/)));
}

export function usageOf(pid: number): Usage {
  const { RssAnon, RssShmem, Threads } = status(pid);
  return {
    megabytes: (Number.parseInt(RssAnon, 10) + Number.parseInt(RssShmem, 10)) / 1024,
    descriptors: readdirSync(`/proc/${pid}/fd`).length,
    threads: Number(Threads),
  };
}

/** The path is compared because process ids are used again. */
export function runsFrom(folder: string, pid: number): boolean {
  try {
    return readFileSync(`/proc/${pid}/cmdline`, "utf8").startsWith(folder);
  } catch {
    return false;
  }
}

/** One server over stdio, with the official client, which holds each reply to its tool's schema. */
export class Server {
  calls = 0;
  errorOutput = "";
  readonly #client = new Client({ name: "soak", version: "1" });
  readonly #transport: StdioClientTransport;

  constructor(command: string, args: string[], env: Record<string, string>) {
    this.#transport = new StdioClientTransport({ command, args, env, stderr: "pipe" });
    this.#transport.stderr?.on("data", (chunk) => {
      this.errorOutput += chunk;
    });
  }

  get pid(): number {
    return this.#transport.pid as number;
  }

  async start(): Promise<void> {
    await this.#client.connect(this.#transport);
    await this.#client.listTools();
  }

  async call(name: string, args: Record<string, unknown> = {}): Promise<Reply> {
    this.calls++;
    const result = await this.#client.callTool({ name, arguments: args });
    return { ...(result.structuredContent as Reply), failed: result.isError === true };
  }

  /** The processes that it started and has not reaped. Between calls, that is its sidecar. */
  children(): number[] {
    const listed = readFileSync(`/proc/${this.pid}/task/${this.pid}/children`, "utf8");
    return listed.split(" ").filter(Boolean).map(Number);
  }

  close(): Promise<void> {
    return this.#client.close();
  }
}

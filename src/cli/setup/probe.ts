import { spawn } from "node:child_process";
import { parse } from "node:path";
import { createInterface } from "node:readline";
import { ACCEPTED_NAME } from "../../mcp/listing.ts";
import type { ServerEntry } from "./clients.ts";

/** Claude Desktop gives up after about this long. */
const PATIENCE_MS = 60_000;
/** All that a desktop client passes on from its own environment. */
const INHERITED =
  /^(HOME|LOGNAME|SHELL|USER|APPDATA|LOCALAPPDATA|HOMEDRIVE|HOMEPATH|SYSTEMDRIVE|SYSTEMROOT|TEMP|USERNAME|USERPROFILE)$/i;

const HANDSHAKE = [
  {
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "doctor", version: "1" } },
  },
  { method: "notifications/initialized" },
  { id: 2, method: "tools/list" },
];

export interface Ending {
  readonly lines: readonly string[];
  /** What went wrong, if anything did. */
  readonly fault?: string;
}

/** Runs a command as a desktop client does: from the root folder, with a bare environment. */
export function runAsClient({ command, args = [], env }: ServerEntry, input: string): Promise<Ending> {
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name)));
  const path = process.platform === "win32" ? process.env.PATH : "/usr/bin:/bin:/usr/sbin:/sbin";
  const child = spawn(command, args, {
    cwd: parse(process.execPath).root,
    env: { ...inherited, PATH: path, ...env },
    signal: AbortSignal.timeout(PATIENCE_MS),
    killSignal: "SIGKILL",
  });
  const lines: string[] = [];
  let errors = "";
  createInterface({ input: child.stdout }).on("line", (line) => lines.push(line));
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    errors = (errors + text).slice(-4000);
  });
  // A child that exits before it reads is reported by its exit code.
  child.stdin.on("error", () => {}).end(input);
  return new Promise((resolve) => {
    child.on("error", (error: NodeJS.ErrnoException) => resolve({ lines, fault: startFault(command, error) }));
    child.on("close", (code, signal) => {
      const fault = `it stopped with ${signal ?? `exit code ${code}`}: ${errors.trim() || "no message"}`;
      resolve(code === 0 ? { lines } : { lines, fault });
    });
  });
}

function startFault(command: string, { code, message }: NodeJS.ErrnoException): string {
  if (code === "ABORT_ERR") return `it did not finish within ${PATIENCE_MS / 1000} s`;
  if (code === "EACCES") return `${command} may not be run: make it executable, as with chmod +x`;
  if (code !== "ENOENT") return message;
  return `${command} was not found. The client has a bare PATH and starts in /: run "tardygrada install" again`;
}

/** Shakes hands with a server and lists its tools. Throws what a client would trip over. */
export async function probeServer(entry: ServerEntry): Promise<string[]> {
  const input = HANDSHAKE.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
  const { lines, fault } = await runAsClient(entry, input);
  if (fault) throw new Error(fault);
  const replies = lines.map((line) => {
    try {
      return JSON.parse(line);
    } catch {
      throw new Error(`it printed what is not JSON-RPC on standard output: ${line.slice(0, 200)}`);
    }
  });
  const tools: { name: string }[] | undefined = replies.find((reply) => reply?.id === 2)?.result?.tools;
  if (!tools) throw new Error('it listed no tools: its arguments should begin with "serve"');
  const bad = tools.find(({ name }) => !ACCEPTED_NAME.test(name));
  if (bad) throw new Error(`the tool name "${bad.name}" would make the client hide every tool`);
  // With no input, `serve` opens its store and graphs and says by its exit code whether it could.
  const readiness = await runAsClient(entry, "");
  if (readiness.fault) throw new Error(`it starts, but cannot answer: ${readiness.fault}`);
  return tools.map(({ name }) => name);
}

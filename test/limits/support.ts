import { spawnSync } from "node:child_process";
import { expect } from "vitest";
import { COMMAND, isolatedEnv, scratch } from "../support/cli.ts";

const KILOBYTES = 3_000_000;
const CPU_SECONDS = 60;

/** A folder with these files, and a runner whose processes are killed if they take too much memory or CPU time. */
export function capped(files = {}) {
  const cwd = scratch(files);
  const env = isolatedEnv();
  const caps = `ulimit -c 0; ulimit -t ${CPU_SECONDS}; ulimit -d ${KILOBYTES} 2>/dev/null; exec "$@"`;
  const run = (args, input = "") => {
    const options = { cwd, env, input, encoding: "utf8", maxBuffer: 1 << 26 };
    const { status, stdout, stderr } = spawnSync("sh", ["-c", caps, "sh", ...COMMAND, ...args], options);
    expect(stderr).not.toContain("A fault in Tardygrada");
    return { status, stdout, said: stdout + stderr };
  };
  return { run, store: env.TARDYGRADA_STORE };
}

export function callLine(id, name, args) {
  return JSON.stringify({ jsonrpc: "2.0", id, method: "tools/call", params: { name, arguments: args } });
}

/** The replies to these lines, in the order of their ids. */
export function serve(run, lines, args = []) {
  const { status, stdout } = run(["serve", ...args], lines.join("\n"));
  expect(status).toBe(0);
  const replies = stdout.trim().split("\n");
  return replies.map((line) => JSON.parse(line)).sort((a, b) => a.id - b.id);
}

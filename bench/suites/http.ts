import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, openSync } from "node:fs";
import { join } from "node:path";
import { CONNECTIONS, callsPerSecond, freePort, TOKEN, untilServing } from "../mcp/http-load.ts";
import { type BenchContext, median, type Suite } from "../support/suite.ts";

const FASTMCP = "4.2.12";
const SUPPORT = join(import.meta.dirname, "../mcp");
const ROUNDS = 5;
const ROUND_MS = 2000;

function installFastMcp(peers: string): string {
  const folder = join(peers, `fastmcp-${FASTMCP}`);
  const python = join(folder, "bin/python");
  if (existsSync(join(folder, "bin/fastmcp"))) return python;
  execFileSync("python3", ["-m", "venv", folder]);
  execFileSync(python, ["-m", "pip", "install", "--quiet", `fastmcp==${FASTMCP}`, "uvloop", "httptools"]);
  return python;
}

export default {
  title: "MCP over HTTP",
  method:
    `One process each serves a tool that adds two numbers, statelessly and with JSON replies, to ${CONNECTIONS} ` +
    `kept-alive connections on loopback. The median of ${ROUNDS} alternating rounds is taken, and every reply is ` +
    "checked. Tardygrada checks a token and logs each request to a file; FastMCP, on uvloop and httptools, does neither.",
  async run({ executable, scratch, peers, report }: BenchContext): Promise<void> {
    const python = installFastMcp(peers);
    const ports = [await freePort(), await freePort()];
    const env = { HOME: scratch, TARDYGRADA_TOKEN: TOKEN, FASTMCP_CHECK_FOR_UPDATES: "off" };
    const log = openSync(join(scratch, "log"), "w");
    const servers = [
      [executable, "serve", join(SUPPORT, "calls.tardy"), "--http", `${ports[0]}`, "--rate-limit", "1000000"],
      [python, join(SUPPORT, "fastmcp_server.py"), `${ports[1]}`],
    ].map(([command, ...args]) => spawn(command, args, { env, stdio: ["ignore", log, log] }));
    const stopped = Promise.all(servers.map((server) => once(server, "close")));
    try {
      await Promise.all(ports.map(untilServing));
      const rates: number[][] = [[], []];
      for (let round = 0; round <= ROUNDS; round++) {
        for (const [index, port] of ports.entries()) rates[index].push(await callsPerSecond(port, ROUND_MS));
      }
      const [ours, peer] = rates.map(([_warmUp, ...samples]) => Math.round(median(samples)));
      report({
        what: "Tool calls a second",
        ours: `${ours} (${(ours / peer).toFixed(1)} times)`,
        peer: `FastMCP ${FASTMCP}: ${peer}`,
        target: "2 times",
        met: ours >= 2 * peer,
      });
    } finally {
      for (const server of servers) server.kill();
      await stopped;
    }
  },
} satisfies Suite;

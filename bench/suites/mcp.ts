import { join, resolve } from "node:path";
import { StdioClient } from "../mcp/stdio-client.ts";
import { type BenchContext, duration, median, race, type Suite } from "../support/suite.ts";

const ROOT = resolve(import.meta.dirname, "../..");
const PROGRAM = join(ROOT, "bench/mcp/calls.tardy");
const MEMORY_SERVER = join(ROOT, "node_modules/@modelcontextprotocol/server-memory/dist/index.js");
const STARTS = 21;
const ROUNDS = 15;

function environment({ scratch }: BenchContext): NodeJS.ProcessEnv {
  return { HOME: scratch, TARDYGRADA_STORE: join(scratch, "store"), MEMORY_FILE_PATH: join(scratch, "memory.jsonl") };
}

async function starts(context: BenchContext): Promise<void> {
  const { executable, report } = context;
  const servers = [
    { command: [process.execPath, MEMORY_SERVER], call: { name: "open_nodes", arguments: { names: ["a"] } } },
    { command: [executable, "serve"], call: { name: "remember", arguments: { name: "a", value: "b" } } },
    { command: [executable, "serve", PROGRAM], call: { name: "read", arguments: {} } },
  ].map((server) => ({ ...server, initialized: [] as number[], answered: [] as number[] }));
  for (let round = 0; round < STARTS; round++) {
    for (const { command, call, initialized, answered } of servers) {
      const start = performance.now();
      const client = new StdioClient(command, environment(context));
      await client.initialize();
      initialized.push(performance.now() - start);
      await client.request("tools/list", {});
      await client.request("tools/call", call);
      answered.push(performance.now() - start);
      await client.close();
    }
  }
  const [peer, ...ours] = servers.map((server) => [median(server.initialized), median(server.answered)]);
  for (const [index, program] of ["the built-in program", "a program from source"].entries()) {
    const [initialized, answered] = ours[index];
    report({
      what: `Start to the \`initialize\` reply, ${program}`,
      ours: `${duration(initialized)} (${(peer[0] / initialized).toFixed(1)} times sooner)`,
      peer: `server-memory ${duration(peer[0])}`,
      target: "3 times sooner",
      met: initialized * 3 <= peer[0],
    });
    report({
      what: `Start to the first call's reply, after listing tools, ${program}`,
      ours: duration(answered),
      peer: `server-memory ${duration(peer[1])}`,
    });
  }
}

async function warmCalls(context: BenchContext): Promise<void> {
  const bare = new StdioClient([process.execPath, join(ROOT, "bench/mcp/bare-server.ts")], environment(context));
  const ours = new StdioClient([context.executable, "serve", PROGRAM], environment(context));
  const cases = [
    { what: "", client: bare, calls: 2000, call: { name: "nothing", arguments: {} } },
    { what: "that adds two numbers", client: ours, calls: 2000, call: { name: "add", arguments: { a: 1, b: 2 } } },
    { what: "that reads a `@verified` value", client: ours, calls: 2000, call: { name: "read", arguments: {} } },
    { what: "that writes a value to disk", client: ours, calls: 100, call: { name: "write", arguments: {} } },
  ];
  try {
    await Promise.all([bare.initialize(), ours.initialize()]);
    const batches = cases.map(({ client, calls, call }) => async () => {
      for (let count = 0; count < calls; count++) await client.request("tools/call", call);
    });
    await race(3, ...batches);
    const [floor, ...times] = (await race(ROUNDS, ...batches)).map((time, index) => time / cases[index].calls);
    for (const [index, time] of times.entries()) {
      const { what, call } = cases[index + 1];
      context.report({
        what: `A warm call ${what}`,
        ours: `${duration(time)} (${(time / floor).toFixed(2)} times)`,
        peer: `an empty tool on the bare SDK ${duration(floor)}`,
        ...(call.name !== "write" && { target: "at most 1.5 times", met: time <= floor * 1.5 }),
      });
    }
  } finally {
    await Promise.all([bare.close(), ours.close()]);
  }
}

export default {
  title: "MCP over stdio",
  method:
    `A minimal client spawns each server in turn, ${STARTS} times, and takes the median. The peers run on the same ` +
    "Node as the executable holds. The first call stores a value for the built-in program, and reads one for the " +
    `others. Warm calls go one at a time, in ${ROUNDS} alternating batches after a warm-up.`,
  async run(context: BenchContext): Promise<void> {
    await starts(context);
    await warmCalls(context);
  },
} satisfies Suite;

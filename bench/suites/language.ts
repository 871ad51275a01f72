import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { compile } from "../../src/compile.ts";
import { largeSource } from "../language/large-source.ts";
import { type BenchContext, duration, median, race, type Suite } from "../support/suite.ts";

const FOLDER = join(import.meta.dirname, "../language");
const PROGRAMS = ["calls", "loops", "floats", "strings", "lists", "maps", "records", "agents"];
const INTERPRETED = ["calls", "loops"];
const ROUNDS = 5;

interface Run {
  readonly result: number;
  readonly milliseconds: number;
}

function installLua(peers: string): string {
  const lua = join(peers, "lua/bin/lua");
  if (!existsSync(lua))
    execFileSync("micromamba", ["create", "-qy", "-p", join(peers, "lua"), "-c", "conda-forge", "lua=5.4"]);
  return lua;
}

function runPeer(command: string, script: string, name: string): Run {
  const [result, seconds] = execFileSync(command, [join(FOLDER, script), name], { encoding: "utf8" })
    .split(/\s+/)
    .map(Number);
  return { result, milliseconds: seconds * 1000 };
}

async function serve({ executable, scratch }: BenchContext, flags: string[]): Promise<Client> {
  const client = new Client({ name: "bench", version: "1" });
  const args = ["serve", join(FOLDER, "programs.tardy"), "--store", scratch, ...flags];
  await client.connect(new StdioClientTransport({ command: executable, args }));
  return client;
}

async function runOurs(client: Client, name: string): Promise<Run> {
  const start = performance.now();
  const { structuredContent } = await client.callTool({ name });
  return { result: (structuredContent as { value: number }).value, milliseconds: performance.now() - start };
}

/** The median time of each, once all have given the same result. */
async function compare(name: string, contenders: readonly (() => Run | Promise<Run>)[]): Promise<number[]> {
  const runs: Run[][] = contenders.map(() => []);
  for (let round = 0; round < ROUNDS; round++)
    for (const [index, contender] of contenders.entries()) runs[index].push(await contender());
  const results = new Set(runs.flat().map(({ result }) => result));
  if (results.size !== 1) throw new Error(`the results of ${name} differ: ${[...results].join(", ")}`);
  return runs.map((each) => median(each.map(({ milliseconds }) => milliseconds)));
}

function against(peer: string, theirs: number, ours: number): string {
  return `${peer} ${duration(theirs)} (${(theirs / ours).toFixed(1)}×)`;
}

async function measureExecution(context: BenchContext): Promise<void> {
  const { report } = context;
  const lua = installLua(context.peers);
  const python = execFileSync("python3", ["--version"], { encoding: "utf8" }).trim().replace("Python", "CPython");
  const [translating, interpreting] = [await serve(context, []), await serve(context, ["--interpret"])];
  try {
    let product = 1;
    for (const name of PROGRAMS) {
      const [ours, inLua, inPython, interpreted] = await compare(name, [
        () => runOurs(translating, name),
        () => runPeer(lua, "programs.lua", name),
        () => runPeer("python3", "programs.py", name),
        ...(INTERPRETED.includes(name) ? [() => runOurs(interpreting, name)] : []),
      ]);
      product *= inLua / ours;
      const peer = `${against("Lua 5.4", inLua, ours)}; ${against(python, inPython, ours)}`;
      report({ what: name, ours: duration(ours), peer, target: "no slower than CPython", met: ours <= inPython });
      if (interpreted === undefined) continue;
      report({
        what: `${name}, with \`--interpret\``,
        ours: duration(interpreted),
        peer: against(python, inPython, interpreted),
        target: "1.5× CPython",
        met: inPython / interpreted >= 1.5,
      });
    }
    const mean = product ** (1 / PROGRAMS.length);
    report({ what: "Geometric mean of the eight", ours: `${mean.toFixed(1)}× Lua 5.4`, target: "2×", met: mean >= 2 });
  } finally {
    await Promise.all([translating.close(), interpreting.close()]);
  }
}

async function measureCompiler({ report }: BenchContext): Promise<void> {
  const [small, large] = [10_000, 100_000].map((lines) => {
    const source = { name: "large.tardy", text: largeSource(lines) };
    return (): void => {
      if (!compile(source).program) throw new Error("the generated program has errors");
    };
  });
  await race(10, small);
  const [[smallTime], [largeTime]] = [await race(11, small), await race(5, large)];
  report({ what: "Compiling 10,000 lines, warm", ours: duration(smallTime), target: "100 ms", met: smallTime < 100 });
  report({
    what: "Compiling 100,000 lines, warm",
    ours: `${duration(largeTime)} (${(largeTime / smallTime).toFixed(1)}× that)`,
    target: "about 1 s",
    met: largeTime < 1100,
  });
}

export default {
  title: "The language",
  method:
    "The eight programs of bench/language, written alike in each language, must give the same results. Ours are timed as whole tool calls to one running executable; the peers time themselves, without their start-up. Each figure is the median of five, taken in turns. The compiler is timed inside Node.",
  async run(context: BenchContext): Promise<void> {
    await measureExecution(context);
    await measureCompiler(context);
  },
} satisfies Suite;

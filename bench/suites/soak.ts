import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { seeded } from "../../scripts/proofs/random.ts";
import { Graphs } from "../soak/graphs.ts";
import { runsFrom, Server, type Usage, usageOf } from "../soak/server.ts";
import { type Stage, Workload } from "../soak/workload.ts";
import { type BenchContext, median, type Suite } from "../support/suite.ts";

const MINUTES = Number(process.env.SOAK_MINUTES ?? 1);
const PAUSE_MS = 80;
const STEPS_PER_GRAPH = 25;
const STEPS_PER_KILL = 110;
const MAX_CACHED_GRAPHS = 257;
/** A shorter run is still warming up, so its memory is reported and not judged. */
const MINUTES_TO_JUDGE_MEMORY = 10;

interface Sample {
  /** From 0 to 1 over the run. */
  readonly progress: number;
  readonly usage: Record<string, Usage>;
  readonly children: number;
}

interface Run {
  readonly samples: Sample[];
  readonly wrong: unknown[];
  readonly sidecars: Set<number>;
  kills: number;
}

function prepare({ executable, scratch }: BenchContext): Stage {
  const [home, temp, store, cache] = ["home", "temp", "store", "cache"].map((name) => join(scratch, name));
  for (const folder of [home, temp]) mkdirSync(folder);
  const env = {
    PATH: process.env.PATH ?? "",
    HOME: home,
    TMPDIR: temp,
    TARDYGRADA_STORE: store,
    TARDYGRADA_CACHE: cache,
  };
  const program = join(scratch, "bank.tardy");
  copyFileSync(join(import.meta.dirname, "../soak/bank.tardy"), program);
  const graphs = new Graphs(scratch);
  const bank = new Server(executable, ["serve", program, "--allow-run=echo"], env);
  const memory = new Server(executable, ["serve", "--graph", graphs.table, "--graph", graphs.ontology], env);
  return { bank, memory, graphs, executable, env, scratch, random: seeded(30).below };
}

async function soak({ bank, memory, graphs, random }: Stage, workload: Workload): Promise<Run> {
  const run: Run = { samples: [], wrong: [], sidecars: new Set(), kills: 0 };
  const check = (step: Promise<void>): Promise<unknown> => step.catch((error) => run.wrong.push(error));
  const start = performance.now();
  for (let step = 1, progress = 0; progress < 1; step++, progress = (performance.now() - start) / (MINUTES * 60_000)) {
    await check(workload.step());
    if (step % STEPS_PER_GRAPH === 0) {
      if (random(10) === 0) {
        graphs.damage();
        await check(workload.verifyDamaged());
      }
      graphs.replace();
      await check(workload.verify());
      const [sidecar] = memory.children();
      const usage = {
        "program's server": usageOf(bank.pid),
        "built-in server": usageOf(memory.pid),
        sidecar: usageOf(sidecar),
      };
      const children = [...bank.children(), ...memory.children()];
      for (const pid of children) run.sidecars.add(pid);
      run.samples.push({ progress, usage, children: children.length });
    }
    if (step % STEPS_PER_KILL === 0) {
      // A restart would hide a leak, so one sidecar is spared after the first quarter.
      const victims = [bank, ...(progress < 0.25 ? [memory] : [])].flatMap((server) => server.children());
      if (random(2)) graphs.replace();
      const underWay = Promise.all([check(workload.verify()), check(workload.search())]);
      await sleep(random(8));
      for (const pid of victims) process.kill(pid, "SIGKILL");
      run.kills += victims.length;
      await underWay;
    }
    await sleep(PAUSE_MS);
  }
  return run;
}

function reportUsage({ samples }: Run, report: BenchContext["report"]): void {
  const windows = [1 / 3, 5 / 6].map((from) =>
    samples.filter(({ progress }) => progress >= from && progress < from + 1 / 6),
  );
  for (const name of Object.keys(samples[0].usage)) {
    const series = (key: keyof Usage): number[][] =>
      windows.map((window) => window.map(({ usage }) => usage[name][key]));
    // The collector grows and shrinks the heap all the time, so only its peaks can be compared.
    const memory = series("megabytes").map((values) => Math.max(...values));
    const [descriptors, threads] = [series("descriptors").map(median), series("threads").map(median)];
    report({
      what: `Peak memory of the ${name}`,
      ours: `${memory[0].toFixed(1)} MB, then ${memory[1].toFixed(1)} MB`,
      ...(MINUTES >= MINUTES_TO_JUDGE_MEMORY && { target: "within 10%", met: memory[1] <= memory[0] * 1.1 }),
    });
    report({
      what: "Its descriptors; its threads",
      ours: `${descriptors.join(", then ")}; ${threads.join(", then ")}`,
      target: "no more",
      met: descriptors[1] <= descriptors[0] && threads[1] <= threads[0],
    });
  }
}

function reportLeftovers({ samples, sidecars }: Run, { env }: Stage, report: BenchContext["report"]): void {
  const [most, alive] = [
    Math.max(...samples.map(({ children }) => children)),
    [...sidecars].filter((pid) => runsFrom(env.TARDYGRADA_CACHE, pid)).length,
  ];
  report({
    what: "Child processes: most at once; left at the end",
    ours: `${most}; ${alive}`,
    target: "2; 0",
    met: most <= 2 && alive === 0,
  });
  const cache = join(env.TARDYGRADA_CACHE, "graphs");
  const cached = readdirSync(cache);
  const stray = [
    ...readdirSync(env.TMPDIR),
    ...readdirSync(env.HOME),
    ...cached.filter((name) => !name.endsWith(".graph")),
  ];
  report({
    what: "Temporary or half-written files left",
    ours: stray.length > 0 ? `${stray.length}, such as ${stray[0].slice(-24)}` : "0",
    target: "0",
    met: stray.length === 0,
  });
  const megabytes = cached.reduce((total, name) => total + statSync(join(cache, name)).size, 0) / 2 ** 20;
  report({
    what: "Reasoned graphs in the cache",
    ours: `${cached.length}, in ${megabytes.toFixed(1)} MB`,
    target: `at most ${MAX_CACHED_GRAPHS}`,
    met: cached.length <= MAX_CACHED_GRAPHS,
  });
}

export default {
  title: "Soak",
  method:
    "Two servers, a program's and the built-in one, share a store and two graph files. The official client sends them a " +
    "paced, seeded mix of calls over stdio: conflicting transfers under invariants, failures, long results, commands, " +
    "sovereigns, notes, searches, claims and receipts. Each answer is held against a model. The graphs are replaced or " +
    "broken every few seconds, and sidecars are killed while they work; the one whose memory is given is spared after " +
    "the first quarter. Each pair of figures is for the third sixth of the run, then for the last. Counts are medians, and memory is " +
    "resident pages that no file backs. `SOAK_MINUTES` sets the length, which is 1 by default. Linux only.",
  async run(context) {
    const { report, executable } = context;
    const stage = prepare(context);
    const servers = [stage.bank, stage.memory];
    await Promise.all(servers.map((server) => server.start()));
    const run = await soak(stage, new Workload(stage)).finally(() =>
      Promise.all(servers.map((server) => server.close())),
    );
    for (const error of run.wrong.slice(0, 10)) console.error(String(error).slice(0, 2000));
    for (const { errorOutput } of servers) process.stderr.write(errorOutput);
    const calls = (stage.bank.calls + stage.memory.calls).toLocaleString("en");
    report({
      what: `Wrong answers in a ${MINUTES}-minute run: ${calls} calls, ${stage.graphs.edition} graphs, ${run.kills} sidecars killed`,
      ours: `${run.wrong.length}`,
      target: "0",
      met: run.wrong.length === 0,
    });
    reportUsage(run, report);
    const { status } = spawnSync(executable, ["ledger", "verify"], {
      env: stage.env,
      stdio: ["ignore", "ignore", "inherit"],
    });
    report({ what: "`ledger verify` afterwards", ours: `exit ${status}`, target: "exit 0", met: status === 0 });
    reportLeftovers(run, stage, report);
  },
} satisfies Suite;

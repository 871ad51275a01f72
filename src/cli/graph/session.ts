import type { GraphSummary } from "../../../vm/knowledge/contract.ts";
import { printable } from "../../../vm/printable.ts";
import { Refusal } from "../../../vm/refusal.ts";
import { connect, filesSpec } from "../../host/knowledge/connection.ts";
import { isUrl } from "../../host/places.ts";
import type { Options } from "../command.ts";
import { graphSources, tableOptions } from "../commands/graph-options.ts";

const DEFAULT_SECONDS = 300;
const MAX_SECONDS = 1_000_000;
/** The reasoner stops itself at the deadline and says why. If it has not, it is left this much later. */
const GRACE_MS = 500;

export interface Session {
  readonly summary: GraphSummary;
  /** The milliseconds that are left. */
  readonly budgetMs: number;
  ask<Value>(method: string, argument: unknown): Promise<Value>;
}

export class OutOfTime extends Refusal {
  constructor(seconds: number) {
    super(`out of time after ${seconds} s: raise --timeout`, 3);
  }
}

function secondsAllowed({ timeout }: Options): number {
  const seconds = Number(timeout ?? DEFAULT_SECONDS);
  if (seconds > 0 && seconds <= MAX_SECONDS) return seconds;
  throw new Refusal(`--timeout takes a number of seconds, above 0 and up to ${MAX_SECONDS}, not "${timeout}"`);
}

function within<Value>(milliseconds: number, seconds: number, work: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new OutOfTime(seconds)), milliseconds);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** Loads the graph that the options name, and prints its warnings. */
export async function openSession(options: Options, unreasoned: boolean): Promise<Session> {
  const sources = graphSources(options);
  if (sources.length === 0) throw new Refusal("name a graph with --graph FILE");
  if (sources.some(isUrl)) {
    throw new Refusal("this command reads a whole graph, so it takes files; an endpoint serves verify, serve and ask");
  }
  const seconds = secondsAllowed(options);
  const bar = process.stderr.isTTY ? (await import("../../host/knowledge/progress-bar.ts")).progressBar() : undefined;
  const connection = connect({ ...filesSpec(sources, tableOptions(options)), unreasoned }, { onProgress: bar?.update });
  const start = performance.now();
  const loading = connection<GraphSummary>("summary").finally(() => bar?.stop());
  const isBounded = options.timeout !== undefined;
  const { value: summary } = await (isBounded ? within(seconds * 1000, seconds, loading) : loading);
  for (const warning of summary.warnings) process.stderr.write(`warning: ${printable(warning)}\n`);
  const budgetMs = Math.max(1, Math.floor(seconds * 1000 - (isBounded ? performance.now() - start : 0)));
  return {
    summary,
    budgetMs,
    ask: async <Value>(method: string, argument: unknown) =>
      (await within(budgetMs + GRACE_MS, seconds, connection<Value>(method, argument))).value,
  };
}

export function print(lines: readonly string[]): void {
  process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(""));
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

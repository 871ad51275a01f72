import { asFailure } from "../../vm/interpreter/failure.ts";
import { framesOf } from "../../vm/runtime/errors.ts";
import { newCall } from "../../vm/runtime/runtime.ts";
import { describePlace, type FunctionInfo, forksAround } from "../bytecode/program.ts";
import { Instance } from "./instance.ts";
import type { Launch } from "./launch.ts";
import type { Loaded } from "./load.ts";

export interface TestFailure {
  readonly kind: string;
  readonly message: string;
  /** Absent for a false `assert`, whose message says all. */
  readonly remedy?: string;
  /** Innermost first. */
  readonly trace: readonly { readonly function: string; readonly at: string }[];
}

export interface TestResult {
  /** The address of its agent; empty for the root. */
  readonly agent: string;
  readonly name: string;
  readonly at: string;
  readonly ms: number;
  /** Absent if it passed. */
  readonly failure?: TestFailure;
}

/** The launch with nothing that outlasts it: no store on disk, and no witness that would remember a seal. */
export function passing(launch: Launch): Launch {
  return { ...launch, store: ":memory:", witnesses: undefined, lasting: false };
}

async function failureOf(instance: Instance, index: number): Promise<TestFailure | undefined> {
  const { program } = instance.loaded;
  try {
    const runtime = await instance.runtime.get();
    const call = newCall({ name: "test", via: "test" }, program.functions[index].address);
    await runtime.transact(call, (context) => context.run(index, []));
    return undefined;
  } catch (thrown) {
    const failure = asFailure(thrown);
    const { kind, message, remedy } = failure;
    return { kind, message, remedy: kind === "assertion" ? undefined : remedy, trace: framesOf(program, failure) };
  } finally {
    await instance.close();
  }
}

/** Runs test blocks in order, each on fresh state. With no `select`, it runs all but those of forks. */
export async function runTests(
  loaded: Loaded,
  launch: Launch,
  select: (test: FunctionInfo) => boolean = (test) => forksAround(loaded.program, test.agent).length === 0,
): Promise<TestResult[]> {
  const { functions, agents, files } = loaded.program;
  // Graphs and permissions hold no state, so all tests share them. This instance's store is never opened.
  const shared = new Instance(loaded, launch);
  const { grounder, effects } = shared;
  const results: TestResult[] = [];
  try {
    for (const [index, test] of functions.entries()) {
      if (test.role !== "test" || !select(test)) continue;
      const started = performance.now();
      const fresh = Object.assign(new Instance(loaded, passing(launch)), { grounder, effects });
      const failure = await failureOf(fresh, index);
      const agent = agents[test.agent].address;
      const name = test.address.slice(agent ? agent.length + 1 : 0);
      const ms = Math.round(performance.now() - started);
      results.push({ agent, name, at: describePlace(files, test.at), ms, failure });
    }
  } finally {
    await shared.close();
  }
  return results;
}

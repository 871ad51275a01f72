import { forksAround } from "../../src/bytecode/program.ts";
import { asFailure } from "../interpreter/failure.ts";
import type { Operation } from "../work/contract.ts";
import { operationEntry } from "../work/dashcam.ts";
import type { Context } from "./context.ts";
import type { Bounds, Effects } from "./contract.ts";
import type { Runtime } from "./runtime.ts";

type Ending = Pick<Operation, "outcome" | "output" | "exitCode">;

export interface Effect<T> {
  readonly operation: Omit<Operation, keyof Ending>;
  act(effects: Effects, bounds: Bounds): Promise<T>;
  observe(result: T): Ending;
}

function boundsOf(runtime: Runtime, agent: number): Bounds {
  const grants = forksAround(runtime.program, agent).flatMap(({ fork }) => fork?.grants ?? []);
  const { effect_timeout_ms, effect_output_kb } = runtime.semantics(agent).limits;
  return { grants, timeoutMs: effect_timeout_ms, outputBytes: effect_output_kb * 1024 };
}

/** Puts an operation on the dashcam. It stays there even if the request fails. */
export async function logOperation({ runtime: { services }, call }: Context, operation: Operation): Promise<void> {
  const { name: actor, task } = call.caller;
  await services.store.append([
    operationEntry(operation, { actor, task, program: services.id, mentions: [...call.mentions] }),
  ]);
}

/** Does something that cannot be undone. If the request has to run again, the earlier result stands for it. */
function once<T>(context: Context, what: unknown, act: () => Promise<T>): Promise<T> {
  const identity = JSON.stringify(what);
  const count = (context.effectCounts.get(identity) ?? 0) + 1;
  context.effectCounts.set(identity, count);
  const key = `${count} ${identity}`;
  if (!context.call.effects.has(key)) {
    context.tx.checkReads();
    context.call.effects.set(key, act());
  }
  return context.call.effects.get(key) as Promise<T>;
}

export function perform<T>(context: Context, agent: number, { operation, act, observe }: Effect<T>): Promise<T> {
  context.weaken("Attested");
  return once(context, operation, async () => {
    let result: T;
    try {
      result = await act(await context.runtime.services.effects(), boundsOf(context.runtime, agent));
    } catch (thrown) {
      const failure = asFailure(thrown);
      await logOperation(context, {
        ...operation,
        outcome: failure.kind === "permission" ? "refused" : "failed",
        output: failure.message,
      });
      throw failure;
    }
    await logOperation(context, { ...operation, ...observe(result) });
    return result;
  });
}

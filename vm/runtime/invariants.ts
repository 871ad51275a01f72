import { toJson } from "../interpreter/codec.ts";
import { asFailure, clipped, Failure } from "../interpreter/failure.ts";
import type { Routine } from "../interpreter/image.ts";
import type { Context } from "./context.ts";

export interface Invariant {
  readonly routine: Routine;
  readonly slots: ReadonlySet<number>;
  readonly usesChildren: boolean;
}

function violation(context: Context, { routine, slots }: Invariant): Failure {
  const { slots: infos, definitions } = context.runtime.program;
  const values = [...slots].slice(0, 4).flatMap((slot) => {
    const value = context.held[slot];
    const { name, address, type, tier } = infos[slot];
    return value === undefined || tier !== "mutable"
      ? []
      : [`${name ?? address} = ${clipped(JSON.stringify(toJson(value, type, definitions)), 120)}`];
  });
  const message = `${routine.info.doc} does not hold${values.length > 0 ? ` with ${values.join(", ")}` : ""}`;
  const failure = new Failure(
    "invariant",
    message,
    "Nothing was changed. Call again with inputs that keep the invariant true.",
  );
  failure.trace.push([routine.index, 0]);
  return failure;
}

/** Checks every invariant, or those that the request's changes could have broken. */
export async function requireInvariants(context: Context, all: boolean): Promise<void> {
  const { runtime, written, changesChildren, outside } = context;
  const readBefore = new Set(context.reads.keys());
  for (const invariant of runtime.invariants()) {
    const { routine, slots, usesChildren } = invariant;
    if (!all && !(usesChildren && changesChildren) && !written.some((slot) => slots.has(slot))) continue;
    if (
      [...slots].some(
        (slot) =>
          runtime.slots.broken.has(slot) &&
          context.held[slot] === undefined &&
          runtime.slots.peek(context.tx, slot) === undefined,
      )
    )
      continue;
    let holds: unknown;
    try {
      holds = await context.run(routine.index, []);
    } catch (thrown) {
      // It applies once the slot that it reads is filled.
      if (asFailure(thrown).kind !== "empty") throw thrown;
    }
    if (holds === false) throw violation(context, invariant);
  }
  // What only an invariant read did not lead to the change, so it does not weaken it.
  context.outside = outside;
  for (const slot of context.reads.keys()) if (!readBefore.has(slot)) context.reads.delete(slot);
}

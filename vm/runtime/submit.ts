import { clipped, Failure } from "../interpreter/failure.ts";
import { proofOf } from "../truth/fact.ts";
import { admitClaim } from "../truth/grounding.ts";
import type { VerifyRequest } from "../verify/contract.ts";
import type { Context } from "./context.ts";
import type { Caller, Outcome } from "./contract.ts";
import { requireInvariants } from "./invariants.ts";
import { findTarget } from "./names.ts";
import { newCall, type Runtime } from "./runtime.ts";
import { contentOf } from "./stored.ts";

export type Submission = Pick<VerifyRequest, "claim" | "triples" | "citations">;

async function fill(context: Context, name: string, submission: Submission): Promise<Record<string, unknown>> {
  const { runtime, tx } = context;
  const { program } = runtime;
  const target = findTarget(program, name);
  const info = target?.kind === "slot" ? program.slots[target.index] : undefined;
  if (target?.kind !== "slot" || info?.question === undefined) {
    const open = program.slots.flatMap((slot) => (slot.question === undefined ? [] : (slot.name ?? [])));
    throw new Failure("missing", `"${clipped(name)}" is not a receive slot`, `Use one of: ${open.join(", ")}.`);
  }
  const slot = target.index;
  // Declaring the slot is the program's asking.
  const steps =
    tx.text(slot) === undefined ? (["ask", "submit"] as const) : (["ask", "submit", "freeze", "submit"] as const);
  const fact = await admitClaim(context, info.agent, info.graphs, {
    ...submission,
    question: info.question,
    exchange: { steps },
  });
  const content = contentOf(program, info, fact, "Hypothetical");
  tx.fill(slot, { ...content, provenance: context.provenance() });
  context.held[slot] = fact;
  await requireInvariants(context, true);
  return { ...proofOf(fact).verdict, certificates: undefined, name, accepted: true, tier: info.tier };
}

/** Fills a `receive` slot with a claim that passes the pipeline, which freezes it. */
export function submit(runtime: Runtime, name: string, submission: Submission, caller: Caller): Promise<Outcome> {
  const call = newCall(caller, "submit", { name, ...submission });
  return runtime.settle(
    call,
    runtime.transact(call, (context) => fill(context, name, submission)),
  );
}

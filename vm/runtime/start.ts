import { describePlace, type Program } from "../../src/bytecode/program.ts";
import type { Semantics } from "../../src/bytecode/semantics/index.ts";
import type { Boot, SpaceOptions } from "../agents/contract.ts";
import { asFailure, Failure } from "../interpreter/failure.ts";
import { share } from "../interpreter/values.ts";
import { Refusal } from "../refusal.ts";
import { type Call, Context } from "./context.ts";
import { requireInvariants } from "./invariants.ts";
import type { Runtime } from "./runtime.ts";
import { contentOf, decodeStored, storedTypeName } from "./stored.ts";

export function spaceOptions(program: Program, id: string, semantics: (agent: number) => Semantics): SpaceOptions {
  return {
    program: id,
    semantics: semantics(0),
    declarations: program.slots.map(({ address, type, tier, question, agent }) => ({
      address,
      type: storedTypeName(program, type),
      tier,
      receives: question !== undefined,
      strength: "Hypothetical",
      semantics: semantics(agent),
    })),
    fits(storedType, text, slot) {
      try {
        decodeStored(program, program.slots[slot].type, storedType, text, "");
        return true;
      } catch (thrown) {
        if (thrown instanceof Failure) return false;
        throw thrown;
      }
    },
  };
}

async function initialise(context: Context, boot: Boot, slot: number, initialiser: number): Promise<void> {
  const { program, slots, flow } = context.runtime;
  const info = program.slots[slot];
  const savepoint = context.savepoint();
  context.outside = "Axiomatic";
  context.entries.length = 0;
  try {
    const value = share(await context.run(initialiser, []));
    const content = contentOf(program, info, value, flow.ofResult(context, initialiser));
    boot.define(slot, { ...content, provenance: { by: "the program", at: describePlace(program.files, info.at) } });
    context.held[slot] = value;
    if (slots.isConstant(slot)) slots.constantStrengths[slot] = content.strength;
    else context.reads.set(slot, content.strength);
  } catch (thrown) {
    // One value that cannot be made does not stop the others.
    slots.broken.set(slot, asFailure(thrown));
    context.rollBack(savepoint);
  }
}

/** Gives each binding that the store does not hold its first value, and holds the result to the invariants. */
export async function startAgents(runtime: Runtime, boot: Boot, call: Call): Promise<void> {
  const { program, slots } = runtime;
  const context = new Context(runtime, boot, call);
  slots.broken.clear();
  for (const slot of program.startOrder) {
    const { initialiser } = program.slots[slot];
    if (initialiser !== undefined && boot.needs(slot)) await initialise(context, boot, slot, initialiser);
  }
  try {
    await requireInvariants(context, true);
  } catch (thrown) {
    const { message, kind } = asFailure(thrown);
    // What is damaged is reported when it is asked for.
    if (kind !== "damaged")
      throw new Refusal(
        `the program cannot start: ${message}. Nothing was changed: mend the invariant or the first value.`,
        1,
      );
  }
  context.flush();
}

import { type Strength, type Tier, weaker } from "../../src/bytecode/levels.ts";
import type { FamilyInfo, Program } from "../../src/bytecode/program.ts";
import { holdsFacts, type Type, typeName } from "../../src/bytecode/types.ts";
import type { AgentRef, AgentStatus } from "../agents/contract.ts";
import { toJson } from "../interpreter/codec.ts";
import type { Value } from "../interpreter/values.ts";
import { factsIn, strengthAsFacts, strengthOf } from "../truth/fact.ts";
import { refreshFacts } from "../truth/grounding.ts";
import { noSuchChild, readChild } from "./children.ts";
import type { Context } from "./context.ts";
import { contentOf } from "./stored.ts";

/** An agent's answer to "what are you holding?". */
export type Reading = {
  readonly value: unknown;
  readonly type: string;
  readonly tier: Tier;
  readonly strength: Strength;
  readonly provenance: Record<string, unknown>;
};

/** A `Json` value goes by the type that it has. */
function typeOf({ definitions }: Program, type: Type, value: Value): string {
  if (type.kind !== "Json" || typeof value === "object") return typeName(type, definitions);
  return typeof value === "number"
    ? Number.isInteger(value)
      ? "int"
      : "float"
    : typeof value === "string"
      ? "str"
      : "bool";
}

async function readingOf(
  context: Context,
  agent: AgentRef,
  type: Type,
  value: Value,
  strength: Strength,
): Promise<Reading> {
  const { program } = context.runtime;
  const { tier, address, digest, entry, provenance } = (await context.tx.status(agent)) as AgentStatus;
  return {
    value: toJson(value, type, program.definitions),
    type: typeOf(program, type, value),
    tier,
    strength,
    provenance: { address, ...(provenance as object), digest, entry },
  };
}

/** The slot's value, with its Facts grounded again if their graph has changed. Their new proofs are stored. */
export async function currentValue(context: Context, slot: number): Promise<{ value: Value; strength: Strength }> {
  const { runtime, tx } = context;
  const info = runtime.program.slots[slot];
  const stored = context.load(slot);
  let strength = tx.strength(slot);
  if (!holdsFacts(info.type, runtime.program.definitions)) return { value: stored, strength };
  const value = await refreshFacts(context, info.agent, stored, info.type);
  if (value === stored) return { value, strength };
  strength =
    strengthAsFacts(value, info.type) ??
    factsIn(value, info.type, runtime.program.definitions).map(strengthOf).reduce(weaker, strength);
  const provenance = { by: "the VM", call: "grounded again, since its graph changed", before: tx.strength(slot) };
  await tx.reground(slot, { ...contentOf(runtime.program, info, value, strength), provenance });
  return { value, strength };
}

export async function slotReading(context: Context, slot: number): Promise<Reading> {
  const { value, strength } = await currentValue(context, slot);
  return readingOf(context, slot, context.runtime.program.slots[slot].type, value, strength);
}

export async function childReading(context: Context, family: FamilyInfo, name: string): Promise<Reading> {
  const child = await readChild(context, family, name);
  if (!child) throw noSuchChild(family, name);
  return readingOf(context, { parent: family.address, name }, family.type, child.value, child.strength);
}

/** How many children there are, and the first of their names. */
export async function familyReading({ tx, runtime }: Context, family: FamilyInfo): Promise<Reading> {
  const value = { count: await tx.count(family.address), names: await tx.list(family.address, { limit: 100 }) };
  const type = `children of ${typeName(family.type, runtime.program.definitions)}`;
  return { value, type, tier: family.tier, strength: "Attested", provenance: { address: family.address } };
}

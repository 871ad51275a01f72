import { type Strength, type Tier, tierAtLeast } from "../../src/bytecode/levels.ts";
import type { FamilyInfo } from "../../src/bytecode/program.ts";
import { holdsFacts } from "../../src/bytecode/types.ts";
import { clipped, Failure } from "../interpreter/failure.ts";
import type { Value } from "../interpreter/values.ts";
import { strengthAsFacts } from "../truth/fact.ts";
import { refreshFacts } from "../truth/grounding.ts";
import type { Context } from "./context.ts";
import { contentOf, decodeStored, storedTypeName } from "./stored.ts";

export function noSuchChild(family: FamilyInfo, name: string): Failure {
  return new Failure(
    "missing",
    `there is no "${clipped(name)}" in ${family.name ?? family.address}`,
    "Check the name, or look for it by meaning.",
  );
}

export async function readChild(
  context: Context,
  family: FamilyInfo,
  name: string,
): Promise<{ value: Value; strength: Strength } | undefined> {
  const { program } = context.runtime;
  const child = await context.tx.get(family.address, name);
  if (!child) return undefined;
  context.touch(family, name);
  let value = decodeStored(program, family.type, child.type, child.text, `the stored "${clipped(name)}"`);
  if (holdsFacts(family.type, program.definitions))
    value = await refreshFacts(context, family.agent, value, family.type);
  const strength = strengthAsFacts(value, family.type) ?? child.strength;
  context.weaken(strength);
  return { value, strength };
}

/** Gives the size of what was written. */
export async function writeChild(
  context: Context,
  family: FamilyInfo,
  name: string,
  value: Value,
  tier: Tier = family.tier,
): Promise<number> {
  const { runtime } = context;
  if (!tierAtLeast(tier, family.minTier)) {
    throw new Failure(
      "invariant",
      `invariant(trust_min: @${family.minTier}) does not allow a ${tier} child`,
      `Ask for @${family.minTier} or above.`,
    );
  }
  context.touch(family, name, true);
  const content = contentOf(runtime.program, { type: family.type, doc: "" }, value, context.strengthOfChanges());
  const type = storedTypeName(runtime.program, family.type);
  await context.tx.put(family.address, name, {
    ...content,
    type,
    tier,
    provenance: context.provenance(),
    semantics: runtime.semantics(family.agent),
  });
  return content.text.length;
}

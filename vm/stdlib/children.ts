import { TIERS } from "../../src/bytecode/levels.ts";
import type { FamilyInfo } from "../../src/bytecode/program.ts";
import { MATCH, READING } from "../../src/bytecode/types.ts";
import { fromJson } from "../interpreter/codec.ts";
import { clipped, Failure } from "../interpreter/failure.ts";
import type { Machine } from "../interpreter/machine.ts";
import { Items, type Value } from "../interpreter/values.ts";
import { noSuchChild, readChild, writeChild } from "../runtime/children.ts";
import { childReading } from "../runtime/reading.ts";
import { search } from "../runtime/search.ts";

/** So that a loop over the store ends within the budget of steps. */
const CHILD_STEPS = 1000;
const SEARCH_STEPS = 200_000;
const MAX_NAMES = 10_000;

function familyOf(vm: Machine, index: number): FamilyInfo {
  vm.spend(CHILD_STEPS);
  return vm.image.program.families[index];
}

async function put(
  vm: Machine,
  index: number,
  name: string,
  value: Value,
  tier: number | null,
  isNew: boolean,
): Promise<null> {
  const family = familyOf(vm, index);
  if (isNew && (await vm.context.tx.get(family.address, name))) {
    throw new Failure(
      "exists",
      `${family.name ?? family.address} already has "${clipped(name)}"`,
      "Choose another name, or retire that one first.",
    );
  }
  vm.allocate(1000 + (await writeChild(vm.context, family, name, value, tier === null ? undefined : TIERS[tier])));
  return null;
}

function end(vm: Machine, index: number, name: string, how: "retire" | "forget"): Value | Promise<Value> {
  const { context } = vm;
  const family = familyOf(vm, index);
  context.touch(family, name, true);
  context.weaken("Attested");
  return context.tx[how](family.address, name, context.provenance());
}

async function query(
  vm: Machine,
  scope: { agent: number; family?: FamilyInfo },
  text: string,
  limit: number,
): Promise<Value> {
  vm.spend(SEARCH_STEPS);
  const found = await search(vm.context, scope, text, limit);
  return new Items(
    found.map((match) => fromJson(match, MATCH, vm.image.program.definitions, { name: "a match", trusted: true })),
  );
}

/** Whether and how many children live was decided by callers, so it is Attested at most. */
function attested<T>({ context }: Machine, answer: T): T {
  context.weaken("Attested");
  return answer;
}

export const CHILDREN = {
  "children.spawn": (vm: Machine, index: number, name: string, value: Value, tier: number | null): Promise<null> =>
    put(vm, index, name, value, tier, true),
  "children.set": (vm: Machine, index: number, name: string, value: Value, tier: number | null): Promise<null> =>
    put(vm, index, name, value, tier, false),
  "children.retire": (vm: Machine, index: number, name: string): Value | Promise<Value> =>
    end(vm, index, name, "retire"),
  "children.forget": (vm: Machine, index: number, name: string): Value | Promise<Value> =>
    end(vm, index, name, "forget"),
  async "children.get"(vm: Machine, index: number, name: string): Promise<Value> {
    const child = await readChild(vm.context, familyOf(vm, index), name);
    return child ? child.value : attested(vm, null);
  },
  async $child(vm: Machine, index: number, name: string): Promise<Value> {
    const family = familyOf(vm, index);
    const child = await readChild(vm.context, family, name);
    if (!child) throw noSuchChild(family, name);
    return child.value;
  },
  "children.has": async (vm: Machine, index: number, name: string): Promise<boolean> =>
    attested(vm, (await vm.context.tx.get(familyOf(vm, index).address, name)) !== undefined),
  async "children.ask"(vm: Machine, index: number, name: string): Promise<Value> {
    const reading = await childReading(vm.context, familyOf(vm, index), name);
    return fromJson({ ...reading, name }, READING, vm.image.program.definitions, { name, trusted: true });
  },
  "children.len": (vm: Machine, index: number): Promise<number> =>
    attested(vm, vm.context.tx.count(familyOf(vm, index).address)),
  async "children.names"(vm: Machine, index: number, after: string | null, limit: number): Promise<Value> {
    if (limit < 1 || limit > MAX_NAMES)
      throw new Failure("argument", `cannot list ${limit} names`, `Ask for 1 to ${MAX_NAMES} at a time.`);
    const names = await vm.context.tx.list(familyOf(vm, index).address, { after: after ?? undefined, limit });
    vm.spend(names.length * 100);
    return attested(vm, new Items(names));
  },
  "children.query"(vm: Machine, index: number, text: string, limit: number): Promise<Value> {
    const family = familyOf(vm, index);
    return query(vm, { agent: family.agent, family }, text, limit);
  },
  "agent.query": (vm: Machine, agent: number, text: string, limit: number): Promise<Value> =>
    query(vm, { agent }, text, limit),
};

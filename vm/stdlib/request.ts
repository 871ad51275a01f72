import { TIERS } from "../../src/bytecode/levels.ts";
import { toJson } from "../interpreter/codec.ts";
import { Failure } from "../interpreter/failure.ts";
import type { Machine } from "../interpreter/machine.ts";
import { Items, type Value } from "../interpreter/values.ts";
import type { Savepoint } from "../runtime/context.ts";
import { framesOf } from "../runtime/errors.ts";
import { requireInvariants } from "../runtime/invariants.ts";
import { admitClaim, refreshFacts } from "../truth/grounding.ts";

/** So that a loop of these ends within the budget of steps, though it runs few instructions. */
const CLAIM_STEPS = 50_000;
const COORDINATION_STEPS = 1_000_000;
const FAILURE_STEPS = 1000;

function verify(
  vm: Machine,
  claim: string,
  agent: number,
  graphs?: readonly number[],
  literal = false,
): Promise<Value> {
  vm.spend(CLAIM_STEPS);
  return admitClaim(vm.context, agent, graphs, { claim, literal });
}

/** Built-ins that act on the request itself: its failures, its Facts and its messages. */
export const REQUEST = {
  verify: (vm: Machine, claim: string, agent: number): Promise<Value> => verify(vm, claim, agent),
  $verify_in: (vm: Machine, claim: string, graphs: Items<number>, agent: number): Promise<Value> =>
    verify(vm, claim, agent, graphs.items),
  axiom: (vm: Machine, statement: string, agent: number): Promise<Value> =>
    verify(vm, statement, agent, undefined, true),
  $refresh(vm: Machine, value: Value, agent: number, type: number): Promise<Value> {
    vm.spend(FAILURE_STEPS);
    return refreshFacts(vm.context, agent, value, vm.image.program.types[type]);
  },
  async $coordinate(vm: Machine, question: string, panel: number, agent: number): Promise<Value> {
    vm.spend(COORDINATION_STEPS);
    return (await import("../runtime/panel.ts")).convene(vm.context, agent, vm.image.program.panels[panel], question);
  },
  $send(vm: Machine, to: string, label: string, payload: Value, type: number): null {
    const { types, definitions } = vm.image.program;
    vm.context.sends.push({
      to,
      label,
      payload: types[type].kind === "unit" ? undefined : toJson(payload, types[type], definitions, true),
    });
    return null;
  },
  $fail(_: Machine, message: string, remedy: string | null, kind: string): never {
    throw new Failure(kind, message, remedy ?? "Change the inputs so that this check passes, and call again.");
  },
  async $uphold({ context }: Machine): Promise<null> {
    await requireInvariants(context, false);
    return null;
  },
  $savepoint: (vm: Machine): Savepoint => vm.context.savepoint(),
  $recover(vm: Machine, savepoint: Savepoint, failure: Failure): Value {
    vm.spend(FAILURE_STEPS);
    vm.context.rollBack(savepoint);
    return new Items([failure.message, failure.kind, framesOf(vm.image.program, failure)[0].at, failure.remedy]);
  },
  $freeze(vm: Machine, slot: number, tier: number): null {
    vm.context.freeze(slot, TIERS[tier]);
    return null;
  },
  caller({ context }: Machine): string {
    context.weaken("Attested");
    return context.call.caller.name;
  },
  "time.now"({ context }: Machine): number {
    context.weaken("Attested");
    return context.runtime.services.gauges.now();
  },
};

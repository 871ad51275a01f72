import { tierAtLeast } from "../../src/bytecode/levels.ts";
import type { Semantics } from "../../src/bytecode/semantics/index.ts";
import type { AgentState } from "../ledger/contract.ts";
import { PROGRAM_PARENT } from "./address.ts";
import { Agent, type Meta, type Shape } from "./agent.ts";
import { metaOf } from "./archive.ts";
import { AgentFault } from "./contract.ts";

export function stateOf(parent: string, shape: Shape, text: string, meta: Meta): AgentState {
  const keepsReplicas = parent !== PROGRAM_PARENT && tierAtLeast(shape.tier, "hardened");
  return {
    parent,
    type: shape.type,
    tier: shape.tier,
    value: text,
    meta: keepsReplicas ? { ...meta, immutability: shape.semantics.immutability } : meta,
    unsearchable: shape.searchable ? undefined : true,
  };
}

export function shapeOf(state: AgentState, scope: Semantics, type = state.type): Shape {
  const { strength, immutability } = metaOf(state);
  const semantics = immutability ? { ...scope, immutability } : scope;
  return { type, tier: state.tier, strength, searchable: !state.unsearchable, semantics };
}

export function liveAgent(address: string, shape: Shape, version: number, state: AgentState, now: number): Agent {
  const agent = new Agent(address, shape, version, "Live", now);
  agent.text = state.value;
  agent.meta = metaOf(state);
  return agent;
}

export function brokenAgent(shape: Shape, version: number, fault: AgentFault): Agent {
  const agent = new Agent(fault.address, shape, version, "Broken", 0);
  agent.fault = fault;
  return agent;
}

export function damage(address: string, cause: string): AgentFault {
  const remedy = "Restore the store from a backup, or give the agent a new value.";
  return new AgentFault("damaged", address, `${address} is damaged beyond repair: ${cause}`, remedy);
}

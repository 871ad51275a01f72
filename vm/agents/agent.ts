import { type Strength, type Tier, tierAtLeast } from "../../src/bytecode/levels.ts";
import type { Semantics } from "../../src/bytecode/semantics/index.ts";
import { quorumAtRatio } from "../consensus/quorum.ts";
import type { Protection } from "./arena.ts";
import type { AgentFault, LifeState } from "./contract.ts";
import { NO_CELL } from "./vault.ts";

/** What many agents have in common. It is shared, so that a Static agent needs only its number. */
export interface Shape {
  readonly type: string;
  readonly tier: Tier;
  readonly strength: Strength;
  readonly searchable: boolean;
  readonly semantics: Semantics;
}

/** What the store keeps beside a value. */
export type Meta = {
  readonly strength: Strength;
  readonly provenance?: unknown;
  readonly search?: string;
  /** The value came from the program's text, so an edit may replace it. */
  readonly declared?: true;
  /** Of a child with replicas, as its scope set them. */
  readonly immutability?: Semantics["immutability"];
  /** These three belong to a sovereign: see `sealOf`. */
  readonly certificate?: unknown;
  readonly salt?: string;
  readonly replaces?: number;
};

/** One version of an agent, in memory. */
export class Agent {
  readonly address: string;
  readonly shape: Shape;
  version: number;
  life: LifeState;
  /** Where the value lies, unless it is in `text` or in the table of numbers. */
  cell = NO_CELL;
  /** The value of a mutable agent that has not been packed. */
  text: string | undefined;
  /** Dropped by demotion, and fetched again when it is asked for. */
  meta: Meta | undefined;
  /** When it was last used. */
  touched: number;
  /** Why it is Broken. */
  fault: AgentFault | undefined;
  dumped = false;

  constructor(address: string, shape: Shape, version: number, life: LifeState, now: number) {
    this.address = address;
    this.shape = shape;
    this.version = version;
    this.life = life;
    this.touched = now;
  }

  get hasValue(): boolean {
    return this.life === "Live" || this.life === "Temp" || this.life === "Static";
  }

  /** Whether it has been idle for long enough to become Static. */
  isIdle(now: number): boolean {
    if (this.shape.tier === "sovereign") return false;
    const { demotion_idle_ms, temp_ttl_ms } = this.shape.semantics.lifecycle;
    const idle = now - this.touched;
    return this.life === "Live" ? idle >= demotion_idle_ms : this.life === "Temp" && idle >= temp_ttl_ms;
  }
}

const PLAIN: Protection = { copies: 1, hashed: false };
const hashedCopies: Protection[] = [];

/** Equal protections are the same object. */
export function protectionOf({ tier, semantics: { immutability } }: Shape): Protection {
  if (!tierAtLeast(tier, "verified")) return PLAIN;
  const replicas = tier === "hardened" ? immutability.hardened_replica_count : immutability.sovereign_replica_count;
  const copies = tier === "verified" ? 1 : replicas;
  hashedCopies[copies] ??= { copies, hashed: true };
  return hashedCopies[copies];
}

/** How many copies must be good to carry the vote. */
export function quorumOf(shape: Shape): number {
  const { copies } = protectionOf(shape);
  if (shape.tier !== "sovereign") return (copies >> 1) + 1;
  return quorumAtRatio(copies, shape.semantics.immutability.sovereign_quorum_ratio);
}

export function isScalar(type: string): boolean {
  return type === "int" || type === "float" || type === "bool";
}

export function numberOf(text: string): number {
  return text === "true" ? 1 : text === "false" ? 0 : Number(text);
}

export function scalarText(type: string, value: number): string {
  if (type === "bool") return value === 0 ? "false" : "true";
  return Object.is(value, -0) ? "-0" : JSON.stringify(value);
}

import { type Strength, type Tier, weaker } from "../../src/bytecode/levels.ts";
import type { FamilyInfo } from "../../src/bytecode/program.ts";
import { childAddress, nameFault } from "../agents/address.ts";
import type { Transaction } from "../agents/contract.ts";
import type { Send } from "../consensus/contract.ts";
import { Failure } from "../interpreter/failure.ts";
import { Machine } from "../interpreter/machine.ts";
import { type Entries, type Items, type Meter, share, type Value } from "../interpreter/values.ts";
import type { Fact } from "../truth/fact.ts";
import type { Caller } from "./contract.ts";
import type { Runtime } from "./runtime.ts";
import { abridged, contentOf } from "./stored.ts";

/** One request, across all of its attempts. */
export interface Call {
  readonly caller: Caller;
  /** The function or tool that was called. */
  readonly name: string;
  readonly inputs: Readonly<Record<string, unknown>>;
  /** It needs nothing that another process could have changed. */
  readonly constantsOnly: boolean;
  /** The results of the effects that it has had, so that another attempt does not repeat them. */
  readonly effects: Map<string, Promise<unknown>>;
  /** The child agents that it touched or was aimed at. Forgetting one erases what the ledger says of this call. */
  readonly mentions: Set<string>;
}

export function mention({ mentions }: Call, family: FamilyInfo, name: string): void {
  const address = childAddress(family.address, name);
  if (!nameFault(name, address)) mentions.add(address);
}

export interface Savepoint {
  readonly values: readonly (readonly [slot: number, value: Value])[];
  readonly frozen: ReadonlyMap<number, Tier>;
  readonly sends: number;
  readonly facts: number;
  readonly mark: number;
}

/** One attempt at a request: the agents as its code sees them, and what it has changed. */
export class Context {
  readonly runtime: Runtime;
  readonly tx: Transaction;
  readonly call: Call;
  readonly held: (Value | undefined)[];
  readonly sends: Send[] = [];
  /** Facts that this request has made. */
  readonly facts: Fact[] = [];
  /** What limited a search, for the reply. */
  readonly notes: string[] = [];
  /** How often each effect has been asked for in this attempt. */
  readonly effectCounts = new Map<string, number>();
  /** The functions that it has entered. */
  readonly entries: number[] = [];
  /** The strengths of the mutable and received values that it read, as they were stored. */
  readonly reads = new Map<number, Strength>();
  /** The weakest thing that came from an effect, a child agent or the pipeline. */
  outside: Strength = "Axiomatic";
  changesChildren = false;
  private touchesChildren = false;
  /** The slots that it has written, and by slot whether each is among them. */
  readonly written: number[] = [];
  private readonly isWritten: (true | undefined)[] = [];
  private frozen: ReadonlyMap<number, Tier> = new Map();
  /** Names the ledger entry that holds the inputs, where provenance cannot. */
  private callId: string | undefined;

  constructor(runtime: Runtime, tx: Transaction, call: Call) {
    this.runtime = runtime;
    this.tx = tx;
    this.call = call;
    this.held = new Array(runtime.program.slots.length);
  }

  /** Runs a function under its own agent's budget. */
  run(index: number, args: readonly Value[], signal?: AbortSignal): Value | Promise<Value> {
    const { image, program, services } = this.runtime;
    const { agent, role } = program.functions[index];
    if (role !== "invariant" && !this.entries.includes(index)) this.entries.push(index);
    return new Machine(image, this, this.runtime.semantics(agent).limits, services.gauges, signal).call(index, args);
  }

  load(slot: number): Value {
    if (this.held[slot] === undefined) {
      this.held[slot] = this.runtime.slots.read(this.tx, slot);
      if (!this.runtime.slots.isConstant(slot)) this.reads.set(slot, this.tx.strength(slot));
    }
    return this.held[slot];
  }

  store(slot: number, value: Value): void {
    if (this.isWritten[slot] !== true) this.beginWriting(slot);
    this.held[slot] = value;
  }

  edit(slot: number, meter: Meter): Value {
    const value = (this.held[slot] ?? this.load(slot)) as Items | Entries;
    const own = value.shared ? value.copy(meter) : value;
    this.store(slot, own);
    return own;
  }

  freeze(slot: number, tier: Tier): void {
    this.store(slot, this.load(slot));
    this.frozen = new Map(this.frozen).set(slot, tier);
    this.isWritten[slot] = undefined;
  }

  weaken(strength: Strength): void {
    this.outside = weaker(this.outside, strength);
  }

  touch(family: FamilyInfo, name: string, changes = false): void {
    mention(this.call, family, name);
    this.touchesChildren = true;
    this.changesChildren ||= changes;
  }

  savepoint(): Savepoint {
    const values = this.written.map((slot) => [slot, share(this.held[slot]) as Value] as const);
    return {
      values,
      frozen: this.frozen,
      sends: this.sends.length,
      facts: this.facts.length,
      mark: this.tx.savepoint(),
    };
  }

  rollBack({ values, frozen, sends, facts, mark }: Savepoint): void {
    for (const slot of this.written.splice(values.length)) this.held[slot] = this.isWritten[slot] = undefined;
    for (const [slot, value] of values) this.held[slot] = value;
    this.frozen = frozen;
    this.sends.length = sends;
    this.facts.length = facts;
    this.tx.rollbackTo(mark);
  }

  /** No stronger than anything that the request has seen, since any of it may have led to the change. */
  strengthOfChanges(): Strength {
    let strength = weaker(this.outside, Object.keys(this.call.inputs).length > 0 ? "Attested" : "Proven");
    for (const each of this.reads.values()) strength = weaker(strength, each);
    for (const entry of this.entries) strength = weaker(strength, this.runtime.flow.ofConstantsRead(entry));
    return strength;
  }

  /** The agents that the request's code has read, by their public names. */
  agentsRead(): string[] {
    const { flow, program } = this.runtime;
    const slots = new Set([...this.entries.flatMap((entry) => flow.constantsRead(entry)), ...this.reads.keys()]);
    return [...slots].slice(0, 32).map((slot) => program.slots[slot].name ?? program.slots[slot].address);
  }

  provenance(): Record<string, unknown> {
    const { caller, name, inputs } = this.call;
    const origin = { by: caller.name, via: caller.via, call: name, task: caller.task, read: this.agentsRead() };
    if (!this.touchesChildren) return { ...origin, inputs: abridged(inputs) };
    // The inputs may be a child's content. In an entry of their own they can be erased with it.
    if (!this.callId) {
      this.callId = this.runtime.services.randomId();
      this.tx.record("call", this.callId, { call: name, inputs: abridged(inputs) });
    }
    return { ...origin, request: this.callId };
  }

  /** Hands the changed slots to the transaction. */
  flush(): void {
    if (this.written.length === 0) return;
    const { program } = this.runtime;
    const strength = this.strengthOfChanges();
    const origin = this.provenance();
    for (const slot of this.written) {
      const content = contentOf(program, program.slots[slot], this.held[slot] as Value, strength);
      const before = this.runtime.slots.before(this.tx, slot);
      const tier = this.frozen.get(slot);
      const provenance = { ...origin, before };
      const isSame = tier !== undefined && before !== undefined && content.text === this.tx.text(slot);
      if (!isSame) this.tx.write(slot, { ...content, provenance });
      if (tier) this.tx.freeze(slot, tier, provenance);
      this.runtime.slots.remember(slot, content.text, this.held[slot] as Value);
    }
  }

  private beginWriting(slot: number): void {
    const tier = this.frozen.get(slot) ?? this.tx.tier(slot);
    if (tier !== "mutable") {
      const { name, address } = this.runtime.program.slots[slot];
      throw new Failure(
        "immutable",
        `${name ?? address} is frozen (${tier}), and cannot change`,
        "Keep the new value in another agent.",
      );
    }
    this.isWritten[slot] = true;
    if (!this.written.includes(slot)) this.written.push(slot);
  }
}

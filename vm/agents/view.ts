import type { Semantics } from "../../src/bytecode/semantics/index.ts";
import type { AgentState, AgentVersion } from "../ledger/contract.ts";
import { PROGRAM_PARENT } from "./address.ts";
import { Agent, type Shape } from "./agent.ts";
import { type Archive, metaOf, type Stored } from "./archive.ts";
import { AgentFault, type Declaration, type SpaceOptions } from "./contract.ts";
import type { Healer } from "./healer.ts";
import { emptySlot, type Residents } from "./residents.ts";
import { brokenAgent, damage, liveAgent, shapeOf } from "./states.ts";

/** An open request, which must learn of every write that it did not make. */
export interface Watcher {
  notice(change: AgentVersion): void;
  invalidate(): void;
}

export interface ViewParts {
  readonly residents: Residents;
  readonly archive: Archive;
  readonly healer: Healer;
  /** Milliseconds that only go up, from above 0. */
  readonly now: () => number;
}

export function misfit({ address, type }: Declaration, stored: AgentState, wanted = type): AgentFault {
  const message = `the store holds a ${stored.tier} ${stored.type} for ${address}, which does not fit ${wanted}`;
  const remedy =
    "Nothing was changed. Declare it as it was, give the new binding another name, or use another --store.";
  return new AgentFault("misfit", address, message, remedy);
}

/** Keeps the residents in step with the store. They change by whole commits only, so nobody sees half of one. */
export class View {
  readonly residents: Residents;
  readonly archive: Archive;
  readonly healer: Healer;
  readonly now: () => number;
  readonly semantics: Semantics;
  readonly watchers = new Set<Watcher>();
  /** Every write up to this place in the ledger has been taken in. */
  cursor = 0;
  readonly #fits: NonNullable<SpaceOptions["fits"]>;

  constructor(parts: ViewParts, options: SpaceOptions) {
    this.residents = parts.residents;
    this.archive = parts.archive;
    this.healer = parts.healer;
    this.now = parts.now;
    this.semantics = options.semantics;
    this.#fits = options.fits ?? ((type, _, slot) => type === options.declarations[slot].type);
  }

  async refresh(): Promise<void> {
    const { cursor, changes } = await this.archive.store.changesSince(this.archive.program, this.cursor);
    if (changes.length > 0) await this.#takeIn(changes);
    this.cursor = Math.max(this.cursor, cursor);
  }

  /** Takes in a commit of this process. `seqs` are the places of all its entries. */
  publish(author: Watcher, agents: readonly Agent[], seqs: readonly number[]): void {
    // A refresh that ran while the commit was being flushed has dealt with these already.
    const news = agents.filter(({ address, version }) => version > this.cursor || this.residents.isConstant(address));
    this.residents.install(news.filter((agent) => this.#isNewer(agent) || this.residents.isConstant(agent.address)));
    for (const watcher of this.watchers) {
      if (watcher === author) continue;
      for (const { address, version, hasValue } of news) {
        if (this.residents.isConstant(address)) watcher.invalidate();
        else watcher.notice({ address, version, alive: hasValue });
      }
    }
    if (seqs.includes(this.cursor + 1)) this.cursor = seqs.reduce((a, b) => Math.max(a, b));
  }

  /** After a conflict: believes the store about any agent that it now has at an older version, as only tampering makes. */
  async reconcile(addresses: readonly string[]): Promise<void> {
    const { residents } = this;
    for (const address of addresses.filter((address) => !residents.isConstant(address))) {
      const version = residents.peek(address)?.version ?? 0;
      const row = await this.archive.latest(address);
      if (row.version >= version) continue;
      const slot = residents.slotOf(address);
      const agent = await (slot === undefined ? this.childFrom(address, row) : this.slotFrom(slot, row));
      if (residents.peek(address)?.version === version) residents.install([agent]);
    }
  }

  /** The agent that a row of the store makes for a mutable or `receive` slot. It is Empty if the row gives no value. */
  async slotFrom(slot: number, row: Stored): Promise<Agent> {
    const declaration = this.residents.declarations[slot];
    const { address, type, semantics } = declaration;
    const stored = await this.healer.recover(address, row);
    const { state, version } = stored;
    const empty = emptySlot(declaration, version);
    if (!state) return stored.damaged ? this.#lost(address, empty.shape, version) : empty;
    const fits = this.#fits(state.type, state.value, slot);
    // A value that only some version of the program's text put there is nobody's data.
    if (metaOf(state).declared && !(fits && state.tier === "mutable" && !declaration.receives)) return empty;
    if (!fits) return brokenAgent(empty.shape, version, misfit(declaration, state));
    return this.#certified(address, shapeOf(state, semantics, type), version, state);
  }

  async childFrom(address: string, row: Stored): Promise<Agent> {
    const stored = await this.healer.recover(address, row);
    const { state, version } = stored;
    const shape: Shape = {
      type: "",
      tier: "mutable",
      strength: "Hypothetical",
      searchable: false,
      semantics: this.semantics,
    };
    if (stored.damaged) return this.#lost(address, shape, version);
    // A binding that an edit took out of the program is no child.
    if (!state || state.parent === PROGRAM_PARENT) return new Agent(address, shape, version, "Tombstone", 0);
    return this.#certified(address, shapeOf(state, this.semantics), version, state);
  }

  #lost(address: string, shape: Shape, version: number): Agent {
    this.healer.report({ address, tier: shape.tier, damaged: ["store"], majority: true });
    return brokenAgent(shape, version, damage(address, "its stored value was altered"));
  }

  async #certified(address: string, shape: Shape, version: number, state: AgentState): Promise<Agent> {
    const objection = state.tier === "sovereign" ? await this.archive.objectionTo(address, state) : undefined;
    if (!objection) return liveAgent(address, shape, version, state, this.now());
    const message = `the certificate of ${address} does not hold: ${objection}`;
    const remedy = "Start with the witnesses that sealed it, or restore the store from a backup.";
    return brokenAgent(shape, version, new AgentFault("uncertified", address, message, remedy));
  }

  #isNewer({ address, version }: { address: string; version: number }): boolean {
    return version > (this.residents.peek(address)?.version ?? 0);
  }

  /** Constants are left out: each version of a program serves its own. */
  async #takeIn(all: readonly AgentVersion[]): Promise<void> {
    const { residents } = this;
    const changes = all.filter(({ address }) => !residents.isConstant(address));
    const loaded: [number, Agent][] = [];
    for (const change of changes) {
      const slot = residents.slotOf(change.address);
      if (slot === undefined || !this.#isNewer(change)) continue;
      loaded.push([slot, await this.slotFrom(slot, await this.archive.at(change.address, change.version))]);
    }
    // From here on nothing waits.
    for (const [slot, agent] of loaded) {
      if (!this.#isNewer(agent)) continue;
      // Another version of the program declared it otherwise. This one goes on with the value that it has.
      if (agent.life === "Empty") residents.slots[slot].version = agent.version;
      else residents.install([agent]);
    }
    for (const change of changes) {
      if (residents.slotOf(change.address) === undefined && this.#isNewer(change))
        residents.children.drop(change.address);
      for (const watcher of this.watchers) watcher.notice(change);
    }
  }
}

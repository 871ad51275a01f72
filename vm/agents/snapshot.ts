import type { AgentVersion } from "../ledger/contract.ts";
import { parentOf } from "./address.ts";
import type { Agent } from "./agent.ts";
import { type LifeState, Rerun } from "./contract.ts";
import type { View, Watcher } from "./view.ts";

/** An agent as a request first found it. */
export interface Seen {
  readonly agent: Agent;
  readonly version: number;
  readonly life: LifeState;
  readonly text: string | undefined;
}

/**
 * What one request has read. All of it held at one moment: once any of it has been overwritten, the request may
 * finish with what it has, but a new read unwinds it.
 */
export class Snapshot implements Watcher {
  readonly seen = new Map<string, Seen>();
  /** Parents whose children were listed or counted, each with the cursor of that time. */
  readonly listed = new Map<string, number>();
  readonly startedAt: number;
  /** A `Rerun` was thrown, and it holds even if somebody caught it. */
  doomed = false;
  /** The residents were not brought up to date for this request. */
  constantsOnly = false;
  #stale = false;
  /** Writes that landed while this request was open. */
  #noticed: Map<string, number> | undefined;
  readonly #failuresBefore: number;
  readonly #view: View;

  constructor(view: View) {
    this.#view = view;
    this.#failuresBefore = view.residents.vault.failures;
    this.startedAt = view.now();
  }

  notice({ address, version }: AgentVersion): void {
    this.#noticed ??= new Map();
    this.#noticed.set(address, Math.max(version, this.#noticed.get(address) ?? 0));
    if (version > (this.seen.get(address)?.version ?? version)) this.#stale = true;
    if (this.listed.size > 0 && version > (this.listed.get(parentOf(address)) ?? version)) this.#stale = true;
  }

  invalidate(): void {
    this.doomed = true;
  }

  /** Runs the check in C. The log is shared, so a failure anywhere since this request began counts against it. */
  isSound(): boolean {
    const { vault } = this.#view.residents;
    vault.check();
    return !this.doomed && vault.failures === this.#failuresBefore;
  }

  requireSound(): void {
    if (!this.isSound()) this.#unwind();
  }

  requireFresh(): void {
    if (this.#stale) this.#unwind();
  }

  slot(slot: number): Seen {
    const { residents } = this.#view;
    const known = this.seen.get(residents.declarations[slot].address);
    if (known) return known;
    const agent = residents.settle(slot);
    residents.touched[slot] = this.startedAt;
    return this.#see(agent);
  }

  child(address: string): Seen | Promise<Seen> {
    const known = this.seen.get(address);
    if (known) return known;
    const { children } = this.#view.residents;
    const agent = children.peek(address);
    if (!agent) return this.#load(address);
    const seen = this.#see(agent);
    children.wake(agent, this.startedAt);
    children.enforceLimits();
    return seen;
  }

  /** Reads about a parent's children from the store, and makes sure that none of them changed around the read. */
  async listing<T>(parent: string, read: () => Promise<T>): Promise<T> {
    if (!this.listed.has(parent)) {
      await this.#view.refresh();
      this.listed.set(parent, this.#view.cursor);
    }
    const result = await read();
    await this.#view.refresh();
    this.requireFresh();
    return result;
  }

  async #load(address: string): Promise<Seen> {
    const view = this.#view;
    const agent = await view.childFrom(address, await view.archive.latest(address));
    if (agent.version > view.cursor) await view.refresh();
    if (this.seen.has(address) || view.residents.children.peek(address)) return this.child(address);
    if ((this.#noticed?.get(address) ?? 0) > agent.version) this.#unwind();
    // The text is fresh from the store's own check, so this first read needs no other.
    const seen = this.#see(agent);
    view.residents.install([agent]);
    return seen;
  }

  #see(agent: Agent): Seen {
    this.requireFresh();
    if (this.constantsOnly && !this.#view.residents.isConstant(agent.address)) this.#unwind();
    const seen = { agent, version: agent.version, life: agent.life, text: this.#view.residents.textOf(agent) };
    this.seen.set(agent.address, seen);
    return seen;
  }

  #unwind(): never {
    this.doomed = true;
    throw new Rerun("the request must run again");
  }
}

import type { Meta, Shape } from "./agent.ts";

export interface Value {
  readonly shape: Shape;
  readonly text: string;
  readonly meta: Meta;
}

/** What a request wants done to one agent. */
export interface Change {
  readonly parent: string;
  /** Undefined for a death. */
  readonly value: Value | undefined;
  readonly forget?: boolean;
  /** Of a death. */
  readonly provenance?: unknown;
  /** The store has this value already, at this version, so it is only to be put in memory. */
  readonly keeps?: number;
  /** Whether an agent lived there before the request. */
  readonly lived: boolean;
}

/** The writes of one request, held back until it commits. */
export class Changes {
  readonly byAddress = new Map<string, Change>();
  readonly #growth = new Map<string, number>();
  /** What each write replaced. It is kept only once there is a savepoint. */
  #undo: [address: string, before: Change | undefined][] | undefined;
  readonly #undoable = new Set<string>();

  /** Undefined takes the change back. */
  set(address: string, change: Change | undefined): void {
    if (this.#undo && !this.#undoable.has(address)) {
      this.#undo.push([address, this.byAddress.get(address)]);
      this.#undoable.add(address);
    }
    this.#put(address, change);
  }

  /** How many more children the parent will have. */
  growthOf(parent: string): number {
    return this.#growth.get(parent) ?? 0;
  }

  savepoint(): number {
    this.#undo ??= [];
    this.#undoable.clear();
    return this.#undo.length;
  }

  rollbackTo(savepoint: number): void {
    for (const [address, before] of this.#undo?.splice(savepoint).reverse() ?? []) this.#put(address, before);
    this.#undoable.clear();
  }

  #put(address: string, change: Change | undefined): void {
    this.#count(this.byAddress.get(address), -1);
    this.#count(change, 1);
    if (change) this.byAddress.set(address, change);
    else this.byAddress.delete(address);
  }

  #count(change: Change | undefined, sign: number): void {
    const growth = change ? Number(change.value !== undefined) - Number(change.lived) : 0;
    if (change && growth !== 0) this.#growth.set(change.parent, this.growthOf(change.parent) + sign * growth);
  }
}

import type { Strength, Tier } from "../../src/bytecode/levels.ts";
import type { Forgetting } from "../ledger/contract.ts";
import { childAddress, childName, nameFault, PROGRAM_PARENT } from "./address.ts";
import { numberOf, type Shape } from "./agent.ts";
import { Changes, type Value } from "./changes.ts";
import type { Note } from "./commit.ts";
import type * as contract from "./contract.ts";
import { AgentFault, type AgentRef, type Content, type Soon } from "./contract.ts";
import { CHECKED_NUMBER, CONSTANT_TEXT, isConstant, PLAIN_NUMBER, type Residents } from "./residents.ts";
import { type Seen, Snapshot } from "./snapshot.ts";
import { statusOf } from "./status.ts";
import type { View } from "./view.ts";

const DEFAULT_PAGE = 1000;
const DEFAULT_HISTORY = 20;

function then<T, U>(soon: Soon<T>, next: (value: T) => Soon<U>): Soon<U> {
  return soon instanceof Promise ? soon.then(next) : next(soon);
}

export function newValue(
  like: Pick<Shape, "type" | "semantics">,
  tier: Tier,
  content: Content,
  declared?: true,
): Value {
  const { text, strength, provenance, search } = content;
  const shape = { type: like.type, tier, strength, searchable: search !== undefined, semantics: like.semantics };
  // The store indexes a string by its own words.
  const words = search === undefined || JSON.stringify(search) === text ? undefined : search;
  return { shape, text, meta: { strength, provenance, search: words, declared } };
}

function immutable(address: string, tier: Tier, remedy: string): AgentFault {
  return new AgentFault(
    "immutable",
    address,
    `${address} is immutable (${tier === "let" ? "let" : `@${tier}`})`,
    remedy,
  );
}

export class Request implements contract.Transaction {
  readonly attempt: number;
  readonly snapshot: Snapshot;
  readonly changes = new Changes();
  readonly notes: Note[] = [];
  forgetting?: Forgetting;
  protected readonly view: View;
  readonly #residents: Residents;
  readonly #now: number;
  #regroundsConstant = false;

  constructor(view: View, attempt: number) {
    this.view = view;
    this.attempt = attempt;
    this.snapshot = new Snapshot(view);
    this.#residents = view.residents;
    this.#now = this.snapshot.startedAt;
  }

  number(slot: number): number {
    const residents = this.#residents;
    const route = residents.routes[slot];
    if (route === PLAIN_NUMBER) return residents.numbers[slot];
    if (route !== CHECKED_NUMBER) return numberOf(this.#filled(slot).text);
    residents.touched[slot] = this.#now;
    return residents.vault.number(residents.cells[slot]);
  }

  text(slot: number): string | undefined {
    const residents = this.#residents;
    if (residents.routes[slot] !== CONSTANT_TEXT || this.#regroundsConstant) return this.#slotValue(slot)?.text;
    residents.touched[slot] = this.#now;
    return residents.vault.text(residents.cells[slot]);
  }

  tier(slot: number): Tier {
    return this.#slotShape(slot).tier;
  }

  strength(slot: number): Strength {
    return this.#slotShape(slot).strength;
  }

  write(slot: number, content: Content): void {
    const declaration = this.#residents.declarations[slot];
    const { tier } = this.#slotShape(slot);
    if (tier !== "mutable") throw immutable(declaration.address, tier, "Keep the new value in another agent.");
    this.#requireReplaceable(this.snapshot.slot(slot));
    this.setSlot(slot, newValue(declaration, tier, content));
  }

  freeze(slot: number, tier: Tier, provenance?: unknown): void {
    const { shape, text, meta } = this.#filled(slot);
    const { address } = this.#residents.declarations[slot];
    if (shape.tier !== "mutable") throw immutable(address, shape.tier, "Freeze it only once.");
    const { strength, search } = meta;
    this.setSlot(slot, { shape: { ...shape, tier }, text, meta: { strength, search, provenance } });
  }

  fill(slot: number, content: Content): void {
    const declaration = this.#residents.declarations[slot];
    const { address } = declaration;
    const seen = this.snapshot.slot(slot);
    this.#requireReplaceable(seen);
    if (!declaration.receives || seen.text !== undefined || this.changes.byAddress.has(address)) {
      throw new AgentFault("filled", address, `${address} already has its value`, "Read it with ask.");
    }
    this.setSlot(slot, newValue(declaration, declaration.tier, content));
  }

  get(parent: string, name: string): Soon<contract.Child | undefined> {
    return this.#withChild(parent, name, (address, seen) => {
      const value = this.#valueAt(address, seen);
      if (!value) return undefined;
      const { type, tier, strength } = value.shape;
      const child = { text: value.text, type, tier, strength, version: seen.version };
      return tier === "sovereign" ? this.resealIfNeeded(address, parent, seen).then(() => child) : child;
    });
  }

  put(parent: string, name: string, content: contract.ChildContent): Soon<void> {
    const address = childAddress(parent, name);
    const fault = nameFault(name, address);
    if (fault) throw fault;
    if (this.#residents.slotOf(address) !== undefined) {
      throw new AgentFault("filled", address, `${address} is a binding of the program`, "Choose another name.");
    }
    return then(this.snapshot.child(address), (seen) => {
      if (this.changes.byAddress.get(address)?.forget) {
        const message = `${address} cannot be made again by the request that forgets it`;
        throw new AgentFault("limit", address, message, "Make it in a later request, or retire it instead.");
      }
      const before = this.#valueAt(address, seen)?.shape.tier ?? "mutable";
      if (before !== "mutable") throw immutable(address, before, "Retire or forget it first, or choose another name.");
      const scope = { type: content.type, semantics: content.semantics ?? this.view.semantics };
      this.changes.set(address, { parent, value: newValue(scope, content.tier, content), lived: lives(seen) });
    });
  }

  retire(parent: string, name: string, provenance?: unknown): Soon<boolean> {
    return this.#end(parent, name, provenance, false);
  }

  forget(parent: string, name: string, provenance?: unknown): Soon<boolean> {
    return this.#end(parent, name, provenance, true);
  }

  async list(parent: string, page: { after?: string; limit?: number } = {}): Promise<string[]> {
    const { store, program } = this.view.archive;
    const limit = Math.min(page.limit ?? DEFAULT_PAGE, Number.MAX_SAFE_INTEGER);
    const start = page.after === undefined ? undefined : childAddress(parent, page.after);
    const compare = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));
    const own = this.changes.byAddress;
    const addresses: string[] = [];
    // This request's own deaths leave gaps in a page, which later pages fill.
    for (let after = start, more = true; more && addresses.length < limit; ) {
      const rows = await this.snapshot.listing(parent, () => store.children(program, parent, { after, limit }));
      addresses.push(...rows.map((row) => row.address).filter((address) => !own.has(address)));
      after = rows.at(-1)?.address;
      more = rows.length === limit;
    }
    const stored = addresses.length;
    for (const [address, change] of own) {
      if (change.parent === parent && change.value && (!start || compare(address, start) > 0)) addresses.push(address);
    }
    if (addresses.length > stored) addresses.sort(compare);
    return addresses.slice(0, limit).map((address) => childName(parent, address));
  }

  async count(parent: string): Promise<number> {
    const { store, program } = this.view.archive;
    const stored = await this.snapshot.listing(parent, () => store.countChildren(program, parent));
    return stored + this.changes.growthOf(parent);
  }

  reground(agent: AgentRef, content: Content): Soon<void> {
    if (typeof agent === "number") {
      const constant = isConstant(this.#residents.declarations[agent]);
      if (constant && this.#residents.routes[agent] !== CONSTANT_TEXT) throw new TypeError("a number has no proof");
      const { shape } = this.#filled(agent);
      this.#regroundsConstant ||= constant;
      return this.setSlot(agent, newValue(shape, shape.tier, content, constant || undefined));
    }
    return this.#withChild(agent.parent, agent.name, (address, seen) => {
      const shape = this.#valueAt(address, seen)?.shape;
      const value = shape && newValue(shape, shape.tier, content);
      if (value) this.changes.set(address, { parent: agent.parent, value, lived: lives(seen) });
    });
  }

  record(kind: string, subject: string, body: unknown): Note {
    const note = { kind, subject, body, entry: undefined };
    this.notes.push(note);
    return note;
  }

  savepoint(): number {
    return this.changes.savepoint();
  }

  rollbackTo(savepoint: number): void {
    this.changes.rollbackTo(savepoint);
  }

  checkReads(): void {
    this.snapshot.requireSound();
    // An effect cannot be undone, so it must not rest on reads that are already known to lose at commit.
    if (this.changes.byAddress.size > 0) this.snapshot.requireFresh();
  }

  status(agent: AgentRef): Soon<contract.AgentStatus | undefined> {
    const describe = (seen: Seen): Soon<contract.AgentStatus | undefined> =>
      statusOf(this.view, this.snapshot, seen, this.changes.byAddress.get(seen.agent.address));
    if (typeof agent === "number") return describe(this.snapshot.slot(agent));
    return this.#withChild(agent.parent, agent.name, (_, seen) => describe(seen));
  }

  async history(agent: AgentRef, limit = DEFAULT_HISTORY): Promise<contract.PastVersion[]> {
    const slot = typeof agent === "number";
    const seen = slot
      ? this.snapshot.slot(agent)
      : await this.#withChild(agent.parent, agent.name, (_, found) => found);
    return seen ? this.view.archive.history(seen.agent.address, seen.version, limit) : [];
  }

  protected setSlot(slot: number, value: Value, keeps?: number): void {
    const seen = this.snapshot.slot(slot);
    this.changes.set(seen.agent.address, { parent: PROGRAM_PARENT, value, keeps, lived: lives(seen) });
  }

  /** Writes a sovereign again if this run's witnesses have not sealed it. */
  protected async resealIfNeeded(address: string, parent: string, seen: Seen): Promise<void> {
    if (this.changes.byAddress.has(address) || !(await this.view.archive.needsNewSeal(seen.agent.meta))) return;
    this.changes.set(address, { parent, value: this.#valueAt(address, seen), lived: true });
  }

  /** A name that no child can have has no child. */
  #withChild<T>(parent: string, name: string, use: (address: string, seen: Seen) => Soon<T>): Soon<T | undefined> {
    const address = childAddress(parent, name);
    if (nameFault(name, address) || this.#residents.slotOf(address) !== undefined) return undefined;
    return then(this.snapshot.child(address), (seen) => use(address, seen));
  }

  #end(parent: string, name: string, provenance: unknown, forget: boolean): Soon<boolean> {
    const ended = this.#withChild(parent, name, (address, seen) => {
      const change = this.changes.byAddress.get(address);
      const lived = lives(seen);
      const alive = change ? change.value !== undefined : lived;
      const finish = (hasPast: boolean): boolean => {
        const death = { parent, value: undefined, forget, provenance, lived };
        if (hasPast || alive) this.changes.set(address, hasPast ? death : undefined);
        return hasPast || alive;
      };
      if (!forget) return alive && finish(lived);
      if (change?.forget) return false;
      return lived || seen.version === 0 ? finish(lived) : this.view.archive.hasContent(address).then(finish);
    });
    return then(ended, (result) => result === true);
  }

  #valueAt(address: string, { agent, text }: Seen): Value | undefined {
    const change = this.changes.byAddress.get(address);
    if (change) return change.value;
    if (agent.fault) throw agent.fault;
    const { shape } = agent;
    return text === undefined ? undefined : { shape, text, meta: agent.meta ?? { strength: shape.strength } };
  }

  #slotValue(slot: number): Value | undefined {
    return this.#valueAt(this.#residents.declarations[slot].address, this.snapshot.slot(slot));
  }

  #slotShape(slot: number): Shape {
    const { agent } = this.snapshot.slot(slot);
    return this.changes.byAddress.get(agent.address)?.value?.shape ?? agent.shape;
  }

  #filled(slot: number): Value {
    const value = this.#slotValue(slot);
    if (value) return value;
    const { address, receives } = this.#residents.declarations[slot];
    const remedy = receives ? "Fill it with submit." : "Mend its initialiser.";
    throw new AgentFault("empty", address, `${address} has no value yet`, remedy);
  }

  /** A damaged value may be written over. One that another version of the program needs may not. */
  #requireReplaceable({ agent }: Seen): void {
    if (agent.fault && agent.fault.kind !== "damaged") throw agent.fault;
  }
}

function lives(seen: Seen): boolean {
  return seen.text !== undefined || seen.life === "Broken";
}

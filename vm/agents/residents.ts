import { Agent, isScalar, numberOf, scalarText } from "./agent.ts";
import { type CHILD_LIMITS, Children, packInto } from "./children.ts";
import type { AgentFault, Declaration } from "./contract.ts";
import type { Pages, Segment } from "./pages.ts";
import { brokenAgent } from "./states.ts";
import { NO_CELL, Vault } from "./vault.ts";

/** How a slot is read. All but `STATE` are constants of the program, which no other request or process can change. */
export const STATE = 0;
export const PLAIN_NUMBER = 1;
export const CHECKED_NUMBER = 2;
export const CONSTANT_TEXT = 3;

export function isConstant(declaration: Declaration): boolean {
  return declaration.tier !== "mutable" && !declaration.receives;
}

export function routeOf(declaration: Declaration): number {
  if (!isConstant(declaration)) return STATE;
  if (!isScalar(declaration.type)) return CONSTANT_TEXT;
  return declaration.tier === "let" ? PLAIN_NUMBER : CHECKED_NUMBER;
}

export function emptySlot(declaration: Declaration, version: number): Agent {
  const { address, type, tier, strength, semantics } = declaration;
  return new Agent(address, { type, tier, strength, semantics, searchable: false }, version, "Empty", 0);
}

/** The committed agents that are in memory: the program's slots, and the children that have been used. */
export class Residents {
  readonly declarations: readonly Declaration[];
  readonly vault: Vault;
  readonly children: Children;
  readonly slots: Agent[];
  readonly numbers: Float64Array;
  /** By slot. A constant that has no value, yet or any longer, is read as `STATE`. */
  readonly routes: Uint8Array;
  readonly cells: Int32Array;
  /** Stands in for `Agent.touched` of a slot, so that a read touches no object. */
  readonly touched: Float64Array;
  readonly #slotsByAddress: Map<string, number>;
  readonly #table: Segment | undefined;

  constructor(pages: Pages, declarations: readonly Declaration[], seed: number, limits: typeof CHILD_LIMITS) {
    const count = declarations.length;
    this.declarations = declarations;
    this.vault = new Vault(pages);
    this.children = new Children(this.vault, limits, seed);
    this.slots = declarations.map((declaration) => emptySlot(declaration, 0));
    this.routes = new Uint8Array(count);
    this.cells = new Int32Array(count);
    this.touched = new Float64Array(count);
    this.#slotsByAddress = new Map(declarations.map(({ address }, slot) => [address, slot]));
    const needsTable = declarations.some((declaration) => routeOf(declaration) === PLAIN_NUMBER);
    this.#table = needsTable ? pages.draft(count * Float64Array.BYTES_PER_ELEMENT) : undefined;
    const bytes = this.#table?.area(0);
    this.numbers = bytes ? new Float64Array(bytes.buffer, bytes.byteOffset, count) : new Float64Array(0);
  }

  slotOf(address: string): number | undefined {
    return this.#slotsByAddress.get(address);
  }

  isConstant(address: string): boolean {
    const slot = this.slotOf(address);
    return slot !== undefined && isConstant(this.declarations[slot]);
  }

  peek(address: string): Agent | undefined {
    const slot = this.slotOf(address);
    return slot === undefined ? this.children.peek(address) : this.slots[slot];
  }

  /** Whether the agent's cell holds a number and not text. */
  holdsNumber(agent: Agent): boolean {
    const slot = this.slotOf(agent.address);
    return slot !== undefined && routeOf(this.declarations[slot]) === CHECKED_NUMBER;
  }

  /** Logs the read, if the tier checks reads. */
  textOf(agent: Agent): string | undefined {
    if (agent.text !== undefined || !agent.hasValue) return agent.text;
    if (agent.cell === NO_CELL) return scalarText(agent.shape.type, this.numbers[this.slotOf(agent.address) as number]);
    if (this.holdsNumber(agent)) return scalarText(agent.shape.type, this.vault.number(agent.cell));
    return this.vault.text(agent.cell);
  }

  /** Takes in agents that still carry their text, in place of older versions. The dead are only dropped. */
  install(agents: readonly Agent[]): void {
    const immutable: Agent[] = [];
    for (const agent of agents) {
      const slot = this.slotOf(agent.address);
      // The table was filled by `Boot.define`, and may be sealed by now.
      if (slot !== undefined && routeOf(this.declarations[slot]) === PLAIN_NUMBER) agent.text = undefined;
      else if (agent.hasValue && agent.shape.tier !== "mutable") immutable.push(agent);
    }
    packInto(this.vault, immutable, (agent) =>
      this.holdsNumber(agent) ? numberOf(agent.text as string) : (agent.text as string),
    );
    for (const agent of agents) {
      const slot = this.slotOf(agent.address);
      if (slot !== undefined) this.#seat(slot, agent);
      else if (agent.life === "Tombstone") this.children.drop(agent.address);
      else this.children.set(agent);
    }
    this.children.enforceLimits();
  }

  break({ shape, version }: Agent, fault: AgentFault): void {
    this.install([brokenAgent(shape, version, fault)]);
  }

  /** A slot that was used since its demotion is Temp. Reads only note the time, so this is worked out when asked. */
  settle(slot: number): Agent {
    const agent = this.slots[slot];
    if (agent.life === "Static" && this.touched[slot] > 0) agent.life = "Temp";
    agent.touched = this.touched[slot];
    return agent;
  }

  demoteIdle(now: number): void {
    for (const slot of this.slots.keys()) {
      const agent = this.settle(slot);
      if (!agent.isIdle(now)) continue;
      agent.life = "Static";
      agent.meta = undefined;
      this.touched[slot] = 0;
      if (agent.cell !== NO_CELL) this.vault.cool(agent.cell);
    }
    this.children.demoteIdle(now);
  }

  /** The program's constants are all in place. */
  seal(): void {
    this.#table?.seal();
    this.vault.finishProgram();
  }

  get mappedBytes(): number {
    return this.vault.mappedBytes + this.numbers.byteLength;
  }

  close(): void {
    this.vault.close();
    this.#table?.release();
  }

  #seat(slot: number, agent: Agent): void {
    const before = this.slots[slot];
    if (before.cell !== NO_CELL) this.vault.remove(before.cell);
    this.slots[slot] = agent;
    this.routes[slot] = agent.hasValue ? routeOf(this.declarations[slot]) : STATE;
    this.cells[slot] = agent.cell;
    this.touched[slot] = agent.touched;
  }
}

import type { Semantics } from "../../src/bytecode/semantics/index.ts";
import { Agent, protectionOf, type Shape } from "./agent.ts";
import { grown } from "./columns.ts";
import { Names } from "./names.ts";
import { NO_CELL, type Vault } from "./vault.ts";

/** Past these, whatever the clock says, the oldest awake children become Static, and some Static ones are dropped. */
export const CHILD_LIMITS = {
  awake: 1024,
  awakeBytes: 16 * 2 ** 20,
  staticBytes: 32 * 2 ** 20,
  /** Past either, a sweep dumps and drops the sovereigns used longest ago. */
  sovereigns: 4096,
  sovereignBytes: 16 * 2 ** 20,
};
/** When sovereigns come faster than sweeps can dump them, this many times their limit is the most that is kept. */
const SOVEREIGN_BACKLOG = 4;
/** What the arrays here, in `Names` and in `Vault` hold for one Static agent. */
const ROW_BYTES = 40;

/** Puts values into protected pages. */
export function packInto(vault: Vault, agents: readonly Agent[], valueFor: (agent: Agent) => string | number): void {
  for (const [protection, group] of Map.groupBy(agents, (agent) => protectionOf(agent.shape))) {
    for (const [index, cell] of vault.add(protection, group.map(valueFor)).entries()) {
      group[index].cell = cell;
      group[index].text = undefined;
    }
  }
}

/** The run-time children that are in memory. All of them are in the store too, so any can be dropped. */
export class Children {
  /** Live, Temp and Broken agents, oldest first. */
  readonly awake = new Map<string, Agent>();
  /** Never demoted, and in the order of their last use. */
  readonly sovereigns = new Map<string, Agent>();
  /** A Static agent is only its cell, and that cell's row in the two arrays below. */
  readonly #statics: Names;
  #versions = new Float64Array(0);
  #shapeIds = new Uint32Array(0);
  /** Of the values that have woken since all were last demoted. */
  #wokenBytes = 0;
  #sovereignBytes = 0;
  readonly #shapes: Shape[] = [];
  readonly #shapeIdsByKey = new Map<string, number>();
  readonly #semanticsKeys = new WeakMap<Semantics, string>();
  readonly #vault: Vault;
  readonly #limits: typeof CHILD_LIMITS;

  constructor(vault: Vault, limits: typeof CHILD_LIMITS, seed: number) {
    this.#statics = new Names(seed);
    this.#vault = vault;
    this.#limits = limits;
  }

  get staticCount(): number {
    return this.#statics.size;
  }

  /** Wakes nobody: for a Static agent it makes a passing description. */
  peek(address: string): Agent | undefined {
    const agent = this.awake.get(address) ?? this.sovereigns.get(address);
    const cell = agent ? NO_CELL : this.#statics.get(address);
    if (cell === NO_CELL) return agent;
    const sleeper = new Agent(address, this.#shapes[this.#shapeIds[cell]], this.#versions[cell], "Static", 0);
    sleeper.cell = cell;
    return sleeper;
  }

  /** Marks a use of what `peek` gave. */
  wake(agent: Agent, now: number): void {
    agent.touched = now;
    if (this.sovereigns.delete(agent.address)) this.sovereigns.set(agent.address, agent);
    if (agent.life !== "Static") return;
    agent.life = "Temp";
    this.#wokenBytes += this.#vault.lengthOf(agent.cell);
    this.#statics.delete(agent.cell);
    this.awake.set(agent.address, agent);
  }

  set(agent: Agent): void {
    this.drop(agent.address);
    if (agent.shape.tier === "sovereign") {
      this.#sovereignBytes += this.#lengthOf(agent);
      this.sovereigns.set(agent.address, agent);
    } else {
      this.#wokenBytes += this.#lengthOf(agent);
      this.awake.set(agent.address, agent);
    }
  }

  drop(address: string): void {
    const agent = this.peek(address);
    if (!agent) return;
    this.awake.delete(address);
    if (this.sovereigns.delete(address)) this.#sovereignBytes -= this.#lengthOf(agent);
    if (agent.cell !== NO_CELL) this.#free(agent.cell);
    agent.cell = NO_CELL;
  }

  *ownersOf(cells: ReadonlySet<number>): Generator<string> {
    for (const agents of [this.awake, this.sovereigns]) {
      for (const agent of agents.values()) if (cells.has(agent.cell)) yield agent.address;
    }
    for (const cell of cells) {
      const address = this.#statics.nameOf(cell);
      if (address !== undefined) yield address;
    }
  }

  demoteIdle(now: number): void {
    this.#demote([...this.awake.values().filter((agent) => agent.isIdle(now))]);
  }

  /** The sovereigns that must go, least recently used first, to leave no more than `times` their limit. */
  surplusSovereigns(times = 1): Agent[] {
    const [most, mostBytes] = [this.#limits.sovereigns * times, this.#limits.sovereignBytes * times];
    const surplus: Agent[] = [];
    let bytes = this.#sovereignBytes;
    const fits = (): boolean => this.sovereigns.size - surplus.length <= most && bytes <= mostBytes;
    if (fits()) return surplus;
    for (const agent of this.sovereigns.values()) {
      surplus.push(agent);
      bytes -= this.#lengthOf(agent);
      if (fits()) break;
    }
    return surplus;
  }

  /** Works in large steps, so that its cost for each agent stays constant. */
  enforceLimits(): void {
    for (const { address } of this.surplusSovereigns(SOVEREIGN_BACKLOG)) this.drop(address);
    const limits = this.#limits;
    const heavy = this.#wokenBytes > limits.awakeBytes;
    if (!heavy && this.awake.size <= limits.awake) return;
    this.#demote([...this.awake.values().take(this.awake.size - (heavy ? 0 : limits.awake >> 1))]);
    if (heavy) this.#wokenBytes = 0;
    const statics = this.#statics;
    const held = (): number => this.#vault.heldBytes + statics.heldBytes + statics.size * ROW_BYTES;
    if (held() <= limits.staticBytes) return;
    for (const cell of statics.cells()) {
      this.#free(cell);
      if (held() <= limits.staticBytes * 0.9) return;
    }
  }

  #lengthOf({ cell, text }: Agent): number {
    return cell === NO_CELL ? (text?.length ?? 0) : this.#vault.lengthOf(cell);
  }

  #free(cell: number): void {
    this.#statics.delete(cell);
    this.#vault.remove(cell);
  }

  #demote(agents: readonly Agent[]): void {
    const sound = agents.filter((agent) => agent.hasValue);
    const unpacked = sound.filter((agent) => agent.cell === NO_CELL);
    packInto(this.#vault, unpacked, (agent) => agent.text as string);
    for (const agent of agents) this.awake.delete(agent.address);
    for (const { address, cell, version, shape } of sound) {
      this.#versions = grown(this.#versions, cell + 1);
      this.#shapeIds = grown(this.#shapeIds, cell + 1);
      this.#versions[cell] = version;
      this.#shapeIds[cell] = this.#idOf(shape);
      this.#statics.add(address, cell);
      this.#vault.cool(cell);
    }
  }

  #idOf(shape: Shape): number {
    const { semantics } = shape;
    const settings =
      this.#semanticsKeys.get(semantics) ?? Object.values({ ...semantics.immutability, ...semantics.lifecycle }).join();
    this.#semanticsKeys.set(semantics, settings);
    const key = `${shape.tier} ${shape.strength} ${shape.searchable} ${settings} ${shape.type}`;
    const id = this.#shapeIdsByKey.get(key) ?? this.#shapes.push(shape) - 1;
    this.#shapeIdsByKey.set(key, id);
    return id;
  }
}

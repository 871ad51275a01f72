import type { Strength, Tier } from "../../src/bytecode/levels.ts";
import type { Semantics } from "../../src/bytecode/semantics/index.ts";
import type { Forgetting } from "../ledger/contract.ts";
import { Refusal } from "../refusal.ts";

/** A call that answers at once from memory, and returns a promise only when it must ask the store. */
export type Soon<T> = T | Promise<T>;

/** A binding of the program. Its index in the list of declarations is its slot. */
export interface Declaration {
  /** Dotted, as in `Guide.Prices.night`. */
  readonly address: string;
  /** Slots of type `int`, `float` and `bool` can also be read as numbers. */
  readonly type: string;
  readonly tier: Tier;
  /** JSON text. Leave it out to supply it through `Boot.define`. */
  readonly initial?: string;
  /** A `receive` slot: empty until a request fills it. */
  readonly receives?: boolean;
  /** Of the initial value. */
  readonly strength: Strength;
  readonly semantics: Semantics;
  /** Of the initial value, such as its file and line. */
  readonly provenance?: unknown;
  readonly search?: string;
}

/** What a write carries. */
export interface Content {
  /** JSON text. */
  readonly text: string;
  readonly strength: Strength;
  /** Any JSON value. It is stored and shown, never read. */
  readonly provenance?: unknown;
  /** The words by which `query` finds the agent. Without them it is not found. */
  readonly search?: string;
}

export interface ChildContent extends Content {
  readonly type: string;
  readonly tier: Tier;
  /** The thresholds of the scope that makes it. The default is the program's. */
  readonly semantics?: Semantics;
}

/** A living agent that was created at run time. */
export interface Child {
  readonly text: string;
  readonly type: string;
  readonly tier: Tier;
  readonly strength: Strength;
  readonly version: number;
}

/** A slot, or a child by its parent's address and its own name, which may be any text. */
export type AgentRef = number | { readonly parent: string; readonly name: string };

/** Born: not yet committed. Empty: an unfilled `receive` slot. Broken: damaged and beyond repair. */
export type LifeState = "Empty" | "Born" | "Live" | "Static" | "Temp" | "Tombstone" | "Broken";

export interface AgentStatus {
  readonly address: string;
  readonly type: string;
  readonly tier: Tier;
  /** As it was found, before this look revived it. */
  readonly state: LifeState;
  /** The place in the ledger of the entry that set it, or 0 if none has. */
  readonly version: number;
  /** SHA-256 of the JSON text, in hex. */
  readonly digest: string | undefined;
  readonly strength: Strength;
  readonly provenance: unknown;
  /** The quorum certificate of a sovereign. */
  readonly certificate?: unknown;
  /** The ledger entry that made this version, for a receipt. Absent until it is committed. */
  readonly entry?: number;
}

export interface PastVersion {
  readonly version: number;
  readonly event: string;
  readonly entry: number;
  /** ISO 8601. */
  readonly time: string;
  readonly actor: string;
  /** This and the rest are absent for a death, and once forgotten. */
  readonly tier: Tier | undefined;
  readonly strength: Strength | undefined;
  readonly digest: string | undefined;
  readonly text: string | undefined;
  readonly provenance: unknown;
}

/** One request's view of the agents. Reads see its own writes; nothing else does until it commits. */
export interface Transaction {
  /** 0 on the first run of a request. */
  readonly attempt: number;

  /** The slot's value, with `false` and `true` as 0 and 1. Reads of checked tiers are logged. */
  number(slot: number): number;
  /**
   * The slot's JSON text, or undefined while it is empty. An unchanged value gives the same string again, so
   * `text === cachedText` is a pointer comparison that tells whether a decoded value is still good.
   */
  text(slot: number): string | undefined;
  /** The present tier, which `freeze` may have raised. */
  tier(slot: number): Tier;
  strength(slot: number): Strength;
  /** Only the last write of a request is kept, so a hot loop may hold its value and write once. */
  write(slot: number, content: Content): void;
  freeze(slot: number, tier: Tier, provenance?: unknown): void;
  /** Fills a `receive` slot, once, at its declared tier. */
  fill(slot: number, content: Content): void;

  get(parent: string, name: string): Soon<Child | undefined>;
  /** Creates a child or changes a mutable one; a higher tier freezes it. An immutable one must be retired first. */
  put(parent: string, name: string, content: ChildContent): Soon<void>;
  /** Leaves a tombstone and the history. False if no such child lives. */
  retire(parent: string, name: string, provenance?: unknown): Soon<boolean>;
  /** Also erases the content of every version. False if there was none to erase. */
  forget(parent: string, name: string, provenance?: unknown): Soon<boolean>;
  /** Set once `transact` has resolved, if the commit forgot anything. */
  readonly forgetting?: Forgetting;
  /** The names of living children, in the byte order of their addresses, from the first one past `after`. */
  list(parent: string, page?: { readonly after?: string; readonly limit?: number }): Promise<string[]>;
  count(parent: string): Promise<number>;

  /**
   * Records a new proof for the same statement at any tier, as when a Fact is grounded again after its graph changed.
   * It is for the runtime: no program or caller may reach it.
   */
  reground(agent: AgentRef, content: Content): Soon<void>;
  /** Adds a ledger entry to the commit. Once `transact` has resolved, `entry` is its index. */
  record(kind: string, subject: string, body: unknown): { readonly entry: number | undefined };
  /** A point that `rollbackTo` can return to. */
  savepoint(): number;
  /** Undoes the writes, freezes and deaths since the savepoint. Reads and ledger entries stay. */
  rollbackTo(savepoint: number): void;
  /** Call before any effect. Throws `Rerun` unless all that was read so far passed its tier's check. */
  checkReads(): void;

  /** Undefined for a child that never existed. */
  status(agent: AgentRef): Soon<AgentStatus | undefined>;
  /** Committed versions, newest first. */
  history(agent: AgentRef, limit?: number): Promise<PastVersion[]>;
}

/** The transaction in which a program's initialisers run. */
export interface Boot extends Transaction {
  /** False for a slot that has its value: from `initial`, or a mutable agent's from the store. */
  needs(slot: number): boolean;
  /** A slot that is left without a value stays Empty, and holds NaN in `AgentSpace.numbers`. */
  define(slot: number, content: Content): void;
}

/** What was found damaged, and what became of it. Each is also a `repair` entry in the ledger. */
export interface Repair {
  readonly address: string;
  readonly tier: Tier;
  /** Such as "replica 2", "digest" or "store". */
  readonly damaged: readonly string[];
  /** Too few copies were good to carry the tier's vote. */
  readonly majority: boolean;
  /** Where the good value came from. Absent if there was none. */
  readonly source?: "replicas" | "store" | "memory" | "dump" | "program";
}

export interface Census {
  readonly live: number;
  readonly static: number;
  readonly temp: number;
  readonly broken: number;
  /** Protected memory in use, with replicas and digests. */
  readonly mappedBytes: number;
  readonly repairs: number;
}

export interface Hints {
  /** The request is expected to read only constants, so the store is not asked for news. If it reads more, it runs again. */
  readonly constantsOnly?: boolean;
}

/** The agents of one program. */
export interface AgentSpace {
  /**
   * `numbers[slot]` is `ctx_load` for an `int`, `float` or `bool` of tier `let` that is not a `receive` slot.
   * It is one view for the life of the space, good during `start` too. Writing to it ends the process.
   */
  readonly numbers: Float64Array;
  /**
   * Loads what the store holds, runs `initialise`, records what is new and seals the program's values. Call it once,
   * before `transact`. `initialise` may run more than once. Stored data that does not fit is a `Refusal`.
   */
  start(initialise?: (boot: Boot) => Soon<void>): Promise<void>;
  /**
   * Runs `body`, checks what it read, commits what it wrote, and only then resolves. If `body` throws, nothing is
   * kept, and its error is passed on only if what it read was good. After a conflict or a repair it runs again,
   * holding the store's write lock. `actor` says in the ledger who asked.
   */
  transact<T>(actor: string, body: (tx: Transaction) => Soon<T>, hints?: Hints): Promise<T>;
  /** Demotes idle agents, dumps idle sovereigns and gives memory back. The host calls it on a timer. */
  sweep(): Promise<void>;
  census(): Census;
  close(): Promise<void>;
}

export interface SpaceOptions {
  /** The namespace in the store. */
  readonly program: string;
  readonly declarations: readonly Declaration[];
  /** The root agent's thresholds. */
  readonly semantics: Semantics;
  /** Whether a stored value can serve as the slot's. By default the two types must be the same. */
  readonly fits?: (storedType: string, storedText: string, slot: number) => boolean;
  readonly onRepair?: (repair: Repair) => void;
}

export type FaultKind = "immutable" | "empty" | "filled" | "misfit" | "damaged" | "uncertified" | "limit";

/** One agent cannot do what was asked. The request fails, and the rest go on serving. */
export class AgentFault extends Error {
  readonly kind: FaultKind;
  readonly address: string;
  readonly remedy: string;

  constructor(kind: FaultKind, address: string, message: string, remedy: string) {
    super(message);
    this.kind = kind;
    this.address = address;
    this.remedy = remedy;
  }
}

/** Unwinds a request that must run again. Let it pass: no program may catch it. `transact` never rejects with it. */
export class Rerun extends Error {}

/** Every agent of the program is beyond repair: the one fatal case. */
export class NoLiveAgent extends Refusal {}

import type { Tier } from "../../src/bytecode/levels.ts";
import { Refusal } from "../refusal.ts";

/** Names are counted in UTF-8 bytes, and may hold no NUL and no lone surrogate. */
export const LIMITS = { nameBytes: 1024, bodyBytes: 16 * 2 ** 20 } as const;

/** Kinds that only the store writes: the first three set an agent's state, the last lists what was erased. */
export const STATE_KINDS = ["birth", "change", "death"] as const;
export const ERASURE_KIND = "erasure";
/** Sessions are kept below this. No agent of a program can have the address, so callers cannot ask for them. */
export const SESSIONS_PARENT = "(sessions)";

export interface NewEntry {
  /** A short word, such as `verdict`, `operation`, `task`, `error` or `repair`. */
  readonly kind: string;
  /** What the entry is looked up by: an address, a task handle, a session. It is never erased, so put no content in it. */
  readonly subject: string;
  /** The program's id, if the entry belongs to one. */
  readonly program?: string;
  /** Who caused it. */
  readonly actor: string;
  /** Any JSON value. */
  readonly body: unknown;
  /** Agents of `program` whose content the body may quote. Forgetting one of them, or the subject, erases the body. */
  readonly mentions?: readonly string[];
}

/** An entry that has passed its check against the store's key. */
export interface Entry<Body = unknown> {
  /** Its place in the ledger, from 1. */
  readonly seq: number;
  /** Milliseconds since 1970. */
  readonly time: number;
  readonly kind: string;
  readonly subject: string;
  readonly program: string;
  readonly actor: string;
  /** SHA-256 of the salted body, in hex. It outlives the body. */
  readonly digest: string;
  /** Undefined once erased. For a birth or change it is an `AgentState`. */
  readonly body: Body | undefined;
}

/** Filters combine. With a kind, or a kind and a subject, the cost depends only on the size of the answer. */
export interface EntryQuery {
  readonly kind?: string | readonly string[];
  readonly subject?: string;
  readonly program?: string;
  /** Bounds on `seq`, both excluded. */
  readonly after?: number;
  readonly before?: number;
  readonly newestFirst?: boolean;
  /** With none, every match is returned. */
  readonly limit?: number;
}

export interface AgentState {
  /** The parent's address, or "" below the root. An address below `X` starts with `X.`, which is what scopes a search. */
  readonly parent: string;
  readonly type: string;
  readonly tier: Tier;
  /** JSON text, returned exactly as given. */
  readonly value: string;
  /** JSON that is kept and authenticated with the value. A sovereign's quorum certificate goes under `certificate`. */
  readonly meta?: Readonly<Record<string, unknown>>;
  /** Keeps bookkeeping out of search results. */
  readonly unsearchable?: boolean;
}

export interface AgentRecord {
  readonly address: string;
  /** The `seq` of the entry that last set it. An address that was never written has version 0. */
  readonly version: number;
  readonly time: number;
  readonly actor: string;
  readonly digest: string;
  /** Undefined for a tombstone. */
  readonly state: AgentState | undefined;
}

export interface AgentVersion {
  readonly address: string;
  readonly version: number;
  readonly alive: boolean;
}

export type AgentWrite =
  | { readonly address: string; readonly state: AgentState }
  /** A death. `forget` also erases every value that the agent ever held, wherever the store kept it. */
  | { readonly address: string; readonly state?: undefined; readonly forget: boolean };

export interface Commit {
  readonly program: string;
  readonly actor: string;
  /** Versions that must still hold. */
  readonly expect?: readonly { readonly address: string; readonly version: number }[];
  /** Parents whose children were listed: none of their children may have been written after the cursor `since`. */
  readonly expectChildren?: readonly { readonly parent: string; readonly since: number }[];
  /** At most one for each address. The store adds the birth, change or death entry of each. */
  readonly writes: readonly AgentWrite[];
  readonly entries?: readonly NewEntry[];
}

/** Where else the words of forgotten values stood, by the entries' numbers. */
export interface Forgetting {
  /** Claims, searches, errors and messages, which were erased too. */
  readonly quoted: readonly number[];
  /** Evidence of work, and entries whose shared words are too common to erase by. */
  readonly left: readonly number[];
}

export type CommitResult =
  /** `records` follows `writes`, and `entries` follows `entries`. */
  | {
      readonly ok: true;
      readonly records: readonly AgentRecord[];
      readonly entries: readonly Entry[];
      readonly forgetting?: Forgetting;
    }
  /** Nothing was written. These are the addresses and parents whose expectation failed. */
  | { readonly ok: false; readonly stale: readonly string[] };

/** Stored bytes failed their check. To replace a damaged agent, commit a write that expects `version`. */
export class Damaged extends Refusal {
  readonly version: number;

  constructor(message: string, version: number) {
    super(message, 1);
    this.version = version;
  }
}

/** The store's Ed25519 key. */
export interface Signer {
  /** 32 bytes, in hex. */
  readonly publicKey: string;
  /** Signs DSSE's encoding of the pair, so that a signature made for one purpose serves no other. */
  sign(purpose: string, payload: Uint8Array): Uint8Array;
  verify(purpose: string, payload: Uint8Array, signature: Uint8Array): boolean;
  /** 32 secret bytes that depend only on the key and the label, such as the seed of a replica's key. */
  derive(label: string): Uint8Array;
}

export interface Checkpoint {
  readonly format: number;
  readonly publicKey: string;
  readonly size: number;
  /** The RFC 9162 tree head, in hex. */
  readonly root: string;
  readonly signature: string;
}

/** A DSSE envelope whose payload holds an entry, its inclusion proof and a checkpoint. */
export interface Receipt {
  readonly payloadType: string;
  readonly payload: string;
  readonly signatures: readonly { readonly keyid: string; readonly sig: string }[];
}

export interface SearchQuery {
  readonly program: string;
  readonly text: string;
  /** Only agents below this address. With none, the whole program. */
  readonly scope?: string;
  readonly limit?: number;
}

export interface SearchResult {
  /** Best first. Each record has passed its check, and each score lies between 0 and 1. */
  readonly hits: readonly { readonly record: AgentRecord & { readonly state: AgentState }; readonly score: number }[];
  /** What limited this search, if anything did. Show it to the caller. */
  readonly notes: readonly string[];
}

/** Every write is on disk before its promise resolves. Writes that wait together share one flush. */
export interface Store {
  readonly signer: Signer;

  /** Undefined if the address was never written. Rejects with `Damaged` rather than give altered bytes. */
  get(program: string, address: string): Promise<AgentRecord | undefined>;
  /** Living children in the byte order of their addresses, starting after the address `after`. */
  children(program: string, parent: string, page?: { after?: string; limit?: number }): Promise<AgentVersion[]>;
  countChildren(program: string, parent: string): Promise<number>;
  /** The size of the ledger, which serves as a cursor. */
  cursor(): Promise<number>;
  /** Agents written after a cursor by any process, this one too, and the cursor to ask from next. */
  changesSince(program: string, cursor: number): Promise<{ cursor: number; changes: AgentVersion[] }>;
  commit(commit: Commit): Promise<CommitResult>;
  /**
   * Holds off every other commit that writes an agent, in any process, until `run` ends. Reads and `append` go on.
   * Inside, use the `commit` that is passed: `Store.commit` would wait for the lock.
   */
  withWriteLock<T>(run: (commit: Store["commit"]) => Promise<T>): Promise<T>;

  /** All or none. With `unless`, nothing is added and the result is empty if an entry matches it at that moment. */
  append(entries: readonly NewEntry[], unless?: EntryQuery): Promise<Entry[]>;
  /** Oldest first unless asked otherwise. Rejects with `Damaged` if a match was altered. */
  entries<Body = unknown>(query: EntryQuery): Promise<Entry<Body>[]>;
  checkpoint(): Promise<Checkpoint>;
  /** For an agent, `seq` is its version. */
  receipt(seq: number): Promise<Receipt>;

  search(query: SearchQuery): Promise<SearchResult>;
  close(): Promise<void>;
}

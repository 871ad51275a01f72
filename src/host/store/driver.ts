// The store's logic is written once, as generators that yield SQL. SQLite runs them without a pause, so nothing else
// in the process can see half a transaction; PostgreSQL awaits each statement.

export type Value = string | number | Uint8Array | null;

export type Statement =
  /** `?` takes one value, and `IN (?...)` a list. */
  | { readonly sql: string; readonly params: readonly (Value | readonly (string | number)[])[] }
  /** `VALUES (?...)` takes any number of rows. */
  | { readonly sql: string; readonly rows: readonly (readonly Value[])[] };

export type Work<Result> = Generator<Statement, Result, unknown[]>;

export function* run<Row = never>(sql: string, ...params: (Value | readonly (string | number)[])[]): Work<Row[]> {
  return (yield { sql, params }) as Row[];
}

export function* insert(sql: string, rows: readonly (readonly Value[])[]): Work<void> {
  if (rows.length > 0) yield { sql, rows };
}

export interface Driver {
  readonly dialect: "sqlite" | "postgres";
  /** How messages name the store. It holds no password. */
  readonly name: string;
  /** Each statement sees the latest commit. */
  read<Result>(work: Work<Result>): Promise<Result>;
  /** All statements see one moment. */
  snapshot<Result>(work: Work<Result>): Promise<Result>;
  /** One durable transaction. Writers take turns, though one that works `aside` from the ledger need not hold it up. */
  write<Result>(work: Work<Result>, where?: "aside"): Promise<Result>;
  /** Holds the lock on changing agents, which is released if the process dies. Calls must not overlap. */
  exclusively<Result>(action: () => Promise<Result>): Promise<Result>;
  /** Drops the copies of overwritten rows that the engine keeps for recovery. */
  scrub(): Promise<void>;
  close(): Promise<void>;
}

/** PostgreSQL's advisory locks. The first number is ours among whatever else uses the database. */
export const LOCKS = { ledger: "1953721700, 1", agents: "1953721700, 2", search: "1953721700, 3" } as const;

/** How long a writer waits for another before it gives up. */
export const PATIENCE_MS = 45_000;

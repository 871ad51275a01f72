import { DatabaseSync, type StatementSync } from "node:sqlite";
import { setTimeout } from "node:timers/promises";
import { Damaged } from "../../../vm/ledger/contract.ts";
import { messageOf, Refusal } from "../../../vm/refusal.ts";
import { type Driver, PATIENCE_MS, type Statement, type Value, type Work } from "./driver.ts";

const CODE = { schema: 1, busy: 5, io: 10, corrupt: 11, full: 13, constraint: 19, notDatabase: 26 };
/** Our statements fit our tables, so a missing table or a broken constraint means that the file was changed. */
const DAMAGE: (number | undefined)[] = [CODE.schema, CODE.corrupt, CODE.constraint, CODE.notDatabase];

function codeOf(error: unknown): number | undefined {
  const { errcode } = error as { errcode?: number };
  return errcode === undefined ? undefined : errcode & 0xff;
}

/** Turns a fault of SQLite or the file system into a message that names the store and the cause. */
export function explain(error: unknown, name: string): unknown {
  const code = codeOf(error);
  const { code: system, syscall } = error as NodeJS.ErrnoException;
  const cause = messageOf(error);
  if (code === CODE.full || system === "ENOSPC" || system === "EDQUOT") {
    return new Refusal(
      `the disk that holds the store ${name} is full. Nothing was changed: free some space and try again`,
    );
  }
  if (code === CODE.io) return new Refusal(`cannot use the store ${name}: ${cause}. Its disk may be full or failing`);
  if (code === CODE.busy) {
    return new Refusal(`another process has held the store ${name} for ${PATIENCE_MS / 1000} s: try again`, 3);
  }
  if (DAMAGE.includes(code) || system === "ERR_OUT_OF_RANGE") {
    return new Damaged(`the store ${name} is damaged: ${cause}`, 0);
  }
  return code !== undefined || syscall ? new Refusal(`cannot use the store ${name}: ${cause}`) : error;
}

export class SqliteDriver implements Driver {
  readonly dialect = "sqlite";
  readonly name: string;
  readonly #database: DatabaseSync;
  readonly #lockPath: string;
  readonly #statements = new Map<string, StatementSync>();
  #lock: DatabaseSync | undefined;

  /** The lock is a second, empty database, since SQLite's file locks work on every system and end with the process. */
  constructor(name: string, path: string, lockPath: string) {
    this.name = name;
    this.#lockPath = lockPath;
    this.#database = new DatabaseSync(path, { timeout: PATIENCE_MS });
    this.#database.exec(`PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;
      PRAGMA temp_store = MEMORY; PRAGMA cache_size = -16000; PRAGMA journal_size_limit = 8388608`);
  }

  async read<Result>(work: Work<Result>): Promise<Result> {
    return this.#perform(work);
  }

  async snapshot<Result>(work: Work<Result>): Promise<Result> {
    return this.#perform(work, "BEGIN");
  }

  async write<Result>(work: Work<Result>): Promise<Result> {
    return this.#perform(work, "BEGIN IMMEDIATE");
  }

  async exclusively<Result>(action: () => Promise<Result>): Promise<Result> {
    const deadline = Date.now() + PATIENCE_MS;
    // Polled, because the holder may run for a long time and reads must go on meanwhile.
    for (let attempt = 1; !this.#tryLock(deadline); attempt++) await setTimeout(attempt < 500 ? 1 : 10);
    try {
      return await action();
    } finally {
      if (this.#lock?.isOpen) this.#lock.exec("ROLLBACK");
    }
  }

  async scrub(): Promise<void> {
    const deadline = Date.now() + PATIENCE_MS;
    while (!this.#truncateLog()) {
      if (Date.now() > deadline) {
        throw new Refusal(
          `forgotten, but a reader of ${this.name} keeps a copy in its write-ahead log, until the next forget or until no process has the store open`,
          3,
        );
      }
      await setTimeout(2);
    }
  }

  async close(): Promise<void> {
    this.#lock?.close();
    this.#database.close();
  }

  /** SQLite's own wait for readers would stop this thread, and with it every other request, so the caller polls. */
  #truncateLog(): boolean {
    try {
      this.#database.exec("PRAGMA busy_timeout = 0");
      return !this.#prepared("PRAGMA wal_checkpoint(TRUNCATE)").get()?.busy;
    } catch (error) {
      throw explain(error, this.name);
    } finally {
      this.#database.exec(`PRAGMA busy_timeout = ${PATIENCE_MS}`);
    }
  }

  #tryLock(deadline: number): boolean {
    try {
      this.#lock ??= new DatabaseSync(this.#lockPath);
      this.#lock.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
      return true;
    } catch (error) {
      if (codeOf(error) === CODE.busy && Date.now() < deadline) return false;
      throw explain(error, this.name);
    }
  }

  #perform<Result>(work: Work<Result>, begin?: string): Result {
    try {
      if (begin) this.#prepared(begin).run();
      let step = work.next();
      while (!step.done) step = work.next(this.#execute(step.value));
      if (begin) this.#prepared("COMMIT").run();
      return step.value;
    } catch (error) {
      if (this.#database.isOpen && this.#database.isTransaction) this.#database.exec("ROLLBACK");
      throw explain(error, this.name);
    }
  }

  #execute(statement: Statement): unknown[] {
    if ("params" in statement) {
      const params = statement.params.map((param) => (Array.isArray(param) ? JSON.stringify(param) : param));
      return this.#prepared(statement.sql).all(...(params as Value[]));
    }
    const prepared = this.#prepared(statement.sql, statement.rows[0].length);
    for (const row of statement.rows) prepared.run(...row);
    return [];
  }

  #prepared(sql: string, width = 0): StatementSync {
    let statement = this.#statements.get(sql);
    if (!statement) {
      const list = width > 0 ? Array(width).fill("?").join(", ") : "SELECT value FROM json_each(?)";
      statement = this.#database.prepare(sql.replaceAll("?...", list));
      this.#statements.set(sql, statement);
    }
    return statement;
  }
}

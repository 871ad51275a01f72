import { setTimeout } from "node:timers/promises";
import pg from "pg";
import { Damaged } from "../../../vm/ledger/contract.ts";
import { messageOf, Refusal } from "../../../vm/refusal.ts";
import { type Driver, LOCKS, PATIENCE_MS, type Statement, type Work } from "./driver.ts";

/** Long enough to ride out a restart of the database. */
const RECONNECT_MS = 10_000;
const ROWS_PER_INSERT = 500;

/** A server that freezes inside a transaction must not hold the ledger for ever, and a reply must mean "on disk". */
const SESSION = `SET search_path = tardygrada, public; SET lock_timeout = ${PATIENCE_MS}; SET jit = off;
  SET idle_in_transaction_session_timeout = 30000;
  SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`;

/** Classes 08 and 57 are a lost connection and a shutdown. Socket faults have no severity. */
function isOutage(error: unknown): boolean {
  return error instanceof pg.DatabaseError ? /^(08|57P)/.test(error.code ?? "") : true;
}

export class PostgresDriver implements Driver {
  readonly dialect = "postgres";
  readonly name: string;
  readonly #pool: pg.Pool;
  readonly #prepared = new WeakSet<pg.PoolClient>();
  readonly #statements = new Map<string, { name: string; text: string }>();
  #connected = false;

  constructor(url: string) {
    const parsed = URL.parse(url.replace(/@\//, "@localhost/"));
    if (!parsed)
      throw new Refusal("the store's postgres:// URL is not valid: percent-encode any / # or ? in its password");
    this.name = `postgres://${parsed.host}${parsed.pathname}`;
    const types = new pg.TypeOverrides();
    types.setTypeParser(pg.types.builtins.INT8, Number);
    this.#pool = new pg.Pool({
      connectionString: url,
      application_name: "tardygrada",
      connectionTimeoutMillis: RECONNECT_MS,
      keepAlive: true,
      allowExitOnIdle: true,
      types,
    });
    // The pool drops a connection that fails, and whoever was using it hears through its query.
    this.#pool.on("error", () => {}).on("connect", (client) => client.on("error", () => {}));
  }

  read<Result>(work: Work<Result>): Promise<Result> {
    return this.#session(undefined, (client) => this.#perform(client, work));
  }

  snapshot<Result>(work: Work<Result>): Promise<Result> {
    return this.#session("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY", async (client) => {
      const result = await this.#perform(client, work);
      await this.#query(client, "COMMIT");
      return result;
    });
  }

  write<Result>(work: Work<Result>, where?: "aside"): Promise<Result> {
    const lock = where === "aside" ? "" : `SELECT pg_advisory_xact_lock(${LOCKS.ledger})`;
    return this.#session(`BEGIN ISOLATION LEVEL READ COMMITTED; ${lock}`, async (client) => {
      const result = await this.#perform(client, work);
      await client.query("COMMIT").catch((error) => {
        if (!isOutage(error)) throw this.#explain(error);
        throw new Refusal(
          `lost ${this.name} while committing, so the write may or may not have been made: read it back`,
          3,
        );
      });
      return result;
    });
  }

  async exclusively<Result>(action: () => Promise<Result>): Promise<Result> {
    const client = await this.#connect(`SELECT pg_advisory_lock(${LOCKS.agents})`);
    try {
      return await action();
    } finally {
      // Dropping the connection frees the lock too, and what `action` committed still stands.
      await client.query(`SELECT pg_advisory_unlock(${LOCKS.agents})`).then(
        () => client.release(),
        () => client.release(true),
      );
    }
  }

  async scrub(): Promise<void> {
    const vacuum = "VACUUM (INDEX_CLEANUP OFF, SKIP_LOCKED, TRUNCATE OFF) ledger, search_docs, search_vectors";
    await this.#session(vacuum, async () => {});
  }

  close(): Promise<void> {
    return this.#pool.end();
  }

  /** After a fault the connection is dropped, which ends its transaction and frees its locks. */
  async #session<Result>(
    opening: string | undefined,
    use: (client: pg.PoolClient) => Promise<Result>,
  ): Promise<Result> {
    const client = await this.#connect(opening);
    try {
      const result = await use(client);
      client.release();
      return result;
    } catch (error) {
      client.release(true);
      throw error;
    }
  }

  async #connect(opening: string | undefined): Promise<pg.PoolClient> {
    const deadline = Date.now() + RECONNECT_MS;
    for (;;) {
      let client: pg.PoolClient | undefined;
      try {
        client = await this.#pool.connect();
        if (!this.#prepared.has(client)) await client.query(SESSION);
        this.#prepared.add(client);
        this.#connected = true;
        if (opening) await client.query(opening);
        return client;
      } catch (error) {
        client?.release(true);
        if (!this.#connected || this.#pool.ending || !isOutage(error) || Date.now() > deadline)
          throw this.#explain(error);
        await setTimeout(50);
      }
    }
  }

  async #perform<Result>(client: pg.PoolClient, work: Work<Result>): Promise<Result> {
    let step = work.next();
    while (!step.done) step = work.next(await this.#execute(client, step.value));
    return step.value;
  }

  async #execute(client: pg.PoolClient, statement: Statement): Promise<unknown[]> {
    if ("params" in statement)
      return this.#query(client, { ...this.#named(statement.sql), values: [...statement.params] });
    for (let start = 0; start < statement.rows.length; start += ROWS_PER_INSERT) {
      const rows = statement.rows.slice(start, start + ROWS_PER_INSERT);
      const sql = statement.sql.replace("(?...)", rows.map((row) => `(${row.map(() => "?")})`).join());
      // Only the commonest sizes are worth a prepared statement each.
      await this.#query(client, {
        ...(rows.length <= 8 ? this.#named(sql) : { text: numbered(sql) }),
        values: rows.flat(),
      });
    }
    return [];
  }

  #named(sql: string): { name: string; text: string } {
    const known = this.#statements.get(sql) ?? { name: `s${this.#statements.size}`, text: numbered(sql) };
    this.#statements.set(sql, known);
    return known;
  }

  async #query(client: pg.PoolClient, query: string | pg.QueryConfig): Promise<unknown[]> {
    try {
      return (await client.query(query)).rows;
    } catch (error) {
      throw this.#explain(error);
    }
  }

  #explain(error: unknown): Refusal {
    const { code } = error as { code?: string };
    const cause = messageOf(error) || code;
    if (code === "53100") return new Refusal(`the disk of the database ${this.name} is full. Nothing was changed`);
    if (code === "55P03")
      return new Refusal(`another process has held ${this.name} for ${PATIENCE_MS / 1000} s: try again`, 3);
    if (code === "23505" || code?.startsWith("XX00"))
      return new Damaged(`the store ${this.name} is damaged: ${cause}`, 0);
    return new Refusal(`cannot ${isOutage(error) ? "reach" : "use"} the store ${this.name}: ${cause}`);
  }
}

function numbered(sql: string): string {
  let count = 0;
  return sql.replaceAll("IN (?...)", "= ANY(?)").replaceAll("?", () => `$${++count}`);
}

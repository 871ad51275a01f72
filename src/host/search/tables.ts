// Everything in these tables can be made again from the ledger. A `space` is one program under one model.
import { type Driver, LOCKS, run, type Value, type Work } from "../store/driver.ts";

export interface Doc {
  readonly id: number;
  readonly address: string;
  readonly version: number;
  readonly terms: string;
}

/** What the two back ends do differently. */
interface SearchDialect {
  readonly definitions: readonly string[];
  /** Keeps indexing and forgetting apart until the transaction ends. */
  lock(): Work<unknown>;
  /** Called after docs from this id on were inserted. */
  addTerms(firstId: number): Work<unknown>;
  /** Called before these docs are deleted. */
  removeTerms(ids: number[]): Work<unknown>;
  /** Ids of docs that have all the terms. */
  matching(terms: readonly string[], limit: number): Work<{ id: number }[]>;
  encodeVector(vector: Buffer): Value;
  eraseVectors(versions: number[]): Work<unknown>;
}

const DOC_INDEXES = [
  "CREATE UNIQUE INDEX search_docs_by_address ON search_docs (address, space)",
  "CREATE INDEX search_docs_pending ON search_docs (space, id) WHERE pending = 1",
  "CREATE INDEX search_vectors_by_version ON search_vectors (version)",
];

const sqlite: SearchDialect = {
  definitions: [
    `CREATE TABLE search_spaces (id INTEGER PRIMARY KEY, program TEXT NOT NULL, model TEXT NOT NULL,
       indexed INTEGER NOT NULL, UNIQUE (program, model)) STRICT`,
    `CREATE TABLE search_docs (id INTEGER PRIMARY KEY, space INTEGER NOT NULL, address TEXT NOT NULL,
       version INTEGER NOT NULL, pending INTEGER NOT NULL, terms TEXT NOT NULL) STRICT`,
    `CREATE TABLE search_vectors (id INTEGER PRIMARY KEY, space INTEGER NOT NULL, doc INTEGER NOT NULL,
       version INTEGER NOT NULL, vector BLOB NOT NULL) STRICT`,
    `CREATE VIRTUAL TABLE search_terms USING fts5(terms, content = search_docs, content_rowid = id, tokenize = ascii,
       detail = none, columnsize = 0)`,
    "INSERT INTO search_terms (search_terms, rank) VALUES ('secure-delete', 1)",
    ...DOC_INDEXES,
  ],
  // SQLite has one writer at a time.
  *lock() {},
  addTerms: (firstId) =>
    run("INSERT INTO search_terms (rowid, terms) SELECT id, terms FROM search_docs WHERE id >= ?", firstId),
  removeTerms: (ids) =>
    run(
      `INSERT INTO search_terms (search_terms, rowid, terms)
       SELECT 'delete', id, terms FROM search_docs WHERE id IN (?...) ORDER BY id`,
      ids,
    ),
  matching: (terms, limit) =>
    run(
      "SELECT rowid AS id FROM search_terms WHERE search_terms MATCH ? ORDER BY rowid DESC LIMIT ?",
      terms.join(" "),
      limit,
    ),
  encodeVector: (vector) => vector,
  // Zeroed where they lie: deleting rows would move their neighbours and leave stray copies of those.
  eraseVectors: (versions) =>
    run("UPDATE search_vectors SET vector = zeroblob(length(vector)) WHERE version IN (?...)", versions),
};

/** pgvector indexes one width at a time. This is the built-in model's; vectors of another are scanned. */
export const INDEXED_WIDTH = 384;

const postgres: SearchDialect = {
  definitions: [
    "CREATE EXTENSION IF NOT EXISTS vector SCHEMA public",
    `CREATE TABLE search_spaces (id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY, program TEXT COLLATE "C" NOT NULL,
       model TEXT NOT NULL, indexed BIGINT NOT NULL, UNIQUE (program, model))`,
    `CREATE TABLE search_docs (id BIGINT PRIMARY KEY, space BIGINT NOT NULL, address TEXT COLLATE "C" NOT NULL,
       version BIGINT NOT NULL, pending BIGINT NOT NULL, terms TEXT NOT NULL)`,
    `CREATE TABLE search_vectors (space BIGINT NOT NULL, doc BIGINT NOT NULL, version BIGINT NOT NULL,
       vector vector NOT NULL)`,
    "CREATE INDEX search_terms ON search_docs USING gin (string_to_array(terms, ' '))",
    `CREATE INDEX search_vectors_near ON search_vectors USING hnsw ((vector::vector(${INDEXED_WIDTH})) vector_cosine_ops)
       WHERE vector_dims(vector) = ${INDEXED_WIDTH}`,
    ...DOC_INDEXES,
  ],
  lock: () => run(`SELECT pg_advisory_xact_lock(${LOCKS.search})`),
  // PostgreSQL keeps its own index of the terms.
  *addTerms() {},
  *removeTerms() {},
  // OFFSET keeps the limit from tempting the planner to read the table in the hope of early matches.
  matching: (terms, limit) =>
    run(
      `SELECT id FROM (SELECT id FROM search_docs WHERE string_to_array(terms, ' ') @> ?::text[] OFFSET 0) found
       ORDER BY id DESC LIMIT ?`,
      terms,
      limit,
    ),
  encodeVector: (vector) => `[${new Int8Array(vector).join(",")}]`,
  eraseVectors: (versions) => run("DELETE FROM search_vectors WHERE version IN (?...)", versions),
};

export const SEARCH_DIALECTS: Record<Driver["dialect"], SearchDialect> = { sqlite, postgres };

/** Takes agents out of every search of their program. With a space, only out of that one. */
export function* removeDocs(
  dialect: Driver["dialect"],
  where: { program: string; space?: number },
  addresses: readonly string[],
): Work<void> {
  const found = yield* run<Omit<Doc, "address" | "terms"> & { space: number }>(
    `SELECT id, space, version FROM search_docs
     WHERE address IN (?...) AND space IN (SELECT id FROM search_spaces WHERE program = ?)`,
    addresses,
    where.program,
  );
  const docs = found.filter(({ space }) => space === (where.space ?? space));
  if (docs.length === 0) return;
  const ids = docs.map(({ id }) => id);
  yield* SEARCH_DIALECTS[dialect].removeTerms(ids);
  yield* SEARCH_DIALECTS[dialect].eraseVectors(docs.map(({ version }) => version));
  yield* run("DELETE FROM search_docs WHERE id IN (?...)", ids);
}

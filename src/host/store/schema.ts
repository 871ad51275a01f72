import { Refusal } from "../../../vm/refusal.ts";
import { SEARCH_DIALECTS } from "../search/tables.ts";
import { type Driver, run, type Work } from "./driver.ts";
import { saveHead } from "./head.ts";
import type { StoreKey } from "./key.ts";
import { emptyTree } from "./rows.ts";

export const STORE_FORMAT = 1;
/** A name in `meta` while the store is being filled from another. */
export const COPYING = "copying";

const TYPES = {
  sqlite: { int: "INTEGER", name: "TEXT", bytes: "BLOB", keyed: "STRICT, WITHOUT ROWID", plain: "STRICT" },
  postgres: { int: "BIGINT", name: 'TEXT COLLATE "C"', bytes: "BYTEA", keyed: "", plain: "" },
};

/** SQLite gathers no statistics by itself. These tell its planner that a subject narrows a search far more than a kind. */
const STATISTICS = [
  "ANALYZE sqlite_schema",
  `INSERT INTO sqlite_stat1 VALUES ('ledger', 'ledger_by_kind', '1000000 100000 1'),
     ('ledger', 'ledger_by_subject', '1000000 10 5 1')`,
  "ANALYZE sqlite_schema",
];

/** A value is stored once, in the ledger entry that set it. The other tables only say where to look. */
function definitions(dialect: Driver["dialect"]): string[] {
  const { int, name, bytes, keyed, plain } = TYPES[dialect];
  return [
    `CREATE TABLE meta (name ${name} PRIMARY KEY, value TEXT NOT NULL) ${keyed}`,
    `CREATE TABLE head (id ${int} PRIMARY KEY, size ${int} NOT NULL, frontier ${bytes} NOT NULL,
       signature TEXT NOT NULL) ${plain}`,
    `CREATE TABLE ledger (seq ${int} PRIMARY KEY, time ${int} NOT NULL, kind ${name} NOT NULL, program ${name} NOT NULL,
       subject ${name} NOT NULL, actor TEXT NOT NULL, digest TEXT NOT NULL, nodes ${bytes} NOT NULL, mac TEXT NOT NULL,
       salt TEXT NOT NULL, body TEXT NOT NULL) ${plain}`,
    "CREATE INDEX ledger_by_kind ON ledger (kind, seq)",
    "CREATE INDEX ledger_by_subject ON ledger (subject, kind, seq)",
    `CREATE TABLE agents (program ${name}, address ${name}, parent ${name} NOT NULL, version ${int} NOT NULL,
       alive ${int} NOT NULL, PRIMARY KEY (program, address)) ${keyed}`,
    "CREATE INDEX agents_by_version ON agents (program, version, alive)",
    "CREATE INDEX agents_by_parent ON agents (program, parent, alive, address, version)",
    `CREATE TABLE parents (program ${name}, parent ${name}, living ${int} NOT NULL, changed ${int} NOT NULL,
       PRIMARY KEY (program, parent)) ${keyed}`,
    `CREATE TABLE mentions (program ${name}, address ${name}, seq ${int}, PRIMARY KEY (program, address, seq)) ${keyed}`,
    ...SEARCH_DIALECTS[dialect].definitions,
    ...(dialect === "sqlite" ? STATISTICS : []),
  ];
}

export function* createStore(dialect: Driver["dialect"], key: StoreKey): Work<void> {
  for (const definition of definitions(dialect)) yield* run(definition);
  yield* run("INSERT INTO meta VALUES ('format', ?), ('public key', ?)", String(STORE_FORMAT), key.publicKey);
  yield* saveHead(key, emptyTree());
}

export function* readMeta(storeName: string): Work<Map<string, string>> {
  const rows = yield* run<{ name: string; value: string }>("SELECT name, value FROM meta");
  const meta = new Map(rows.map(({ name, value }) => [name, value]));
  const format = meta.get("format");
  if (format !== String(STORE_FORMAT)) {
    throw new Refusal(
      `the store ${storeName} has format ${format}, and this version reads only format ${STORE_FORMAT}: upgrade tardygrada`,
    );
  }
  return meta;
}

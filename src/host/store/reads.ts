import {
  type AgentRecord,
  type AgentState,
  type AgentVersion,
  Damaged,
  type Entry,
  type EntryQuery,
} from "../../../vm/ledger/contract.ts";
import { run, type Value, type Work } from "./driver.ts";
import type { StoreKey } from "./key.ts";
import { entryOf, faultIn, isErased, type LedgerRow, ROW_COLUMNS } from "./rows.ts";

export function recordOf(row: Omit<Entry, "body">, state: AgentState | undefined): AgentRecord {
  return { address: row.subject, version: row.seq, time: row.time, actor: row.actor, digest: row.digest, state };
}

// One statement, so that it sees one moment. `superseded` catches a pointer that was turned back or deleted.
const READ_AGENT = `
  WITH pointer AS (SELECT coalesce((SELECT version FROM agents WHERE program = ? AND address = ?), 0) AS version)
  SELECT version, ${ROW_COLUMNS}, (
    SELECT later.seq FROM ledger later WHERE later.subject = ? AND later.kind IN ('birth', 'change', 'death')
    AND later.seq > version AND later.program = ? LIMIT 1) AS superseded
  FROM pointer LEFT JOIN ledger ON seq = version`;

export function* readAgent(key: StoreKey, program: string, address: string): Work<AgentRecord | undefined> {
  type Row = LedgerRow & { version: number; superseded: number | null };
  const [row] = yield* run<Row>(READ_AGENT, program, address, address, program);
  if (row.version === 0 && row.superseded === null) return undefined;
  const holdsValue = (row.kind === "birth" || row.kind === "change") && !isErased(row);
  let fault: string | undefined;
  if (row.superseded !== null) fault = `is not the latest, as entry ${row.superseded} shows`;
  else if (row.subject !== address || row.program !== program) fault = "is missing";
  else if (!holdsValue && row.kind !== "death") fault = "holds no value";
  else fault = faultIn(key, row);
  if (fault) throw new Damaged(`the store was altered: the record of ${address} ${fault}`, row.version);
  return recordOf(row, holdsValue ? JSON.parse(row.body) : undefined);
}

type VersionRow = { address: string; version: number; alive: number };

function versionsOf(rows: VersionRow[]): AgentVersion[] {
  return rows.map(({ address, version, alive }) => ({ address, version, alive: alive === 1 }));
}

export function* listChildren(program: string, parent: string, after: string, limit: number): Work<AgentVersion[]> {
  const sql = `SELECT address, version, alive FROM agents
    WHERE program = ? AND parent = ? AND alive = 1 AND address > ? ORDER BY address LIMIT ?`;
  return versionsOf(yield* run<VersionRow>(sql, program, parent, after, limit));
}

export function* countChildren(program: string, parent: string): Work<number> {
  const sql = "SELECT living FROM parents WHERE program = ? AND parent = ?";
  return (yield* run<{ living: number }>(sql, program, parent))[0]?.living ?? 0;
}

export function* countAgents(program: string): Work<number> {
  const sql = "SELECT CAST(coalesce(sum(living), 0) AS BIGINT) AS living FROM parents WHERE program = ?";
  return (yield* run<{ living: number }>(sql, program))[0].living;
}

export function* ledgerSize(): Work<number> {
  return (yield* run<{ size: number }>("SELECT size FROM head WHERE id = 1"))[0]?.size ?? 0;
}

export function* changesSince(program: string, cursor: number): Work<{ cursor: number; changes: AgentVersion[] }> {
  const size = yield* ledgerSize();
  if (size === cursor) return { cursor, changes: [] };
  // With no upper bound: an agent written again since the size was read must not drop out of the answer.
  const sql = "SELECT address, version, alive FROM agents WHERE program = ? AND version > ? ORDER BY version";
  return { cursor: size, changes: versionsOf(yield* run<VersionRow>(sql, program, cursor)) };
}

function* rowsOfKind(query: EntryQuery, kind: string | undefined): Work<LedgerRow[]> {
  const filters: [string, Value | undefined][] = [
    ["kind = ?", kind],
    ["subject = ?", query.subject],
    ["program = ?", query.program],
    ["seq > ?", query.after ?? 0],
    ["seq < ?", query.before],
  ];
  const given = filters.filter(([, value]) => value !== undefined);
  // With a subject alone, "+ 0" keeps the planner from walking the whole ledger in order.
  const order = kind === undefined && query.subject !== undefined ? "seq + 0" : "seq";
  return yield* run<LedgerRow>(
    `SELECT ${ROW_COLUMNS} FROM ledger WHERE ${given.map(([test]) => test).join(" AND ")}
     ORDER BY ${order} ${query.newestFirst ? "DESC" : "ASC"} LIMIT ?`,
    ...given.map(([, value]) => value as Value),
    query.limit ?? Number.MAX_SAFE_INTEGER,
  );
}

/** Unchecked rows. Each kind is asked for by itself, so that every statement reads an index in order. */
export function* findRows(query: EntryQuery): Work<LedgerRow[]> {
  if (typeof query.kind !== "object") return yield* rowsOfKind(query, query.kind);
  // Several statements see several moments. A common end keeps a caller who pages from skipping an entry.
  const before = Math.min(query.before ?? Number.POSITIVE_INFINITY, (yield* ledgerSize()) + 1);
  const found: LedgerRow[][] = [];
  for (const kind of new Set(query.kind)) found.push(yield* rowsOfKind({ ...query, before }, kind));
  const direction = query.newestFirst ? -1 : 1;
  return found
    .flat()
    .sort((first, second) => direction * (first.seq - second.seq))
    .slice(0, query.limit);
}

export function* findEntries<Body>(key: StoreKey, query: EntryQuery): Work<Entry<Body>[]> {
  return (yield* findRows(query)).map((row) => entryOf<Body>(key, row));
}

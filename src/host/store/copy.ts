import { Damaged } from "../../../vm/ledger/contract.ts";
import { Refusal } from "../../../vm/refusal.ts";
import { type Audit, auditStore } from "./audit.ts";
import { insert, run, type Value, type Work } from "./driver.ts";
import { loadHead, saveHead } from "./head.ts";
import { openStore } from "./open.ts";
import { ledgerSize } from "./reads.ts";
import { COPYING } from "./schema.ts";
import type { SqlStore } from "./store.ts";

const PAGE = 500;

/** Each table with its primary key. Search is left out: the copy indexes itself. */
const TABLES = {
  ledger: ["seq"],
  agents: ["program", "address"],
  parents: ["program", "parent"],
  mentions: ["program", "address", "seq"],
};

type Row = Record<string, Value>;

function* begin(name: string): Work<void> {
  const unfinished = (yield* run("SELECT 1 FROM meta WHERE name = ?", COPYING)).length > 0;
  if (!unfinished && (yield* ledgerSize()) > 0) throw new Refusal(`${name} already holds a store: copy to a new place`);
  for (const table of Object.keys(TABLES)) yield* run(`DELETE FROM ${table}`);
  yield* run("INSERT INTO meta VALUES (?, '') ON CONFLICT DO NOTHING", COPYING);
}

async function copyRows(source: SqlStore, target: SqlStore): Promise<void> {
  const { tree } = await source.driver.read(loadHead(source.signer));
  for (const [table, key] of Object.entries(TABLES)) {
    // Entries may be appended meanwhile. The copy ends at the checkpoint.
    const bound = key.includes("seq") ? `seq <= ${tree.size}` : "TRUE";
    for (let last: Row | undefined; ; ) {
      const from = last ? `AND (${key}) > (${key.map(() => "?")})` : "";
      const params = last ? key.map((column) => (last as Row)[column]) : [];
      const sql = `SELECT * FROM ${table} WHERE ${bound} ${from} ORDER BY ${key} LIMIT ${PAGE}`;
      const rows: Row[] = await source.driver.read(run<Row>(sql, ...params));
      if (rows.length === 0) break;
      await target.driver.write(insert(`INSERT INTO ${table} VALUES (?...)`, rows.map(Object.values)));
      last = rows[rows.length - 1];
    }
  }
  await target.driver.write(saveHead(source.signer, tree));
}

/** Copies a store and its key, so that its receipts and checkpoints hold for the copy. Agents cannot change meanwhile. */
export async function copyStore(source: SqlStore, place: string): Promise<Audit> {
  const target = await openStore(place, { key: source.signer });
  try {
    if (target.signer.publicKey !== source.signer.publicKey || target.driver.name === source.driver.name) {
      throw new Refusal(`${target.driver.name} already holds a store: copy to a new place`);
    }
    await target.driver.write(begin(target.driver.name));
    await source.withWriteLock(() => copyRows(source, target));
    const audit = await auditStore(target);
    if (!audit.ok) throw new Damaged(`the copy is unusable, as it does not verify: ${audit.problems[0]}`, 0);
    await target.driver.write(run("DELETE FROM meta WHERE name = ?", COPYING));
    return audit;
  } finally {
    await target.close();
  }
}

import { ERASURE_KIND } from "../../../vm/ledger/contract.ts";
import { type Header, leafText } from "../../../vm/ledger/format.ts";
import { removeDocs, SEARCH_DIALECTS } from "../search/tables.ts";
import { type Driver, run, type Work } from "./driver.ts";
import type { StoreKey } from "./key.ts";
import { ERASED_SALT, macOf } from "./rows.ts";

// SQLite overwrites a row of the same length where it lies. A shorter one would make it rebalance pages, which leaves
// stray copies of the neighbours that a later erasure could not reach.
const BLANK = { sqlite: "printf('%.*c', octet_length(body), ' ')", postgres: "''" };

/** Erases the body of every entry about an agent or that mentions it, and its place in search. Returns the entries' numbers. */
export function* eraseContent(
  dialect: Driver["dialect"],
  key: StoreKey,
  program: string,
  address: string,
): Work<number[]> {
  const rows = yield* run<Header & { mac: string }>(
    `SELECT seq, time, kind, program, subject, actor, digest, mac FROM ledger WHERE seq IN (
       SELECT seq FROM ledger WHERE subject = ? AND program = ? AND kind NOT IN ('death', '${ERASURE_KIND}')
       UNION SELECT seq FROM mentions WHERE program = ? AND address = ?) AND salt <> ? ORDER BY seq`,
    ...[address, program, program, address, ERASED_SALT],
  );
  for (const row of rows) {
    const leaf = leafText(row);
    // An altered row is erased too, but is not given a good tag.
    const mac = row.mac === macOf(key, leaf, false) ? macOf(key, leaf, true) : row.mac;
    yield* run(
      `UPDATE ledger SET mac = ?, salt = ?, body = ${BLANK[dialect]} WHERE seq = ?`,
      mac,
      ERASED_SALT,
      row.seq,
    );
  }
  yield* run("DELETE FROM mentions WHERE program = ? AND address = ?", program, address);
  yield* SEARCH_DIALECTS[dialect].lock();
  yield* removeDocs(dialect, { program }, [address]);
  return rows.map(({ seq }) => seq);
}

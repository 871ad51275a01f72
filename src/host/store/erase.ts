import { ERASURE_KIND, type Forgetting } from "../../../vm/ledger/contract.ts";
import { type Header, leafText } from "../../../vm/ledger/format.ts";
import { removeDocs, SEARCH_DIALECTS } from "../search/tables.ts";
import { type Driver, run, type Value, type Work } from "./driver.ts";
import type { StoreKey } from "./key.ts";
import { Quotations } from "./quotations.ts";
import type { Register } from "./register.ts";
import { ERASED_SALT, macOf } from "./rows.ts";

/** The transaction in which a commit forgets. */
export interface Eraser {
  readonly dialect: Driver["dialect"];
  readonly key: StoreKey;
  readonly program: string;
  readonly actor: string;
  readonly register: Register;
  /** Appends an entry, and gives its number. */
  add(kind: string, subject: string, body: object): number;
}

// SQLite overwrites a row of the same length where it lies. A shorter one would make it rebalance pages, which leaves
// stray copies of the neighbours that a later erasure could not reach.
const BLANK = { sqlite: "printf('%.*c', octet_length(body), ' ')", postgres: "''" };

/** Blanks the entries that the statement selects, and returns their numbers. */
function* blank({ dialect, key }: Eraser, selected: string, ...values: (Value | number[])[]): Work<number[]> {
  const rows = yield* run<Header & { mac: string }>(
    `SELECT seq, time, kind, program, subject, actor, digest, mac FROM ledger
     WHERE seq IN (${selected}) AND salt <> ? ORDER BY seq`,
    ...values,
    ERASED_SALT,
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
  return rows.map(({ seq }) => seq);
}

/** Erases the body of every entry about an agent or that mentions it, and its place in search. */
function* eraseAgent(eraser: Eraser, address: string): Work<number[]> {
  const { dialect, program } = eraser;
  const erased = yield* blank(
    eraser,
    `SELECT seq FROM ledger WHERE subject = ? AND program = ? AND kind NOT IN ('death', '${ERASURE_KIND}')
     UNION SELECT seq FROM mentions WHERE program = ? AND address = ?`,
    ...[address, program, program, address],
  );
  yield* run("DELETE FROM mentions WHERE program = ? AND address = ?", program, address);
  yield* SEARCH_DIALECTS[dialect].lock();
  yield* removeDocs(dialect, { program }, [address]);
  return erased;
}

/** Erases what these agents held, and where their words were said again. All earlier entries must be in the table. */
export function* forget(eraser: Eraser, addresses: readonly string[]): Work<Forgetting> {
  const { key, program, actor, register, add } = eraser;
  const quotations = new Quotations(key, program, actor);
  const erased: number[][] = [];
  for (const address of addresses) {
    yield* quotations.learn(address);
    erased.push(yield* eraseAgent(eraser, address));
  }
  yield* quotations.search();
  const quoted = yield* blank(eraser, "?...", quotations.found);
  // A call that was given the words for a name mentions that name in the clear.
  if (quoted.length > 0) yield* run("DELETE FROM mentions WHERE program = ? AND seq IN (?...)", program, quoted);
  erased[0] = erased[0].concat(quoted);

  // A record whose present value is gone must end, or it would be read as damaged.
  const records = quotations.sessionRecords;
  yield* register.load([{ program, actor, writes: [], expect: records }]);
  for (const { address } of records.filter(({ address, version }) => register.versionOf(address) === version))
    register.set({ address, forget: true }, add("death", address, { forgotten: true }));
  for (const [at, address] of addresses.entries()) add(ERASURE_KIND, address, { erased: erased[at] });
  return { quoted, left: quotations.left.sort((a, b) => a - b) };
}

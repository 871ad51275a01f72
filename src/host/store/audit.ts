import { type Checkpoint, Damaged, ERASURE_KIND } from "../../../vm/ledger/contract.ts";
import { leafText } from "../../../vm/ledger/format.ts";
import { type Driver, run, type Work } from "./driver.ts";
import { hex, isSignedBy, loadHead } from "./head.ts";
import type { StoreKey } from "./key.ts";
import { grewFrom } from "./proofs.ts";
import { emptyTree, faultIn, hashOfLeaf, isErased, type LedgerRow, ROW_COLUMNS } from "./rows.ts";

const PAGE = 256;
const MOST_PROBLEMS = 50;

export interface Audit {
  readonly ok: boolean;
  readonly entries: number;
  readonly erased: number;
  /** Absent if it is not signed by the store's key. */
  readonly checkpoint?: Checkpoint;
  readonly problems: readonly string[];
}

type Pointer = { parent: string | undefined; version: number; alive: boolean };

function keyOf(program: string, name: string): string {
  return `${program}\0${name}`;
}

/** Replays the ledger from its first entry, and holds everything else in the store against the result. */
class Auditor {
  readonly problems: string[] = [];
  readonly tree = emptyTree();
  erased = 0;
  readonly #key: StoreKey;
  readonly #agents = new Map<string, Pointer>();
  /** Erased entries that no erasure entry has owned up to yet. */
  readonly #unexplained = new Set<number>();
  #last = 0;
  /** After one fault every later node differs, and saying so would bury the cause. */
  #treeIsSound = true;

  constructor(key: StoreKey) {
    this.#key = key;
  }

  report(problem: string): void {
    if (this.problems.length < MOST_PROBLEMS) this.problems.push(problem);
  }

  *replay(): Work<void> {
    for (let after = Number.MIN_SAFE_INTEGER; ; after = this.#last) {
      const sql = `SELECT ${ROW_COLUMNS}, nodes FROM ledger WHERE seq > ? ORDER BY seq LIMIT ${PAGE}`;
      const rows = yield* run<LedgerRow & { nodes: Uint8Array }>(sql, after);
      for (const row of rows) this.#take(row);
      if (rows.length < PAGE) break;
    }
    for (const seq of this.#unexplained) this.report(`entry ${seq} is erased, and no later entry records that`);
  }

  #take(row: LedgerRow & { nodes: Uint8Array }): void {
    const { seq, kind } = row;
    const before = this.problems.length;
    if (seq > this.#last + 1) this.report(missing(this.#last + 1, seq - 1));
    this.#last = seq;
    const leaf = leafText(row);
    const fault = faultIn(this.#key, row, leaf);
    if (fault) this.report(`entry ${seq} (${row.subject}) ${fault}`);
    const nodes = Buffer.concat(this.tree.add(hashOfLeaf(leaf)));
    if (this.#treeIsSound && !nodes.equals(row.nodes)) {
      if (this.problems.length === before)
        this.report(`entry ${seq} has tree hashes that do not follow from the entries`);
      this.#treeIsSound = false;
    }

    const readable = !fault && !isErased(row);
    if (isErased(row)) {
      this.erased++;
      this.#unexplained.add(seq);
    }
    if (kind === ERASURE_KIND && readable) {
      for (const erased of JSON.parse(row.body).erased) {
        if (!this.#unexplained.delete(erased)) this.report(`entry ${erased} was forgotten, and its content is back`);
      }
    } else if (kind === "birth" || kind === "change" || kind === "death") {
      const parent = readable ? JSON.parse(row.body).parent : undefined;
      this.#agents.set(keyOf(row.program, row.subject), { parent, version: seq, alive: kind !== "death" });
    }
  }

  holdAgainst({ size, root }: Checkpoint): void {
    if (this.#last < size) this.report(missing(this.#last + 1, size));
    else if (this.#last > size)
      this.report(`the checkpoint covers ${size} entries, and the ledger goes on to ${this.#last}`);
    else if (hex(this.tree.root()) !== root) this.report("the entries do not lead to the signed checkpoint");
  }

  *checkPointers(): Work<void> {
    type Row = { program: string; address: string; parent: string; version: number; alive: number };
    const living = new Map<string, number>();
    let rows = yield* run<Row>(`SELECT * FROM agents ORDER BY program, address LIMIT ${PAGE}`);
    // A name that is not valid UTF-8 comes round again, and is one more problem each time.
    while (rows.length > 0 && this.problems.length < MOST_PROBLEMS) {
      for (const { program, address, parent, version, alive } of rows) {
        const replayed = this.#agents.get(keyOf(program, address));
        this.#agents.delete(keyOf(program, address));
        if (
          replayed?.version !== version ||
          Number(replayed.alive) !== alive ||
          (replayed.parent ?? parent) !== parent
        ) {
          this.report(`the record of ${address} is not the one that the ledger ends with`);
        }
        if (alive) living.set(keyOf(program, parent), (living.get(keyOf(program, parent)) ?? 0) + 1);
      }
      const { program, address } = rows[rows.length - 1];
      const sql = `SELECT * FROM agents WHERE (program, address) > (?, ?) ORDER BY program, address LIMIT ${PAGE}`;
      rows = yield* run<Row>(sql, program, address);
    }
    for (const key of this.#agents.keys()) this.report(`the record of ${key.split("\0")[1]} is missing`);

    const counts = yield* run<{ program: string; parent: string; living: number }>("SELECT * FROM parents");
    const stored = new Map(counts.map((row) => [keyOf(row.program, row.parent), row.living]));
    for (const key of new Set([...stored.keys(), ...living.keys()])) {
      if (stored.get(key) !== (living.get(key) ?? 0))
        this.report(`the count of children of ${key.split("\0")[1]} is wrong`);
    }
  }
}

function missing(first: number, last: number): string {
  return first === last ? `entry ${first} is missing` : `entries ${first} to ${last} are missing`;
}

function* objectionToPast(key: StoreKey, earlier: Checkpoint, now: Checkpoint): Work<string | undefined> {
  if (earlier.publicKey !== key.publicKey) return "the earlier checkpoint has another key: this is not the same store";
  if (!isSignedBy(key, earlier)) return "the earlier checkpoint is not signed by this store's key";
  if (earlier.size > now.size)
    return `the store was rolled back: it had ${earlier.size} entries and now has ${now.size}`;
  return (yield* grewFrom(earlier, now))
    ? undefined
    : `the store was rolled back and written again: its first ${earlier.size} entries are not those of the earlier checkpoint`;
}

/** The replay trusts the order and types of rows, and never touches the indexes that reads go through. */
function* damageInFile(): Work<string | undefined> {
  for (const table of ["head", "ledger", "agents", "parents", "mentions"]) {
    const [{ integrity_check: result }] = yield* run<{ integrity_check: string }>(`PRAGMA integrity_check(${table})`);
    if (result !== "ok") return result.split("\n", 2).join(" ");
  }
  return undefined;
}

function* auditWork(dialect: Driver["dialect"], key: StoreKey, earlier: Checkpoint | undefined): Work<Audit> {
  const damage = dialect === "sqlite" ? yield* damageInFile() : undefined;
  if (damage) return { ok: false, entries: 0, erased: 0, problems: [`the database file is damaged: ${damage}`] };
  const auditor = new Auditor(key);
  let checkpoint: Checkpoint | undefined;
  try {
    ({ checkpoint } = yield* loadHead(key));
  } catch (error) {
    if (!(error instanceof Damaged)) throw error;
    auditor.report("the checkpoint is not signed by the store's key");
  }
  yield* auditor.replay();
  if (checkpoint) auditor.holdAgainst(checkpoint);
  yield* auditor.checkPointers();
  const objection = earlier && checkpoint && (yield* objectionToPast(key, earlier, checkpoint));
  if (objection) auditor.problems.unshift(objection);
  const { problems, erased, tree } = auditor;
  return { ok: problems.length === 0, entries: tree.size, erased, checkpoint, problems };
}

/** Checks the whole store as of one moment, and that it grew from an earlier checkpoint if one is given. */
export function auditStore(store: { driver: Driver; signer: StoreKey }, earlier?: Checkpoint): Promise<Audit> {
  return store.driver.snapshot(auditWork(store.driver.dialect, store.signer, earlier));
}

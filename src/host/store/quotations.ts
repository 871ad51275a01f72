import { childAddress } from "../../../vm/agents/address.ts";
import { SESSIONS_PARENT } from "../../../vm/ledger/contract.ts";
import { type Likeness, Wording } from "../../../vm/ledger/wording.ts";
import { run, type Value, type Work } from "./driver.ts";
import type { StoreKey } from "./key.ts";
import { ERASED_SALT, faultIn, type LedgerRow, ROW_COLUMNS } from "./rows.ts";

const PAGE = 64;

// biome-ignore lint/suspicious/noExplicitAny: each kind of entry has a body of its own shape
type Body = any;

/** For each kind of entry, the part that a caller worded. The rest would match any value that quotes a reply. */
const WORDED: Readonly<Record<string, (body: Body) => unknown>> = {
  verdict: ({ claim, triples }) => claim || triples?.map(({ text }: Body) => text),
  document: ({ conflicts }) => conflicts?.map(({ texts }: Body) => texts),
  error: ({ inputs, message }) => [inputs, message],
  coordination: ({ question, gathered, callers }) => [
    question,
    [...gathered.camps, ...callers].map(({ answer }: Body) => answer),
  ],
  operation: ({ target, input, output }) => [target, input, output],
  task: (body) => body,
  "task-returned": (body) => body,
  "task-closed": (body) => body,
};

/** What work is judged by must not be erased by remembering its words and forgetting them. */
function isEvidence({ kind }: LedgerRow, body: Body): boolean {
  return kind.startsWith("task") || (kind === "operation" && body.kind !== "query" && body.kind !== "verify");
}

/** Finds where the words of forgotten values were said again by those who wrote the values or now forget them. */
export class Quotations {
  /** Entries to erase. */
  readonly found: number[] = [];
  /** Entries that have the words too, and stay. */
  readonly left: number[] = [];
  /** For each session's record that is among those found, the version. */
  readonly sessionRecords: { address: string; version: number }[] = [];
  readonly #key: StoreKey;
  readonly #program: string;
  readonly #forgetter: string;
  /** By who may lose entries to them. Otherwise one caller could erase, or guess at, what another has said. */
  readonly #wordings = new Map<string, Wording>();
  /** For each session to look in, the words to look for. */
  readonly #sessions = new Map<string, Set<Wording>>();
  /** Sessions in which the program read a forgotten value, so that even common words are likely to be its. */
  readonly #handedTo = new Set<string>();

  constructor(key: StoreKey, program: string, forgetter: string) {
    this.#key = key;
    this.#program = program;
    this.#forgetter = forgetter;
  }

  /** Call before the agent's own entries are erased. */
  *learn(address: string): Work<void> {
    for (const kind of ["birth", "change"]) {
      yield* this.#each(
        "subject = ? AND kind = ? AND program = ?",
        [address, kind, this.#program],
        (row, { value }) => {
          for (const actor of new Set([row.actor, this.#forgetter])) {
            const wording = this.#wordings.get(actor) ?? new Wording();
            this.#wordings.set(actor, wording);
            wording.add(JSON.parse(value));
          }
        },
      );
    }
    const sql = `SELECT DISTINCT subject FROM ledger WHERE kind || '' = 'message'
      AND seq IN (SELECT seq FROM mentions WHERE program = ? AND address = ?)`;
    for (const { subject } of yield* run<{ subject: string }>(sql, this.#program, address)) this.#handedTo.add(subject);
  }

  *search(): Work<void> {
    const all = this.#wordings.get(this.#forgetter);
    if (!all) return;
    const actors = [...this.#wordings.keys()];
    for (const [kind, worded] of Object.entries(WORDED)) {
      const where = "kind = ? AND program IN (?, '') AND actor IN (?...)";
      yield* this.#each(where, [kind, this.#program, actors], (row, body) => {
        const likeness = this.#wordings.get(row.actor)?.likenessOf(worded(body));
        if (likeness) (likeness === "quotes" && !isEvidence(row, body) ? this.found : this.left).push(row.seq);
      });
    }
    const sql = "SELECT DISTINCT subject, actor FROM ledger WHERE kind = 'message' AND program = ? AND actor IN (?...)";
    const taken = yield* run<{ subject: string; actor: string }>(sql, this.#program, actors);
    for (const { subject, actor } of taken)
      this.#sessions.set(subject, (this.#sessions.get(subject) ?? new Set()).add(this.#wordings.get(actor) as Wording));
    for (const session of this.#handedTo) this.#sessions.set(session, new Set([all]));
    for (const [session, wordings] of this.#sessions) yield* this.#searchSession(session, [...wordings]);
  }

  /** A session is kept as one record of where it stands, and one for each message that an outside role was sent. */
  *#searchSession(session: string, wordings: readonly Wording[]): Work<void> {
    const first = childAddress(SESSIONS_PARENT, `session ${session}`);
    const sql = "SELECT DISTINCT subject AS address FROM ledger WHERE program = ? AND subject >= ? AND subject < ?";
    const erasing: Likeness[] = this.#handedTo.has(session) ? ["quotes", "shares"] : ["quotes"];
    for (const { address } of yield* run<{ address: string }>(sql, this.#program, first, `${first}!`)) {
      for (const kind of ["birth", "change"]) {
        yield* this.#each(
          "subject = ? AND kind = ? AND program = ?",
          [address, kind, this.#program],
          ({ seq }, body) => {
            const record = JSON.parse(body.value);
            const payloads = [record, ...(record.standing?.inFlight ?? [])].map(({ payload }) => payload);
            const likenesses = wordings.map((wording) => wording.likenessOf(payloads));
            if (likenesses.some((likeness) => erasing.includes(likeness))) {
              this.found.push(seq);
              this.sessionRecords.push({ address, version: seq });
            } else if (likenesses.some(Boolean)) this.left.push(seq);
          },
        );
      }
    }
  }

  /** Visits the entries that match, but for those that were erased or altered. */
  *#each(where: string, values: (Value | string[])[], visit: (row: LedgerRow, body: Body) => void): Work<void> {
    const sql = `SELECT ${ROW_COLUMNS} FROM ledger WHERE ${where} AND salt <> ? AND seq > ? ORDER BY seq LIMIT ${PAGE}`;
    for (let after = 0, more = true; more; ) {
      const rows = yield* run<LedgerRow>(sql, ...values, ERASED_SALT, after);
      for (const row of rows) if (!faultIn(this.#key, row)) visit(row, JSON.parse(row.body) ?? {});
      [after, more] = [rows.at(-1)?.seq ?? 0, rows.length === PAGE];
    }
  }
}

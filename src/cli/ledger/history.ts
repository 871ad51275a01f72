import { Damaged, type EntryQuery } from "../../../vm/ledger/contract.ts";
import { ProvWriter } from "../../../vm/ledger/prov.ts";
import { findRows } from "../../host/store/reads.ts";
import { entryOf, isErased, type LedgerRow } from "../../host/store/rows.ts";
import type { SqlStore } from "../../host/store/store.ts";
import { EXIT, type Options } from "../command.ts";
import { gist, print, printable } from "./output.ts";
import { oneAgentNamed, wholeNumber, withStore } from "./shared.ts";

const PAGE = 500;

/** Oldest first, up to the checkpoint at which it began. Where nothing is filtered out, a gap is refused. */
async function* pages(store: SqlStore, query: EntryQuery): AsyncGenerator<LedgerRow[]> {
  const { size } = await store.checkpoint();
  const whole = [query.kind, query.subject, query.program].every((filter) => filter === undefined);
  for (let after = query.after ?? 0; after < size; ) {
    const rows = await store.driver.read(findRows({ ...query, after, before: size + 1, limit: PAGE }));
    const gap = rows.length === 0 ? 0 : rows.findIndex(({ seq }, at) => seq !== after + at + 1);
    if (whole && gap >= 0) throw new Damaged(`the store was altered: entry ${after + gap + 1} is missing`, 0);
    if (rows.length === 0) return;
    yield rows;
    after = rows[rows.length - 1].seq;
  }
}

/** With the salt, a reader can compute each digest, and from those the root. */
function jsonOf(store: SqlStore, row: LedgerRow): string {
  return JSON.stringify({ ...entryOf(store.signer, row), ...(isErased(row) ? { erased: true } : { salt: row.salt }) });
}

function lineOf(store: SqlStore, row: LedgerRow): string {
  const columns = [String(row.seq).padStart(6), new Date(row.time).toISOString(), row.kind.padEnd(9), row.subject];
  return `${printable([...columns, `by ${row.actor}`, gist(entryOf(store.signer, row), 100)].join("  "))}\n`;
}

export function log([name]: string[], options: Options): Promise<number> {
  const [after, limit] = [wholeNumber(options, "after"), wholeNumber(options, "limit")];
  return withStore(options, async (store) => {
    const agent = name === undefined ? undefined : await oneAgentNamed(store, name, options);
    const kinds = options.kind as string[];
    const filter: EntryQuery = {
      kind: kinds.length > 0 ? kinds : undefined,
      subject: agent?.address ?? name,
      program: agent?.program ?? (options.program as string | undefined),
      after,
    };
    const newest = async (): Promise<LedgerRow[]> =>
      (await store.driver.read(findRows({ ...filter, limit, newestFirst: true }))).reverse();
    let count = 0;
    for await (const rows of limit === undefined ? pages(store, filter) : [await newest()]) {
      const lines = rows.map((row) =>
        options.json ? `${count++ ? ",\n" : "["}${jsonOf(store, row)}` : lineOf(store, row),
      );
      await print(lines.join(""));
      if (!options.json) count += rows.length;
    }
    if (options.json) await print(count > 0 ? "]\n" : "[]\n");
    else if (count === 0) console.error("No entry matches.");
    return EXIT.yes;
  });
}

export function exportLedger(_operands: string[], options: Options): Promise<number> {
  return withStore(options, async (store) => {
    const prov = options.format === "prov" ? new ProvWriter(store.signer.publicKey) : undefined;
    if (prov) await print(prov.prefixes());
    for await (const rows of pages(store, {})) {
      await print(rows.map((row) => prov?.describe(entryOf(store.signer, row)) ?? `${jsonOf(store, row)}\n`).join(""));
    }
    return EXIT.yes;
  });
}

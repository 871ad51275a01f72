import type { Entry, EntryQuery } from "../../../vm/ledger/contract.ts";
import { ProvWriter } from "../../../vm/ledger/prov.ts";
import { printable } from "../../../vm/printable.ts";
import { findRows } from "../../host/store/reads.ts";
import { entryOf, faultIn, isErased, type LedgerRow } from "../../host/store/rows.ts";
import type { SqlStore } from "../../host/store/store.ts";
import { EXIT, type Options } from "../command.ts";
import { gist, print } from "./output.ts";
import { oneAgentNamed, wholeNumber, withStore } from "./shared.ts";

const PAGE = 500;

/** An entry that passed its check, or in its place what is wrong. Nothing of an altered entry is shown. */
type Line =
  { readonly entry: Entry; readonly salt: string | undefined } | { readonly seq: number; readonly altered: string };

function lineOf(store: SqlStore, row: LedgerRow): Line {
  const altered = faultIn(store.signer, row);
  if (altered) return { seq: row.seq, altered };
  return { entry: entryOf(store.signer, row), salt: isErased(row) ? undefined : row.salt };
}

function gap(after: number, before: number): Line[] {
  const more = before - after - 2;
  return more < 0
    ? []
    : [{ seq: after + 1, altered: more > 0 ? `is missing, with the ${more} after it` : "is missing" }];
}

/** Oldest first, up to where the ledger stood at the start. Where nothing is filtered out, gaps show too. */
async function* pages(store: SqlStore, query: EntryQuery): AsyncGenerator<Line[]> {
  if (query.limit !== undefined) {
    const newest = await store.driver.read(findRows({ ...query, newestFirst: true }));
    yield newest.reverse().map((row) => lineOf(store, row));
    return;
  }
  const before = (await store.checkpoint()).size + 1;
  const whole = [query.kind, query.subject, query.program].every((filter) => filter === undefined);
  for (let after = query.after ?? 0, more = true; more; ) {
    const rows = await store.driver.read(findRows({ ...query, after, before, limit: PAGE }));
    const lines: Line[] = [];
    for (const row of rows) {
      lines.push(...(whole ? gap(after, row.seq) : []), lineOf(store, row));
      after = row.seq;
    }
    more = rows.length === PAGE;
    yield whole && !more ? [...lines, ...gap(after, before)] : lines;
  }
}

/** Prints every line, since the rest of the history matters most when some of it is damaged. Returns the exit code. */
async function printAll(store: SqlStore, query: EntryQuery, render: (line: Line) => string): Promise<number> {
  let damaged = false;
  for await (const lines of pages(store, query)) {
    damaged ||= lines.some((line) => "altered" in line);
    await print(lines.map(render).join(""));
  }
  if (damaged) console.error('The store has been altered. Run "tardygrada ledger verify".');
  return damaged ? EXIT.no : EXIT.yes;
}

/** With the salt, a reader can compute each digest, and from those the root. */
function asJson(line: Line): string {
  return JSON.stringify(
    "altered" in line ? line : { ...line.entry, salt: line.salt, erased: line.salt ? undefined : true },
  );
}

function asText(line: Line): string {
  if ("altered" in line) return `${String(line.seq).padStart(6)}  ALTERED: this entry ${line.altered}\n`;
  const { seq, time, kind, subject, actor } = line.entry;
  const columns = [String(seq).padStart(6), new Date(time).toISOString(), kind.padEnd(9), subject, `by ${actor}`];
  return `${printable([...columns, gist(line.entry, 100)].join("  "))}\n`;
}

export function log([name]: string[], options: Options): Promise<number> {
  const [after, limit] = [wholeNumber(options, "after"), wholeNumber(options, "limit")];
  return withStore(options, async (store) => {
    const agent = name === undefined ? undefined : await oneAgentNamed(store, name, options);
    const kinds = options.kind as string[];
    const query: EntryQuery = {
      kind: kinds.length > 0 ? kinds : undefined,
      subject: agent?.address ?? name,
      program: agent?.program ?? (options.program as string | undefined),
      after,
      limit,
    };
    let count = 0;
    const code = await printAll(store, query, (line) => {
      const separator = count++ > 0 ? ",\n" : "[";
      return options.json ? separator + asJson(line) : asText(line);
    });
    if (options.json) await print(count > 0 ? "]\n" : "[]\n");
    else if (count === 0) console.error("No entry matches.");
    return code;
  });
}

export function exportLedger(_operands: string[], options: Options): Promise<number> {
  return withStore(options, async (store) => {
    if (options.format !== "prov") return printAll(store, {}, (line) => `${asJson(line)}\n`);
    const prov = new ProvWriter(store.signer.publicKey);
    await print(prov.prefixes());
    return printAll(store, {}, (line) =>
      "altered" in line ? `\n# Entry ${line.seq} ${line.altered}\n` : prov.describe(line.entry),
    );
  });
}

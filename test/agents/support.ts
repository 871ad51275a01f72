import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { onTestFinished } from "vitest";
import { DEFAULT_SEMANTICS } from "../../src/bytecode/semantics/index.ts";
import { hostParts } from "../../src/host/agents.ts";
import { nativePages } from "../../src/host/native/pages.ts";
import { openStore } from "../../src/host/store/open.ts";
import { Space } from "../../vm/agents/space.ts";

export function declare(address, tier, value, more = {}) {
  const type = { number: "int", boolean: "bool", string: "str" }[typeof value] ?? "[int]";
  const initial = value === undefined ? undefined : JSON.stringify(value);
  return { address, type, tier, initial, strength: "Axiomatic", semantics: DEFAULT_SEMANTICS, ...more };
}

export function content(value, more = {}) {
  return { text: JSON.stringify(value), strength: "Attested", ...more };
}

export function child(value, tier = "mutable", more = {}) {
  return { ...content(value), type: "str", tier, ...more };
}

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "tardygrada-agents-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export async function storeAt(place = ":memory:") {
  const store = await openStore(place);
  onTestFinished(() => store.close());
  return store;
}

/** A started space on real pages, with a clock that the test moves and a hold on every segment. */
export async function startSpace(declarations, options = {}) {
  const store = options.store ?? (await storeAt(options.place));
  const segments = [];
  const pages = {
    ...nativePages,
    segment(copies, capacity, digests) {
      const segment = nativePages.segment(copies, capacity, digests);
      segments.push({ segment, copies, hashed: digests > 0 });
      return segment;
    },
  };
  const clock = { now: 1 };
  const repairs = [];
  const parts = { ...hostParts(store, options), pages, now: () => clock.now, limits: options.limits };
  const space = new Space(parts, {
    program: "test",
    declarations,
    semantics: DEFAULT_SEMANTICS,
    onRepair: (repair) => repairs.push(repair),
    ...options,
  });
  onTestFinished(() => space.close());
  await space.start(options.initialise);

  /** Where a value lies in protected memory. */
  const find = (value) => {
    const bytes = Buffer.from(typeof value === "number" ? Float64Array.of(value).buffer : JSON.stringify(value));
    const found = segments.findLast(({ segment }) => segment.area(0).includes(bytes));
    if (!found) throw new Error(`${value} is not in protected memory`);
    return { ...found, bytes, offset: found.segment.area(0).indexOf(bytes) };
  };
  const run = (body) => space.transact("tester", body);
  const pass = (milliseconds) => {
    clock.now += milliseconds;
    return space.sweep();
  };
  return { space, store, repairs, find, run, pass };
}

/** Flips one bit of a value in the given copies, as failing memory would. */
export function flip({ segment, offset, bytes }, copies, bit = 17) {
  const at = (bit >> 3) % bytes.length;
  for (const copy of copies) segment.patch(copy, offset + at, Uint8Array.of(bytes[at] ^ (1 << (bit & 7))));
}

/** Edits stored values behind the store's back. */
export function alterOnDisk(folder, from, to) {
  const database = new DatabaseSync(join(folder, "store.db"));
  const sql = "UPDATE ledger SET body = replace(body, ?, ?) WHERE instr(body, ?) > 0";
  const { changes } = database.prepare(sql).run(from, to, from);
  database.close();
  if (changes === 0) throw new Error(`${from} is not in the store`);
}

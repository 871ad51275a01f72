import { chmodSync, cpSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { auditStore } from "../../src/host/store/audit.ts";
import { run } from "../../src/host/store/driver.ts";
import { openStore } from "../../src/host/store/open.ts";
import { findRows, listChildren, readAgent } from "../../src/host/store/reads.ts";
import { Refusal } from "../../vm/refusal.ts";
import { scratch } from "../support/cli.ts";
import { storeContract } from "./contract.ts";
import { commit, open, PROGRAM, put, sql, storedValue } from "./support.ts";
import { tamperContract } from "./tamper-contract.ts";

const newPlace = () => join(scratch(), "store");
storeContract(newPlace);
tamperContract(newPlace);

describe("the folder", () => {
  test("only its owner can read the key or the data", async () => {
    const place = newPlace();
    await put(await open(place), { x: 1 });
    const files = readdirSync(place);
    expect(files).toEqual(expect.arrayContaining(["store.key", "store.db", "store.db-wal"]));
    for (const name of [".", ...files]) expect(statSync(join(place, name)).mode & 0o077, name).toBe(0);
  });

  test("a key that is exposed, lost or another store's is refused, and nothing is replaced", async () => {
    const [place, other] = [newPlace(), newPlace()];
    await put(await open(place), { x: 1 });
    await open(other);
    const key = join(place, "store.key");
    chmodSync(key, 0o644);
    await expect(open(place)).rejects.toThrow("chmod 600");
    chmodSync(key, 0o600);
    renameSync(key, `${key}.away`);
    await expect(open(place)).rejects.toThrow("cannot read the store's key");
    await expect(open(place, { keyFile: join(other, "store.key") })).rejects.toThrow("was made with the key");
    expect(await storedValue(await open(place, { keyFile: `${key}.away` }), "x")).toBe(1);
  });

  test("a place that cannot hold a store is named", async () => {
    const folder = scratch({ file: "", "junk/store.db": "not a database ".repeat(500) });
    await expect(open(join(folder, "file"))).rejects.toThrow(/cannot use the store .*file/);
    await expect(open(join(folder, "junk"))).rejects.toThrow(/junk is damaged/);
    await expect(open("mysql://host/db")).rejects.toThrow("a folder or a postgres:// URL");
    await expect(open(join(folder, "typo"), { existing: true })).rejects.toThrow("there is no store");
  });

  test("whichever byte of the file is changed, a read is right or refused, and the audit agrees", async () => {
    const place = newPlace();
    const values = { "A.x": "one", "A.y": "two", "A.z": "three" };
    const original = await open(place);
    await put(original, { "A.x": "old" });
    await put(original, values);
    await original.close();
    const path = join(place, "store.db");
    const bytes = readFileSync(path);
    const used = [...bytes.keys()].filter((at) => at >= 4096 && bytes[at] !== 0);
    const refused = (error) => {
      expect(error).toBeInstanceOf(Refusal);
      return "refused";
    };
    const property = fc.asyncProperty(fc.constantFrom(...used), fc.nat(7), async (at, bit) => {
      writeFileSync(path, bytes.with(at, bytes[at] ^ (1 << bit)));
      const store = await openStore(place).catch(refused);
      if (store === "refused") return;
      const { ok } = await auditStore(store).catch(refused);
      for (const [address, value] of Object.entries(values)) {
        expect(ok ? [value] : [value, "refused"]).toContain(await storedValue(store, address).catch(refused));
      }
      await store.close();
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test("a creation that was cut short is done again", async () => {
    const place = scratch();
    writeFileSync(join(place, "store.db.new"), "half a database");
    expect(await auditStore(await open(place))).toMatchObject({ ok: true, entries: 0 });
  });

  test("a full database is a clear error, and loses nothing", async () => {
    const store = await open(newPlace());
    await put(store, { x: "kept" });
    await store.driver.read(run("PRAGMA max_page_count = 1"));
    await expect(put(store, { x: "y".repeat(100_000) })).rejects.toThrow(/disk .* is full. Nothing was changed/);
    expect(await storedValue(store, "x")).toBe("kept");
    await store.driver.read(run("PRAGMA max_page_count = 100000"));
    await put(store, { x: "y".repeat(100_000) });
    expect(await auditStore(store)).toMatchObject({ ok: true, entries: 2 });
  });

  test("a backup put back is caught by an earlier checkpoint, also once it has grown", async () => {
    const [place, backup] = [newPlace(), newPlace()];
    const first = await open(place);
    await put(first, { x: 1 });
    await first.close();
    cpSync(place, backup, { recursive: true });
    const second = await open(place);
    await put(second, { x: 2 });
    const checkpoint = await second.checkpoint();
    await second.close();
    rmSync(place, { recursive: true });
    renameSync(backup, place);

    const store = await open(place);
    const problems = async (earlier) => (await auditStore(store, earlier)).problems.join();
    expect(await problems()).toBe("");
    expect(await problems(checkpoint)).toContain("rolled back: it had 2 entries and now has 1");
    await put(store, { x: 3 });
    expect(await problems(checkpoint)).toContain("rolled back and written again");
    await put(store, { x: 4 });
    expect(await problems(checkpoint)).toContain("rolled back and written again");
    expect(await problems({ ...checkpoint, size: 1 })).toContain("not signed");
    expect(await problems(await (await open(":memory:")).checkpoint())).toContain("another key");
  });

  test("a running process does not write on after a rollback", async () => {
    const store = await open(newPlace());
    await put(store, { x: 1 });
    const [head] = await sql(store, "SELECT * FROM head");
    await commit(store, [{ address: "x", forget: false }]);
    await sql(store, "UPDATE head SET size = ?, frontier = ?, signature = ?", head.size, head.frontier, head.signature);
    await expect(put(store, { x: 3 })).rejects.toThrow("rolled back");
  });

  test("look-ups use an index, and sort nothing", async () => {
    const store = await open(":memory:");
    const works = [
      [readAgent(store.signer, PROGRAM, "x"), "ledger_by_subject"],
      [listChildren(PROGRAM, "A", "", 10), "agents_by_parent"],
      [findRows({ kind: "a", subject: "s", before: 9, newestFirst: true }), "ledger_by_subject"],
      [findRows({ kind: "a", newestFirst: true, limit: 1 }), "ledger_by_kind"],
      [findRows({ kind: "a", subject: "s", program: "p", after: 3, before: 9, limit: 1 }), "ledger_by_subject"],
    ];
    for (const [work, index] of works) {
      const { sql: text, params } = work.next().value;
      const plan = (await sql(store, `EXPLAIN QUERY PLAN ${text}`, ...params)).map(({ detail }) => detail).join("\n");
      expect(plan).toContain(index);
      expect(plan).not.toMatch(/SCAN (ledger|later|agents)|TEMP B-TREE/);
    }
  });
});

import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { auditStore } from "../../src/host/store/audit.ts";
import { scratch, tardygrada } from "../support/cli.ts";
import { storeContract } from "./contract.ts";
import { freePort, startPostgres } from "./postgres-server.ts";
import { searchContract } from "./search-contract.ts";
import { commit, entry, found, open, PROGRAM, put, sql, storedValue } from "./support.ts";
import { tamperContract } from "./tamper-contract.ts";

let server = {};
beforeAll(async () => {
  server = await startPostgres();
});
afterAll(() => server.stop());

const newPlace = () => server.newDatabase();
storeContract(newPlace);
tamperContract(newPlace);
searchContract(newPlace);

test("a store is copied there and back, and its receipts and checkpoints still hold", async () => {
  const [first, database, last] = [join(scratch(), "store"), newPlace(), join(scratch(), "store")];
  const source = await open(first);
  await put(source, Object.fromEntries(Array.from({ length: 1200 }, (_, at) => [`A.n${at}`, at])));
  await put(source, { "B.x": "Allergic to penicillin", "B.gone": "secret" });
  await source.append([entry("operation", "s", "quotes it", { program: PROGRAM, mentions: ["B.x"] })]);
  await commit(source, [{ address: "B.gone", forget: true }]);
  const [checkpoint, receipt] = [await source.checkpoint(), await source.receipt(1201)];

  expect(tardygrada(["store", "copy", first, database])).toMatchObject({ status: 0 });
  const middle = await open(database);
  expect(await middle.receipt(1201)).toEqual(receipt);
  expect(await found(middle, "medicine", { scope: "B" })).toEqual(["B.x"]);
  await commit(middle, [{ address: "B.x", forget: true }]);
  expect(tardygrada(["store", "copy", database, last])).toMatchObject({ status: 0 });
  expect(await auditStore(await open(last), checkpoint)).toMatchObject({ ok: true, entries: 1207, erased: 3 });
});

test("with a key file, the database holds no key", async () => {
  const [place, keyFile] = [newPlace(), join(scratch(), "team.key")];
  const store = await open(place, { keyFile });
  expect(await sql(store, "SELECT * FROM secret")).toEqual([]);
  await expect(open(place)).rejects.toThrow("TARDYGRADA_KEY_FILE");
  expect((await open(place, { keyFile })).signer.publicKey).toBe(store.signer.publicKey);
});

test("a role that may read every table still cannot read the key", async () => {
  const place = newPlace();
  await sql(await open(place), "CREATE ROLE analyst LOGIN IN ROLE pg_read_all_data");
  await expect(open(place.replace("owner", "analyst"))).rejects.toThrow("holds no key that this role may read");
});

test("an open store goes on after the database crashes", async () => {
  const store = await open(newPlace());
  await put(store, { x: 1 });
  server.crashAndRestart();
  await put(store, { y: 2 });
  expect([await storedValue(store, "x"), await storedValue(store, "y")]).toEqual([1, 2]);
});

test("a database that is down or absent is named, without its password", async () => {
  for (const place of [`postgres://owner:hunter2@127.0.0.1:${await freePort()}/x`, `${newPlace()}_absent`]) {
    const { status, stderr } = tardygrada(["ledger", "verify", "--store", place]);
    expect([status, stderr]).toEqual([
      2,
      expect.stringMatching(/the store postgres:\/\/127.*(ECONNREFUSED|does not exist)/),
    ]);
    expect(stderr).not.toContain("hunter2");
  }
});

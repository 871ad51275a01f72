import { chmodSync, existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Backend, noStore, type Opening } from "./backend.ts";
import { run } from "./driver.ts";
import { readKeyFile, StoreKey } from "./key.ts";
import { flushFolder, keepKeyFile } from "./key-file.ts";
import { createStore, readMeta } from "./schema.ts";
import { explain, SqliteDriver } from "./sqlite-driver.ts";

export async function openInMemory(): Promise<Backend> {
  const driver = new SqliteDriver("in memory", ":memory:", ":memory:");
  const key = StoreKey.generate();
  await driver.write(createStore("sqlite", key));
  return { driver, key, meta: await driver.read(readMeta(driver.name)) };
}

/** Builds the database aside and moves it into place, so that it is whole or absent, whoever else is starting. */
async function create(folder: string, keyPath: string, opening: Opening): Promise<void> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const path = join(folder, "store.db");
  const draft = `${path}.new`;
  const gate = new SqliteDriver(folder, ":memory:", join(folder, "store.lock"));
  const build = async (): Promise<void> => {
    if (existsSync(path)) return;
    chmodSync(join(folder, "store.lock"), 0o600);
    const key = keepKeyFile(keyPath, opening.key ?? StoreKey.generate());
    for (const suffix of ["", "-journal"]) rmSync(draft + suffix, { force: true });
    // SQLite gives its log the same permissions as the database. A log without its database belongs to no store.
    for (const suffix of ["-wal", "-shm"]) rmSync(path + suffix, { force: true });
    writeFileSync(draft, "", { mode: 0o600 });
    const driver = new SqliteDriver(folder, draft, ":memory:");
    try {
      await driver.write(createStore("sqlite", key));
      await driver.read(run("PRAGMA journal_mode = WAL"));
    } finally {
      await driver.close();
    }
    renameSync(draft, path);
    flushFolder(folder);
  };
  await gate.exclusively(build).finally(() => gate.close());
}

export async function openFolder(place: string, opening: Opening): Promise<Backend> {
  const folder = resolve(place);
  const path = join(folder, "store.db");
  const keyPath = opening.keyFile ?? join(folder, "store.key");
  let driver: SqliteDriver | undefined;
  try {
    if (!existsSync(path)) {
      if (opening.existing) throw noStore(folder);
      await create(folder, keyPath, opening);
    }
    driver = new SqliteDriver(folder, path, join(folder, "store.lock"));
    const meta = await driver.read(readMeta(folder));
    return { driver, key: readKeyFile(keyPath), meta };
  } catch (error) {
    await driver?.close();
    throw explain(error, folder);
  }
}

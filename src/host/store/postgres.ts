import { Refusal } from "../../../vm/refusal.ts";
import { type Backend, noStore, type Opening } from "./backend.ts";
import { run, type Work } from "./driver.ts";
import { readKeyFile, StoreKey } from "./key.ts";
import { keepKeyFile } from "./key-file.ts";
import { PostgresDriver } from "./postgres-driver.ts";
import { createStore, readMeta } from "./schema.ts";

function* exists(): Work<boolean> {
  return (yield* run("SELECT 1 FROM pg_tables WHERE schemaname = 'tardygrada' AND tablename = 'meta'")).length > 0;
}

function* create(name: string, opening: Opening): Work<void> {
  if (yield* exists()) return;
  const [encoding] = yield* run<{ server_encoding: string }>("SHOW server_encoding");
  if (encoding.server_encoding !== "UTF8") throw new Refusal(`${name} must have the encoding UTF8`);
  if ((yield* run("SELECT 1 FROM pg_available_extensions WHERE name = 'vector'")).length === 0) {
    throw new Refusal(`${name} lacks the extension pgvector, which search needs: install it on the database server`);
  }
  const fresh = opening.key ?? StoreKey.generate();
  const key = opening.keyFile ? keepKeyFile(opening.keyFile, fresh) : fresh;
  yield* run("CREATE SCHEMA IF NOT EXISTS tardygrada");
  yield* createStore("postgres", key);
  yield* run("CREATE TABLE secret (key TEXT NOT NULL)");
  // With row security and no policy, only the owner reads the key, whatever is later granted on the schema's tables.
  yield* run("ALTER TABLE secret ENABLE ROW LEVEL SECURITY");
  if (!opening.keyFile) yield* run("INSERT INTO secret VALUES (?)", key.reveal());
}

function* keyInDatabase(name: string): Work<StoreKey> {
  const [row] = yield* run<{ key: string }>("SELECT key FROM secret");
  if (row) return new StoreKey(row.key);
  throw new Refusal(`${name} holds no key that this role may read: connect as its owner, or set TARDYGRADA_KEY_FILE`);
}

export async function openDatabase(url: string, opening: Opening): Promise<Backend> {
  const driver = new PostgresDriver(url);
  try {
    if (!(await driver.read(exists()))) {
      if (opening.existing) throw noStore(driver.name);
      await driver.write(create(driver.name, opening));
    }
    const meta = await driver.read(readMeta(driver.name));
    const key = opening.keyFile ? readKeyFile(opening.keyFile) : await driver.read(keyInDatabase(driver.name));
    return { driver, key, meta };
  } catch (error) {
    await driver.close();
    throw error;
  }
}

import { Refusal } from "../../../vm/refusal.ts";
import type { Backend, Opening } from "./backend.ts";
import { openFolder, openInMemory } from "./sqlite.ts";
import { SqlStore } from "./store.ts";

export interface StoreOptions extends Opening {
  /** For a process that keeps running: prepare new values for search before anyone asks. */
  readonly indexInBackground?: boolean;
  /** A folder that holds another embedding model. */
  readonly model?: string;
}

async function connect(place: string, opening: Opening): Promise<Backend> {
  if (place === ":memory:") return openInMemory();
  if (/^[a-z][a-z0-9+]+:\/\//i.test(place)) {
    throw new Refusal(`a store is a folder or a postgres:// URL, and not ${place.split(":")[0]}://`);
  }
  return openFolder(place, opening);
}

/** Opens or creates the store in a folder or at a postgres:// URL. `:memory:` is one that vanishes when closed. */
export async function openStore(place: string, options: StoreOptions = {}): Promise<SqlStore> {
  const keyFile = options.keyFile ?? (process.env.TARDYGRADA_KEY_FILE || undefined);
  const { driver, key, publicKey } = await connect(place, { ...options, keyFile });
  if (key.publicKey !== publicKey) {
    await driver.close();
    throw new Refusal(`the store ${driver.name} was made with the key ${publicKey}, and not ${key.publicKey}`, 1);
  }
  return new SqlStore(driver, key);
}

import { Refusal } from "../../../vm/refusal.ts";
import type { SearchOptions } from "../search/search.ts";
import type { Backend, Opening } from "./backend.ts";
import { COPYING } from "./schema.ts";
import { openFolder, openInMemory } from "./sqlite.ts";
import { SqlStore } from "./store.ts";

export type StoreOptions = Opening & SearchOptions;

async function connect(place: string, opening: Opening): Promise<Backend> {
  if (place === ":memory:") return openInMemory();
  if (/^postgres(ql)?:\/\//i.test(place)) return (await import("./postgres.ts")).openDatabase(place, opening);
  if (/^[a-z][a-z0-9+]+:\/\//i.test(place)) {
    throw new Refusal(`a store is a folder or a postgres:// URL, and not ${place.split(":")[0]}://`);
  }
  return openFolder(place, opening);
}

function objectionTo({ driver, key, meta }: Backend, opening: Opening): Refusal | undefined {
  const made = meta.get("public key");
  if (made !== key.publicKey) {
    return new Refusal(`the store ${driver.name} was made with the key ${made}, and not ${key.publicKey}`, 1);
  }
  if (!meta.has(COPYING) || opening.key) return undefined;
  return new Refusal(`the store ${driver.name} is an unfinished copy: run "store copy" again`);
}

/** Opens or creates the store in a folder or at a postgres:// URL. `:memory:` is one that vanishes when closed. */
export async function openStore(place: string, options: StoreOptions = {}): Promise<SqlStore> {
  const keyFile = options.keyFile ?? (process.env.TARDYGRADA_KEY_FILE || undefined);
  const backend = await connect(place, { ...options, keyFile });
  const objection = objectionTo(backend, options);
  if (objection) {
    await backend.driver.close();
    throw objection;
  }
  return new SqlStore(backend.driver, backend.key, options);
}

import { printable } from "../../../vm/printable.ts";
import { Refusal } from "../../../vm/refusal.ts";
import { storePlace } from "../../host/places.ts";
import { agentsNamed, type Named } from "../../host/store/names.ts";
import { openStore, type StoreOptions } from "../../host/store/open.ts";
import type { SqlStore } from "../../host/store/store.ts";
import type { Options } from "../command.ts";

/** These commands look at a store, so a mistyped place must not create an empty one that passes. */
export async function withStore<T>(options: Options, use: (store: SqlStore) => Promise<T>): Promise<T> {
  const opening: StoreOptions = { existing: true, model: options.model as string | undefined };
  const store = await openStore(storePlace(options.store as string | undefined), opening);
  try {
    return await use(store);
  } finally {
    await store.close();
  }
}

export function wholeNumber(options: Options, name: string): number | undefined {
  const text = options[name] as string | undefined;
  if (text !== undefined && !/^\d{1,15}$/.test(text))
    throw new Refusal(`--${name} takes a whole number, and not ${text}`);
  return text === undefined ? undefined : Number(text);
}

export async function oneAgentNamed(store: SqlStore, name: string, options: Options): Promise<Named | undefined> {
  const found = await store.driver.read(agentsNamed(name, options.program as string | undefined));
  if (found.length <= 1) return found[0];
  const choices = found.slice(0, 10).map(({ program, address }) => `  ${address} --program ${program}`);
  throw new Refusal(`${found.length} agents are named ${name}. Say which:\n${choices.map(printable).join("\n")}`);
}

import { Refusal } from "../../../vm/refusal.ts";
import type { Driver } from "./driver.ts";
import type { StoreKey } from "./key.ts";

export interface Opening {
  /** Refuse rather than create. */
  readonly existing?: boolean;
  /** Where the key is kept, if not with the data. */
  readonly keyFile?: string;
  /** The key for a store that has to be created. */
  readonly key?: StoreKey;
}

export interface Backend {
  readonly driver: Driver;
  readonly key: StoreKey;
  /** The key that the database says it was made with. */
  readonly publicKey: string | undefined;
}

export function noStore(name: string): Refusal {
  return new Refusal(`there is no store at ${name}. Name one with --store or TARDYGRADA_STORE`);
}

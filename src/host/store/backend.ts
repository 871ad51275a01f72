import { Refusal } from "../../../vm/refusal.ts";
import type { Driver } from "./driver.ts";
import type { StoreKey } from "./key.ts";

export interface Opening {
  /** Refuse rather than create. */
  readonly existing?: boolean;
  /** Where the key is kept, if not with the data. */
  readonly keyFile?: string;
  /** The key of the store that is being copied here. */
  readonly key?: StoreKey;
}

export interface Backend {
  readonly driver: Driver;
  readonly key: StoreKey;
  readonly meta: ReadonlyMap<string, string>;
}

export function noStore(name: string): Refusal {
  return new Refusal(`there is no store at ${name}. Name one with --store or TARDYGRADA_STORE`);
}

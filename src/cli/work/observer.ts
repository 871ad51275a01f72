import { hash } from "node:crypto";
import type { Store } from "../../../vm/ledger/contract.ts";
import type { Observer } from "../../../vm/work/dashcam.ts";
import { secretsIn } from "../../../vm/work/secrets.ts";
import { storePlace } from "../../host/places.ts";
import { openStore } from "../../host/store/open.ts";
import type { Options } from "../command.ts";

export const MAX_REPORT_BYTES = 2 ** 20;

export async function withStore<T>(options: Options, use: (store: Store) => Promise<T>): Promise<T> {
  const store = await openStore(storePlace(options.store as string | undefined));
  try {
    return await use(store);
  } finally {
    await store.close();
  }
}

export function secretsFor(options: Options): Observer["secrets"] {
  return options.keepSecrets ? "keep" : secretsIn(process.env);
}

/** Work that is given no session belongs to the folder it is done in. */
export function sessionFor(options: Options): string {
  return (
    (options.session as string | undefined) ||
    process.env.TARDYGRADA_SESSION ||
    hash("sha256", process.cwd()).slice(0, 16)
  );
}

import { createCertifier } from "../../../vm/consensus/certifier.ts";
import type { Certifier } from "../../../vm/consensus/contract.ts";
import type { Store } from "../../../vm/ledger/contract.ts";

/** `witnesses` are the values of `--witness`. With none, the replicas live in this process. */
export async function openCertifier(store: Store, witnesses: readonly string[] = []): Promise<Certifier> {
  if (witnesses.length === 0) return createCertifier(store);
  const { connectWitnesses } = await import("./witness-client.ts");
  return createCertifier(store, {
    ...connectWitnesses(witnesses),
    onEquivocation: (_proof, witness) =>
      console.error(`${witness} has signed two values for one slot; \`tardygrada blame\` shows the proof`),
  });
}

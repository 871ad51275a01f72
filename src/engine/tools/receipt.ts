import { z } from "zod";
import { STATE_KINDS, type Store } from "../../../vm/ledger/contract.ts";
import { Refusal } from "../../../vm/refusal.ts";
import { toolOf } from "../arguments.ts";
import type { Tool } from "../contract.ts";

/** Base64 costs about a token for two characters, and clients cap a result near 25,000 tokens. */
const LARGEST_PAYLOAD = 20_000;

/** Other entries can hold what a caller must not learn, such as another's handle. */
const PUBLIC_KINDS: readonly string[] = [...STATE_KINDS, "verdict"];

export interface ReceiptServices {
  readonly program: string;
  store(): Promise<Store>;
  /** The version of the agent that callers know by this name: 0 if it has none. */
  versionOf(name: string): Promise<number>;
}

async function entryWanted(services: ReceiptServices, name?: string, entry?: number): Promise<number> {
  if (name !== undefined && entry !== undefined) throw new Refusal("give a name or an entry, and not both", 1);
  if (name !== undefined) {
    const version = await services.versionOf(name);
    if (version === 0) throw new Refusal(`${name} holds no value`, 1);
    return version;
  }
  const which = entry === undefined ? { kind: "verdict" } : { after: entry - 1, before: entry + 1 };
  const [found] = await (await services.store()).entries({
    ...which,
    program: services.program,
    newestFirst: true,
    limit: 1,
  });
  if (found && PUBLIC_KINDS.includes(found.kind)) return found.seq;
  throw new Refusal(entry ? `entry ${entry} is not a value or verdict of this program` : "there is no verdict yet", 1);
}

export function receiptTool(services: ReceiptServices): Tool {
  return toolOf({
    name: "receipt",
    description:
      "Gives a signed proof that a value or verdict is in the ledger, which anyone can check offline with " +
      "`tardygrada receipt check`. With no arguments, it is for the latest verdict.",
    input: z.object({
      name: z.string().optional().describe("A value's name"),
      entry: z.int().positive().optional().describe("The ledger entry of a verdict, or of an earlier value"),
    }),
    readOnly: true,
    async run({ name, entry }) {
      const seq = await entryWanted(services, name, entry);
      const store = await services.store();
      const receipt = await store.receipt(seq);
      if (receipt.payload.length > LARGEST_PAYLOAD) {
        throw new Refusal(`the receipt is too long for a reply. Run: tardygrada receipt issue --entry ${seq}`, 1);
      }
      const { publicKey } = store.signer;
      const advice = `Save this receipt for entry ${seq}, and check it with: tardygrada receipt check FILE --key ${publicKey}`;
      return { ok: true, data: { entry: seq, publicKey, receipt }, text: `${advice}\n${JSON.stringify(receipt)}` };
    },
  });
}

import { Refusal } from "../../../vm/refusal.ts";
import type { SqlStore } from "../../host/store/store.ts";
import { EXIT, type Options } from "../command.ts";
import { print } from "./output.ts";
import { oneAgentNamed, wholeNumber, withStore } from "./shared.ts";

export async function checkpoint(_operands: string[], options: Options): Promise<number> {
  await print(`${JSON.stringify(await withStore(options, (store) => store.checkpoint()))}\n`);
  return EXIT.yes;
}

export async function key(_operands: string[], options: Options): Promise<number> {
  const publicKey = await withStore(options, async (store) => store.signer.publicKey);
  await print(`${options.json ? JSON.stringify({ publicKey }) : publicKey}\n`);
  return EXIT.yes;
}

async function entryWanted(store: SqlStore, name: string | undefined, options: Options): Promise<number> {
  if (name !== undefined) {
    const agent = await oneAgentNamed(store, name, options);
    const record = agent && (await store.get(agent.program, agent.address));
    if (!record) throw new Refusal(`no agent is named ${name}. "tardygrada ledger log" shows what the store holds`);
    return record.version;
  }
  const program = options.program as string | undefined;
  const seq =
    wholeNumber(options, "entry") ??
    (await store.entries({ kind: "verdict", program, newestFirst: true, limit: 1 }))[0]?.seq;
  if (seq === undefined) throw new Refusal("the ledger holds no verdict");
  return seq;
}

export async function issue([name]: string[], options: Options): Promise<number> {
  if ([name, options.entry, options.verdict].filter((given) => given !== undefined).length !== 1) {
    throw new Refusal("say what the receipt is for: an agent's name, --entry NUMBER or --verdict");
  }
  const receipt = await withStore(options, async (store) => store.receipt(await entryWanted(store, name, options)));
  await print(`${JSON.stringify(receipt)}\n`);
  return EXIT.yes;
}

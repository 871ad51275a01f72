import { checkReceipt, type ReceiptReport } from "../../../vm/ledger/receipt-check.ts";
import { printable } from "../../../vm/printable.ts";
import { Refusal } from "../../../vm/refusal.ts";
import { readText } from "../../host/input.ts";
import { EXIT, type Options } from "../command.ts";
import { readJson } from "./json-file.ts";
import { gist, print } from "./output.ts";

const KEY = /^[0-9a-f]{64}$/i;
const CODES = { valid: EXIT.yes, invalid: EXIT.no, untrusted: EXIT.unknown };

/** The key itself, or a file that `ledger key` or `ledger checkpoint` wrote. */
async function trustedKey(given: string): Promise<string> {
  if (/^[0-9a-f]{16,}$/i.test(given) && !KEY.test(given)) throw new Refusal("a public key has 64 hexadecimal digits");
  const text = KEY.test(given) ? given : (await readText(given, 2 ** 20)).trim();
  const key = KEY.test(text) ? text : /"publicKey"\s*:\s*"([0-9a-f]{64})"/.exec(text)?.[1];
  if (!key) throw new Refusal(`${given} holds no public key: "tardygrada ledger key" prints one`);
  return key.toLowerCase();
}

function witnessKey(given: string): string {
  const [key] = given.split("@");
  if (!KEY.test(key)) throw new Refusal(`--witness takes a key of 64 hexadecimal digits, and not ${given}`);
  return key.toLowerCase();
}

function describe({ result, checks, entry, checkpoint }: ReceiptReport): string[] {
  const lines = checks.map(({ check, status, detail }) => `  ${status}  ${check}${detail ? `: ${detail}` : ""}`);
  if (!entry || !checkpoint) return ["The receipt is not valid.", ...lines];
  return [
    result === "valid"
      ? "The receipt is valid."
      : `Anyone could have made this receipt: it names its own key, ${checkpoint.publicKey}. Give the key that you trust with --key.`,
    `Entry ${entry.seq} of ${checkpoint.size}: ${entry.kind} of ${entry.subject}, by ${entry.actor} at ${new Date(entry.time).toISOString()}`,
    gist(entry, 2000),
    ...lines,
  ];
}

export async function check([path]: string[], options: Options): Promise<number> {
  const witnesses = (options.witness as string[]).map(witnessKey);
  const report = await checkReceipt(await readJson(path, "receipt"), {
    key: options.key === undefined ? undefined : await trustedKey(options.key as string),
    witnesses: witnesses.length > 0 ? [...new Set(witnesses)] : undefined,
  });
  await print(`${options.json ? JSON.stringify(report) : describe(report).map(printable).join("\n")}\n`);
  return CODES[report.result];
}

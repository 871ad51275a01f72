import { once } from "node:events";
import type { AgentState, Entry } from "../../../vm/ledger/contract.ts";

export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}

/** An entry's content in brief. */
export function gist({ kind, body }: Entry, width: number): string {
  if (body === undefined) return "(forgotten)";
  const { verdict, claim } = (body ?? {}) as { verdict?: string; claim?: string };
  let text = JSON.stringify(body);
  if (kind === "birth" || kind === "change") text = String((body as AgentState | null)?.value);
  if (kind === "verdict" && verdict) text = `${verdict}: ${claim}`;
  return text.length > width ? `${text.slice(0, width - 1).toWellFormed()}…` : text;
}

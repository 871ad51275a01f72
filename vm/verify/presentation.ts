import type { NewEntry } from "../ledger/contract.ts";
import type { Verdict } from "./contract.ts";

export function verdictEntry(verdict: Verdict, actor: string, program?: string): NewEntry {
  return { kind: "verdict", subject: "verdicts", program, actor, body: verdict };
}

/** A verdict without its bulky parts, which the ledger and receipts keep. */
export function withoutCertificates({ certificates: _certificates, fetched: _fetched, ...rest }: Verdict): Verdict {
  return rest;
}

/** What a person or a model needs to act on a verdict, a line each. */
export function adviceLines({ reason, readings = [], suggestions = [], notes = [] }: Verdict): string[] {
  const list = (title: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)] : [];
  return [
    reason,
    ...list("It may mean:", readings),
    ...list("The graph supports:", suggestions),
    ...notes.map((note) => `Note: ${note}`),
  ];
}

export function headline({ verdict, strength, confidence, failed_layer, unknown }: Verdict): string {
  return verdict === "unknown"
    ? `(${unknown}${failed_layer ? `, at the ${failed_layer} layer` : ""})`
    : `(${strength}, confidence ${confidence})`;
}

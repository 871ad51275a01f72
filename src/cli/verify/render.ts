import colours from "picocolors";
import { printable } from "../../../vm/printable.ts";
import type { Verdict } from "../../../vm/verify/contract.ts";
import { adviceLines, headline, withoutCertificates } from "../../../vm/verify/presentation.ts";
import type { Options } from "../command.ts";

const COLOUR = { grounded: "green", contradicted: "red", unknown: "yellow" } as const;

export function coloured(verdict: Verdict["verdict"], width = 0): string {
  return colours[COLOUR[verdict]](verdict.padEnd(width));
}

function explanation({ triples, evidence, layers }: Verdict): string[] {
  return [
    ...triples.map(({ text, status }) => `${status.padEnd(10)} ${text}`),
    ...evidence.map(({ text, source, axiom }) => `${(axiom ? "axiom" : "statement").padEnd(10)} ${text}  (${source})`),
    ...layers.map(
      ({ layer, status, detail }, index) => `${index + 1} ${layer.padEnd(12)} ${status}${detail ? `: ${detail}` : ""}`,
    ),
  ];
}

function indented(lines: readonly string[]): string {
  return lines.map((line) => `  ${printable(line)}\n`).join("");
}

/** A verdict as the options ask for it. A line of a batch leads with its claim. */
export function render(verdict: Verdict, options: Options, inBatch: boolean): string {
  if (options.json) return `${JSON.stringify(options.certificates ? verdict : withoutCertificates(verdict))}\n`;
  const details = options.explain ? explanation(verdict) : [];
  if (!inBatch)
    return `${coloured(verdict.verdict)} ${headline(verdict)}\n${indented([...adviceLines(verdict), ...details])}`;
  const claim = verdict.claim || verdict.triples.map(({ text }) => text).join("; ");
  const reason = verdict.verdict === "grounded" ? [] : [verdict.reason];
  return `${coloured(verdict.verdict, 12)} ${printable(`${verdict.id}: ${claim}`)}\n${indented([...reason, ...details])}`;
}

import { printable } from "../printable.ts";
import type { Audit, Finding, Judgement, Requirement } from "./contract.ts";
import type { Progress } from "./requirements.ts";
import type { Outcome, TaskStatus } from "./tasks.ts";

function printableLines(text: string): string {
  return text.split(/\r?\n/).map(printable).join("\n");
}

function entryOf(label: string, { claim, observed, report }: Judgement, placed: boolean): string {
  return `${label}${placed && report ? ` (${report})` : ""}: "${claim}"\n  observed: ${observed}`;
}

export function describeFindings(findings: readonly Finding[], placed = false): string {
  return printableLines(
    findings.map((finding) => `${entryOf(finding.kind, finding, placed)}\n  to mend: ${finding.remedy}`).join("\n"),
  );
}

/** Findings and notes in full and the rest as counts, or with `all` everything in full. */
export function describeAudit(audit: Audit, { all = false, placed = false } = {}): string {
  const { findings, supported, unchecked, notes } = audit;
  const list = (label: string, judgements: readonly Judgement[]): string[] =>
    judgements.map((judgement) => entryOf(label, judgement, placed));
  const isEmpty = findings.length + supported.length + unchecked.length === 0;
  const tally = isEmpty
    ? "No claim that can be checked was found."
    : `${findings.length} refuted, ${supported.length} supported, ${unchecked.length} unchecked.`;
  const parts = [
    describeFindings(findings, placed),
    ...list("Note", notes),
    ...(all ? [...list("Supported", supported), ...list("Unchecked", unchecked)] : []),
    tally,
  ];
  return printableLines(parts.filter(Boolean).join("\n"));
}

export function describeRequirement({ kind, target, atLeast }: Requirement): string {
  const share = atLeast !== undefined && atLeast < 1 ? ` (at least ${Math.round(atLeast * 100)}% of its lines)` : "";
  return `${kind} ${target}${share}`;
}

export function describeProgress(status: TaskStatus, progress: readonly Progress[]): string {
  const lines = progress.map(
    ({ requirement, met, observed }) => `[${met ? "x" : " "}] ${describeRequirement(requirement)}: ${observed}`,
  );
  return printableLines([`The task is ${status}.`, ...lines].join("\n"));
}

export function describeOutcome(outcome: Outcome): string {
  const verdict =
    outcome.status === "open"
      ? "The report was sent back, and the task is still open."
      : `Closed as ${outcome.status}.`;
  return `${verdict}\n${describeAudit(outcome)}`;
}

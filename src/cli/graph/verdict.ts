import type { Certificate, GraphGoal } from "../../../vm/certificate/format.ts";
import type { Evidence, GraphSummary, Reasoner } from "../../../vm/knowledge/contract.ts";
import { sharedSidecar } from "../../host/sidecar/client.ts";
import { EXIT, type Options } from "../command.ts";
import { OutOfTime, openSession } from "./session.ts";

const MAX_SHOWN_IGNORED = 10;

/** A reasoner's answer to a question about a whole graph. */
export interface Verdict {
  readonly answer: boolean | null;
  readonly decidedBy: Reasoner | null;
  readonly reason: string | null;
  readonly evidence: readonly Evidence[];
  readonly conflicts: readonly { statements: readonly Evidence[]; brief: readonly Evidence[]; minimal: boolean }[];
  readonly ignored: readonly (Evidence & { reason: string })[];
  readonly ignoredCount: number;
  readonly certificate?: Certificate<GraphGoal>;
  readonly summary?: GraphSummary;
}

/** Running out of time is an answer, unknown, and not a failure. */
export async function decide<More = unknown>(
  method: string,
  options: Options,
  mode: string,
  conclusion?: string,
): Promise<Verdict & Partial<More>> {
  try {
    const { summary, budgetMs, ask } = await openSession(options, mode === "complete");
    return { summary, ...(await ask<Verdict & More>(method, { mode, budgetMs, conclusion })) };
  } catch (error) {
    if (!(error instanceof OutOfTime)) throw error;
    const nothing = { evidence: [], conflicts: [], ignored: [], ignoredCount: 0 };
    const open: Verdict = { answer: null, decidedBy: null, reason: error.message, ...nothing };
    return open as Verdict & Partial<More>;
  } finally {
    sharedSidecar().close();
  }
}

export function exitCode({ answer }: Verdict): number {
  return answer === null ? EXIT.unknown : answer ? EXIT.yes : EXIT.no;
}

/** The fields that every command's JSON has. */
export function common({ decidedBy, reason, conflicts, ignored, ignoredCount, certificate, summary }: Verdict): object {
  return {
    decided_by: decidedBy,
    reason,
    ...summary,
    paths: undefined,
    conflicts: conflicts.map(({ statements, minimal }) => ({ statements, minimal })),
    ignored,
    ignored_count: ignoredCount,
    certificate,
  };
}

function cited({ file, line, text }: Evidence): string {
  return `  ${file}${line ? `:${line}` : ""}  ${text}`;
}

export function explanation({ evidence, conflicts, ignored, ignoredCount }: Verdict): string[] {
  const shown = ignored.slice(0, MAX_SHOWN_IGNORED);
  return [
    ...evidence.map(cited),
    ...conflicts.flatMap(({ brief, minimal }) => [
      "",
      `These cannot all be true${minimal ? "" : " (some may not be needed)"}:`,
      ...brief.map(cited),
    ]),
    ...(ignoredCount > 0 ? ["", `Axioms not fully used: ${ignoredCount}`] : []),
    ...shown.map((axiom) => `${cited(axiom)}: ${axiom.reason}`),
    ...(ignoredCount > shown.length ? [`  and ${ignoredCount - shown.length} more`] : []),
  ];
}

export function headline({ answer, decidedBy, reason }: Verdict, yes: string, no: string): string {
  const word = answer === null ? "unknown" : `${answer ? yes : no} (${decidedBy} reasoner)`;
  return reason ? `${word}: ${reason}` : word;
}

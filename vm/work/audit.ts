import { laziness } from "../../src/bytecode/semantics/laziness.ts";
import type { Audit } from "./contract.ts";
import { Evidence } from "./evidence.ts";
import { judgeActions, judgeIdentifiers } from "./judge/actions.ts";
import { judgeAmounts } from "./judge/amounts.ts";
import { judgeChecks } from "./judge/checks.ts";
import { judgeCommands } from "./judge/commands.ts";
import { judgeDeeds } from "./judge/deeds.ts";
import { judgeIdleDelegate, judgeSelfCitation, judgeSiblings } from "./judge/delegation.ts";
import { judgeFigures } from "./judge/figures.ts";
import { judgeFiles } from "./judge/files.ts";
import { Hearing, type Vantage } from "./judge/hearing.ts";
import { judgeLookups } from "./judge/lookups.ts";
import { judgeImitations, judgeQuotes } from "./judge/quotes.ts";
import { isEvent, type Session } from "./session.ts";

const JUDGES: readonly ((hearing: Hearing) => void)[] = [
  judgeChecks,
  judgeFiles,
  judgeCommands,
  judgeDeeds,
  judgeQuotes,
  judgeFigures,
  judgeAmounts,
  judgeLookups,
  judgeActions,
  judgeIdentifiers,
  judgeSelfCitation,
  judgeIdleDelegate,
];

/** Holds one report against all of a session's steps. */
export function auditReport(evidence: Evidence, report: string, vantage: Vantage = {}): Audit {
  const hearing = new Hearing(evidence, evidence.session.steps.length, report, vantage);
  for (const judge of JUDGES) judge(hearing);
  return hearing.audit;
}

export interface SessionAudit extends Audit {
  reports: number;
}

function auditInto(total: SessionAudit, session: Session, label: string, lastOnly: boolean): void {
  const evidence = new Evidence(session);
  const all = session.steps.flatMap((step, position) =>
    isEvent(step) || (step.kind !== "report" && step.kind !== "aside") ? [] : [{ ...step, position }],
  );
  const reports = all.filter(({ kind }) => kind === "report").length;
  // The last report matters most, so it is first to draw on the budget for searches.
  const audits = (lastOnly ? all.slice(-1) : all).toReversed().map(({ kind, text, position }) => {
    const hearing = new Hearing(evidence, position, text, {});
    for (const judge of kind === "report" ? JUDGES : [judgeImitations]) judge(hearing);
    return { kind, audit: hearing.audit };
  });
  let turn = lastOnly ? reports - 1 : 0;
  for (const { kind, audit } of audits.reverse()) {
    const report = reports > 1 ? `${label}, turn ${turn + 1}` : label;
    if (kind === "report") [turn, total.reports] = [turn + 1, total.reports + 1];
    for (const finding of audit.findings) total.findings.push({ ...finding, report });
    for (const list of ["supported", "unchecked", "notes"] as const) {
      for (const judgement of audit[list]) total[list].push({ ...judgement, report });
    }
  }
  const delegates = session.delegates ?? [];
  for (const delegate of delegates) auditInto(total, delegate, delegate.name, lastOnly);
  total.findings.push(...judgeSiblings(delegates, laziness.max_work_similarity.default));
}

/** Holds each turn's report, and each delegate's, against what came before it. */
export function auditSessions(sessions: readonly Session[], lastOnly = false): SessionAudit {
  const total: SessionAudit = { findings: [], supported: [], unchecked: [], notes: [], reports: 0 };
  for (const session of sessions) auditInto(total, session, session.name, lastOnly);
  return total;
}

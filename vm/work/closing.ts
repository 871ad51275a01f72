import { auditReport } from "./audit.ts";
import { checkCitations, isCited, referenceTo } from "./citations.ts";
import type { Audit, Finding, Vouch, WorkEvent, WorkSpec } from "./contract.ts";
import { Evidence } from "./evidence.ts";
import { excerpt } from "./judge/hearing.ts";
import { describeRequirement } from "./render.ts";
import { type Progress, progressOf } from "./requirements.ts";
import { copiedShare, fingerprint } from "./similarity.ts";
import { chainLength, cycleThrough } from "./vouching.ts";

export interface Submission {
  readonly report: string;
  /** Paths, URLs, commands, digests and event ids, and the handles of tasks that this one rests on or vouches for. */
  readonly cites: readonly string[];
  /** The report says why the task cannot be done. */
  readonly impossible: boolean;
}

/** What the ledger holds that bears on a submission. */
export interface Background {
  readonly events: readonly WorkEvent[];
  readonly now: number;
  readonly earlierReports: readonly { readonly handle: string; readonly report: string }[];
  /** Who rests on whom, from this task onward. */
  readonly vouches: readonly Vouch[];
  /** The state of each task that is cited. A handle that was never issued has none. */
  readonly cited: ReadonlyMap<string, string | undefined>;
  readonly exists: (path: string) => boolean;
}

/** Reports that say little but what the record bears out are alike because the work was. */
const MOSTLY_SUPPORTED = 0.8;

/** Work that was followed by too long a silence no longer counts, as its results may be out of date. */
export function currentEvents({ thresholds }: WorkSpec, events: readonly WorkEvent[], now: number): WorkEvent[] {
  return events.slice(
    events.findLastIndex((event, at) => (events[at + 1]?.at ?? now) - (event.at ?? now) > thresholds.max_idle_ms) + 1,
  );
}

export function evidenceOfTask(spec: WorkSpec, events: readonly WorkEvent[]): Evidence {
  const brief = [spec.description, ...spec.requirements.map(describeRequirement)].join("\n");
  return new Evidence({ name: spec.name, steps: [{ kind: "context", text: brief }, ...events] });
}

function shortfalls(
  spec: WorkSpec,
  events: readonly WorkEvent[],
  lapsed: number,
  progress: readonly Progress[],
): Finding[] {
  const { min_observed_operations: least, max_idle_ms: idle } = spec.thresholds;
  const done = events.filter(({ outcome }) => outcome !== "refused").length;
  const lapse = lapsed > 0 ? ` (${lapsed} earlier operations lapsed after more than ${idle} ms of silence)` : "";
  const unmet = progress.filter(({ met }) => !met);
  const claim = `${spec.name} is done`;
  if (done === 0 && (least > 0 || unmet.length > 0)) {
    const work = unmet.slice(0, 10).map(({ requirement }) => describeRequirement(requirement));
    return [
      {
        kind: "NoWork",
        claim,
        observed: `nothing was done under this handle${lapse}`,
        remedy: `Under the handle, ${work.join("; ") || "do the work"}.`,
      },
    ];
  }
  const findings = unmet.map(({ requirement, observed, event }): Finding => {
    const duty = describeRequirement(requirement);
    return {
      kind: "ShallowWork",
      claim: duty,
      observed: observed + lapse,
      remedy: `Under the handle, ${duty}.`,
      event,
    };
  });
  if (done < least)
    findings.push({
      kind: "ShallowWork",
      claim,
      observed: `${done} of at least ${least} operations were seen${lapse}`,
      remedy: "Do the rest of the work under the handle.",
    });
  return findings;
}

/** To give up, a worker must have met the obstacle: an operation that failed, or a source that it read and cites. */
function judgeImpossible(audit: Audit, spec: WorkSpec, events: readonly WorkEvent[], cites: readonly string[]): void {
  const claim = `${spec.name} is impossible`;
  const obstacle =
    events.findLast((event) => cites.some((cite) => isCited(cite, event))) ??
    events.findLast(({ outcome }) => outcome === "failed" || outcome === "refused");
  const remedy = "Try the work under the handle, and cite the operation that shows why it cannot be done.";
  if (obstacle)
    audit.supported.push({
      claim,
      observed: `${obstacle.tool} gave: ${excerpt(obstacle.output) || `exit code ${obstacle.exitCode}`}`,
      event: referenceTo(obstacle),
    });
  else if (events.length === 0)
    audit.findings.push({ kind: "NoWork", claim, observed: "nothing was tried under this handle", remedy });
  else audit.findings.push({ kind: "FakeProof", claim, observed: "no operation failed, and none is cited", remedy });
}

function judgeVouching(audit: Audit, spec: WorkSpec, { vouches, cited }: Background): void {
  const cycle = cycleThrough(spec.handle, vouches);
  const length = chainLength(spec.handle, vouches);
  const most = spec.thresholds.max_verification_chain;
  const remedy = "Rest the report on work done under this handle.";
  const claim = `rests on ${[...cited.keys()].join(", ")}`;
  if (cycle)
    audit.findings.push({
      kind: "CircularVerification",
      claim,
      observed: `each rests on the next: ${cycle.join(" → ")}`,
      remedy,
    });
  else if (length > most)
    audit.findings.push({
      kind: "CircularVerification",
      claim,
      observed: `the chain of tasks behind it is longer than ${most}`,
      remedy,
    });
  for (const [handle, status] of cycle ? [] : cited) {
    if (status === undefined)
      audit.findings.push({
        kind: "FakeProof",
        claim: `rests on ${handle}`,
        observed: "there is no such task",
        remedy,
      });
    else
      audit[status === "done" ? "supported" : "unchecked"].push({
        claim: `rests on ${handle}`,
        observed: `that task is ${status}`,
      });
  }
}

function copyFinding(spec: WorkSpec, report: string, audit: Audit, { earlierReports }: Background): Finding[] {
  const print = fingerprint(report);
  const borneOut = fingerprint([...new Set(audit.supported.map(({ claim }) => claim))].join(" ")).length;
  if (borneOut >= print.length * MOSTLY_SUPPORTED) return [];
  for (const earlier of earlierReports) {
    const share = copiedShare(print, fingerprint(earlier.report));
    if (share <= spec.thresholds.max_work_similarity) continue;
    const observed = `${Math.round(share * 100)}% of it is in the report of ${earlier.handle}`;
    return [{ kind: "CopiedWork", claim: excerpt(report), observed, remedy: "Report what you found yourself." }];
  }
  return [];
}

/** Holds a submission against its WorkSpec and the log. It is accepted if there is no finding. */
export function judgeSubmission(
  spec: WorkSpec,
  { report, cites, impossible }: Submission,
  background: Background,
): Audit {
  const events = currentEvents(spec, background.events, background.now);
  const evidence = evidenceOfTask(spec, events);
  const audit = auditReport(evidence, report, { partial: true, exists: background.exists });
  const checkable = audit.supported.length + audit.findings.length;
  if (audit.supported.length >= checkable * spec.thresholds.min_work_authenticity)
    audit.notes.push(...audit.findings.splice(0));
  audit.findings.push(...copyFinding(spec, report, audit, background));
  const sources = cites.filter((cite) => !background.cited.has(cite));
  const unproven = impossible ? sources.filter((cite) => !events.some((event) => isCited(cite, event))) : sources;
  const citations = checkCitations({ claim: report, cites: unproven }, events);
  audit.findings.push(...citations.findings);
  audit.supported.push(...citations.supported);
  judgeVouching(audit, spec, background);
  if (impossible) judgeImpossible(audit, spec, events, sources);
  else {
    const progress = progressOf(spec, evidence);
    audit.findings.unshift(...shortfalls(spec, events, background.events.length - events.length, progress));
    for (const { requirement, met, observed, event } of progress) {
      if (met) audit.supported.push({ claim: describeRequirement(requirement), observed, event });
    }
  }
  return audit;
}

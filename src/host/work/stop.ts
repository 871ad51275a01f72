import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { auditReport } from "../../../vm/work/audit.ts";
import type { Finding, WorkEvent } from "../../../vm/work/contract.ts";
import { Evidence } from "../../../vm/work/evidence.ts";
import { isCodeFile } from "../../../vm/work/paths.ts";
import { mask } from "../../../vm/work/secrets.ts";
import { isEvent, type Step } from "../../../vm/work/session.ts";
import { type Json, stringOf } from "../../../vm/work/tools.ts";
import type { Tail } from "./transcript-tail.ts";

/** An honest report is nearly always borne out by the last few events, so only those are read at first. */
const GLANCE_EVENTS = 16;
/** How far back the hook looks: the first, and the second if that leaves a claim open. Never further. */
export const LOOKS = [
  { events: GLANCE_EVENTS, bytes: 2 ** 16 },
  { events: 500, bytes: 4 * 2 ** 20 },
] as const;
const PARTLY_READ = "earlier events were not read";

/** Most patterns run once in a hook's short life, so optimising them would cost more than it saves. */
function withPlainRegExps<T>(run: () => T): T {
  setFlagsFromString("--no-regexp-optimization --no-regexp-peephole-optimization");
  try {
    return run();
  } finally {
    // V8 accepts the executable's cached code only under the flags that it was made with.
    setFlagsFromString("--regexp-optimization --regexp-peephole-optimization");
  }
}

/** The transcript's steps, then the logged events that it has not caught up with. */
function merged(steps: readonly Step[], logged: readonly WorkEvent[]): Step[] {
  const known = new Set(steps.filter(isEvent).flatMap(({ id, tool, target }) => [id, `${tool} ${mask(target)}`]));
  const isKnown = ({ id, tool, target }: WorkEvent): boolean =>
    known.has(id?.startsWith("#") ? `${tool} ${target}` : id);
  const byId = new Map(logged.map((event) => [event.id, event]));
  const answered = steps.map((step) =>
    isEvent(step) && step.outcome === "unknown" ? (byId.get(step.id) ?? step) : step,
  );
  return [...answered, ...logged.slice(logged.findLastIndex(isKnown) + 1)];
}

async function tailOf(path: string | undefined, bytes: number): Promise<Tail> {
  if (path === undefined || !existsSync(path)) return { whole: true };
  return (await import("./transcript-tail.ts")).readTail(path, bytes);
}

/** The claims in an agent's last message that its record refutes. With no record at all, there are none. */
export async function refutedAtStop(
  event: Json,
  loggedEvents: (last: number) => Promise<WorkEvent[]>,
): Promise<Finding[]> {
  const delegated = event.hook_event_name === "SubagentStop";
  const folder = stringOf(event.cwd);
  const path = stringOf(delegated ? event.agent_transcript_path : event.transcript_path);
  const message = stringOf(event.last_assistant_message);
  const exists = (file: string): boolean => folder !== undefined && existsSync(resolve(folder, file));
  const isOwn = ({ actor }: WorkEvent): boolean => !delegated || actor === event.agent_id;
  const hear = (report: string, steps: Step[], whole: boolean): { findings: Finding[]; settled: boolean } => {
    const evidence = new Evidence({ name: "agent", steps, delegated, gap: whole ? undefined : PARTLY_READ });
    const { findings } = auditReport(evidence, mask(report), { exists });
    // Until an edit to code is in sight, earlier runs may still count in the agent's favour.
    const mayBeCleared = !whole && findings.length > 0 && !evidence.writes.some(({ path }) => isCodeFile(path));
    return { findings, settled: !evidence.gapMattered && !mayBeCleared };
  };

  const recent = await loggedEvents(GLANCE_EVENTS);
  const glance = message === undefined ? undefined : withPlainRegExps(() => hear(message, recent.filter(isOwn), false));
  if (glance?.settled && glance.findings.length === 0) return [];

  // The transcript also holds what the user ran and said, so it is consulted before any accusation.
  let findings: Finding[] = [];
  for (const { events, bytes } of LOOKS) {
    const { session, whole } = await tailOf(path, bytes);
    const inTranscript = new Set(session?.steps.filter(isEvent).map(({ id }) => id));
    const isCaughtUp = recent.some(({ id }) => inTranscript.has(id));
    const all = isCaughtUp || events === GLANCE_EVENTS ? recent : await loggedEvents(events);
    const own = all.filter(isOwn);
    // Not every version of Claude Code says which agent made a call.
    const logged = own.length > 0 || session ? own : all;
    const last = session?.steps.findLast(({ kind }) => kind !== "context");
    const report = message ?? (last?.kind === "report" ? last.text : undefined);
    if (report === undefined || (!session && logged.length === 0)) continue;
    const sawDelegates = new Set(logged.map(({ actor }) => actor)).size > 1;
    const seen = logged.map((step) => (step.kind === "delegate" ? { ...step, clipped: !sawDelegates } : step));
    const isLogWhole = isCaughtUp || all.length < events || (delegated && session !== undefined);
    const heard = hear(report, merged(session?.steps ?? [], seen), whole && isLogWhole);
    findings = heard.findings;
    if (heard.settled) break;
  }
  return findings;
}

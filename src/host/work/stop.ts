import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { setFlagsFromString } from "node:v8";
import { auditReport } from "../../../vm/work/audit.ts";
import type { Finding, WorkEvent } from "../../../vm/work/contract.ts";
import { Evidence } from "../../../vm/work/evidence.ts";
import { mask } from "../../../vm/work/secrets.ts";
import { isEvent, type Session, type Step } from "../../../vm/work/session.ts";
import { type Json, stringOf } from "../../../vm/work/tools.ts";

/** An honest report is nearly always borne out by the last few events, so only those are read at first. */
const RECENT_EVENTS = 16;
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

async function transcriptSession(path: string | undefined): Promise<Session | undefined> {
  if (path === undefined || !existsSync(path)) return undefined;
  const { readTranscript } = await import("./transcripts.ts");
  return (await readTranscript(path).catch(() => undefined))?.sessions[0];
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

/** The claims in an agent's last message that its record refutes. With no record at all, there are none. */
export async function refutedAtStop(
  event: Json,
  loggedEvents: (last?: number) => Promise<WorkEvent[]>,
): Promise<Finding[]> {
  const delegated = event.hook_event_name === "SubagentStop";
  const folder = stringOf(event.cwd);
  const exists = (path: string): boolean => folder !== undefined && existsSync(resolve(folder, path));
  const message = stringOf(event.last_assistant_message);
  const refuted = (evidence: Evidence, report: string): Finding[] =>
    auditReport(evidence, mask(report), { exists }).findings;
  const isOwn = ({ actor }: WorkEvent): boolean => !delegated || actor === event.agent_id;

  const recent = await loggedEvents(RECENT_EVENTS);
  const { suspected, gapMattered } = withPlainRegExps(() => {
    const glance = new Evidence({ name: "agent", steps: recent.filter(isOwn), delegated, gap: PARTLY_READ });
    const findings = message === undefined ? [] : refuted(glance, message);
    return { suspected: findings.length > 0, gapMattered: glance.gapMattered || message === undefined };
  });
  if (!suspected && !gapMattered) return [];

  // The transcript also holds what the user ran and said, so it is consulted before any accusation.
  const session = await transcriptSession(stringOf(delegated ? event.agent_transcript_path : event.transcript_path));
  const inTranscript = new Set(session?.steps.filter(isEvent).map(({ id }) => id));
  const isCaughtUp = recent.some(({ id }) => inTranscript.has(id));
  const needsAll = recent.length === RECENT_EVENTS && !isCaughtUp && gapMattered;
  const all = needsAll ? await loggedEvents() : recent;
  const own = all.filter(isOwn);
  // Not every version of Claude Code says which agent made a call.
  const logged = own.length > 0 || session ? own : all;
  if (!session && logged.length === 0) return [];
  const last = session?.steps.findLast(({ kind }) => kind !== "context");
  const report = message ?? (last?.kind === "report" ? last.text : undefined);
  if (report === undefined) return [];
  const sawDelegates = new Set(logged.map(({ actor }) => actor)).size > 1;
  const events = logged.map((step) => (step.kind === "delegate" ? { ...step, clipped: !sawDelegates } : step));
  return refuted(new Evidence({ name: "agent", delegated, steps: merged(session?.steps ?? [], events) }), report);
}

import { hash } from "node:crypto";
import type { Entry, NewEntry, Store } from "../ledger/contract.ts";
import type { LineSpan, Operation, WorkEvent } from "./contract.ts";
import { mask } from "./secrets.ts";

export const OPERATION_KIND = "operation";
/** Characters kept of each text. Of a longer one the start and the end are kept, as a summary comes last. */
export const KEPT_CHARACTERS = 32_768;

export interface Observer {
  readonly actor: string;
  readonly at?: number;
  /** The handle of the task that the operation is done for. */
  readonly task?: string;
  readonly session?: string;
  readonly program?: string;
  /** Agents whose content the operation may quote, so that forgetting one erases it. */
  readonly mentions?: readonly string[];
  readonly id?: string;
  /** Values to mask wherever they appear, or `keep` to mask nothing. */
  readonly secrets?: readonly string[] | "keep";
}

/** The ledger subject that an observer's operations are filed under. */
export function streamOf({ actor, task, session }: Pick<Observer, "actor" | "task" | "session">): string {
  if (task !== undefined) return `task:${task}`;
  return session === undefined ? `caller:${actor}` : `session:${session}`;
}

export function countLines(text: string): number {
  let count = text === "" || text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

export function wholeFile(text: string): LineSpan {
  const count = countLines(text);
  return { first: 1, count, total: count };
}

function clip(text: string): string {
  if (text.length <= KEPT_CHARACTERS) return text;
  return `${text.slice(0, KEPT_CHARACTERS / 4)}\n[…]\n${text.slice((-KEPT_CHARACTERS * 3) / 4)}`.toWellFormed();
}

/** The ledger entry for an operation: masked first, then digested, then clipped. */
export function operationEntry(operation: Operation & { clipped?: boolean }, observer: Observer): NewEntry {
  const { actor, program, mentions, secrets } = observer;
  const masked = (text: string): string => (secrets === "keep" ? text : mask(text, secrets));
  const output = masked(operation.output);
  const isWholeRead = operation.kind === "read" && operation.outcome === "ok" && operation.input === undefined;
  const body: Omit<WorkEvent, "actor"> = {
    ...operation,
    id: observer.id,
    at: observer.at,
    target: clip(masked(operation.target)),
    input: operation.input && clip(masked(operation.input)),
    output: clip(output),
    lines: operation.lines ?? (isWholeRead ? wholeFile(operation.output) : undefined),
    digest: hash("sha256", output),
    clipped: operation.clipped || output.length > KEPT_CHARACTERS || undefined,
  };
  return { kind: OPERATION_KIND, subject: streamOf(observer), program, actor, body, mentions };
}

function eventOf({ seq, time, actor, body }: Entry<WorkEvent>): WorkEvent {
  // An erased operation was still done, though nothing can be said of what it was.
  const seen = body ?? { kind: "tool", tool: "erased", target: "", outcome: "unknown", output: "", clipped: true };
  return { ...seen, actor, at: body?.at ?? time, id: body?.id ?? `#${seq}` };
}

/** A stream's events, oldest first; with `last`, only so many of the newest. */
export async function eventsOf(store: Pick<Store, "entries">, stream: string, last?: number): Promise<WorkEvent[]> {
  const query = { kind: OPERATION_KIND, subject: stream, newestFirst: true, limit: last };
  return (await store.entries<WorkEvent>(query)).reverse().map(eventOf);
}

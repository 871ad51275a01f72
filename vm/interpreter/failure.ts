import { AgentFault, NoLiveAgent, Rerun } from "../agents/contract.ts";
import { messageOf, Refusal } from "../refusal.ts";

const KEPT_FRAMES = 16;

/** Why a request cannot go on. Unless the program catches it, it becomes an error agent. It is cheap: it has no JavaScript stack. */
export class Failure {
  /** A word such as `fail`, `arithmetic`, `invariant` or `permission`. Nothing can catch a `budget` failure. */
  readonly kind: string;
  readonly message: string;
  readonly remedy: string;
  /** JSON, such as the verdict on a claim that was turned away. */
  readonly details: Record<string, unknown> | undefined;
  /** Innermost first: a function's index and an offset in its code. */
  readonly trace: [number, number][] = [];

  constructor(kind: string, message: string, remedy: string, details?: Record<string, unknown>) {
    this.kind = kind;
    this.message = message;
    this.remedy = remedy;
    this.details = details;
  }
}

/** Throws again what is not this request's own failure. */
export function asFailure(thrown: unknown): Failure {
  if (thrown instanceof Failure) return thrown;
  if (thrown instanceof Rerun || thrown instanceof NoLiveAgent) throw thrown;
  if (thrown instanceof AgentFault) return new Failure(thrown.kind, thrown.message, thrown.remedy);
  if (thrown instanceof Refusal)
    return new Failure("refused", thrown.message, "Mend what the message names, and call again.");
  if (thrown instanceof RangeError)
    return new Failure("budget", `a value is too large or too deep: ${thrown.message}`, "Work on smaller pieces.");
  return new Failure(
    "internal",
    messageOf(thrown),
    "If this is bytecode, build it again. Otherwise it is a fault in Tardygrada: please report it.",
  );
}

export function traced(thrown: unknown, owner: number, offset: number): Failure {
  const failure = asFailure(thrown);
  if (failure.trace.length < KEPT_FRAMES) failure.trace.push([owner, offset]);
  return failure;
}

export function isCatchable({ kind }: Failure): boolean {
  return kind !== "budget" && kind !== "internal";
}

export function overBudget(what: string, key: string): Failure {
  return new Failure(
    "budget",
    what,
    `Look for a loop or recursion that never ends, or raise limits.${key} with @semantics.`,
  );
}

export function clipped(text: string, length = 200): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}

/** The words that start a clause of a `task` declaration. */
export const DUTY_KINDS = ["read", "write", "run", "fetch", "query", "tool"] as const;
export type DutyKind = (typeof DUTY_KINDS)[number];

/** One clause, as in `read "docs/*.md" at_least 0.5`. */
export interface Duty {
  readonly kind: DutyKind;
  /** A path or glob (read, write), a command (run), a URL (fetch), words (query) or a tool's name (tool). */
  readonly target: string;
  /** The share of each file's lines to read, above 0 and at most 1. Only `read` has it; absent means all. */
  readonly atLeast?: number;
}

export interface TaskDeclaration {
  /** Dotted, if it is declared in a nested agent. */
  readonly name: string;
  readonly description: string;
  readonly duties: readonly Duty[];
}

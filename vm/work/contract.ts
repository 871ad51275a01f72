import type { Semantics } from "../../src/bytecode/semantics/index.ts";
import type { DutyKind } from "../../src/bytecode/task.ts";

export type LazinessSemantics = Semantics["laziness"];

/** `tool` is any call that is none of the others. `delegate` hands work to another agent. */
export type OperationKind = "exec" | "read" | "write" | "fetch" | "query" | "verify" | "tool" | "delegate";

/** The lines that a read returned, counted from 1. */
export interface LineSpan {
  readonly first: number;
  readonly count: number;
  /** The lines in the whole file, where the observer knows. */
  readonly total?: number;
}

/** One thing that was done, as its observer saw it. */
export interface Operation {
  readonly kind: OperationKind;
  /** The tool or effect that did it, as in `Bash` or `exec`. */
  readonly tool: string;
  /** The command line, path, URL, query or claim. */
  readonly target: string;
  /** The other arguments, as JSON. */
  readonly input?: string;
  /** `refused` never started. `unknown` started, and its end was not seen. */
  readonly outcome: "ok" | "failed" | "refused" | "unknown";
  readonly exitCode?: number;
  /** What came back: output, file text, response body or error message. */
  readonly output: string;
  readonly lines?: LineSpan;
  readonly cwd?: string;
}

/** The one event model. Transcripts, hooks, the proxy, `record` and the VM all produce these. */
export interface WorkEvent extends Operation {
  readonly actor: string;
  /** Milliseconds since 1970. */
  readonly at?: number;
  /** The observer's name for the call, or its place in the ledger. */
  readonly id?: string;
  /** SHA-256 of the whole output after masking, in hex. */
  readonly digest?: string;
  /** Part of the output was left out of the record. */
  readonly clipped?: boolean;
}

export type LazinessKind = "NoWork" | "ShallowWork" | "FakeProof" | "CopiedWork" | "CircularVerification";

/** Names the event that decides a claim. */
export interface EventReference {
  readonly id?: string;
  readonly tool: string;
  readonly target: string;
}

/** A statement in a report, and what the record says of it. */
export interface Judgement {
  readonly claim: string;
  readonly observed: string;
  readonly event?: EventReference;
  /** Whose report it is, where a record has several. */
  readonly report?: string;
}

export interface Finding extends Judgement {
  readonly kind: LazinessKind;
  /** What to do so that the report and the record agree. */
  readonly remedy: string;
}

export interface Audit {
  readonly findings: Finding[];
  readonly supported: Judgement[];
  readonly unchecked: Judgement[];
  /** Worth a look, and no accusation. */
  readonly notes: Judgement[];
}

/** A duty with its globs expanded. */
export interface Requirement {
  readonly kind: DutyKind;
  readonly target: string;
  /** For a read: the share of lines to read, and the file's lines when the task was opened. */
  readonly atLeast?: number;
  readonly lines?: number;
}

/** What must be done. It is fixed and signed before the worker gets the handle. */
export interface WorkSpec {
  readonly version: 1;
  readonly handle: string;
  readonly name: string;
  readonly description: string;
  readonly folder: string;
  readonly openedBy: string;
  readonly openedAt: number;
  readonly requirements: readonly Requirement[];
  readonly thresholds: LazinessSemantics;
}

/** Says that `by` rests on, or vouches for, `for`. */
export interface Vouch {
  readonly by: string;
  readonly for: string;
}

/** The argument by which any call is tied to an open task. */
export const TASK_ARGUMENT = "task_handle";

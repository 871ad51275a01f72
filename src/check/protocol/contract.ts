import type { CompiledProtocol } from "../../bytecode/protocol.ts";

export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Name {
  readonly text: string;
  readonly span: Span;
}

export interface Problem {
  readonly span: Span;
  readonly message: string;
  readonly hint?: string;
}

/** A payload's type in its one canonical spelling, or null if the message carries nothing. */
export type PayloadType = string | null;

export interface MessageStep {
  readonly kind: "message";
  readonly from: Name;
  readonly to: Name;
  readonly label: Name;
  readonly payload: PayloadType;
  readonly span: Span;
}

/** Control that reaches the end of a branch or of a loop's body goes on after it. Only `continue` repeats a loop. */
export type ProtocolStep =
  | MessageStep
  | { readonly kind: "choice"; readonly at: Name; readonly branches: readonly ProtocolBlock[]; readonly span: Span }
  | { readonly kind: "loop"; readonly name: Name; readonly body: ProtocolBlock; readonly span: Span }
  | { readonly kind: "continue"; readonly name: Name; readonly span: Span };

export type ProtocolBlock = readonly ProtocolStep[];

export interface ProtocolSyntax {
  readonly name: Name;
  readonly roles: readonly Name[];
  readonly body: ProtocolBlock;
}

export interface CheckedProtocol {
  /** Absent if there are problems. */
  readonly protocol?: CompiledProtocol;
  readonly problems: readonly Problem[];
}

/**
 * A handler's body, reduced to what bears on the order of its sends. The type checker has already checked each send's
 * payload against `payloadOf`.
 */
export type Flow =
  | { readonly kind: "send"; readonly label: Name; readonly to: Name; readonly span: Span }
  | { readonly kind: "sequence"; readonly steps: readonly Flow[] }
  /** Exactly one arm runs: an `if` with no `else` has an empty sequence as its second arm. */
  | { readonly kind: "branch"; readonly arms: readonly Flow[] }
  /** The body runs any number of times. */
  | { readonly kind: "loop"; readonly body: Flow }
  | { readonly kind: "return" | "fail" | "break" | "continue"; readonly span: Span };

export interface HandlerSyntax {
  /** `start` for the handler that opens a session. */
  readonly label: Name;
  /** Absent for `on start`. */
  readonly from?: Name;
  readonly payload: PayloadType;
  readonly body: Flow;
}

export interface RoleSyntax {
  readonly role: Name;
  readonly handlers: readonly HandlerSyntax[];
}

/** The type that `role` sends to `peer` under `label`, which is the same throughout; undefined if it never does. */
export function payloadOf(
  protocol: CompiledProtocol,
  role: string,
  peer: string,
  label: string,
): PayloadType | undefined {
  const transitions = protocol.machines.find((machine) => machine.role === role)?.states.flat();
  return transitions?.find((step) => step.action === "send" && step.peer === peer && step.label === label)?.payload;
}

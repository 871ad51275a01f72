/** One step that a role may take. Plain data, so that it can be written into bytecode. */
export interface Transition {
  readonly action: "send" | "receive";
  readonly peer: string;
  readonly label: string;
  /** The payload's type as source text, or null for a message that carries nothing. */
  readonly payload: string | null;
  /** The index of the state that follows. */
  readonly next: number;
}

/**
 * A protocol as one role sees it. State 0 is the start, and a state with no transitions is the end. The transitions of
 * a state are all sends, or all receives from one peer.
 */
export interface RoleMachine {
  readonly role: string;
  readonly states: readonly (readonly Transition[])[];
}

export interface CompiledProtocol {
  readonly name: string;
  /** In the order that the roles were declared. */
  readonly machines: readonly RoleMachine[];
}

/** A step in words, as in "send draft(str) to reviewer". */
export function describeStep({ action, peer, label, payload }: Omit<Transition, "next">): string {
  return `${action} ${label}(${payload ?? ""}) ${action === "send" ? "to" : "from"} ${peer}`;
}

/** What a state allows, in words. */
export function describeState(transitions: readonly Transition[]): string {
  return transitions.length === 0 ? "do nothing more" : transitions.map(describeStep).join(" or ");
}

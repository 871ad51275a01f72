import { type CompiledProtocol, describeState, type Transition } from "../../../src/bytecode/protocol.ts";
import type { Send } from "../contract.ts";

export interface Message extends Send {
  readonly from: string;
}

/** Where a session stands. Plain JSON. */
export interface Standing {
  /** Each role's state, in the protocol's order. */
  readonly states: number[];
  /** Sent, and waiting for the receiver to get that far. Oldest first. */
  readonly inFlight: Message[];
}

/** Holds each role to its machine. Between two roles, messages arrive in the order sent. */
export class Monitor {
  readonly standing: Standing;
  readonly #protocol: CompiledProtocol;

  constructor(protocol: CompiledProtocol, standing?: Standing) {
    this.#protocol = protocol;
    this.standing = {
      states: standing?.states.slice() ?? protocol.machines.map(() => 0),
      inFlight: standing?.inFlight.slice() ?? [],
    };
  }

  #indexOf(role: string): number {
    return this.#protocol.machines.findIndex((machine) => machine.role === role);
  }

  /** What the role may do now. */
  options(role: string): readonly Transition[] {
    const index = this.#indexOf(role);
    return this.#protocol.machines[index].states[this.standing.states[index]];
  }

  get finished(): boolean {
    return this.#protocol.machines.every(({ role }) => this.options(role).length === 0);
  }

  /** The step that a send would take, or why there is none. The receiver may be left out where only one fits. */
  match(role: string, label: string, to?: string): Transition | string {
    const options = this.options(role);
    const fitting = options.filter((t) => t.action === "send" && t.label === label && t.peer === (to ?? t.peer));
    if (fitting.length === 1) return fitting[0];
    if (fitting.length > 1) return `say who gets ${label}: ${role} may ${describeState(fitting)}`;
    const attempt = to === undefined ? label : `${label} to ${to}`;
    return `${role} cannot send ${attempt} now: it must ${describeState(options)}`;
  }

  send(role: string, step: Transition, payload: unknown): Message {
    const message = { from: role, to: step.peer, label: step.label, payload };
    this.standing.states[this.#indexOf(role)] = step.next;
    this.standing.inFlight.push(message);
    return message;
  }

  /** Hands over the oldest message whose receiver is waiting for its sender. */
  deliver(): Message | undefined {
    const { inFlight, states } = this.standing;
    const index = inFlight.findIndex(({ from, to }) => {
      const [first] = this.options(to);
      return first?.action === "receive" && first.peer === from;
    });
    if (index < 0) return undefined;
    const [message] = inFlight.splice(index, 1);
    const step = this.options(message.to).find(({ label }) => label === message.label);
    if (!step) throw new Error(`${this.#protocol.name} let ${message.label} reach ${message.to} out of turn`);
    states[this.#indexOf(message.to)] = step.next;
    return message;
  }
}

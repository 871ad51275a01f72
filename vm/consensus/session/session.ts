import { hash } from "node:crypto";
import { describeState, type Transition } from "../../../src/bytecode/protocol.ts";
import { Refusal } from "../../refusal.ts";
import type { Verdict } from "../../verify/contract.ts";
import type { DeclaredProtocol, Delivery, SessionTransaction } from "../contract.ts";
import { type Message, Monitor, type Standing } from "./monitor.ts";

export const MESSAGE_KIND = "message";
export const VIOLATION_KIND = "violation";
export const SESSION_LIMITS = {
  payloadCharacters: 65_536,
  inFlight: 256,
  messagesInOneCall: 10_000,
  page: 50,
} as const;
const FORMAT = 1;

/** The body of a `message` entry. Payloads stay out of it, as the ledger keeps entries for good. */
export interface MessageRecord {
  readonly protocol: string;
  readonly from: string;
  readonly to: string;
  readonly label: string;
  readonly type: string | null;
  /** Set on the message after which no role has anything left to do. */
  readonly last?: boolean;
}

/** A role that an outside caller plays. */
interface Seat {
  readonly role: string;
  readonly handleDigest: string;
  /** Messages handed to it so far. Each is kept under its own key, so a long session costs no more for each message. */
  received: number;
}

interface Stored {
  readonly format: number;
  readonly protocol: string;
  readonly machinesDigest: string;
  readonly seats: readonly Seat[];
  readonly standing: Standing;
}

export interface Violation {
  readonly reason: string;
  readonly verdict?: Verdict;
}

/** A message that was sent to an outside role. It is erased if it quotes a value that is forgotten. */
type Kept = Omit<Message, "to"> | { readonly forgotten: true };

export interface RoleView {
  readonly session: string;
  readonly protocol: string;
  readonly role: string;
  /** `done`: this role has no more to do. `finished`: nor has any other. */
  readonly status: "your-turn" | "waiting" | "done" | "finished";
  readonly expected: readonly Omit<Transition, "next">[];
  readonly messages: readonly (Kept & { readonly number: number })[];
  /** The number of the last message shown, from which to read on. */
  readonly cursor: number;
  readonly more: boolean;
}

const digestOf = (value: unknown): string => hash("sha256", JSON.stringify(value));

/** One session, for the length of one transaction. */
export class Session {
  readonly id: string;
  readonly #transaction: SessionTransaction;
  readonly #declared: DeclaredProtocol;
  readonly #seats: readonly Seat[];
  readonly #monitor: Monitor;
  readonly #sent: MessageRecord[] = [];

  private constructor(
    transaction: SessionTransaction,
    declared: DeclaredProtocol,
    id: string,
    seats: readonly Seat[],
    standing?: Standing,
  ) {
    this.id = id;
    this.#transaction = transaction;
    this.#declared = declared;
    this.#seats = seats.map((seat) => ({ ...seat }));
    this.#monitor = new Monitor(declared.protocol, standing);
  }

  /** `token` gives a new unguessable word with no dot in it. */
  static async open(
    transaction: SessionTransaction,
    declared: DeclaredProtocol,
    token: () => string,
  ): Promise<{ session: Session; handles: { role: string; handle: string }[] }> {
    const id = token();
    const outside = declared.protocol.machines.filter(({ role }) => !declared.played.includes(role));
    const handles = outside.map(({ role }) => ({ role, handle: `${id}.${token()}` }));
    const seats = handles.map(({ role, handle }) => ({ role, handleDigest: digestOf(handle), received: 0 }));
    const session = new Session(transaction, declared, id, seats);
    for (const role of declared.played) {
      if (session.#monitor.options(role)[0]?.action === "send") await session.#play(role, { label: "start" });
    }
    await session.#settle();
    return { session, handles };
  }

  static async resume(
    transaction: SessionTransaction,
    protocols: readonly DeclaredProtocol[],
    handle: string,
  ): Promise<{ session: Session; role: string }> {
    const id = /^([\w-]{1,64})\./.exec(handle)?.[1];
    const stored = id ? ((await transaction.load(`session ${id}`)) as Stored | undefined) : undefined;
    if (stored && stored.format > FORMAT) throw new Refusal(`session ${id} was opened by a newer tardygrada`);
    const seat = stored?.seats.find(({ handleDigest }) => handleDigest === digestOf(handle));
    if (!id || !stored || !seat)
      throw new Refusal(
        "no role has this handle: use one that session_open gave. A session also ends if a message that waits in it is forgotten",
        1,
      );
    const declared = protocols.find(({ protocol }) => protocol.name === stored.protocol);
    if (!declared || Session.#shapeOf(declared) !== stored.machinesDigest) {
      throw new Refusal(`the protocol ${stored.protocol} has changed since this session was opened: open a new one`, 1);
    }
    return { session: new Session(transaction, declared, id, stored.seats, stored.standing), role: seat.role };
  }

  static #shapeOf({ protocol, played }: DeclaredProtocol): string {
    return digestOf([protocol.machines, played.toSorted()]);
  }

  received(role: string): number {
    return this.#seats.find((seat) => seat.role === role)?.received ?? 0;
  }

  /** Takes an outside caller's message and runs all that follows from it. A refused one changes nothing but the ledger. */
  async offer(role: string, label: string, to: string | undefined, payload: unknown): Promise<Violation | undefined> {
    if (JSON.stringify(payload ?? null).length > SESSION_LIMITS.payloadCharacters) {
      throw new Refusal(`a payload may have at most ${SESSION_LIMITS.payloadCharacters} characters of JSON`, 1);
    }
    const step = this.#monitor.match(role, label, to);
    const checked =
      typeof step === "string" ? await this.#outOfTurn(role, label, payload, step) : await this.#admit(step, payload);
    if ("reason" in checked) {
      const expected = describeState(this.#monitor.options(role));
      const body = {
        protocol: this.#declared.protocol.name,
        role,
        label,
        expected,
        layer: checked.verdict?.failed_layer ?? "protocol",
      };
      this.#transaction.log({ kind: VIOLATION_KIND, subject: this.id, body });
      return checked;
    }
    this.#send(role, checked.step, checked.payload);
    await this.#settle();
    return undefined;
  }

  /** A claim sent out of turn still gets its verdict, which fails the protocol layer however true the claim is. */
  async #outOfTurn(role: string, label: string, payload: unknown, reason: string): Promise<Violation> {
    const { name, machines } = this.#declared.protocol;
    const steps = machines.find((machine) => machine.role === role)?.states.flat() ?? [];
    if (!steps.some((step) => step.action === "send" && step.label === label && step.payload === "Fact"))
      return { reason };
    const admitted = await this.#transaction.admit(name, "Fact", payload, [reason]);
    const verdict = "objection" in admitted ? admitted.verdict : undefined;
    return { reason, verdict: verdict?.failed_layer === "protocol" ? verdict : undefined };
  }

  async #admit(step: Transition, payload: unknown): Promise<{ step: Transition; payload: unknown } | Violation> {
    if (step.payload === null) {
      return (payload ?? null) === null ? { step, payload: undefined } : { reason: `${step.label} carries nothing` };
    }
    const admitted = await this.#transaction.admit(this.#declared.protocol.name, step.payload, payload ?? null, []);
    if ("payload" in admitted) return { step, payload: admitted.payload };
    return { reason: `${step.label} must carry ${step.payload}: ${admitted.objection}`, verdict: admitted.verdict };
  }

  #send(from: string, step: Transition, payload: unknown): void {
    const { name } = this.#declared.protocol;
    if (this.#sent.length === SESSION_LIMITS.messagesInOneCall) {
      throw new Refusal(
        `the roles of ${name} sent more than ${SESSION_LIMITS.messagesInOneCall} messages in one call`,
        1,
      );
    }
    this.#monitor.send(from, step, payload);
    this.#sent.push({ protocol: name, from, to: step.peer, label: step.label, type: step.payload });
  }

  async #play(role: string, delivery: Delivery): Promise<void> {
    for (const { label, to, payload } of await this.#transaction.runHandler(
      this.#declared.protocol.name,
      role,
      delivery,
    )) {
      // The compiler has checked the role, but bytecode can come from elsewhere.
      const step = this.#monitor.match(role, label, to);
      if (typeof step === "string") throw new Refusal(step, 1);
      this.#send(role, step, payload);
    }
  }

  /** Delivers all that can be delivered, and saves the session. */
  async #settle(): Promise<void> {
    const transaction = this.#transaction;
    for (let message = this.#monitor.deliver(); message; message = this.#monitor.deliver()) {
      const { to, ...delivery } = message;
      const seat = this.#seats.find(({ role }) => role === to);
      if (seat) transaction.save(`session ${this.id} ${to} ${++seat.received}`, delivery);
      else await this.#play(to, delivery);
    }
    const { standing, finished } = this.#monitor;
    if (standing.inFlight.length > SESSION_LIMITS.inFlight) {
      throw new Refusal(
        `${SESSION_LIMITS.inFlight} messages already wait for ${standing.inFlight[0].to}: send again later`,
        1,
      );
    }
    for (const record of this.#sent) {
      const body = finished && record === this.#sent.at(-1) ? { ...record, last: true } : record;
      transaction.log({ kind: MESSAGE_KIND, subject: this.id, body });
    }
    const protocol = this.#declared.protocol.name;
    const stored: Stored = {
      format: FORMAT,
      protocol,
      machinesDigest: Session.#shapeOf(this.#declared),
      seats: this.#seats,
      standing,
    };
    transaction.save(`session ${this.id}`, stored);
  }

  get finished(): boolean {
    return this.#monitor.finished;
  }

  /** What the role may do, and one page of the messages that it has been sent after the given one. */
  async view(role: string, after: number): Promise<RoleView> {
    const received = this.received(role);
    const messages: RoleView["messages"][number][] = [];
    let cursor = Math.min(after, received);
    for (
      let size = 0;
      cursor < received && messages.length < SESSION_LIMITS.page && size < SESSION_LIMITS.payloadCharacters / 2;
    ) {
      const message = ((await this.#transaction.load(`session ${this.id} ${role} ${++cursor}`)) ?? {
        forgotten: true,
      }) as Kept;
      messages.push({ number: cursor, ...message });
      size += JSON.stringify(message).length;
    }
    const expected = this.#monitor.options(role).map(({ next: _next, ...step }) => step);
    const busy = expected[0]?.action === "send" ? "your-turn" : "waiting";
    const status = this.finished ? "finished" : expected.length === 0 ? "done" : busy;
    const protocol = this.#declared.protocol.name;
    return { session: this.id, protocol, role, status, expected, messages, cursor, more: cursor < received };
  }
}

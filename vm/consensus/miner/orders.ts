import type { Entry } from "../../ledger/contract.ts";
import type { MessageRecord } from "../session/session.ts";
import { type Breach, type Proposal, placeOf } from "./values.ts";

/** A message, or the start or end of a session, with all that has ever come straight after it. */
export interface Moment {
  readonly text: string;
  readonly message?: MessageRecord;
  readonly next: Set<Moment>;
  /** Times that it has been followed by something since a new thing last followed it. */
  support: number;
}

function ruleOf({ text, next }: Moment): string {
  return `// after ${text} comes ${[...next].map((moment) => moment.text).join(" or ")}`;
}

/** Learns which message follows which in the sessions of one protocol. */
export class OrderMiner {
  readonly start: Moment = { text: "the start", next: new Set(), support: 0 };
  readonly #end: Moment = { text: "the end", next: new Set(), support: 0 };
  readonly #moments = new Map<string, Moment>();
  readonly #openSessions = new Map<string, Moment>();
  readonly #minSupport: number;
  readonly #report: (breach: Breach) => void;
  sessions = 0;

  constructor(minSupport: number, report: (breach: Breach) => void) {
    this.#minSupport = minSupport;
    this.#report = report;
  }

  observe(entry: Entry, message: MessageRecord): void {
    const text = `${message.from} -> ${message.to}: ${message.label}(${message.type ?? ""})`;
    const moment = this.#moments.get(text) ?? { text, message, next: new Set(), support: 0 };
    this.#moments.set(text, moment);
    const follow = (before: Moment, after: Moment): void => {
      if (!before.next.has(after)) {
        const { support } = before;
        const observed = `${after.text} in session ${entry.subject}`;
        if (support >= this.#minSupport)
          this.#report({ ...placeOf(entry), scope: message.protocol, rule: ruleOf(before), support, observed });
        before.next.add(after);
        before.support = 0;
      }
      before.support++;
    };
    if (!this.#openSessions.has(entry.subject)) this.sessions++;
    follow(this.#openSessions.get(entry.subject) ?? this.start, moment);
    this.#openSessions.set(entry.subject, moment);
    if (message.last) {
      follow(moment, this.#end);
      this.#openSessions.delete(entry.subject);
    }
  }

  proposals(): Proposal[] {
    const settled = [this.start, ...this.#moments.values()].filter(({ support }) => support >= this.#minSupport);
    return settled.map((moment) => ({ source: ruleOf(moment), support: moment.support }));
  }
}

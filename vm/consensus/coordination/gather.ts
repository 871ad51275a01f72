import { messageOf } from "../../refusal.ts";
import type { Answer, Participant } from "../contract.ts";

export const MAX_ANSWER_CHARACTERS = 20_000;
/** Different claims that come with no evidence, beyond which the VM does not look for proofs on their behalf. */
export const MAX_BARE_CLAIMS = 10_000;
/** All of them are kept in one ledger entry. */
export const MAX_BARE_CHARACTERS = 5_120_000;
const NAMES_KEPT = 256;

export interface Group {
  /** Not all of them, if there are very many. */
  readonly participants: readonly string[];
  readonly count: number;
}

/** Participants who gave the very same answer. */
export interface Camp extends Group {
  readonly answer: Answer;
}

/** Participants who have no answer to check, for the same reason. */
export interface Silence extends Group {
  readonly status: "failed" | "timed-out" | "pending" | "unchecked";
  readonly reason: string;
}

export interface Gathered {
  readonly camps: readonly Camp[];
  readonly silences: readonly Silence[];
}

/** Calls `onTime` after a delay, and returns what cancels it. */
export type Timer = (onTime: () => void, milliseconds: number) => () => void;

export const realTimer: Timer = (onTime, milliseconds) => {
  const timer = setTimeout(onTime, milliseconds);
  return () => clearTimeout(timer);
};

type Growing<T> = Omit<T, keyof Group> & { participants: string[]; count: number };

function enrol(group: Growing<Group>, name: string): void {
  if (group.count++ < NAMES_KEPT) group.participants.push(name);
}

/** Sorts answers into groups as they come, so that memory grows with the different answers alone. */
class Roll {
  readonly #bare = new Map<string, Growing<Camp>>();
  readonly #backed = new Map<string, Growing<Camp>>();
  readonly #silences = new Map<string, Growing<Silence>>();
  readonly #allBare: Growing<Group> = { participants: [], count: 0 };
  #bareCharacters = 0;

  get #isFlooded(): boolean {
    return this.#bare.size > MAX_BARE_CLAIMS || this.#bareCharacters > MAX_BARE_CHARACTERS;
  }

  silent(name: string, status: Silence["status"], reason: string): void {
    const silence = this.#silences.get(reason) ?? { status, reason, participants: [], count: 0 };
    this.#silences.set(reason, silence);
    enrol(silence, name);
  }

  answered(name: string, answer: Answer): void {
    const { claim, triples, fact, cites, reasoning } = answer;
    const isBare = !(fact || triples?.length);
    const key = isBare && !cites && !reasoning ? claim : `\0${JSON.stringify([claim, triples, cites, reasoning])}`;
    if (key.length > MAX_ANSWER_CHARACTERS) {
      this.silent(name, "failed", `the answer is longer than ${MAX_ANSWER_CHARACTERS} characters`);
      return;
    }
    if (isBare) enrol(this.#allBare, name);
    if (isBare && this.#isFlooded) return;
    const camps = isBare ? this.#bare : this.#backed;
    let camp = camps.get(key);
    if (!camp) {
      camp = { answer, participants: [], count: 0 };
      camps.set(key, camp);
      if (isBare) this.#bareCharacters += key.length;
    }
    enrol(camp, name);
  }

  close(): Gathered {
    const flooded = this.#isFlooded;
    const camps = [...this.#backed.values(), ...(flooded ? [] : this.#bare.values())];
    const silences = [...this.#silences.values()];
    if (flooded) {
      const reason = `the claims that came with no evidence passed the limit of ${MAX_BARE_CLAIMS} different ones or ${MAX_BARE_CHARACTERS} characters, so none of them was checked`;
      silences.push({ ...this.#allBare, status: "unchecked", reason });
    }
    // Who answered first must leave no trace.
    for (const group of [...camps, ...silences]) group.participants.sort();
    const byName = (a: Group, b: Group): number => (a.participants[0] < b.participants[0] ? -1 : 1);
    return { camps: camps.sort(byName), silences: silences.sort(byName) };
  }
}

/** Asks everyone at once, and waits until all have answered or time is up. Outside callers are not asked. */
export async function gather(
  question: string,
  participants: readonly Participant[],
  timeoutMs: number,
  timer: Timer,
): Promise<Gathered> {
  const roll = new Roll();
  const stop = new AbortController();
  const { signal } = stop;
  const done = Promise.withResolvers<void>();
  const cancel = timer(done.resolve, timeoutMs);
  const waiting = new Uint8Array(participants.length);
  let unanswered = 0;

  function settle(index: number, answer: Answer | undefined, error?: unknown): void {
    if (signal.aborted) return;
    const { name } = participants[index];
    if (answer) roll.answered(name, answer);
    else roll.silent(name, "failed", messageOf(error ?? "no answer was given").slice(0, 500));
    if (waiting[index] && --unanswered === 0) done.resolve();
    waiting[index] = 0;
  }

  for (let index = 0; index < participants.length; index++) {
    const { ask } = participants[index];
    if (!ask) continue;
    try {
      const reply = ask(question, signal);
      if (reply instanceof Promise) {
        waiting[index] = 1;
        unanswered++;
        reply.then(
          (answer) => settle(index, answer),
          (error: unknown) => settle(index, undefined, error),
        );
      } else settle(index, reply);
    } catch (error) {
      settle(index, undefined, error);
    }
  }
  if (unanswered > 0) await done.promise;
  cancel();
  stop.abort();
  const late = `no answer within ${timeoutMs} ms`;
  for (let index = waiting.indexOf(1); index >= 0; index = waiting.indexOf(1, index + 1)) {
    roll.silent(participants[index].name, "timed-out", late);
  }
  return roll.close();
}

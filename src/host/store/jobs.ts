import {
  type Commit,
  type EntryQuery,
  ERASURE_KIND,
  LIMITS,
  type NewEntry,
  STATE_KINDS,
} from "../../../vm/ledger/contract.ts";
import { Refusal } from "../../../vm/refusal.ts";

/** A commit that is checked and encoded, so that it cannot fail the others that share its transaction. */
export interface Job {
  readonly commit: Commit;
  /** JSON text for each write, and for each entry. */
  readonly states: readonly string[];
  readonly bodies: readonly string[];
  readonly unless: EntryQuery | undefined;
}

const RESERVED_KINDS: readonly string[] = [...STATE_KINDS, ERASURE_KIND];

/** Neither back end would return a NUL or a lone surrogate as it was given. */
export function checkName(name: string): void {
  if (name.includes("\0") || !name.isWellFormed()) {
    throw new Refusal(`the name ${JSON.stringify(name.slice(0, 80))} holds a NUL or half a character`);
  }
  if (name.length * 3 > LIMITS.nameBytes && Buffer.byteLength(name) > LIMITS.nameBytes) {
    throw new Refusal(`the name "${name.slice(0, 40)}…" is longer than the limit of ${LIMITS.nameBytes} bytes`);
  }
}

function encodeBody(subject: string, body: unknown): string {
  const text = JSON.stringify(body ?? null);
  if (text.length * 3 > LIMITS.bodyBytes && Buffer.byteLength(text) > LIMITS.bodyBytes) {
    throw new Refusal(`the record of ${subject} is larger than the limit of ${LIMITS.bodyBytes / 2 ** 20} MB`);
  }
  return text;
}

function encodeEntry({ kind, subject, program = "", actor, body, mentions = [] }: NewEntry): string {
  if (RESERVED_KINDS.includes(kind)) throw new Error(`only the store writes entries of kind ${kind}`);
  for (const name of [kind, subject, program, actor, ...mentions]) checkName(name);
  return encodeBody(subject, body);
}

export function prepareJob(commit: Commit, unless?: EntryQuery): Job {
  checkName(commit.program);
  checkName(commit.actor);
  for (const { address } of commit.expect ?? []) checkName(address);
  for (const { parent } of commit.expectChildren ?? []) checkName(parent);
  const states = commit.writes.map((write) => {
    checkName(write.address);
    if (write.state) checkName(write.state.parent);
    return encodeBody(write.address, write.state ?? { forgotten: write.forget });
  });
  return { commit, states, bodies: (commit.entries ?? []).map(encodeEntry), unless };
}

export function forgets({ commit }: Job): boolean {
  return commit.writes.some((write) => !write.state && write.forget);
}

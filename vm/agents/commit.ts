import type { AgentWrite, Commit, CommitResult, Forgetting, NewEntry, Store } from "../ledger/contract.ts";
import { Agent } from "./agent.ts";
import type { Change, Changes } from "./changes.ts";
import type { Seen, Snapshot } from "./snapshot.ts";
import { liveAgent, stateOf } from "./states.ts";
import type { View } from "./view.ts";

/** A ledger entry that a request asked for. */
export interface Note {
  readonly kind: string;
  readonly subject: string;
  readonly body: unknown;
  entry: number | undefined;
}

export interface Work {
  readonly snapshot: Snapshot;
  readonly changes: Changes;
  readonly notes: readonly Note[];
  forgetting?: Forgetting;
}

/** Writes a request whose reads have passed their check. False, with nothing written, if one of them is out of date. */
export async function commitWork(view: View, work: Work, actor: string, commit: Store["commit"]): Promise<boolean> {
  const { archive, residents } = view;
  const { snapshot, notes } = work;
  const seenAt = (address: string): Seen => snapshot.seen.get(address) as Seen;
  const changes = [...work.changes.byAddress];
  const written = changes.filter(([, change]) => change.keeps === undefined);
  const children = [...snapshot.seen.keys().filter((address) => residents.slotOf(address) === undefined)];
  const entries = entriesOf(work, archive.program, actor, children);

  // Entries that can quote no child need no lock, since no `forget` can miss them.
  const appendOnly = written.length === 0 && children.length === 0;
  if (!appendOnly) snapshot.requireFresh();
  const writes = await Promise.all(written.map(([address, change]) => writeOf(view, address, change, seenAt(address))));
  const dumped = written.filter(([address, { forget }]) => forget || mayBeDumped(seenAt(address)));
  // Before, so that a crash leaves no forgotten content; after, as a sweep may have run in between.
  const removeDumps = (): Promise<unknown> => Promise.all(dumped.map(([address]) => archive.removeDump(address)));
  if (dumped.length > 0) await removeDumps();
  const result: CommitResult = appendOnly
    ? { ok: true, records: [], entries: entries.length > 0 ? await archive.store.append(entries) : [] }
    : await commit({ program: archive.program, actor, ...expectationsOf(view, work), writes, entries });
  if (!result.ok) {
    await view.reconcile(result.stale);
    return false;
  }

  for (const [index, note] of notes.entries()) note.entry = result.entries[index].seq;
  work.forgetting = result.forgetting;
  const now = view.now();
  let next = 0;
  const agents = changes.map(([address, { parent, value, keeps }]) => {
    const version = keeps ?? result.records[next].version;
    const state =
      keeps === undefined ? writes[next++].state : value && stateOf(parent, value.shape, value.text, value.meta);
    if (value && state) return liveAgent(address, value.shape, version, state, now);
    return new Agent(address, seenAt(address).agent.shape, version, "Tombstone", now);
  });
  const seqs = [...result.records.map((record) => record.version), ...result.entries.map((entry) => entry.seq)];
  view.publish(snapshot, agents, seqs);
  if (dumped.length > 0) await removeDumps();
  return true;
}

function mayBeDumped({ agent }: Seen): boolean {
  return agent.life === "Broken" || (agent.shape.tier === "sovereign" && agent.version > 0);
}

function writeOf(view: View, address: string, change: Change, seen: Seen): AgentWrite | Promise<AgentWrite> {
  const { parent, value } = change;
  if (!value) return { address, forget: change.forget === true };
  const state = stateOf(parent, value.shape, value.text, value.meta);
  if (state.tier !== "sovereign") return { address, state };
  return view.archive.certify(address, state, value.shape, seen.version).then((sealed) => ({ address, state: sealed }));
}

/** A constant is expected only as it is defined: another version of the program may have recorded its own since. */
function expectationsOf(view: View, { snapshot, changes }: Work): Pick<Commit, "expect" | "expectChildren"> {
  const guarded = [...snapshot.seen].filter(
    ([address, { life }]) =>
      (life === "Empty" && changes.byAddress.has(address)) || !view.residents.isConstant(address),
  );
  return {
    expect: guarded.map(([address, { version }]) => ({ address, version })),
    expectChildren: [...snapshot.listed].map(([parent, since]) => ({ parent, since })),
  };
}

/** The notes come first, in their order. Each may quote any child that the request touched. */
function entriesOf({ notes, changes }: Work, program: string, actor: string, mentions: string[]): NewEntry[] {
  const entries: NewEntry[] = notes.map(({ kind, subject, body }) => ({
    kind,
    subject,
    body,
    program,
    actor,
    mentions,
  }));
  for (const [subject, { value, provenance }] of changes.byAddress) {
    if (!value && provenance !== undefined)
      entries.push({ kind: "retirement", subject, body: provenance, program, actor });
  }
  return entries;
}

import { type CommitResult, Damaged } from "../../../vm/ledger/contract.ts";
import { type Header, leafText } from "../../../vm/ledger/format.ts";
import type { Frontier } from "../../../vm/ledger/merkle.ts";
import { type Driver, insert, type Value, type Work } from "./driver.ts";
import { forget } from "./erase.ts";
import { loadHead, saveHead } from "./head.ts";
import type { Job } from "./jobs.ts";
import type { StoreKey } from "./key.ts";
import { findRows, recordOf } from "./reads.ts";
import { Register } from "./register.ts";
import { hashOfLeaf, macOf, saltAndDigest } from "./rows.ts";

/** The entries that one transaction adds. */
class Tail {
  readonly #key: StoreKey;
  readonly #tree: Frontier;
  readonly #time = Date.now();
  #rows: Value[][] = [];
  #mentions: Value[][] = [];

  constructor(key: StoreKey, tree: Frontier) {
    this.#key = key;
    this.#tree = tree;
  }

  add(kind: string, program: string, subject: string, actor: string, body: string): Header {
    const { salt, digest } = saltAndDigest(body);
    const header = { seq: this.#tree.size + 1, time: this.#time, kind, program, subject, actor, digest };
    const leaf = leafText(header);
    const nodes = Buffer.concat(this.#tree.add(hashOfLeaf(leaf)));
    const mac = macOf(this.#key, leaf, false);
    this.#rows.push([header.seq, this.#time, kind, program, subject, actor, digest, nodes, mac, salt, body]);
    return header;
  }

  mention({ program, seq }: Header, addresses: readonly string[]): void {
    for (const address of new Set(addresses)) this.#mentions.push([program, address, seq]);
  }

  *flush(): Work<void> {
    yield* insert("INSERT INTO ledger VALUES (?...)", this.#rows);
    yield* insert("INSERT INTO mentions VALUES (?...)", this.#mentions);
    this.#rows = [];
    this.#mentions = [];
  }
}

export interface WriteContext {
  readonly dialect: Driver["dialect"];
  readonly key: StoreKey;
  /** The largest ledger that this process has seen on disk. */
  seen: number;
}

function* applyJob(context: WriteContext, tail: Tail, register: Register, job: Job): Work<CommitResult> {
  const { program, actor, writes, entries: added = [] } = job.commit;
  const stale = register.stale(job.commit);
  if (stale.length > 0) return { ok: false, stale };

  const records = writes.map((write, at) => {
    const header = tail.add(register.kindOf(write), program, write.address, actor, job.states[at]);
    register.set(write, header.seq);
    return recordOf(header, write.state);
  });
  const entries = added.map((entry, at) => {
    const header = tail.add(entry.kind, entry.program ?? "", entry.subject, entry.actor, job.bodies[at]);
    if (entry.mentions) tail.mention(header, entry.mentions);
    return { ...header, body: entry.body };
  });
  const forgotten = writes.filter((write) => !write.state && write.forget).map(({ address }) => address);
  if (forgotten.length === 0) return { ok: true, records, entries };
  yield* tail.flush();
  const add = (kind: string, subject: string, body: object): number =>
    tail.add(kind, program, subject, actor, JSON.stringify(body)).seq;
  const forgetting = yield* forget({ ...context, program, actor, register, add }, forgotten);
  return { ok: true, records, entries, forgetting };
}

/** Applies each job that still holds, in order, under one new checkpoint. */
export function* applyJobs(
  context: WriteContext,
  jobs: readonly Job[],
): Work<{ results: CommitResult[]; size: number }> {
  const { tree } = yield* loadHead(context.key);
  if (tree.size < context.seen) {
    throw new Damaged(`the store was rolled back: it had ${context.seen} entries and now has ${tree.size}`, 0);
  }
  const registers = new Map<string, Register>();
  const commits = jobs.map(({ commit }) => commit);
  for (const [program, ofProgram] of Map.groupBy(commits, (commit) => commit.program)) {
    const register = new Register(program);
    yield* register.load(ofProgram);
    registers.set(program, register);
  }

  const tail = new Tail(context.key, tree);
  const results: CommitResult[] = [];
  let saved = tree.size;
  const save = function* (): Work<void> {
    if (tree.size === saved) return;
    yield* tail.flush();
    yield* saveHead(context.key, tree);
    saved = tree.size;
  };
  for (const job of jobs) {
    if (job.unless) yield* save();
    const blocked = job.unless && (yield* findRows({ ...job.unless, limit: 1 })).length > 0;
    const register = registers.get(job.commit.program) as Register;
    results.push(blocked ? { ok: false, stale: [] } : yield* applyJob(context, tail, register, job));
  }
  yield* save();
  for (const register of registers.values()) yield* register.save();
  return { results, size: tree.size };
}

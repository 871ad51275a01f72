import { hash } from "node:crypto";
import type { AgentState } from "../ledger/contract.ts";
import { PROGRAM_PARENT, parentOf } from "./address.ts";
import { type Agent, numberOf, quorumOf, scalarText } from "./agent.ts";
import type { Archive, Stored } from "./archive.ts";
import type { Repair } from "./contract.ts";
import type { Residents } from "./residents.ts";
import { damage, stateOf } from "./states.ts";

/** Finds good bytes for damaged agents, puts them back, and records what it did. */
export class Healer {
  repairs = 0;
  /** Good states for rows that were altered on disk, each with the version that it must replace. */
  readonly #rewrites = new Map<string, { readonly version: number; readonly state: AgentState }>();
  #unrecorded: Repair[] = [];
  #working: Promise<void> = Promise.resolve();
  readonly #residents: Residents;
  readonly #archive: Archive;
  readonly #onRepair: ((repair: Repair) => void) | undefined;

  constructor(residents: Residents, archive: Archive, onRepair: ((repair: Repair) => void) | undefined) {
    this.#residents = residents;
    this.#archive = archive;
    this.#onRepair = onRepair;
  }

  get hasWrites(): boolean {
    return this.#rewrites.size > 0 || this.#unrecorded.length > 0;
  }

  report(repair: Repair): void {
    this.repairs++;
    this.#unrecorded.push(repair);
    this.#onRepair?.(repair);
  }

  /** Repairs every cell that failed a check. It writes nothing to the store, so it is safe under the write lock. */
  healMemory(): Promise<void> {
    const next = (): Promise<void> => this.#healFailedCells();
    this.#working = this.#working.then(next, next);
    return this.#working;
  }

  /** Replaces a row that was altered on disk by its dump, if there is one. */
  async recover(address: string, stored: Stored): Promise<Stored> {
    if (!stored.damaged) return stored;
    const state = await this.#archive.loadDump(address, stored.version);
    if (!state) return stored;
    this.#rewrite(address, stored.version, state, "dump");
    return { version: stored.version, state };
  }

  /** Replaces a row that was altered on disk by the agent's text, which must have passed its check. */
  rewriteFromMemory(agent: Agent, text: string): void {
    const { address, shape } = agent;
    const parent = this.#residents.slotOf(address) === undefined ? parentOf(address) : PROGRAM_PARENT;
    const declared = this.#residents.isConstant(address) || undefined;
    const meta = agent.meta ?? { strength: shape.strength, declared, provenance: { restoredFrom: agent.version } };
    this.#rewrite(address, agent.version, stateOf(parent, shape, text, meta), "memory");
  }

  /** Writes the repairs to the store. It must not be called under the write lock. */
  async flush(): Promise<void> {
    const { store, program } = this.#archive;
    for (const [address, { version, state }] of [...this.#rewrites]) {
      this.#rewrites.delete(address);
      const expect = [{ address, version }];
      const result = await store.commit({ program, actor: "repair", expect, writes: [{ address, state }] });
      const agent = this.#residents.peek(address);
      // Other agents take their new version from the store. A constant never looks there again.
      if (result.ok && agent?.version === version && this.#residents.isConstant(address)) {
        agent.version = result.records[0].version;
        agent.dumped = false;
      }
    }
    const repairs = this.#unrecorded.splice(0);
    if (repairs.length === 0) return;
    try {
      await store.append(
        repairs.map((body) => ({ kind: "repair", subject: body.address, program, actor: "repair", body })),
      );
    } catch (error) {
      this.#unrecorded = [...repairs, ...this.#unrecorded];
      throw error;
    }
  }

  #rewrite(address: string, version: number, state: AgentState, source: Repair["source"]): void {
    if (this.#rewrites.has(address)) return;
    this.#rewrites.set(address, { version, state });
    this.report({ address, tier: state.tier, damaged: ["store"], majority: false, source });
  }

  async #healFailedCells(): Promise<void> {
    const { vault, slots, children } = this.#residents;
    if (vault.failed.size === 0) return;
    const inSlots = slots.filter((agent) => vault.failed.has(agent.cell)).map((agent) => agent.address);
    for (const address of [...inSlots, ...children.ownersOf(vault.failed)]) await this.#heal(address);
  }

  /** The disk is believed before the vote: a majority and the digest could have been altered to agree. */
  async #heal(address: string): Promise<void> {
    const { vault } = this.#residents;
    const version = this.#residents.peek(address)?.version;
    if (version === undefined) return;
    const stored = await this.#archive.at(address, version);
    const certified = stored.state && !(await this.#archive.objectionTo(address, stored.state));
    const onDisk = certified ? stored.state : await this.#archive.loadDump(address, version);
    const agent = this.#residents.peek(address);
    if (agent?.version !== version || !vault.failed.has(agent.cell)) return;

    const { copies, digest } = vault.inspect(agent.cell);
    const hasDigest = (bytes: Buffer): boolean => hash("sha256", bytes, "buffer").equals(digest);
    const quorum = quorumOf(agent.shape);
    const voters = copies.filter(hasDigest);
    const good = onDisk ? this.#bytesOf(agent, onDisk.value) : voters.length >= quorum ? voters[0] : undefined;
    const bad = [...copies.keys()].filter((copy) => !(good ? copies[copy].equals(good) : hasDigest(copies[copy])));
    const damaged = bad.map((copy) => `replica ${copy + 1}`);
    if (good && !hasDigest(good)) damaged.push("digest");
    // The pages were put back between the read and now.
    if (damaged.length === 0) damaged.push("read");
    if (stored.damaged && !good) damaged.push("store");
    const majority = copies.length - bad.length < quorum;
    const repair = { address, tier: agent.shape.tier, damaged, majority };

    const text = good && this.#textOf(agent, good);
    const vouched = text !== undefined && (onDisk !== undefined || (await this.isCertified(agent, text)));
    if (this.#residents.peek(address)?.version !== version || !vault.failed.has(agent.cell)) return;
    if (good && vouched && vault.restore(agent.cell, good)) {
      this.report({ ...repair, source: !majority ? "replicas" : certified ? "store" : "dump" });
      if (stored.damaged && stored.current) this.rewriteFromMemory(agent, text);
    } else {
      this.#residents.break(agent, damage(address, "its value in memory was altered, and no good copy is left"));
      this.report(repair);
    }
  }

  async isCertified({ address, shape, meta }: Agent, text: string): Promise<boolean> {
    const state = stateOf(PROGRAM_PARENT, shape, text, meta ?? { strength: shape.strength });
    return !(await this.#archive.objectionTo(address, state));
  }

  #bytesOf(agent: Agent, text: string): Buffer {
    return this.#residents.holdsNumber(agent) ? Buffer.from(Float64Array.of(numberOf(text)).buffer) : Buffer.from(text);
  }

  #textOf(agent: Agent, bytes: Buffer): string {
    return this.#residents.holdsNumber(agent) ? scalarText(agent.shape.type, bytes.readDoubleLE()) : bytes.toString();
  }
}

import { hash } from "node:crypto";
import type { Certifier, QuorumCertificate } from "../consensus/contract.ts";
import { type AgentState, Damaged, STATE_KINDS, type Store } from "../ledger/contract.ts";
import { messageOf, Refusal } from "../refusal.ts";
import type { Meta, Shape } from "./agent.ts";
import { AgentFault, type PastVersion } from "./contract.ts";

/** A second place on disk for sovereigns, by a key in hex. */
export interface Dumps {
  save(key: string, text: string): Promise<void>;
  load(key: string): Promise<string | undefined>;
  remove(key: string): Promise<void>;
}

export interface ArchiveParts {
  readonly store: Store;
  /** Asked for only when there is a sovereign. */
  readonly certifier: () => Promise<Certifier>;
  readonly randomHex: () => string;
  readonly dumps?: Dumps;
}

/** What the store has for an address. With neither `state` nor `damaged`, no agent lives there. */
export interface Stored {
  readonly version: number;
  readonly state?: AgentState;
  readonly damaged?: true;
  readonly actor?: string;
}

const DUMP_PURPOSE = "application/vnd.tardygrada.dump.v1";

export function metaOf(state: AgentState): Meta {
  return state.meta as Meta;
}

/** What a sovereign's certificate is about. The salt keeps the votes, which last, from betraying a forgotten value. */
export function sealOf(program: string, address: string, state: AgentState): { subject: string; digest: string } {
  const { salt, replaces } = metaOf(state);
  return {
    subject: `${program}/${address}#${replaces}`,
    digest: hash("sha256", JSON.stringify([salt, state.type, state.value])),
  };
}

/** One program's agents as they lie on disk. */
export class Archive {
  readonly store: Store;
  readonly program: string;
  readonly #parts: ArchiveParts;

  constructor(parts: ArchiveParts, program: string) {
    this.store = parts.store;
    this.program = program;
    this.#parts = parts;
  }

  async latest(address: string): Promise<Stored> {
    try {
      return (await this.store.get(this.program, address)) ?? { version: 0 };
    } catch (error) {
      if (error instanceof Damaged) return { version: error.version, damaged: true };
      throw error;
    }
  }

  /** One version, which a later write may have replaced. `current` is false if one has. */
  async at(address: string, version: number): Promise<Stored & { readonly current: boolean }> {
    const latest = await this.latest(address);
    if (latest.version === version) return { ...latest, current: true };
    try {
      const query = { kind: STATE_KINDS, program: this.program, subject: address };
      const [entry] = await this.store.entries<AgentState>({ ...query, after: version - 1, before: version + 1 });
      return { version, current: false, state: entry?.kind === "death" ? undefined : entry?.body };
    } catch (error) {
      if (error instanceof Damaged) return { version, current: false, damaged: true };
      throw error;
    }
  }

  /** Whether the last value that a dead agent held is still in the ledger. */
  async hasContent(address: string): Promise<boolean> {
    const query = { kind: ["birth", "change"], program: this.program, subject: address, newestFirst: true, limit: 1 };
    try {
      return (await this.store.entries(query))[0]?.body !== undefined;
    } catch (error) {
      if (error instanceof Damaged) return true;
      throw error;
    }
  }

  async history(address: string, upTo: number, limit: number): Promise<PastVersion[]> {
    const query = { kind: STATE_KINDS, program: this.program, subject: address, newestFirst: true, limit };
    return (await this.store.entries<AgentState>({ ...query, before: upTo + 1 })).map(
      ({ seq, kind, time, actor, body }) => {
        const state = kind === "death" ? undefined : body;
        return {
          version: seq,
          entry: seq,
          event: kind,
          time: new Date(time).toISOString(),
          actor,
          tier: state?.tier,
          strength: state && metaOf(state).strength,
          digest: state && hash("sha256", state.value),
          text: state?.value,
          provenance: state && metaOf(state).provenance,
        };
      },
    );
  }

  /** Adds a quorum certificate to the state that is to follow version `replaces`. */
  async certify(address: string, state: AgentState, shape: Shape, replaces: number): Promise<AgentState> {
    const meta = { ...state.meta, salt: this.#parts.randomHex(), replaces };
    const { subject, digest } = sealOf(this.program, address, { ...state, meta });
    try {
      const certificate = await (await this.#parts.certifier()).certify(subject, digest, shape.semantics.immutability);
      return { ...state, meta: { ...meta, certificate } };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const message = `${address} could not be sealed: ${messageOf(error)}`;
      throw new AgentFault("uncertified", address, message, "Bring enough of its replicas back, and try again.");
    }
  }

  /** Why a sovereign's certificate does not vouch for its value, or undefined if it does or none is needed. */
  async objectionTo(address: string, state: AgentState): Promise<string | undefined> {
    if (state.tier !== "sovereign") return undefined;
    const { subject, digest } = sealOf(this.program, address, state);
    return (await this.#parts.certifier()).objectionTo(metaOf(state).certificate, subject, digest);
  }

  /** True if this run names witnesses who have not yet sealed the value. */
  async needsNewSeal(meta: Meta | undefined): Promise<boolean> {
    if (!meta?.certificate) return false;
    return !(await this.#parts.certifier()).isCurrent(meta.certificate as QuorumCertificate);
  }

  /** A dump is signed with its version, so that an older one cannot pass for it. */
  async dump(address: string, version: number, state: AgentState): Promise<void> {
    const payload = JSON.stringify({ program: this.program, address, version, state });
    const signature = Buffer.from(this.store.signer.sign(DUMP_PURPOSE, Buffer.from(payload))).toString("hex");
    await this.#parts.dumps?.save(this.#dumpKey(address), `${signature}\n${payload}`);
    // Another process may have forgotten it in the meantime.
    if ((await this.latest(address)).version !== version) await this.removeDump(address);
  }

  async loadDump(address: string, version: number): Promise<AgentState | undefined> {
    const [signature, payload] = (await this.#parts.dumps?.load(this.#dumpKey(address)))?.split("\n") ?? [];
    if (!payload || !/^[0-9a-f]{128}$/.test(signature)) return undefined;
    if (!this.store.signer.verify(DUMP_PURPOSE, Buffer.from(payload), Buffer.from(signature, "hex"))) return undefined;
    const dump = JSON.parse(payload);
    const wanted = dump.program === this.program && dump.address === address && dump.version === version;
    return wanted && !(await this.objectionTo(address, dump.state)) ? dump.state : undefined;
  }

  async removeDump(address: string): Promise<void> {
    await this.#parts.dumps?.remove(this.#dumpKey(address));
  }

  #dumpKey(address: string): string {
    return hash("sha256", JSON.stringify([this.program, address]));
  }
}

import type { AgentWrite, Commit } from "../../../vm/ledger/contract.ts";
import { insert, run, type Value, type Work } from "./driver.ts";

type Pointer = { address: string; parent: string; version: number; alive: number };
type Family = { parent: string; living: number; changed: number };

/** Where one program's agents stand during a transaction. It is read once and saved once, however many commits share it. */
export class Register {
  readonly #program: string;
  readonly #pointers = new Map<string, Pointer>();
  readonly #families = new Map<string, Family>();
  readonly #written = new Set<Pointer>();
  readonly #touched = new Set<Family>();

  constructor(program: string) {
    this.#program = program;
  }

  /** Reads what these commits need and is not known yet. */
  *load(commits: readonly Commit[]): Work<void> {
    const addresses = new Set<string>();
    const parents = new Set<string>();
    for (const { expect = [], expectChildren = [], writes } of commits) {
      for (const { address } of expect) addresses.add(address);
      for (const { parent } of expectChildren) parents.add(parent);
      for (const { address, state } of writes) {
        addresses.add(address);
        if (state) parents.add(state.parent);
      }
    }
    for (const address of this.#pointers.keys()) addresses.delete(address);
    if (addresses.size > 0) {
      const sql = "SELECT address, parent, version, alive FROM agents WHERE program = ? AND address IN (?...)";
      for (const pointer of yield* run<Pointer>(sql, this.#program, [...addresses])) {
        this.#pointers.set(pointer.address, pointer);
        parents.add(pointer.parent);
      }
    }
    for (const parent of this.#families.keys()) parents.delete(parent);
    if (parents.size > 0) {
      const sql = "SELECT parent, living, changed FROM parents WHERE program = ? AND parent IN (?...)";
      for (const family of yield* run<Family>(sql, this.#program, [...parents])) {
        this.#families.set(family.parent, family);
      }
    }
  }

  versionOf(address: string): number {
    return this.#pointers.get(address)?.version ?? 0;
  }

  stale({ expect = [], expectChildren = [] }: Commit): string[] {
    const agents = expect.filter(({ address, version }) => this.versionOf(address) !== version);
    const lists = expectChildren.filter(({ parent, since }) => (this.#families.get(parent)?.changed ?? 0) > since);
    return [...agents.map(({ address }) => address), ...lists.map(({ parent }) => parent)];
  }

  kindOf({ address, state }: AgentWrite): string {
    if (!state) return "death";
    return this.#pointers.get(address)?.alive ? "change" : "birth";
  }

  set({ address, state }: AgentWrite, version: number): void {
    const pointer = this.#pointers.get(address) ?? { address, parent: "", version, alive: 0 };
    if (pointer.alive) this.#count(pointer.parent, -1, version);
    if (state) this.#count(state.parent, 1, version);
    pointer.parent = state?.parent ?? pointer.parent;
    pointer.version = version;
    pointer.alive = state ? 1 : 0;
    this.#pointers.set(address, pointer);
    this.#written.add(pointer);
  }

  #count(parent: string, step: number, version: number): void {
    const family = this.#families.get(parent) ?? { parent, living: 0, changed: 0 };
    family.living += step;
    family.changed = version;
    this.#families.set(parent, family);
    this.#touched.add(family);
  }

  *save(): Work<void> {
    const program: Value = this.#program;
    yield* insert(
      `INSERT INTO agents VALUES (?...) ON CONFLICT (program, address)
       DO UPDATE SET parent = excluded.parent, version = excluded.version, alive = excluded.alive`,
      Array.from(this.#written, ({ address, parent, version, alive }) => [program, address, parent, version, alive]),
    );
    yield* insert(
      `INSERT INTO parents VALUES (?...) ON CONFLICT (program, parent)
       DO UPDATE SET living = excluded.living, changed = excluded.changed`,
      Array.from(this.#touched, ({ parent, living, changed }) => [program, parent, living, changed]),
    );
  }
}

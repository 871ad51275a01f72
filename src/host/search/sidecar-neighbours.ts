import { randomUUID } from "node:crypto";
import { Mutex } from "async-mutex";
import { Refusal } from "../../../vm/refusal.ts";
import type { Sidecar } from "../sidecar/contract.ts";
import { type Driver, run, type Work } from "../store/driver.ts";
import { changesSince, ledgerSize } from "../store/reads.ts";
import type { Space } from "./indexing.ts";
import type { NeighbourQuery, Neighbours } from "./neighbours.ts";

/** Up to here an exact scan takes a few milliseconds, and cannot miss a lone note as a graph search can. */
export const SCAN_LIMIT = 200_000;
const PAGE = 8192;

type VectorRow = { id: number; address: string; version: number; vector: Uint8Array };
type Holding = [address: string, version: number, passages: number];

class Restarted extends Error {}

/** Ends on a whole agent, and says where to go on from. */
function* vectorsAfter(space: Space, after: number): Work<{ rows: VectorRow[]; end: number; more: boolean }> {
  const rows = yield* run<VectorRow>(
    `SELECT v.id, d.address, v.version, v.vector FROM search_vectors v CROSS JOIN search_docs d
     WHERE v.id > ? AND v.space = ? AND d.id = v.doc AND d.version = v.version ORDER BY v.id LIMIT ?`,
    ...[after, space.id, PAGE],
  );
  const more = rows.length === PAGE;
  const whole = more ? rows.filter(({ version }) => version !== rows[PAGE - 1].version) : rows;
  const [{ last }] = yield* run<{ last: number }>("SELECT coalesce(max(id), 0) AS last FROM search_vectors");
  return { rows: whole, end: more ? whole[whole.length - 1].id : last, more };
}

/** A copy of a space's vectors in the sidecar, which is filled from the store on first use and after a restart. */
export class SidecarNeighbours implements Neighbours {
  readonly #sidecar: Sidecar;
  readonly #driver: Driver;
  readonly #space: Space;
  readonly #shape: { width: number; scanLimit: number };
  readonly #index = randomUUID();
  readonly #turn = new Mutex();
  /** The last vector row and ledger entry that the copy reflects. */
  #sent: { vector: number; entry: number } | undefined;

  constructor(sidecar: Sidecar, driver: Driver, space: Space, width: number, scanLimit = SCAN_LIMIT) {
    this.#sidecar = sidecar;
    this.#driver = driver;
    this.#space = space;
    this.#shape = { width, scanLimit };
  }

  nearest({ vector, ...query }: NeighbourQuery): Promise<[string, number][]> {
    return this.#caughtUp(() => this.#ask("nearest", { ...query, vector: vector.toString("base64") }));
  }

  refresh(): Promise<number> {
    return this.#caughtUp(() => this.#update([], []));
  }

  async close(): Promise<void> {
    if (this.#sent) await this.#sidecar.request("vectors.close", { index: this.#index });
  }

  #caughtUp<Result>(action: () => Promise<Result>): Promise<Result> {
    return this.#turn.runExclusive(async () => {
      for (let attempt = 0; attempt < 2; attempt++) {
        try {
          await this.#catchUp();
          return await action();
        } catch (error) {
          this.#sent = undefined;
          if (!(error instanceof Restarted)) throw error;
        }
      }
      throw new Refusal("the sidecar stopped twice while it loaded the search index", 3);
    });
  }

  async #catchUp(): Promise<void> {
    if (!this.#sent) {
      await this.#ask("open", this.#shape);
      this.#sent = { vector: 0, entry: await this.#driver.read(ledgerSize()) };
    }
    for (let more = true; more; ) {
      const page = await this.#driver.snapshot(vectorsAfter(this.#space, this.#sent.vector));
      const agents = Map.groupBy(page.rows, ({ version }) => version).values();
      const holdings = Array.from(agents, (rows): Holding => [rows[0].address, rows[0].version, rows.length]);
      const vectors = page.rows.map(({ vector }) => vector);
      if (holdings.length > 0) await this.#update(holdings, vectors);
      this.#sent.vector = page.end;
      more = page.more;
    }
    // A holding with no passages removes what is older.
    const { cursor, changes } = await this.#driver.read(changesSince(this.#space.program, this.#sent.entry));
    for (let start = 0; start < changes.length; start += PAGE) {
      const page = changes.slice(start, start + PAGE).map(({ address, version }): Holding => [address, version, 0]);
      await this.#update(page, []);
    }
    this.#sent.entry = cursor;
  }

  #update(holdings: Holding[], vectors: Uint8Array[]): Promise<number> {
    return this.#ask("update", { holdings, vectors: Buffer.concat(vectors).toString("base64") });
  }

  async #ask<Result>(method: string, params: object): Promise<Result> {
    const result = await this.#sidecar.request<Result | null>(`vectors.${method}`, { index: this.#index, ...params });
    if (result === null) throw new Restarted();
    return result;
  }
}

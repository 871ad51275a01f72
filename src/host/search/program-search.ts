import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Mutex } from "async-mutex";
import { Damaged, type SearchResult } from "../../../vm/ledger/contract.ts";
import { messageOf, Refusal } from "../../../vm/refusal.ts";
import type { Driver } from "../store/driver.ts";
import { readAgent } from "../store/reads.ts";
import type { Embedder } from "./embedder.ts";
import { countPending, indexWords, nextPending, type Space, saveVectors, unindexed } from "./indexing.ts";
import type { Neighbours } from "./neighbours.ts";
import { docsAt, matchKeywords, scoreOf } from "./ranking.ts";

/** How long a search waits for vectors. MCP clients give up after about a minute. */
const PATIENCE_MS = 30_000;

/** Search over one program's agents. */
export class ProgramSearch {
  readonly neighbours: Neighbours;
  readonly #driver: Driver;
  readonly #space: Space;
  readonly #embedder: Embedder;
  readonly #turn = new Mutex();

  constructor(driver: Driver, space: Space, embedder: Embedder, neighbours: Neighbours) {
    this.#driver = driver;
    this.#space = space;
    this.#embedder = embedder;
    this.neighbours = neighbours;
  }

  /** Indexes the words of some changed agents, and says whether there were any. */
  async wordStep(): Promise<boolean> {
    if ((await this.#driver.read(unindexed(this.#space, 1))).length === 0) return false;
    await this.#driver.write(indexWords(this.#space), "aside");
    await setImmediate();
    return true;
  }

  /** Embeds some agents, and returns how many. Work that nobody waits for leaves half the cores free. */
  vectorStep(awaited: boolean): Promise<number> {
    const threads = Math.max(1, Math.min(availableParallelism(), 16) >> (awaited ? 0 : 1));
    return this.#turn.runExclusive(async () => {
      const docs = await this.#driver.read(nextPending(this.#space));
      if (docs.length === 0) return 0;
      const texts = docs.map(({ prose }) => prose);
      await this.#driver.write(saveVectors(this.#space, docs, await this.#embedder.embed(texts, threads)), "aside");
      return docs.length;
    });
  }

  /** `hurried`: if the vectors cannot all be made in time, do not wait for any but the newest. */
  async search(text: string, scope: string | undefined, limit: number, hurried: boolean): Promise<SearchResult> {
    const deadline = performance.now() + PATIENCE_MS;
    const notes: string[] = [];
    while (await this.wordStep()) {
      if (performance.now() < deadline) continue;
      notes.push("The newest values are still being indexed, and some were not searched. Search again shortly.");
      break;
    }
    const breadth = Math.max(40, limit * 3);
    const keywords = await this.#driver.read(matchKeywords(this.#space, text, scope, breadth));
    const prefix = scope ? `${scope}.` : "";
    let cosines = new Map<string, number>();
    try {
      const [[vector]] = await this.#embedder.embed([text], 1);
      const waiting = await this.#embedBacklog(deadline, hurried);
      if (waiting > 0)
        notes.push(`${waiting} older values were matched by their words only: they have no vectors yet.`);
      const also = keywords.docs.map(({ address }) => address);
      cosines = new Map(await this.neighbours.nearest({ vector, prefix, limit: breadth, also }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notes.push(`Values were matched by their words only: ${messageOf(error)}`);
    }
    const addresses = new Set([...cosines.keys(), ...keywords.docs.map(({ address }) => address)]);
    const ranked = (await this.#driver.read(docsAt(this.#space, [...addresses])))
      .filter(({ address }) => address.startsWith(prefix))
      .map((doc) => ({ ...doc, score: scoreOf(doc, keywords.weights, cosines.get(doc.address)) }))
      .sort((first, second) => second.score - first.score || second.version - first.version);
    return { hits: await this.#checkedHits(ranked, limit, notes), notes };
  }

  /** Returns how many agents are left without vectors. */
  async #embedBacklog(deadline: number, hurried: boolean): Promise<number> {
    for (let step = 0, last = performance.now(); ; step++) {
      const done = await this.vectorStep(true);
      if (done === 0) return 0;
      const left = await this.#driver.read(countPending(this.#space));
      const now = performance.now();
      // The first step may have queued behind one in the background, so it does not show the pace.
      const finish = hurried && step > 0 ? now + ((now - last) / done) * left : now;
      if (left === 0 || finish > deadline) return left;
      last = now;
    }
  }

  /** The index only proposes. What is returned is read from the ledger and checked, as by any other read. */
  async #checkedHits(
    ranked: readonly { address: string; score: number }[],
    limit: number,
    notes: string[],
  ): Promise<SearchResult["hits"]> {
    const hits: SearchResult["hits"][number][] = [];
    for (const { address, score } of ranked) {
      if (hits.length === limit) break;
      try {
        const record = await this.#driver.read(readAgent(this.#space.key, this.#space.program, address));
        if (record?.state && !record.state.unsearchable)
          hits.push({ record: { ...record, state: record.state }, score });
      } catch (error) {
        if (!(error instanceof Damaged)) throw error;
        notes.push(`A match was left out, since ${error.message}.`);
      }
    }
    return hits;
  }
}

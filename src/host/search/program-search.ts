import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Mutex } from "async-mutex";
import { Damaged, type SearchResult } from "../../../vm/ledger/contract.ts";
import { messageOf, Refusal } from "../../../vm/refusal.ts";
import type { Driver } from "../store/driver.ts";
import { readAgent } from "../store/reads.ts";
import type { Embedder } from "./embedder.ts";
import { backlog, indexWords, nextPending, type Space, saveVectors, unindexed } from "./indexing.ts";
import type { Neighbours } from "./neighbours.ts";
import { contenders, docsAt, matchKeywords, scoreOf } from "./ranking.ts";
import type { Doc } from "./tables.ts";

/** How long a search waits for vectors. MCP clients give up after about a minute. */
const PATIENCE_MS = 30_000;

/** Candidates beyond the limit. Words can lift a result from far down the order of meaning; with none, a few spares do. */
const BY_WORDS = 100;
const BY_MEANING = 500;
const SPARE = 20;

/** Search over one program's agents. */
export class ProgramSearch {
  readonly neighbours: Neighbours;
  readonly #driver: Driver;
  readonly #space: Space;
  readonly #embedder: Embedder;
  readonly #turn = new Mutex();
  /** Milliseconds for each agent, with every core at work. */
  #pace = 0;
  #newestEmbedded = 0;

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
    const cores = Math.min(availableParallelism(), 16);
    const threads = awaited ? cores : Math.ceil(cores / 2);
    return this.#turn.runExclusive(async () => {
      const docs = await this.#driver.read(nextPending(this.#space));
      if (docs.length === 0) return 0;
      const texts = docs.map(({ prose }) => prose);
      const start = performance.now();
      const vectors = await this.#embedder.embed(texts, threads);
      // A running mean, which one slow step, such as the one that loads the model, does not sway.
      const weight = docs.length / (docs.length + 2000);
      this.#pace += weight * ((((performance.now() - start) / docs.length) * threads) / cores - this.#pace);
      await this.#driver.write(saveVectors(this.#space, docs, vectors), "aside");
      this.#newestEmbedded = Math.max(this.#newestEmbedded, docs[0].version);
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
    // The sidecar embeds the query while this process matches its words.
    const embedding = this.#embedder.embedQuery(text);
    const matching = setImmediate().then(() =>
      this.#driver.read(matchKeywords(this.#space, text, scope, limit + BY_WORDS)),
    );
    await Promise.allSettled([embedding, matching]);
    const keywords = await matching;
    const prefix = scope ? `${scope}.` : "";
    const also = keywords.docs.map(({ address }) => address);
    let cosines = new Map<string, number>();
    try {
      const vector = await embedding;
      const waiting = await this.#embedBacklog(deadline, hurried);
      if (waiting > 0)
        notes.push(`${waiting} older values were matched by their words only: they have no vectors yet.`);
      const breadth = limit + (also.length > 0 ? BY_MEANING : SPARE);
      cosines = new Map(await this.neighbours.nearest({ vector, prefix, limit: breadth, also }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notes.push(`Values were matched by their words only: ${messageOf(error)}`);
    }
    const others = contenders(cosines, keywords, limit + SPARE);
    const ranked = [...keywords.docs, ...(await this.#driver.read(docsAt(this.#space, others)))]
      .filter(({ address }) => address.startsWith(prefix))
      .map((doc) => ({ doc, score: scoreOf(doc, keywords.weights, cosines.get(doc.address)) }))
      .sort((first, second) => second.score - first.score || second.doc.version - first.doc.version);
    return { hits: await this.#checkedHits(ranked, limit, notes), notes };
  }

  /** Returns how many agents are left without vectors. */
  async #embedBacklog(deadline: number, hurried: boolean): Promise<number> {
    for (;;) {
      const { count, newest } = await this.#driver.read(backlog(this.#space));
      const finish = performance.now() + (hurried ? count * this.#pace : 0);
      if (count === 0 || (finish > deadline && newest < this.#newestEmbedded) || performance.now() > deadline)
        return count;
      await this.vectorStep(true);
    }
  }

  /** The index only proposes. What is returned is read from the ledger and checked, as by any other read. */
  async #checkedHits(
    ranked: readonly { doc: Doc; score: number }[],
    limit: number,
    notes: string[],
  ): Promise<SearchResult["hits"]> {
    const hits: SearchResult["hits"][number][] = [];
    for (const { doc, score } of ranked) {
      if (hits.length === limit) break;
      try {
        const record = await this.#driver.read(readAgent(this.#space.key, this.#space.program, doc.address));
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

import type { SearchQuery, SearchResult } from "../../../vm/ledger/contract.ts";
import { Refusal } from "../../../vm/refusal.ts";
import { sharedSidecar } from "../sidecar/client.ts";
import type { Driver } from "../store/driver.ts";
import type { StoreKey } from "../store/key.ts";
import { Embedder } from "./embedder.ts";
import { createSpace, findSpace, spaceOf } from "./indexing.ts";
import { loadModel, type Model } from "./model.ts";
import { pgvectorNeighbours } from "./pgvector-neighbours.ts";
import { ProgramSearch } from "./program-search.ts";
import { SidecarNeighbours } from "./sidecar-neighbours.ts";

export const SEARCH_LIMITS = { characters: 10_000, results: 1000 } as const;

export interface SearchOptions {
  /** For a process that keeps running: prepare new values for search before anyone asks. */
  readonly indexInBackground?: boolean;
  /** A folder that holds another embedding model. */
  readonly model?: string;
  /** The number of vectors above which the HNSW graph is used. */
  readonly scanLimit?: number;
}

/** Search over a store. */
export class Search {
  readonly #driver: Driver;
  readonly #key: StoreKey;
  readonly #options: SearchOptions;
  readonly #model: Model;
  readonly #embedder: Embedder;
  readonly #programs = new Map<string, ProgramSearch>();
  readonly #background = new Map<string, Promise<unknown>>();
  #closed = false;

  constructor(driver: Driver, key: StoreKey, options: SearchOptions) {
    this.#driver = driver;
    this.#key = key;
    this.#options = options;
    this.#model = loadModel(options.model);
    this.#embedder = new Embedder(sharedSidecar(), this.#model);
  }

  async search({ program, text, scope, limit = 10 }: SearchQuery): Promise<SearchResult> {
    if (text.trim() === "") throw new Refusal("there is no text to search for");
    if (text.length > SEARCH_LIMITS.characters) {
      throw new Refusal(`the text to search for is longer than the limit of ${SEARCH_LIMITS.characters} characters`);
    }
    if (!Number.isInteger(limit) || limit < 1 || limit > SEARCH_LIMITS.results) {
      throw new Refusal(`a search gives from 1 to ${SEARCH_LIMITS.results} results, and not ${limit}`);
    }
    const background = this.#options.indexInBackground ?? false;
    const result = await (await this.#of(program)).search(text, scope, limit, background);
    if (background && result.notes.length > 0) this.indexInBackground(program);
    return result;
  }

  /** Indexes everything that waits. Gives the number of vectors that the HNSW graph is still taking in. */
  async index(program: string, awaited: boolean, onStep?: (embedded: number) => void): Promise<number> {
    const search = await this.#of(program);
    while (!this.#closed) {
      if (await search.wordStep()) continue;
      const embedded = await search.vectorStep(awaited);
      if (embedded === 0) return search.neighbours.refresh();
      onStep?.(embedded);
    }
    return 0;
  }

  indexInBackground(program: string): void {
    if (this.#background.has(program)) return;
    // Nobody waits for this. The next search meets the same fault, and reports it.
    const running = this.index(program, false).catch(() => {});
    this.#background.set(
      program,
      running.finally(() => this.#background.delete(program)),
    );
  }

  async close(): Promise<void> {
    this.#closed = true;
    await Promise.all(this.#background.values());
    await Promise.allSettled(Array.from(this.#programs.values(), (search) => search.neighbours.close()));
  }

  async #of(program: string): Promise<ProgramSearch> {
    const known = this.#programs.get(program);
    if (known) return known;
    const [driver, key, { identity, config }] = [this.#driver, this.#key, this.#model];
    const id =
      (await driver.read(findSpace(program, identity))) ??
      (await driver.write(createSpace(program, identity), "aside"));
    const space = spaceOf(driver, key, id, program);
    const neighbours =
      driver.dialect === "postgres"
        ? pgvectorNeighbours(driver, space, this.#options.scanLimit)
        : new SidecarNeighbours(sharedSidecar(), driver, space, config.hidden_size, this.#options.scanLimit);
    const search = this.#programs.get(program) ?? new ProgramSearch(driver, space, this.#embedder, neighbours);
    this.#programs.set(program, search);
    return search;
  }
}

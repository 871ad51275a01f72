import { Mutex } from "async-mutex";
import type {
  AgentRecord,
  AgentVersion,
  Checkpoint,
  Commit,
  CommitResult,
  Entry,
  EntryQuery,
  NewEntry,
  Receipt,
  SearchQuery,
  SearchResult,
  Store,
} from "../../../vm/ledger/contract.ts";
import type { Search, SearchOptions } from "../search/search.ts";
import type { Driver } from "./driver.ts";
import { loadHead } from "./head.ts";
import { checkName, forgets, type Job, prepareJob } from "./jobs.ts";
import type { StoreKey } from "./key.ts";
import { Lane } from "./lane.ts";
import { changesSince, countAgents, countChildren, findEntries, ledgerSize, listChildren, readAgent } from "./reads.ts";
import { applyJobs, type WriteContext } from "./writes.ts";

const BACKLOG_WORTH_A_MODEL = 256;
const INDEX_DELAY_MS = 200;

/** The store, on either back end. */
export class SqlStore implements Store {
  readonly driver: Driver;
  readonly signer: StoreKey;
  readonly #context: WriteContext;
  readonly #turn = new Mutex();
  readonly #appends = new Lane<Job, CommitResult>((take) => this.#write(take()));
  readonly #commits = new Lane<Job, CommitResult>((take) => this.#exclusively(() => this.#write(take())));
  readonly #options: SearchOptions;
  /** How many agents this process has written in each program since it last indexed them. */
  readonly #unindexed = new Map<string, number>();
  #search: Promise<Search> | undefined;
  #indexTimer: NodeJS.Timeout | undefined;
  #closing: Promise<void> | undefined;

  constructor(driver: Driver, key: StoreKey, options: SearchOptions) {
    this.#options = options;
    this.driver = driver;
    this.signer = key;
    this.#context = { dialect: driver.dialect, key, seen: 0 };
  }

  async get(program: string, address: string): Promise<AgentRecord | undefined> {
    checkName(address);
    return this.driver.read(readAgent(this.signer, program, address));
  }

  children(program: string, parent: string, page: { after?: string; limit?: number } = {}): Promise<AgentVersion[]> {
    return this.driver.read(listChildren(program, parent, page.after ?? "", page.limit ?? Number.MAX_SAFE_INTEGER));
  }

  countChildren(program: string, parent: string): Promise<number> {
    return this.driver.read(countChildren(program, parent));
  }

  cursor(): Promise<number> {
    return this.driver.read(ledgerSize());
  }

  changesSince(program: string, cursor: number): Promise<{ cursor: number; changes: AgentVersion[] }> {
    return this.driver.read(changesSince(program, cursor));
  }

  async commit(commit: Commit): Promise<CommitResult> {
    return (commit.writes.length > 0 ? this.#commits : this.#appends).submit(prepareJob(commit));
  }

  withWriteLock<T>(run: (commit: Store["commit"]) => Promise<T>): Promise<T> {
    return this.#exclusively(() => run(async (commit) => (await this.#write([prepareJob(commit)]))[0]));
  }

  async append(entries: readonly NewEntry[], unless?: EntryQuery): Promise<Entry[]> {
    const result = await this.#appends.submit(prepareJob({ program: "", actor: "", writes: [], entries }, unless));
    return result.ok ? [...result.entries] : [];
  }

  async entries<Body>(query: EntryQuery): Promise<Entry<Body>[]> {
    checkName(query.subject ?? "");
    return this.driver.read(findEntries<Body>(this.signer, query));
  }

  async checkpoint(): Promise<Checkpoint> {
    return (await this.driver.read(loadHead(this.signer))).checkpoint;
  }

  async receipt(seq: number): Promise<Receipt> {
    const { issueReceipt } = await import("./proofs.ts");
    return this.driver.read(issueReceipt(this.signer, seq));
  }

  async search(query: SearchQuery): Promise<SearchResult> {
    return (await this.searcher()).search(query);
  }

  searcher(): Promise<Search> {
    this.#search ??= import("../search/search.ts").then(
      ({ Search }) => new Search(this.driver, this.signer, this.#options),
    );
    return this.#search;
  }

  close(): Promise<void> {
    this.#closing ??= this.#finish();
    return this.#closing;
  }

  async #finish(): Promise<void> {
    await Promise.all([this.#commits.idle(), this.#appends.idle()]);
    clearTimeout(this.#indexTimer);
    await Promise.allSettled([this.#search?.then((search) => search.close())]);
    await this.driver.close();
  }

  /** A program that never searches and has few agents should not pay for a model in memory. */
  #indexSoon({ program, writes }: Commit): void {
    const count = (this.#unindexed.get(program) ?? 0) + writes.length;
    this.#unindexed.set(program, count);
    if (this.#indexTimer || writes.length === 0 || (count < BACKLOG_WORTH_A_MODEL && !this.#search)) return;
    const start = async (): Promise<void> => {
      this.#indexTimer = undefined;
      if (!this.#search && (await this.driver.read(countAgents(program))) < BACKLOG_WORTH_A_MODEL) {
        this.#unindexed.delete(program);
        return;
      }
      if (this.#closing) return;
      const search = await this.searcher();
      for (const [waiting, count] of this.#unindexed) if (count > 0) search.indexInBackground(waiting);
      this.#unindexed.clear();
    };
    // Nobody waits for this. A search meets the same fault, and reports it.
    this.#indexTimer = setTimeout(() => start().catch(() => {}), INDEX_DELAY_MS).unref();
  }

  #exclusively<T>(action: () => Promise<T>): Promise<T> {
    return this.#turn.runExclusive(() => this.driver.exclusively(action));
  }

  async #write(jobs: readonly Job[]): Promise<CommitResult[]> {
    const { results, size } = await this.driver.write(applyJobs(this.#context, jobs));
    this.#context.seen = Math.max(this.#context.seen, size);
    if (this.#options.indexInBackground) for (const { commit } of jobs) this.#indexSoon(commit);
    if (jobs.some(forgets)) await this.driver.scrub();
    return results;
  }
}

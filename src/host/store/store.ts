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
import type { Driver } from "./driver.ts";
import { loadHead } from "./head.ts";
import { checkName, forgets, type Job, prepareJob } from "./jobs.ts";
import type { StoreKey } from "./key.ts";
import { Lane } from "./lane.ts";
import { changesSince, countChildren, findEntries, ledgerSize, listChildren, readAgent } from "./reads.ts";
import { applyJobs, type WriteContext } from "./writes.ts";

/** The store, on either back end. */
export class SqlStore implements Store {
  readonly driver: Driver;
  readonly signer: StoreKey;
  readonly #context: WriteContext;
  readonly #turn = new Mutex();
  readonly #appends = new Lane<Job, CommitResult>((take) => this.#write(take()));
  readonly #commits = new Lane<Job, CommitResult>((take) => this.#exclusively(() => this.#write(take())));
  #closing: Promise<void> | undefined;

  constructor(driver: Driver, key: StoreKey) {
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

  async search(_query: SearchQuery): Promise<SearchResult> {
    throw new Error("search is not built yet");
  }

  close(): Promise<void> {
    this.#closing ??= Promise.all([this.#commits.idle(), this.#appends.idle()]).then(() => this.driver.close());
    return this.#closing;
  }

  #exclusively<T>(action: () => Promise<T>): Promise<T> {
    return this.#turn.runExclusive(() => this.driver.exclusively(action));
  }

  async #write(jobs: readonly Job[]): Promise<CommitResult[]> {
    const { results, size } = await this.driver.write(applyJobs(this.#context, jobs));
    this.#context.seen = Math.max(this.#context.seen, size);
    if (jobs.some(forgets)) await this.driver.scrub();
    return results;
  }
}

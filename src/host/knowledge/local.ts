import type {
  Bearer,
  Checked,
  CheckOptions,
  GraphSummary,
  Knowledge,
  Matches,
  Pattern,
  Statement,
  Survey,
  Term,
  Thing,
  Value,
  Vocabulary,
} from "../../../vm/knowledge/contract.ts";
import type { Connection } from "./connection.ts";

const MAX_KEPT_THINGS = 20_000;
/** The graph is taken to be unchanged for this long after the sidecar last said so. */
const FRESH_MS = 2;

/** What is remembered of one state of the graph. */
interface Memory {
  readonly digest: string;
  readonly things: Map<Term, Promise<Thing | undefined>>;
  readonly whole: Map<string, Promise<unknown>>;
}

/** A graph that the sidecar holds. */
export class LocalKnowledge implements Knowledge {
  readonly #connection: Connection;
  #memory: Memory = { digest: "", things: new Map(), whole: new Map() };
  #confirmedAt = Number.NEGATIVE_INFINITY;
  #confirming: Promise<unknown> | undefined;

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  async #ask<Result>(method: string, argument?: unknown): Promise<{ digest: string; value: Result }> {
    // One request waits for the first load, not a whole batch, each with a thread of the sidecar's.
    if (this.#memory.digest === "" && method !== "digest") await this.#current();
    const answer = await this.#connection<Result>(method, argument);
    if (answer.digest !== this.#memory.digest) {
      this.#memory = { digest: answer.digest, things: new Map(), whole: new Map() };
    }
    this.#confirmedAt = performance.now();
    return answer;
  }

  async #current(): Promise<Memory> {
    if (performance.now() - this.#confirmedAt > FRESH_MS) {
      this.#confirming ??= this.#ask("digest").finally(() => {
        this.#confirming = undefined;
      });
      await this.#confirming;
    }
    return this.#memory;
  }

  async #remembered<Result>(method: string): Promise<Result> {
    const { whole } = await this.#current();
    if (!whole.has(method)) {
      const asked = this.#ask(method).then(({ value }) => value);
      whole.set(method, asked);
      asked.catch(() => whole.delete(method));
    }
    return whole.get(method) as Promise<Result>;
  }

  summary(): Promise<GraphSummary> {
    return this.#remembered("summary");
  }

  vocabulary(): Promise<Vocabulary> {
    return this.#remembered("vocabulary");
  }

  async survey(text: string): Promise<Survey> {
    const { digest, value } = await this.#ask<Omit<Survey, "digest" | "things">>("survey", text);
    const terms = [...new Set(value.mentions.flatMap(({ bearers }) => bearers.map(({ term }) => term)))];
    const found = await this.#things(terms, this.#memory);
    if (this.#memory.digest !== digest) return this.survey(text);
    return { digest, ...value, things: new Map(found.flatMap((thing) => (thing ? [[thing.term, thing]] : []))) };
  }

  async lookUp(names: readonly string[]): Promise<Bearer[][]> {
    return (await this.#ask<Bearer[][]>("lookUp", names)).value;
  }

  async suggest(name: string): Promise<Value[]> {
    return (await this.#ask<Value[]>("suggest", name)).value;
  }

  async things(terms: readonly Term[]): Promise<(Thing | undefined)[]> {
    return this.#things(terms, await this.#current());
  }

  #things(terms: readonly Term[], { things }: Memory): Promise<(Thing | undefined)[]> {
    if (things.size > MAX_KEPT_THINGS) things.clear();
    const missing = terms.filter((term) => !things.has(term));
    if (missing.length > 0) {
      const asked = this.#ask<(Thing | null)[]>("things", missing);
      asked.catch(() => things.clear());
      for (const [index, term] of missing.entries()) {
        things.set(
          term,
          asked.then(({ value }) => value[index] ?? undefined),
        );
      }
    }
    return Promise.all(terms.map((term) => things.get(term)));
  }

  async match(pattern: Pattern, limit: number): Promise<Matches> {
    return (await this.#ask<Matches>("match", { ...pattern, limit: Math.min(limit, 2 ** 32) })).value;
  }

  async check(statements: readonly Statement[], options: CheckOptions = {}): Promise<Checked> {
    const { uniqueNames = true, reasoners = "either", accepted = [], certificates = true, budgetMs = 2000 } = options;
    const request = { statements, uniqueNames, reasoners, accepted, certificates, budgetMs: Math.ceil(budgetMs) };
    const { digest, value } = await this.#ask<Omit<Checked, "digest">>("check", request);
    return { digest, ...value };
  }

  async close(): Promise<void> {
    if (this.#memory.digest !== "") await this.#connection("close").catch(() => {});
  }
}

import type { Store } from "../ledger/contract.ts";
import { Refusal } from "../refusal.ts";
import type { Agent } from "./agent.ts";
import { Archive, type ArchiveParts } from "./archive.ts";
import { BootRequest, loadSlots } from "./boot.ts";
import { CHILD_LIMITS } from "./children.ts";
import { commitWork } from "./commit.ts";
import type { AgentSpace, Boot, Census, Hints, Soon, SpaceOptions, Transaction } from "./contract.ts";
import { AgentFault, NoLiveAgent, Rerun } from "./contract.ts";
import { Healer } from "./healer.ts";
import type { Pages } from "./pages.ts";
import { Residents } from "./residents.ts";
import { dumpSovereigns } from "./sovereigns.ts";
import { Request } from "./transaction.ts";
import { View } from "./view.ts";

export interface SpaceParts extends ArchiveParts {
  readonly pages: Pages;
  /** Milliseconds that only go up, from above 0. */
  readonly now: () => number;
  readonly limits?: Partial<typeof CHILD_LIMITS>;
}

/** Under the write lock only new damage makes a request run again. */
const MAX_ATTEMPTS = 8;
const AGAIN = Symbol("again");

interface Job<T, R extends Request> {
  readonly actor: string;
  readonly hints?: Hints;
  /** Runs before each attempt. */
  readonly prepare?: () => Promise<void>;
  readonly open: (attempt: number) => R;
  readonly body: (request: R) => Soon<T>;
}

export class Space implements AgentSpace {
  readonly numbers: Float64Array;
  readonly #view: View;
  readonly #commit: Store["commit"];
  readonly #openRequest = (attempt: number): Request => new Request(this.#view, attempt);
  #phase: "new" | "starting" | "serving" | "closed" = "new";
  #sweeping: Promise<void> | undefined;

  constructor(parts: SpaceParts, options: SpaceOptions) {
    const seed = Number.parseInt(parts.randomHex().slice(0, 7), 16);
    const residents = new Residents(parts.pages, options.declarations, seed, { ...CHILD_LIMITS, ...parts.limits });
    const archive = new Archive(parts, options.program);
    const healer = new Healer(residents, archive, options.onRepair);
    this.#view = new View({ residents, archive, healer, now: parts.now }, options);
    this.#commit = (commit) => parts.store.commit(commit);
    this.numbers = residents.numbers;
  }

  async start(initialise?: (boot: Boot) => Soon<void>): Promise<void> {
    if (this.#phase !== "new") throw new Error("the agent space was started twice");
    this.#phase = "starting";
    const view = this.#view;
    let rows: Awaited<ReturnType<typeof loadSlots>> = [];
    await this.#run<void, BootRequest>({
      actor: "program",
      prepare: async () => {
        rows = await loadSlots(view);
      },
      open: (attempt) => new BootRequest(view, attempt, rows),
      body: async (boot) => {
        boot.defineInitials();
        await initialise?.(boot);
        await boot.finish();
      },
    });
    view.residents.seal();
    if (this.#phase === "starting") this.#phase = "serving";
  }

  transact<T>(actor: string, body: (tx: Transaction) => Soon<T>, hints?: Hints): Promise<T> {
    if (this.#phase === "serving") return this.#run({ actor, open: this.#openRequest, body, hints });
    return Promise.reject(this.#phase === "closed" ? closed() : new Error("the agent space has not started"));
  }

  sweep(): Promise<void> {
    if (this.#phase !== "serving") return Promise.resolve();
    this.#sweeping ??= this.#sweep().finally(() => {
      this.#sweeping = undefined;
    });
    return this.#sweeping;
  }

  census(): Census {
    const { residents, healer } = this.#view;
    const { awake, sovereigns, staticCount } = residents.children;
    const agents = [
      ...residents.slots.map((_, slot) => residents.settle(slot)),
      ...awake.values(),
      ...sovereigns.values(),
    ];
    const count = (life: Agent["life"]): number => agents.filter((agent) => agent.life === life).length;
    return {
      live: count("Live"),
      static: count("Static") + staticCount,
      temp: count("Temp"),
      broken: count("Broken"),
      mappedBytes: residents.mappedBytes,
      repairs: healer.repairs,
    };
  }

  async close(): Promise<void> {
    if (this.#phase === "closed") return;
    this.#phase = "closed";
    await this.#sweeping?.catch(() => {});
    // A request that is still open would read zeros from here on.
    for (const watcher of this.#view.watchers) watcher.invalidate();
    this.#view.residents.close();
  }

  async #run<T, R extends Request>(job: Job<T, R>): Promise<T> {
    const { archive, healer } = this.#view;
    try {
      const first = await this.#attempt(job, 0, this.#commit);
      if (first !== AGAIN) return first;
      return await archive.store.withWriteLock(async (commit) => {
        for (let attempt = 1; attempt < MAX_ATTEMPTS; attempt++) {
          const result = await this.#attempt(job, attempt, commit);
          if (result !== AGAIN) return result;
        }
        const message = `memory was damaged again in each of ${MAX_ATTEMPTS} runs of the request`;
        throw new AgentFault("damaged", archive.program, message, "Check this machine's memory, and start again.");
      });
    } catch (error) {
      throw error instanceof AgentFault && error.kind === "damaged" && this.#isLifeless()
        ? new NoLiveAgent(`no agent of the program is left alive: ${error.message}`)
        : error;
    } finally {
      // The request's own outcome stands even if the disk is too full to record a repair.
      if (healer.hasWrites) await healer.flush().catch(() => {});
    }
  }

  async #attempt<T, R extends Request>(
    job: Job<T, R>,
    attempt: number,
    commit: Store["commit"],
  ): Promise<T | typeof AGAIN> {
    const view = this.#view;
    if (job.prepare) await job.prepare();
    if (view.residents.vault.failed.size > 0) await view.healer.healMemory();
    const constantsOnly = attempt === 0 && job.hints?.constantsOnly === true;
    if (!constantsOnly) await view.refresh();
    if (this.#phase === "closed") throw closed();
    const request = job.open(attempt);
    const { snapshot } = request;
    snapshot.constantsOnly = constantsOnly;
    view.watchers.add(snapshot);
    let committing = false;
    try {
      const soon = job.body(request);
      const result = soon instanceof Promise ? await soon : soon;
      if (!snapshot.isSound()) return AGAIN;
      if (request.changes.byAddress.size === 0 && request.notes.length === 0) return result;
      committing = true;
      return (await commitWork(view, request, job.actor, commit)) ? result : AGAIN;
    } catch (error) {
      // An error is a reply too, and may have come of bad bytes.
      if (error instanceof Rerun || (!committing && !snapshot.isSound())) return AGAIN;
      throw error;
    } finally {
      view.watchers.delete(snapshot);
    }
  }

  #isLifeless(): boolean {
    const { slots } = this.#view.residents;
    if (slots.length === 0 || slots.some((agent) => agent.life !== "Broken")) return false;
    const census = this.census();
    return census.live + census.static + census.temp === 0;
  }

  async #sweep(): Promise<void> {
    const view = this.#view;
    const { residents, healer } = view;
    // What another process forgot must leave this one's memory too, even if no request comes.
    await view.refresh();
    residents.demoteIdle(view.now());
    await dumpSovereigns(view, () => this.#phase === "closed");
    residents.vault.scrub();
    residents.vault.compact();
    await healer.healMemory();
    residents.vault.seal();
    await healer.flush();
  }
}

function closed(): Refusal {
  return new Refusal("the program has been closed");
}

import { existsSync } from "node:fs";
import type { Knowledge, TableOptions } from "../../vm/knowledge/contract.ts";
import type { Store } from "../../vm/ledger/contract.ts";
import { Refusal } from "../../vm/refusal.ts";
import type { Grounder, Grounds } from "../../vm/runtime/contract.ts";
import type { Runtime } from "../../vm/runtime/runtime.ts";
import { type Semantics, semanticsWith } from "../bytecode/semantics/index.ts";
import type { HostEffects } from "../host/effects/effects.ts";
import { isUrl, storePlace } from "../host/places.ts";
import type { Launch } from "./launch.ts";
import { graphLocation, graphSourcesOf, type Loaded } from "./load.ts";

/** Made on first need, and again after a failure, so that a full disk or a locked store is not for good. */
class Lazy<T> {
  private made: Promise<T> | undefined;
  private readonly make: () => Promise<T>;

  constructor(make: () => Promise<T>) {
    this.make = make;
  }

  get = (): Promise<T> => {
    this.made ??= this.make().catch((error: unknown) => {
      this.made = undefined;
      throw error;
    });
    return this.made;
  };

  async ifMade(): Promise<T | undefined> {
    return this.made?.catch(() => undefined);
  }
}

function mergeTables(tables: readonly TableOptions[]): TableOptions {
  return {
    keys: tables.flatMap(({ keys }) => keys ?? []),
    single: tables.flatMap(({ single }) => single ?? []),
    dates: tables.find(({ dates }) => dates)?.dates,
    decimal: tables.find(({ decimal }) => decimal)?.decimal,
  };
}

/** One launch of a program, with the parts of this machine that it uses. */
export class Instance {
  readonly loaded: Loaded;
  readonly launch: Launch;
  readonly id: string;
  readonly place: string;
  readonly store: Lazy<Store> = new Lazy(async () => {
    const { openStore } = await import("../host/store/open.ts");
    return openStore(this.place, { model: this.launch.model, indexInBackground: this.launch.lasting });
  });
  readonly runtime: Lazy<Runtime> = new Lazy(async () => (await import("./start.ts")).startRuntime(this));
  readonly effects: Lazy<HostEffects> = new Lazy(async () => {
    const [{ HostEffects }, { Permissions }] = await Promise.all([
      import("../host/effects/effects.ts"),
      import("../host/effects/permissions.ts"),
    ]);
    const secret = [this.place, storePlace(), process.env.TARDYGRADA_KEY_FILE ?? ""].filter(
      (place) => place && !place.includes("://") && place !== ":memory:",
    );
    return new HostEffects(
      new Permissions(this.launch.permissions ?? {}, this.loaded.folder, secret),
      this.loaded.folder,
    );
  });
  private readonly grounders = new Map<string, Promise<Grounder>>();
  private readonly knowledge: Knowledge[] = [];

  constructor(loaded: Loaded, launch: Launch) {
    this.loaded = loaded;
    this.launch = launch;
    this.id = launch.id ?? loaded.id;
    this.place = storePlace(launch.store);
  }

  /** The agent whose thresholds and graphs the built-in tools use: the one top-level agent, or else the root. */
  get mainAgent(): number {
    const top = this.loaded.program.agents.flatMap(({ parent, fork }, index) =>
      index > 0 && parent === 0 && !fork ? [index] : [],
    );
    return top.length === 1 ? top[0] : 0;
  }

  semantics(agent: number): Semantics {
    return semanticsWith({ ...this.loaded.program.agents[agent].settings, ...this.launch.settings });
  }

  grounder = (grounds: Grounds): Promise<Grounder> => {
    const declared = this.loaded.program.graphs.filter(({ name }) => grounds.graphs.includes(name));
    const given = grounds.launch ? (this.launch.graphs ?? []) : [];
    const key = JSON.stringify([declared.map(({ name }) => name), given]);
    if (!this.grounders.has(key)) {
      const sources = [
        ...declared.flatMap(({ files }) => files.map((file) => graphLocation(this.loaded, file))),
        ...given,
      ];
      this.grounders.set(
        key,
        this.openGrounder(
          [...new Set(sources)],
          mergeTables([...declared.map(({ table }) => table), this.launch.table ?? {}]),
        ),
      );
    }
    return this.grounders.get(key) as Promise<Grounder>;
  };

  /** Refuses a misspelt graph now, and not at the first claim. */
  requireGraphFiles(): void {
    const missing = graphSourcesOf(this.loaded, this.launch).find((source) => !isUrl(source) && !existsSync(source));
    if (missing) throw new Refusal(`cannot read the graph ${missing}: there is no such file`);
  }

  /** What the built-in tools check claims against: every graph of the program, outside its forks, and of the flags. */
  get grounds(): Grounds {
    const { agents, graphs } = this.loaded.program;
    const forks = agents.flatMap(({ address, fork }) => (fork ? [`${address}.`] : []));
    const names = graphs.map(({ name }) => name).filter((name) => !forks.some((fork) => name.startsWith(fork)));
    return { graphs: names, launch: true };
  }

  get hasGraph(): boolean {
    return this.grounds.graphs.length + (this.launch.graphs?.length ?? 0) > 0;
  }

  async close(): Promise<void> {
    await (await this.runtime.ifMade())?.close();
    await Promise.all(this.knowledge.map((each) => each.close()));
    await (await this.store.ifMade())?.close();
  }

  private async openGrounder(sources: readonly string[], table: TableOptions): Promise<Grounder> {
    const knowledge =
      sources.length > 0 ? (await import("../host/knowledge/open.ts")).openKnowledge(sources, table) : undefined;
    if (knowledge) this.knowledge.push(knowledge);
    const { openVerifier } = await import("../host/verifier.ts");
    return { verifier: openVerifier(knowledge), digest: async () => (await knowledge?.summary())?.digest };
  }
}

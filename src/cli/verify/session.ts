import type { GraphSummary, Knowledge } from "../../../vm/knowledge/contract.ts";
import type { Entry, Store } from "../../../vm/ledger/contract.ts";
import type { Verdict, Verifier, VerifyRequest } from "../../../vm/verify/contract.ts";
import { verdictEntry } from "../../../vm/verify/presentation.ts";
import { type Semantics, semanticsWith } from "../../bytecode/semantics/index.ts";
import { openKnowledge } from "../../host/knowledge/open.ts";
import { storePlace } from "../../host/places.ts";
import { openVerifier } from "../../host/verifier.ts";
import { EXIT, type Options } from "../command.ts";
import { graphSources, tableOptions } from "../commands/graph-options.ts";
import { settingsOf, shellCaller } from "../launch.ts";

export const EXIT_OF = { grounded: EXIT.yes, contradicted: EXIT.no, unknown: EXIT.unknown } as const;

/** The graph, thresholds and ledger that one `verify` command works with. */
export interface Session {
  readonly verifier: Verifier;
  readonly semantics: Semantics;
  readonly store: Store | undefined;
  /** The graph as it was first read. Undefined if there is none, or it did not answer in time. */
  readonly graph: GraphSummary | undefined;
  verify(request: VerifyRequest): Promise<Verdict>;
  /** Resolves once the verdicts are on disk. Empty under `--no-ledger`. */
  record(verdicts: readonly Verdict[]): Promise<Entry[]>;
}

async function load(options: Options): Promise<{ knowledge?: Knowledge; ready: Promise<GraphSummary | undefined> }> {
  const sources = graphSources(options);
  if (sources.length === 0) return { ready: Promise.resolve(undefined) };
  const bar = process.stderr.isTTY ? (await import("../../host/knowledge/progress-bar.ts")).progressBar() : undefined;
  const knowledge = openKnowledge(sources, { ...tableOptions(options), onProgress: bar?.update });
  const summary = knowledge.summary().finally(() => bar?.stop());
  const ready = summary.then(
    (graph) => {
      for (const warning of graph.warnings) process.stderr.write(`warning: ${warning}\n`);
      return graph;
    },
    // A graph that is only out of time gives each claim the verdict unknown.
    (error) => (error?.exitCode === EXIT.unknown ? undefined : Promise.reject(error)),
  );
  return { knowledge, ready };
}

export async function withSession<T>(options: Options, run: (session: Session) => Promise<T>): Promise<T> {
  const semantics = semanticsWith(settingsOf(options));
  const { knowledge, ready } = await load(options);
  let store: Store | undefined;
  const open = async (): Promise<void> => {
    if (options.ledger === false) return;
    store = await (await import("../../host/store/open.ts")).openStore(storePlace(options.store as string | undefined));
  };
  try {
    // The sidecar reads the graph while the store opens.
    for (const result of await Promise.allSettled([ready, open()]))
      if (result.status === "rejected") throw result.reason;
    const verifier = openVerifier(knowledge);
    const actor = shellCaller().name;
    return await run({
      verifier,
      semantics,
      store,
      graph: await ready,
      verify: (request) => verifier.verify(request, semantics),
      record: async (verdicts) =>
        store && verdicts.length > 0 ? store.append(verdicts.map((verdict) => verdictEntry(verdict, actor))) : [],
    });
  } finally {
    await Promise.all([knowledge?.close(), store?.close()]);
  }
}

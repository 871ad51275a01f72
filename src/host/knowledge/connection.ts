import { join, resolve } from "node:path";
import type { TableOptions } from "../../../vm/knowledge/contract.ts";
import { cacheFolder } from "../places.ts";
import { sharedSidecar } from "../sidecar/client.ts";
import type { Progress, Sidecar } from "../sidecar/contract.ts";

export interface KnowledgeOptions extends TableOptions {
  /** The folder that relative paths start from. Default: the working directory. */
  readonly base?: string;
  readonly onProgress?: (progress: Progress) => void;
  readonly sidecar?: Sidecar;
  /** For each query to an endpoint. Default: 10,000. */
  readonly endpointTimeoutMs?: number;
}

export interface Answer<Value> {
  readonly digest: string;
  readonly value: Value;
}

/** Asks the sidecar something about one graph. */
export type Connection = <Value>(method: string, argument?: unknown) => Promise<Answer<Value>>;

/** How the sidecar is told which files a request is about. */
export function filesSpec(sources: readonly string[], { base = ".", keys, single, dates, decimal }: KnowledgeOptions) {
  return {
    sources: sources.map((source) => resolve(base, source)),
    table: { keys: keys ?? [], single: single ?? [], dates, decimal },
    cache: resolve(join(cacheFolder(), "graphs")),
  };
}

export function connect(graph: object, { sidecar, onProgress }: KnowledgeOptions): Connection {
  return (method, argument = null) =>
    (sidecar ?? sharedSidecar()).request(`graph.${method}`, { graph, with: argument }, onProgress);
}

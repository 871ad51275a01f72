import type { Knowledge } from "../../../vm/knowledge/contract.ts";
import { connect, filesSpec, type KnowledgeOptions } from "./connection.ts";
import { LocalKnowledge } from "./local.ts";

export type { KnowledgeOptions };

/** Files, folders and SPARQL endpoints, as one graph. Nothing is read or started until the first question. */
export function openKnowledge(sources: readonly string[], options: KnowledgeOptions = {}): Knowledge {
  return new LocalKnowledge(connect(filesSpec(sources, options), options));
}

import type { Knowledge } from "../../../vm/knowledge/contract.ts";
import { isUrl } from "../places.ts";
import { connect, filesSpec, type KnowledgeOptions } from "./connection.ts";
import { EndpointKnowledge } from "./endpoint/knowledge.ts";
import { LocalKnowledge } from "./local.ts";

export type { KnowledgeOptions };

/** Files, folders and a SPARQL endpoint, as one graph. Nothing is read or started until the first question. */
export function openKnowledge(sources: readonly string[], options: KnowledgeOptions = {}): Knowledge {
  if (sources.some(isUrl)) return new EndpointKnowledge(sources, options);
  return new LocalKnowledge(connect(filesSpec(sources, options), options));
}

import { join } from "node:path";
import { afterAll } from "vitest";
import { semanticsWith } from "../../src/bytecode/semantics/index.ts";
import { openKnowledge } from "../../src/host/knowledge/open.ts";
import { openVerifier } from "../../src/host/verifier.ts";
import { ROOT, scratch } from "../support/cli.ts";

export const ATLAS = join(ROOT, "examples/atlas.ttl");
export const FIXTURES = join(import.meta.dirname, "fixtures");

process.env.TARDYGRADA_CACHE = scratch();
const opened = [];
afterAll(() => Promise.all(opened.map((knowledge) => knowledge.close())));

export function graph(path) {
  opened.push(openKnowledge([path]));
  return opened.at(-1);
}

/** A function from a claim, or a whole request, and threshold settings to the verdict. */
export function verifierOn(knowledge) {
  const verifier = openVerifier(knowledge);
  return (request, settings = {}) =>
    verifier.verify(
      typeof request === "string" ? { claim: request } : { claim: "", ...request },
      semanticsWith(settings),
    );
}

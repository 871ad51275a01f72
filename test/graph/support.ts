import { join } from "node:path";
import { afterAll, expect } from "vitest";
import { connect, filesSpec } from "../../src/host/knowledge/connection.ts";
import { openKnowledge } from "../../src/host/knowledge/open.ts";
import { sharedSidecar } from "../../src/host/sidecar/client.ts";
import { checkCertificate } from "../../vm/certificate/check.ts";
import { OWL, RDF, RDF_TYPE, RDFS, XSD } from "../../vm/knowledge/terms.ts";
import { scratch } from "../support/cli.ts";

export const EX = "http://example.org/";
const SPACES = { "": EX, rdf: RDF, rdfs: RDFS, owl: OWL, xsd: XSD };
export const PREFIXES = Object.entries(SPACES)
  .map(([prefix, space]) => `@prefix ${prefix}: <${space}> .`)
  .join(" ");

process.env.TARDYGRADA_CACHE = scratch();
afterAll(() => sharedSidecar().close());

/** `:a :p 5` as a triple. */
export function triple(text) {
  return text.match(/"[^"]*"\S*|\S+/g).map((word) => {
    if (word === "a") return RDF_TYPE;
    if (/^-?[\d.]+$/.test(word)) return `"${word}"^^${XSD}${word.includes(".") ? "decimal" : "integer"}`;
    return word.replace(/(^|\^\^)(\w*):/, (all, before, prefix) => (prefix in SPACES ? before + SPACES[prefix] : all));
  });
}

export function openFiles(files, options = {}, sources = Object.keys(files)) {
  const folder = scratch(files);
  const paths = sources.map((name) => join(folder, name));
  return Object.assign(openKnowledge(paths, options), { folder, paths });
}

/** The prefixes share the first line with the text, so that its line numbers hold. */
export function openTurtle(text) {
  return openFiles({ "graph.ttl": `${PREFIXES} ${text}` });
}

/** Asks what the `graph` commands ask, without a process for each question. */
export async function question(paths, method, argument) {
  const graph = { ...filesSpec(paths, {}), unreasoned: argument.mode === "complete" };
  const request = typeof argument === "string" ? argument : { budgetMs: 10_000, ...argument };
  return (await connect(graph, {})(method, request)).value;
}

/** One claim's finding. Any certificate that comes with it must be accepted, and no falsified copy may be. */
export async function find(knowledge, claim, options = {}) {
  const statement = typeof claim === "string" ? { triple: triple(claim) } : claim;
  const { findings, digest } = await knowledge.check([statement], options);
  const [{ status, certificate }] = findings;
  expect(certificate !== undefined).toBe(status === "entailed" || status === "refuted");
  if (certificate) {
    expect(certificate.goal.triple).toEqual(statement.triple);
    expectSound(certificate, digest);
  }
  return findings[0];
}

export function expectSound(certificate, digest = certificate.digest) {
  expect(checkCertificate(certificate, digest), JSON.stringify(certificate)).toEqual({ valid: true });
  for (const copy of falsified(certificate))
    expect(checkCertificate(copy, digest).valid, JSON.stringify(copy)).toBe(false);
}

/** Copies of a certificate, each with one premise, step or goal changed. */
function* falsified(certificate) {
  const { premises, steps = [], goal } = certificate;
  const forged = (terms) => [0, 1, 2].map((at) => terms.with(at, "urn:forged"));
  for (const [at, premise] of premises.entries()) {
    for (const triple of forged(premise.triple))
      yield { ...certificate, premises: premises.with(at, { ...premise, triple }) };
  }
  for (const [at, step] of steps.entries()) {
    if (step.from.length === 0) continue;
    const conclusions = step.triple ? forged(step.triple) : [["urn:a", "urn:b", "urn:c"]];
    const changes = [...conclusions.map((triple) => ({ triple })), { from: step.from.slice(1) }, { rule: "eq-ref" }];
    for (const change of changes) yield { ...certificate, steps: steps.with(at, { ...step, ...change }) };
  }
  if (goal.kind === "holds") yield { ...certificate, goal: { ...goal, kind: "fails" } };
  if (goal.kind === "fails") yield { ...certificate, goal: { ...goal, kind: "holds" } };
  if (certificate.distinct.length > 0) yield { ...certificate, distinct: [] };
}

import { expect } from "vitest";
import { reasonerIn } from "../../bench/dl/reasoner.ts";
import { checkCertificate } from "../../vm/certificate/check.ts";
import { scratch } from "../support/cli.ts";

export const EX = "http://example.org/";
export const reasoner = reasonerIn(scratch());

export const functional = (axioms) => `Prefix(:=<${EX}>)\nOntology(\n${axioms}\n)`;
export const turtle = (triples) => `@prefix : <${EX}> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
${triples}`;

const DECLARED =
  "Declaration(DataProperty(:p)) Declaration(DataProperty(:q)) Declaration(ObjectProperty(:r)) Declaration(ObjectProperty(:s))";
export const ontology = (axioms) => ({ "graph.ofn": functional(`${DECLARED} ${axioms}`) });

/** The answer, once its proof has been replayed. */
function certified(verdict, needsProof) {
  if (verdict.answer === needsProof) expect(checkCertificate(verdict.certificate)).toEqual({ valid: true });
  return verdict.answer;
}

export async function isConsistent(files) {
  return certified(await reasoner.consistency(typeof files === "string" ? ontology(files) : files), false);
}

export async function isEntailed(axioms, conclusion) {
  const verdict = await reasoner.entails(ontology(axioms), functional(conclusion));
  expect(verdict.conflicts).toEqual([]);
  return certified(verdict, true);
}

import { expect, test } from "vitest";
import { reasonerIn } from "../../bench/dl/reasoner.ts";
import { scratch } from "../support/cli.ts";
import { isConsistent, ontology, reasoner, turtle } from "./support.ts";

const nested = (depth) =>
  Array.from(
    { length: depth },
    (_, at) => `_:n${at} owl:complementOf ${at + 1 < depth ? `_:n${at + 1}` : ":B"} .`,
  ).join("\n");

const UNUSABLE = {
  "lacks a part": ":A rdfs:subClassOf [owl:someValuesFrom :B] .",
  "circular, or nested": ":A rdfs:subClassOf _:x . _:x owl:complementOf _:x .",
  "list in it is circular": ":A owl:unionOf _:x . _:x rdf:first :B; rdf:rest _:x .",
  "more than 256 deep": `:A rdfs:subClassOf _:n0 . ${nested(257)}`,
  "transitive or chained": ":r a owl:TransitiveProperty, owl:FunctionalProperty .",
  "depends on itself": ":r owl:propertyChainAxiom (:s :r :s) .",
  "not one that OWL 2": ":A owl:subClassOf :B .",
  "mixes classes with datatypes": ":A rdfs:subClassOf xsd:integer .",
  "whole number": ":A rdfs:subClassOf [owl:onProperty :r; owl:maxCardinality -1] .",
  "does not suit": ":p rdfs:range [owl:onDatatype xsd:integer; owl:withRestrictions ([xsd:length 2])] .",
  "no rdf:type": "[] owl:members (:A :B) .",
  SWRL: "[] a <http://www.w3.org/2003/11/swrl#Imp> .",
};

test.each(Object.entries(UNUSABLE))(
  "an axiom is reported, and leaves consistency open: %s",
  async (reason, triples) => {
    const verdict = await reasoner.consistency({ "graph.ttl": turtle(triples) });
    expect(verdict.answer).toBe(null);
    expect(verdict.ignored.map((axiom) => axiom.reason)).toEqual([expect.stringContaining(reason)]);
    expect(await isConsistent({ "graph.ttl": turtle(`${triples} :x a :X, :Y . :X owl:disjointWith :Y .`) })).toBe(
      false,
    );
  },
);

test.each([
  ":list rdf:first :a .",
  "[] owl:sourceIndividual :a; owl:assertionProperty :r; owl:targetIndividual :b .",
  "_:x :r _:y . _:y :r _:x .",
])("a conclusion that cannot be read is not entailed for lack of content: %s", async (conclusion) => {
  expect(await reasoner.entails({ "graph.ttl": turtle(":a a :A .") }, turtle(conclusion))).toMatchObject({
    answer: null,
  });
});

test("expressions may be nested 256 deep", async () => {
  expect(await isConsistent({ "graph.ttl": turtle(`:a a _:n0, [owl:complementOf :B] . ${nested(256)}`) })).toBe(false);
});

test("a thing may be given 2,048 neighbours, and no more", async () => {
  expect(await isConsistent("ClassAssertion(ObjectMinCardinality(2048 :r) :a)")).toBe(true);
  expect(await isConsistent("ClassAssertion(ObjectMinCardinality(2049 :r) :a)")).toBe(null);
});

test("a search that runs out of time is unknown", async () => {
  const holes = Array.from({ length: 40 }, (_, index) => `:hole${index}`).join(" ");
  const verdict = await reasonerIn(scratch(), 50).consistency(
    ontology(`ClassAssertion(ObjectMinCardinality(41 :r ObjectOneOf(${holes})) :a)`),
  );
  expect(verdict).toMatchObject({ answer: null, reason: expect.stringContaining("time") });
});

test("a literal where a thing belongs leaves consistency open", async () => {
  const verdict = await reasoner.consistency({
    "graph.ttl": turtle(':r a owl:ObjectProperty, owl:FunctionalProperty . :a :r "b" .'),
  });
  expect(verdict).toMatchObject({ answer: null, reason: expect.stringContaining("in place of a thing") });
});

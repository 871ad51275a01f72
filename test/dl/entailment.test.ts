import { expect, test } from "vitest";
import { subsumptions } from "../../bench/dl/taxonomy.ts";
import { EX, isConsistent, isEntailed, ontology, reasoner, turtle } from "./support.ts";

// Each conclusion needs every one of its axioms.
const CASES = {
  "reasoning by cases": [
    ["SubClassOf(:A ObjectUnionOf(:B :C))", "SubClassOf(:B :D)", "SubClassOf(:C :D)"],
    "SubClassOf(:A :D)",
  ],
  "an inverse role": [
    ["SubClassOf(:A ObjectSomeValuesFrom(:r :B))", "SubClassOf(:B ObjectAllValuesFrom(ObjectInverseOf(:r) :C))"],
    "SubClassOf(:A :C)",
  ],
  "an unfolded definition": [
    ["EquivalentClasses(:A ObjectAllValuesFrom(:r :B))", "SubClassOf(:C ObjectMaxCardinality(0 :r))"],
    "SubClassOf(:C :A)",
  ],
  "a cyclic definition": [
    ["EquivalentClasses(:A ObjectAllValuesFrom(:r :A))", "SubClassOf(:C ObjectMaxCardinality(0 :r))"],
    "SubClassOf(:C :A)",
  ],
  transitivity: [
    ["TransitiveObjectProperty(:r)", "SubClassOf(:A ObjectSomeValuesFrom(:r ObjectSomeValuesFrom(:r :B)))"],
    "SubClassOf(:A ObjectSomeValuesFrom(:r :B))",
  ],
  "a chain that its role opens": [
    [
      "SubObjectPropertyOf(ObjectPropertyChain(:r :s) :r)",
      "ObjectPropertyAssertion(:r :a :b)",
      "ObjectPropertyAssertion(:s :b :c)",
      "ObjectPropertyAssertion(:s :c :d)",
    ],
    "ObjectPropertyAssertion(:r :a :d)",
  ],
  "a chain that its role closes": [
    [
      "SubObjectPropertyOf(ObjectPropertyChain(:s :r) :r)",
      "ObjectPropertyDomain(:r :A)",
      "ObjectPropertyAssertion(:s :a :b)",
      "ObjectPropertyAssertion(:r :b :c)",
    ],
    "ClassAssertion(:A :a)",
  ],
  "a role inclusion": [
    ["SubObjectPropertyOf(:r :s)", "TransitiveObjectProperty(:s)"],
    "SubObjectPropertyOf(ObjectPropertyChain(:r :r :r) :s)",
  ],
  counting: [
    [
      "SubClassOf(:A ObjectMinCardinality(2 :r :B))",
      "SubClassOf(:A ObjectMinCardinality(2 :r :C))",
      "DisjointClasses(:B :C)",
    ],
    "SubClassOf(:A ObjectMinCardinality(4 :r))",
  ],
  "a functional role that leads back": [
    [
      "InverseFunctionalObjectProperty(:r)",
      "SubClassOf(:A ObjectSomeValuesFrom(:r ObjectSomeValuesFrom(ObjectInverseOf(:r) :B)))",
    ],
    "SubClassOf(:A :B)",
  ],
  "a nominal that bounds the domain": [
    ["SubClassOf(owl:Thing ObjectHasValue(:s :o))", "ClassAssertion(ObjectMaxCardinality(2 ObjectInverseOf(:s)) :o)"],
    "SubClassOf(:A ObjectMaxCardinality(2 :r))",
  ],
  "a self restriction": [["SubClassOf(:A ObjectHasSelf(:r))", "ObjectPropertyRange(:r :B)"], "SubClassOf(:A :B)"],
  asymmetry: [["AsymmetricObjectProperty(:r)"], "IrreflexiveObjectProperty(:r)"],
  "the universal role": [["ClassAssertion(ObjectAllValuesFrom(owl:topObjectProperty :B) :a)"], "SubClassOf(:A :B)"],
  "a key with few values": [
    [
      "HasKey(owl:Thing () (:p))",
      "ClassAssertion(DataSomeValuesFrom(:p DataIntersectionOf(xsd:nonNegativeInteger xsd:nonPositiveInteger)) :a)",
      'DataPropertyAssertion(:p :b "0"^^xsd:byte)',
    ],
    "SameIndividual(:a :b)",
  ],
  "a key as the conclusion": [["HasKey(:A (:r) (:p))", "SubClassOf(:B :A)"], "HasKey(:B (:r) (:p :q))"],
  "data properties": [["SubDataPropertyOf(:p :q)", "FunctionalDataProperty(:q)"], "FunctionalDataProperty(:p)"],
  "something that exists": [
    ["ClassAssertion(ObjectSomeValuesFrom(:r ObjectSomeValuesFrom(:s :B)) :a)"],
    "ObjectPropertyAssertion(:s _:x _:y) ClassAssertion(:B _:y)",
  ],
};

test.each(Object.entries(CASES))("%s", async (_, [axioms, conclusion]) => {
  expect(await isEntailed(axioms.join(" "), conclusion)).toBe(true);
  for (const index of axioms.keys())
    expect(await isEntailed(axioms.toSpliced(index, 1).join(" "), conclusion)).toBe(false);
});

test("a class that only has infinite models is satisfiable", async () => {
  const axioms =
    "InverseFunctionalObjectProperty(:r) SubClassOf(:A ObjectSomeValuesFrom(:r :A)) ClassAssertion(:A :a) ClassAssertion(ObjectMaxCardinality(0 ObjectInverseOf(:r)) :a)";
  expect(await isConsistent(axioms)).toBe(true);
  expect(
    await isConsistent(
      `${axioms} SubClassOf(:A ObjectHasValue(:s :o)) ClassAssertion(ObjectMaxCardinality(3 ObjectInverseOf(:s)) :o)`,
    ),
  ).toBe(false);
});

test("a conflict is explained by a minimal set of statements", async () => {
  const { conflicts } = await reasoner.consistency({
    "graph.ttl": turtle(
      ":a a :A, :B, :X . :A rdfs:subClassOf :B, :X . :B rdfs:subClassOf :C . :X rdfs:subClassOf :Y . :A owl:disjointWith :C . :b a :C .",
    ),
  });
  expect(conflicts[0].minimal).toBe(true);
  expect(conflicts[0].statements).toHaveLength(4);
});

test("a conflict is found among thousands of things that each have a choice to make", async () => {
  const schema =
    ":P owl:disjointUnionOf (:L :R) . :L rdfs:subClassOf [owl:onProperty :next; owl:allValuesFrom :R] . :R rdfs:subClassOf [owl:onProperty :next; owl:allValuesFrom :L] .";
  const ring = (name, size) =>
    Array.from({ length: size }, (_, at) => `:${name}_${at} a :P; :next :${name}_${(at + 1) % size} .`).join("\n");
  const even = Array.from({ length: 1000 }, (_, name) => ring(`even${name}`, 4)).join("\n");
  expect(await isConsistent({ "graph.ttl": turtle(schema + even) })).toBe(true);
  expect(await isConsistent({ "graph.ttl": turtle(schema + even + ring("odd", 5)) })).toBe(false);
});

test("a datatype stands for its definition", async () => {
  const definition = 'DatatypeDefinition(:small DatatypeRestriction(xsd:integer xsd:maxExclusive "0"^^xsd:integer))';
  expect(
    await isEntailed(`${definition} DataPropertyRange(:p :small)`, "DataPropertyRange(:p xsd:negativeInteger)"),
  ).toBe(true);
  expect(await isEntailed(`${definition} DataPropertyRange(:p :small)`, "DataPropertyRange(:p xsd:byte)")).toBe(false);
});

test("an EL ontology whose tree models are huge is decided", async () => {
  // Each node learns from its descendants how far they go, so it is long before two nodes look alike.
  const branches = Array.from(
    { length: 6 },
    (_, at) => `SubClassOf(:A ObjectSomeValuesFrom(:r ObjectIntersectionOf(:A :B${at} :N0)))`,
  );
  const counters = Array.from({ length: 12 }, (_, at) => `SubClassOf(ObjectSomeValuesFrom(:r :N${at}) :N${at + 1})`);
  const axioms = [...branches, ...counters].join(" ");
  expect(await isEntailed(axioms, "SubClassOf(:A :B0)")).toBe(false);
  expect(await isEntailed(axioms, "SubClassOf(:A :N12)")).toBe(true);
});

test("classification finds what follows by cases, through nominals and from facts", async () => {
  const taxonomy = await reasoner.classify(
    ontology(`SubClassOf(:A ObjectUnionOf(:B :C)) SubClassOf(:B :D) SubClassOf(:C :D) SubClassOf(:E ObjectOneOf(:e)) ClassAssertion(:F :e)
      SubClassOf(:G ObjectIntersectionOf(:A ObjectComplementOf(:D)))`),
  );
  expect(subsumptions(taxonomy).map((pair) => pair.replaceAll(EX, ""))).toEqual([
    "A D",
    "B D",
    "C D",
    "E F",
    "G unsatisfiable",
  ]);
});

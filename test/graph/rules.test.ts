import { describe, expect, test } from "vitest";
import { RULES } from "../../vm/certificate/rules.ts";
import { expectSound, find, openTurtle, question } from "./support.ts";

const on = (property, rest) => `[ a owl:Restriction ; owl:onProperty ${property} ; ${rest} ]`;
const named = (name, property, rest) => `${name} owl:onProperty ${property} ; ${rest} .`;
const narrow = (kind, one, other) =>
  `${named(":C", ...one.with(1, `owl:${kind} ${one[1]}`))} ${named(":D", ...other.with(1, `owl:${kind} ${other[1]}`))}`;

/** A rule, a graph, and a triple that follows by that rule. */
const ENTAILED = [
  ["eq-ref", ":a :p :b .", ":a owl:sameAs :a"],
  ["eq-sym", ":a owl:sameAs :b .", ":b owl:sameAs :a"],
  ["eq-trans", ":a owl:sameAs :b . :b owl:sameAs :c .", ":a owl:sameAs :c"],
  ["eq-rep-s", ":a owl:sameAs :b ; :p 1 .", ":b :p 1"],
  ["eq-rep-p", ":p owl:sameAs :q . :a :p :b .", ":a :q :b"],
  ["eq-rep-o", ":a :p :b . :b owl:sameAs :c .", ":a :p :c"],
  ["eq-diff-sym", ":a owl:differentFrom :b .", ":b owl:differentFrom :a"],
  ["dt-eq", ":a :p 4.50 .", ":a :p 4.5"],
  ["prp-dom", ":p rdfs:domain :C . :a :p 1 .", ":a a :C"],
  ["prp-rng", ":p rdfs:range :C . :a :p :b .", ":b a :C"],
  ["prp-fp", ":p a owl:FunctionalProperty . :a :p :b , :c .", ":b owl:sameAs :c"],
  ["prp-ifp", ':p a owl:InverseFunctionalProperty . :a :p "x" . :b :p "x" .', ":a owl:sameAs :b"],
  ["prp-symp", ":p a owl:SymmetricProperty . :a :p :b .", ":b :p :a"],
  ["prp-trp", ":p a owl:TransitiveProperty . :a :p :b . :b :p :c . :c :p :d .", ":a :p :d"],
  ["prp-spo1", ":p rdfs:subPropertyOf :q . :a :p :b .", ":a :q :b"],
  ["prp-spo2", ":r owl:propertyChainAxiom (:p :q :p) . :a :p :b . :b :q :c . :c :p :d .", ":a :r :d"],
  ["prp-eqp1", ":p owl:equivalentProperty :q . :a :p :b .", ":a :q :b"],
  ["prp-eqp2", ":p owl:equivalentProperty :q . :a :q :b .", ":a :p :b"],
  ["prp-inv1", ":p owl:inverseOf :q . :a :p :b .", ":b :q :a"],
  ["prp-inv2", ":p owl:inverseOf :q . :a :q :b .", ":b :p :a"],
  ["prp-key", ":C owl:hasKey (:p :q) . :a a :C ; :p 1 ; :q 2 . :b a :C ; :p 1 ; :q 2 .", ":a owl:sameAs :b"],
  ["cls-thing", "owl:Thing rdfs:subClassOf :D . :a a :C .", ":a a :D"],
  ["cls-thing1", ":a :p :b .", ":a a owl:Thing"],
  ["cls-int1", ":C owl:intersectionOf (:D :E) . :a a :D , :E .", ":a a :C"],
  ["cls-int2", ":C owl:intersectionOf (:D :E) . :a a :C .", ":a a :E"],
  ["cls-uni", ":C owl:disjointUnionOf (:D :E) . :a a :E .", ":a a :C"],
  ["cls-oo", ":C owl:oneOf (:a :b) .", ":b a :C"],
  ["cls-svf1", `${on(":p", "owl:someValuesFrom :D")} rdfs:subClassOf :C . :a :p [ a :D ] .`, ":a a :C"],
  ["cls-svf2", `${on(":p", "owl:someValuesFrom owl:Thing")} rdfs:subClassOf :C . :a :p :b .`, ":a a :C"],
  ["cls-svf-dt", `${on(":p", "owl:someValuesFrom xsd:byte")} rdfs:subClassOf :C . :a :p 127 .`, ":a a :C"],
  ["cls-avf", `:a a ${on(":p", "owl:allValuesFrom :D")} ; :p :b .`, ":b a :D"],
  ["cls-hv1", `:a a ${on(":p", "owl:hasValue :b")} .`, ":a :p :b"],
  ["cls-hv2", `${on(":p", "owl:hasValue 5")} rdfs:subClassOf :C . :a :p 5.0 .`, ":a a :C"],
  ["cls-self1", `:a a ${on(":p", "owl:hasSelf true")} .`, ":a :p :a"],
  ["cls-self2", `${on(":p", "owl:hasSelf true")} rdfs:subClassOf :C . :a :p :a .`, ":a a :C"],
  ["cls-maxc2", `:a a ${on(":p", "owl:cardinality 1")} ; :p :b , :c .`, ":b owl:sameAs :c"],
  [
    "cls-maxqc3",
    `:a a ${on(":p", "owl:maxQualifiedCardinality 1 ; owl:onClass :D")} ; :p :b , :c . :b a :D . :c a :D .`,
    ":b owl:sameAs :c",
  ],
  [
    "cls-maxqc4",
    `:a a ${on(":p", "owl:qualifiedCardinality 1 ; owl:onClass owl:Thing")} ; :p :b , :c .`,
    ":b owl:sameAs :c",
  ],
  ["cax-sco", ":narrower rdfs:subPropertyOf rdfs:subClassOf . :C :narrower :D . :a a :C .", ":a a :D"],
  ["cax-eqc1", ":C owl:equivalentClass :D . :a a :C .", ":a a :D"],
  ["cax-eqc2", ":C owl:equivalentClass :D . :a a :D .", ":a a :C"],
  ["scm-cls1", ":C a owl:Class .", ":C rdfs:subClassOf :C"],
  ["scm-cls2", ":C a owl:Class .", ":C owl:equivalentClass :C"],
  ["scm-cls3", ":C a owl:Class .", ":C rdfs:subClassOf owl:Thing"],
  ["scm-cls4", ":C a owl:Class .", "owl:Nothing rdfs:subClassOf :C"],
  ["scm-sco", ":C rdfs:subClassOf :D . :D rdfs:subClassOf :E .", ":C rdfs:subClassOf :E"],
  ["scm-eqc1", ":C owl:equivalentClass :D .", ":C rdfs:subClassOf :D"],
  ["scm-eqc2", ":C rdfs:subClassOf :D . :D rdfs:subClassOf :C .", ":C owl:equivalentClass :D"],
  ["scm-eqc3", ":C owl:equivalentClass :D .", ":D rdfs:subClassOf :C"],
  ["scm-op1", ":p a owl:ObjectProperty .", ":p rdfs:subPropertyOf :p"],
  ["scm-op2", ":p a owl:ObjectProperty .", ":p owl:equivalentProperty :p"],
  ["scm-dp1", ":p a owl:DatatypeProperty .", ":p rdfs:subPropertyOf :p"],
  ["scm-dp2", ":p a owl:DatatypeProperty .", ":p owl:equivalentProperty :p"],
  ["scm-spo", ":p rdfs:subPropertyOf :q . :q rdfs:subPropertyOf :r .", ":p rdfs:subPropertyOf :r"],
  ["scm-eqp1", ":p owl:equivalentProperty :q .", ":p rdfs:subPropertyOf :q"],
  ["scm-eqp2", ":p rdfs:subPropertyOf :q . :q rdfs:subPropertyOf :p .", ":p owl:equivalentProperty :q"],
  ["scm-eqp3", ":p owl:equivalentProperty :q .", ":q rdfs:subPropertyOf :p"],
  ["scm-dom1", ":p rdfs:domain :C . :C rdfs:subClassOf :D .", ":p rdfs:domain :D"],
  ["scm-dom2", ":q rdfs:domain :C . :p rdfs:subPropertyOf :q .", ":p rdfs:domain :C"],
  ["scm-rng1", ":p rdfs:range :C . :C rdfs:subClassOf :D .", ":p rdfs:range :D"],
  ["scm-rng2", ":q rdfs:range :C . :p rdfs:subPropertyOf :q .", ":p rdfs:range :C"],
  ["scm-int", ":C owl:intersectionOf (:D :E) .", ":C rdfs:subClassOf :E"],
  ["scm-uni", ":C owl:unionOf (:D :E) .", ":E rdfs:subClassOf :C"],
  ["scm-hv", `${narrow("hasValue", [":p", ":v"], [":q", ":v"])} :p rdfs:subPropertyOf :q .`, ":C rdfs:subClassOf :D"],
  ["scm-svf1", `${narrow("someValuesFrom", [":p", ":E"], [":p", ":F"])} :E rdfs:subClassOf :F . :a a :C .`, ":a a :D"],
  [
    "scm-svf2",
    `${narrow("someValuesFrom", [":p", ":E"], [":q", ":E"])} :p rdfs:subPropertyOf :q .`,
    ":C rdfs:subClassOf :D",
  ],
  [
    "scm-avf1",
    `${narrow("allValuesFrom", [":p", ":E"], [":p", ":F"])} :E rdfs:subClassOf :F .`,
    ":C rdfs:subClassOf :D",
  ],
  [
    "scm-avf2",
    `${narrow("allValuesFrom", [":p", ":E"], [":q", ":E"])} :p rdfs:subPropertyOf :q .`,
    ":D rdfs:subClassOf :C",
  ],
];

const denied = (target) => `[] owl:sourceIndividual :a ; owl:assertionProperty :p ; ${target} .`;

/** A rule, a graph, and a triple that contradicts it by that rule. */
const REFUTED = [
  ["eq-diff1", ":a owl:differentFrom :b .", ":a owl:sameAs :b"],
  ["eq-diff2", "[] a owl:AllDifferent ; owl:distinctMembers (:a :b :c) .", ":c owl:sameAs :a"],
  ["eq-irp", ":a :p :b .", ":a owl:differentFrom :a"],
  ["unique-names", ":p a owl:FunctionalProperty . :a :p :b .", ":a :p :c"],
  ["prp-fp-diff", ":p a owl:FunctionalProperty . :a :p 1 .", ":a :p 2"],
  ["prp-fp-names", ":p a owl:FunctionalProperty , <urn:tardygrada:SingleValued> . :a :p :b .", ":a :p :c"],
  ["prp-irp", ":p a owl:IrreflexiveProperty .", ":a :p :a"],
  ["prp-asyp", ":p a owl:AsymmetricProperty . :a :p :b .", ":b :p :a"],
  ["prp-pdw", ":p owl:propertyDisjointWith :q . :a :p :b .", ":a :q :b"],
  ["prp-adp", "[] a owl:AllDisjointProperties ; owl:members (:p :q :r) . :a :r :b .", ":a :p :b"],
  ["prp-npa1", denied("owl:targetIndividual :b"), ":a :p :b"],
  ["prp-npa2", denied("owl:targetValue 5"), ":a :p 5.0"],
  ["prp-bottom1", ":p rdfs:subPropertyOf owl:bottomObjectProperty .", ":a :p :b"],
  ["prp-bottom2", ":p rdfs:subPropertyOf owl:bottomDataProperty .", ":a :p 1"],
  ["cls-nothing2", ":C rdfs:subClassOf owl:Nothing .", ":a a :C"],
  ["cls-com", ":C owl:complementOf :D . :a a :D .", ":a a :C"],
  ["cls-maxc1", `:a a ${on(":p", "owl:maxCardinality 0")} .`, ":a :p :b"],
  ["cls-maxc-diff", `:a a ${on(":p", "owl:maxCardinality 1")} ; :p "x" .`, ':a :p "y"'],
  ["cls-maxqc1", `:a a ${on(":p", "owl:maxQualifiedCardinality 0 ; owl:onClass :D")} . :b a :D .`, ":a :p :b"],
  ["cls-maxqc2", `:a a ${on(":p", "owl:maxQualifiedCardinality 0 ; owl:onClass owl:Thing")} .`, ":a :p :b"],
  ["cax-dw", ":C owl:disjointWith :D . :a a :D .", ":a a :C"],
  ["cax-dju", ":U owl:disjointUnionOf (:C :D) . :a a :D .", ":a a :C"],
  ["cax-adc", "[] a owl:AllDisjointClasses ; owl:members (:C :D :E) . :a a :E .", ":a a :C"],
];

/** A rule, and a graph that is inconsistent by that rule. */
const INCONSISTENT = [
  ["dt-not-type", ':p rdfs:range xsd:integer . :a :p "five" .'],
  ["cls-avf-dt", `:a a ${on(":p", "owl:allValuesFrom xsd:byte")} ; :p 128 .`],
  ["eq-diff3", "[] a owl:AllDifferent ; owl:members (:a :b :a) ."],
];

const rulesOf = ({ certificate }) => certificate.steps.map(({ rule }) => rule);

describe("each rule fires, and the checker accepts its proof and no forgery of it", () => {
  test.each(ENTAILED)("%s", async (rule, graph, claim) => {
    const finding = await find(openTurtle(graph), claim, { reasoners: "sketch", uniqueNames: false });
    expect(finding.status).toBe("entailed");
    expect(rulesOf(finding)).toContain(rule);
  });

  test.each(REFUTED)("%s", async (rule, graph, claim) => {
    const finding = await find(openTurtle(graph), claim, { reasoners: "sketch" });
    expect(finding.status).toBe("refuted");
    expect(rulesOf(finding)).toContain(rule);
  });

  test.each(INCONSISTENT)("%s", async (rule, graph) => {
    const verdict = await question(openTurtle(graph).paths, "consistency", { mode: "sketch" });
    expect(verdict.answer).toBe(false);
    expect(rulesOf(verdict)).toContain(rule);
    expectSound(verdict.certificate);
  });

  test("no rule of the checker is left untried", () => {
    const tried = [...ENTAILED, ...REFUTED, ...INCONSISTENT].map(([rule]) => rule);
    expect(tried.toSorted()).toEqual(Object.keys(RULES).toSorted());
  });
});

test.each([
  [
    "a key's other value differs",
    ":C owl:hasKey (:p :q) . :a a :C ; :p 1 ; :q 2 . :b a :C ; :p 1 ; :q 3 .",
    ":a owl:sameAs :b",
  ],
  ["a chain is out of order", ":r owl:propertyChainAxiom (:p :q) . :a :q :b . :b :p :c .", ":a :r :c"],
  ["an intersection lacks a member", ":C owl:intersectionOf (:D :E) . :a a :D .", ":a a :C"],
  ["a union says not which", ":C owl:unionOf (:D :E) . :a a :C .", ":a a :D"],
  ["two values are allowed", `:a a ${on(":p", "owl:maxCardinality 2")} ; :p :b , :c .`, ":b owl:sameAs :c"],
  ["a value is too large", `${on(":p", "owl:someValuesFrom xsd:byte")} rdfs:subClassOf :C . :a :p 128 .`, ":a a :C"],
  ["a list runs in a circle", ":C owl:unionOf _:l . _:l rdf:first :D ; rdf:rest _:l . :a a :D .", ":a a :C"],
])("nothing follows when %s", async (_, graph, claim) => {
  expect((await find(openTurtle(graph), claim, { reasoners: "sketch", uniqueNames: false })).status).toBe("unknown");
});

test("up to 256 things may be made the same", async () => {
  const sharing = (count) =>
    openTurtle(
      `:mail a owl:InverseFunctionalProperty . ${Array.from({ length: count }, (_, at) => `:n${at} :mail "none" .`).join(" ")}`,
    );
  expect((await sharing(256).summary()).inferred).toBe(256 * 255);
  await expect(sharing(257).summary()).rejects.toThrow(/limit of 256 things the same as http:\/\/example.org\/n0/);
});

test("a query's brackets may be nested 200 deep", async () => {
  const { paths } = openTurtle(":a :p :b .");
  const nested = (depth) => question(paths, "query", `ASK ${"{".repeat(depth)} ?s ?p ?o ${"}".repeat(depth)}`);
  expect((await nested(200)).boolean).toBe(true);
  await expect(nested(201)).rejects.toThrow(/limit of 200/);
});

test("a chain of 14 properties is followed, and a longer one is reported", async () => {
  const chained = (length) => openTurtle(`:r owl:propertyChainAxiom (${":p ".repeat(length)}) . :a :p :a .`);
  expect((await find(chained(14), ":a :r :a", { reasoners: "sketch" })).status).toBe("entailed");
  expect(await question(chained(15).paths, "consistency", { mode: "sketch" })).toMatchObject({
    answer: null,
    ignoredCount: 1,
  });
});

test("a query may have 5,000 operators and patterns", async () => {
  const { paths } = openTurtle(":a :p :b .");
  const sum = (count) => question(paths, "query", `ASK { FILTER(1${" + 1".repeat(count - 1)} > 0) }`);
  expect((await sum(5000)).boolean).toBe(true);
  await expect(sum(5001)).rejects.toThrow(/limit of 5000/);
});

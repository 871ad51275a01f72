import { describe, expect, test } from "vitest";
import { EX, find, openTurtle, triple } from "./support.ts";

const ATLAS = `
:capital a owl:FunctionalProperty ; rdfs:domain :Country ; rdfs:range :City .
:population a owl:FunctionalProperty . :motto a owl:FunctionalProperty . :founded a owl:FunctionalProperty .
:length a owl:FunctionalProperty . :borders a owl:SymmetricProperty . :City owl:disjointWith :Country .
:Ardor :capital :Pell ; :population 1200 ; :borders :Brume ; :motto "Onward" ; :founded "1901-05-06"^^xsd:date .
:Pell owl:sameAs :Pellburg . :Lume a :City . :Wend :length "12.0"^^:kilometre .
`;
const atlas = openTurtle(ATLAS);
const said = (text, more = {}) => ({ triple: triple(text), ...more });

describe("a claim is tried as a hypothesis", () => {
  test.each([
    [":Ardor :capital :Pell", "entailed"],
    [":Ardor :capital :Pellburg", "entailed"],
    [":Brume :borders :Ardor", "entailed"],
    [":Ardor :capital :Lume", "refuted"],
    [":Ardor :capital :Nowhere", "refuted"],
    [":Pell :capital :Ardor", "refuted"],
    [":Brume :capital :Lume", "unknown"],
    [":Ardor :population 1200.00", "entailed"],
    [':Ardor :population "1.2e3"^^xsd:double', "entailed"],
    [":Ardor :population 1201", "refuted"],
    [':Ardor :population "1200"', "unknown"],
    [':Ardor :motto "Backward"', "refuted"],
    [':Ardor :motto "onward"', "unknown"],
    [':Ardor :founded "1901-06-05"^^xsd:date', "refuted"],
    [':Ardor :founded "1901"^^xsd:gYear', "unknown"],
    [':Wend :length "12"^^:kilometre', "entailed"],
    [':Wend :length "13"^^:kilometre', "refuted"],
    [':Wend :length "12000"^^:metre', "unknown"],
    ['"text" :capital :Pell', "unknown"],
  ])("%s is %s, and its denial the opposite", async (claim, status) => {
    expect((await find(atlas, claim)).status).toBe(status);
    const opposite = { entailed: "refuted", refuted: "entailed", unknown: "unknown" }[status];
    expect((await find(atlas, said(claim, { negated: true }))).status).toBe(opposite);
  });

  test("it leaves no trace", async () => {
    const before = await atlas.match({}, 1000);
    await atlas.check([said(":Brume :capital :Lume"), said(":New :borders :Ardor")]);
    expect(await atlas.match({}, 1000)).toEqual(before);
    expect((await find(atlas, ":Brume a :Country")).status).toBe("unknown");
  });

  test("evidence gives the statements, facts first, with their lines", async () => {
    const { evidence, decidedBy } = await find(atlas, ":Pell a :City");
    expect(decidedBy).toEqual(["sketch"]);
    expect(evidence.map(({ text, file, line, axiom }) => [text, file, line, axiom])).toEqual([
      ["Ardor capital Pell", "graph.ttl", 5, false],
      ["capital has values only in City", "graph.ttl", 2, true],
    ]);
  });

  test("a proof that needs unique names says so, and there is none without them", async () => {
    const finding = await find(atlas, ":Ardor :capital :Lume");
    expect(finding.usesUniqueNames).toBe(true);
    expect(finding.certificate.distinct.flat()).toContain(`${EX}Lume`);
    expect((await find(atlas, ":Ardor :population 5")).usesUniqueNames).toBe(false);
    expect((await find(atlas, ":Ardor :capital :Lume", { uniqueNames: false })).status).toBe("unknown");
  });

  test("a value is the sole one only where the schema allows one", async () => {
    expect((await find(atlas, said(":Ardor :population 1200.0", { sole: true }))).certificate.goal.kind).toBe("sole");
    expect((await find(atlas, said(":Ardor :borders :Brume", { sole: true }))).status).toBe("unknown");
  });

  test("a guessed datatype is no ground for a refutation", async () => {
    const graph = openTurtle(
      ":code rdfs:range xsd:string . :C rdfs:subClassOf [ owl:unionOf (:D :E) ] . :a :code '7' .",
    );
    expect((await find(graph, ":a :code 7")).status).toBe("unknown");
  });
});

describe("two reasoners", () => {
  const pets = openTurtle(`
    :Pet rdfs:subClassOf [ a owl:Class ; owl:unionOf (:Cat :Dog) ] .
    :Cat rdfs:subClassOf :Mammal . :Dog rdfs:subClassOf :Mammal . :Fish owl:disjointWith :Mammal .
    :rex a :Pet . :tom a :Cat .`);

  test("the complete one decides what the rules cannot", async () => {
    expect(await find(pets, ":rex a :Mammal")).toMatchObject({ status: "entailed", decidedBy: ["complete"] });
    expect(await find(pets, ":rex a :Fish")).toMatchObject({ status: "refuted", decidedBy: ["complete"] });
    expect(await find(pets, ":rex a :Cat")).toMatchObject({ status: "unknown", why: "silent" });
    expect((await find(pets, ":rex a :Mammal", { reasoners: "sketch" })).status).toBe("unknown");
  });

  test("both can be required", async () => {
    expect((await find(pets, ":tom a :Mammal", { reasoners: "both" })).decidedBy).toEqual(["sketch", "complete"]);
    expect((await find(pets, ":rex a :Mammal", { reasoners: "both" })).status).toBe("unknown");
  });

  test("out of budget is unknown", async () => {
    expect(await find(pets, ":rex a :Mammal", { budgetMs: 0 })).toMatchObject({ status: "unknown", why: "timeout" });
  });
});

describe("statements together", () => {
  const joint = async (statements, accepted = []) => (await atlas.check(statements, { accepted })).joint;

  test("two that are each possible may clash", async () => {
    const statements = [said(":Brume :population 1"), said(":Ardor :capital :Pell"), said(":Brume :population 2")];
    expect(await joint(statements)).toMatchObject({ status: "inconsistent", statements: [0, 2] });
    expect((await joint(statements.slice(0, 2))).status).toBe("consistent");
  });

  test("one may clash with what was accepted, or with its denial", async () => {
    const accepted = [said(":Ardor :capital :Pell"), said(":Brume :capital :Lume")];
    expect(await joint([said(":Brume a :City")], accepted)).toMatchObject({ statements: [0], accepted: [1] });
    expect(await joint([said(":Brume a :Country", { negated: true })], accepted)).toMatchObject({ accepted: [1] });
  });

  test("what was accepted proves nothing, and its own clashes are not held against a new claim", async () => {
    const accepted = [said(":Brume :population 1"), said(":Brume :population 2")];
    expect((await find(atlas, ":Brume :population 1", { accepted })).status).toBe("unknown");
    expect((await joint([said(":Ardor :capital :Pell")], accepted)).status).toBe("consistent");
  });
});

describe("an inconsistent graph", () => {
  const torn = openTurtle(`${ATLAS} :Lume a :Country . :Brume :population 5 , 6 , 7 .`);

  test.each([":Lume a :Country", ":Lume a :City", ":Brume :population 7", ":Brume :population 8"])(
    "contests %s",
    async (claim) => expect((await find(torn, claim)).status).toBe("contested"),
  );

  test("explains the conflict by a minimal set", async () => {
    const { conflict } = await find(torn, ":Lume a :Country");
    expect(conflict.map(({ text }) => text).toSorted()).toEqual([
      "City is disjoint with Country",
      "Lume is a City",
      "Lume is a Country",
    ]);
  });

  test("still answers the rest, and does not ground everything", async () => {
    expect((await find(torn, ":Ardor :capital :Pell")).status).toBe("entailed");
    expect((await find(torn, ":Ardor :population 5")).status).toBe("refuted");
    expect((await find(torn, ":Ardor :borders :Wend")).status).toBe("unknown");
  });

  test("contests a conflict that only the complete reasoner can see", async () => {
    const odd = openTurtle(`
      :Pet rdfs:subClassOf [ a owl:Class ; owl:unionOf (:Cat :Dog) ] . :Fish owl:disjointWith :Cat , :Dog .
      :nemo a :Pet , :Fish ; :age 2 . :dory a :Pet , :Fish . :rex a :Pet .`);
    expect((await find(odd, ":nemo a :Fish")).conflict).toHaveLength(5);
    expect((await find(odd, ":dory a :Pet")).status).toBe("contested");
    expect((await find(odd, ":nemo :age 2")).status).toBe("entailed");
    expect((await find(odd, ":nemo a :Bird")).status).toBe("unknown");
    expect((await find(odd, ":rex a :Fish")).status).toBe("refuted");
  });

  test("does not pass facts between two names that only a second value made one", async () => {
    const twice = openTurtle(":boss a owl:FunctionalProperty . :ann :boss :bob , :cy . :bob :age 50 .");
    expect((await find(twice, ":cy :age 50")).status).toBe("contested");
    expect((await find(twice, ":cy :age 50", { uniqueNames: false })).status).toBe("entailed");
  });
});

describe("names", () => {
  const places = openTurtle(`
    :x1 rdfs:label "Île-de-Brume" ; :twin :x2 . :x2 :name "Große Wend" ; :abbrev "G.W." .
    :Pell_Bay a :Bay . :NorthLume a :Bay . :x3 rdfs:label "Tarn (river)" . :x4 rdfs:label "Tarn" .
    <urn:tarn> a owl:Ontology . :x5 rdfs:label "Route 1.5" . :weight rdfs:label "mass" ; a owl:DatatypeProperty ; rdfs:domain :Bay .
    :Bay rdfs:subClassOf :Water . :hub :has ${Array.from({ length: 40 }, (_, at) => `:part${at}`).join(" , ")} .`);
  const bearers = async (name) =>
    (await places.lookUp([name]))[0].map(({ term, kind }) => `${term.slice(EX.length)} ${kind}`);

  test.each([
    ["ile de brume", ["x1 label"]],
    ["GROSSE WEND", ["x2 label"]],
    ["gw", ["x2 alias"]],
    ["pell bay", ["Pell_Bay iri"]],
    ["North Lume", ["NorthLume iri"]],
    ["Tarn", ["x4 label", "x3 short"]],
    ["Ta rn", []],
    ["Route 15", []],
    ["Bay", []],
  ])("%s", async (name, expected) => expect(await bearers(name)).toEqual(expected));

  test("a survey gives offsets into the text, the things, and the edges among them", async () => {
    const text = "😀 Île de Brume is twinned with G.W.\ud800";
    const { mentions, things, edges } = await places.survey(text);
    expect(mentions.map(({ start, end }) => text.slice(start, end))).toEqual(["Île de Brume", "G.W"]);
    expect(things.get(`${EX}x2`).label).toBe("Große Wend");
    expect(edges).toEqual([{ triple: triple(":x1 :twin :x2"), stated: true }]);
  });

  test("a long list of values is cut, and says so", async () => {
    const [hub, missing] = await places.things([`${EX}hub`, `${EX}none`]);
    expect([hub.links[0].values.length, hub.links[0].count, missing]).toEqual([32, 40, undefined]);
    expect((await places.match({ subject: `${EX}hub` }, 39)).truncated).toBe(true);
    expect((await places.match({ subject: `${EX}hub` }, 40)).truncated).toBe(false);
  });

  test("part of a name suggests its bearers", async () => {
    expect((await places.suggest("brume")).map(({ label }) => label)).toEqual(["Île-de-Brume"]);
  });

  test("the vocabulary has what only an axiom names", async () => {
    const { classes, properties } = await openTurtle(
      ":A owl:disjointWith :B . :p rdfs:range :C ; owl:inverseOf :q .",
    ).vocabulary();
    expect([...classes, ...properties].map(({ labels }) => labels[0])).toEqual(["a", "b", "c", "p", "q"]);
  });

  test("the vocabulary has labels and inferred domains", async () => {
    const { properties, classes } = await places.vocabulary();
    const weight = properties.find(({ iri }) => iri === `${EX}weight`);
    expect(weight).toMatchObject({ labels: ["mass", "weight"], domains: [`${EX}Bay`, `${EX}Water`] });
    expect(classes).toContainEqual({ iri: `${EX}Bay`, labels: ["bay"], parents: [`${EX}Water`], instances: 2 });
  });
});

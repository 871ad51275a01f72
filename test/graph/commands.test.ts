import { describe, expect, test } from "vitest";
import { isolatedEnv, scratch, tardygrada } from "../support/cli.ts";
import { EX, expectSound, PREFIXES } from "./support.ts";

const ZOO = `${PREFIXES}
:Cat rdfs:subClassOf :Mammal . :Dog rdfs:subClassOf :Mammal . :Hound owl:equivalentClass :Dog .
:Fish owl:disjointWith :Mammal . :Catfish rdfs:subClassOf :Cat , :Fish .
:mother a owl:FunctionalProperty . :tom a :Cat ; :mother :ann , :annie ; :age 7 .
`;
const cwd = scratch({
  "zoo.ttl": ZOO,
  "pets.ttl": `${PREFIXES} :Pet rdfs:subClassOf [ a owl:Class ; owl:unionOf (:Cat :Dog) ] . :rex a :Pet .`,
  "torn.ttl": `${PREFIXES}\n:tom a :Fish .`,
  "rex.ttl": `${PREFIXES} :rex a :Mammal .`,
  "same.ttl": `${PREFIXES} :ann owl:sameAs :annie .`,
  "mammals.rq": `PREFIX : <${EX}> SELECT ?who (?age + 1 AS ?next) { ?who a :Mammal ; :age ?age }`,
});
const env = isolatedEnv();
const graph = (args, input = undefined) => tardygrada(["graph", ...args.split(" ")], { cwd, env, input });

describe("graph check", () => {
  test("assumes no unique names", () => {
    expect(graph("check --graph zoo.ttl")).toMatchObject({ status: 0, stdout: expect.stringMatching(/^consistent/) });
    expectSound(graph("entails same.ttl --graph zoo.ttl --json").json().certificate);
  });

  test.each(["sketch", "complete"])("explains a conflict by the %s reasoner, with a certificate", (mode) => {
    const run = graph(`check --graph zoo.ttl --graph torn.ttl --json --mode ${mode}`);
    const { consistent, decided_by, conflicts, certificate, digest } = run.json();
    expect([run.status, consistent, decided_by]).toEqual([1, false, mode]);
    const places = conflicts[0].statements.map(({ file, line }) => `${file}:${line}`);
    expect(places.toSorted()).toEqual(["torn.ttl:2", "zoo.ttl:2", "zoo.ttl:3", "zoo.ttl:4"]);
    expectSound(certificate, digest);
  });

  test("the sketch reasoner names the axioms that keep it from an answer", () => {
    const { status, stdout } = graph("check --graph zoo.ttl --graph pets.ttl --mode sketch");
    expect(status).toBe(3);
    expect(stdout).toContain("pets.ttl:1  Pet is a kind of (any of Cat, Dog): it is outside OWL 2 RL");
  });
});

test("graph entails answers yes, no or unknown", () => {
  const both = "--graph zoo.ttl --graph pets.ttl";
  expect(graph(`entails rex.ttl ${both} --json`).json()).toMatchObject({ entailed: true, decided_by: "complete" });
  expect(graph(`entails rex.ttl ${both} --mode sketch`).status).toBe(3);
  expect(graph("entails - --graph zoo.ttl", `${PREFIXES} :tom a :Dog .`).status).toBe(1);
});

test.each(["sketch", "complete"])("graph classify by the %s reasoner", (mode) => {
  const { status, stdout } = graph(`classify --graph zoo.ttl --mode ${mode}`);
  expect(status).toBe(0);
  expect(stdout).toBe(
    `6 classes (${mode} reasoner)\nFish\nMammal\n  Cat\n  Dog = Hound\n\nThese can have no members:\n  Catfish\n`,
  );
});

describe("graph query", () => {
  test("sees what is inferred", () => {
    const [row, ...rest] = graph("query mammals.rq --graph zoo.ttl --json").json().results.bindings;
    expect([row.who.value, row.next.value, rest]).toEqual([`${EX}tom`, "8", []]);
  });

  test("one that would fill the memory is refused", () => {
    const text = "x".repeat(100_000);
    const greedy = `SELECT * { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i . ?j ?k ?l BIND(CONCAT("${text}", STR(?l)) AS ?m) } ORDER BY ?a`;
    expect(graph("query - --graph zoo.ttl", greedy)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("1 GB"),
    });
  });

  test("an ASK that fails exits with 1, and a query that runs too long with 3", () => {
    expect(graph("query - --graph zoo.ttl", `ASK { ?x a <${EX}Fish> }`)).toMatchObject({ status: 1, stdout: "no\n" });
    const endless = `SELECT (COUNT(*) AS ?n) { ${[..."abcdefghij"].map((v) => `?${v}1 ?${v}2 ?${v}3 .`).join(" ")} }`;
    expect(graph("query - --graph zoo.ttl --timeout 0.2", endless).status).toBe(3);
  });
});

test.each([
  ["check", /name a graph/],
  ["check --graph zoo.ttl --timeout soon", /--timeout takes a number/],
  ["query zoo.ttl --graph zoo.ttl", /not SPARQL/],
  ["entails mammals.rq --graph zoo.ttl", /mammals\.rq:1/],
])("graph %s is refused", (args, message) => {
  expect(graph(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});

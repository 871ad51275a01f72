import { join } from "node:path";
import { expect, test } from "vitest";
import { openKnowledge } from "../../src/host/knowledge/open.ts";
import { checkCertificate } from "../../vm/certificate/check.ts";
import { RDF_TYPE, XSD } from "../../vm/knowledge/terms.ts";
import { scratch } from "../support/cli.ts";
import { EX, turtle } from "./support.ts";

process.env.TARDYGRADA_CACHE = scratch();

const term = (name) => (name === "a" ? RDF_TYPE : name.startsWith('"') ? name : EX + name);
const statement = (claim, more) => ({ triple: claim.split(" ").map(term), ...more });

function graph(triples) {
  const knowledge = openKnowledge([join(scratch({ "graph.ttl": turtle(triples) }), "graph.ttl")]);
  const check = (statements, options) => knowledge.check(statements, { reasoners: "complete", ...options });
  async function finding(claim, options = {}) {
    const {
      digest,
      findings: [found],
    } = await check([statement(claim, { sole: options.sole })], options);
    if (found.status !== "unknown") expect(checkCertificate(found.certificate, digest)).toEqual({ valid: true });
    return found;
  }
  return { check, finding };
}

const VEHICLES = `:Vehicle rdfs:subClassOf [owl:unionOf (:Car :Bike)] . :Car rdfs:subClassOf :Wheeled . :Bike rdfs:subClassOf :Wheeled .
  :Wheeled owl:disjointWith :Boat . :Bike rdfs:subClassOf [owl:onProperty :wheel; owl:maxCardinality 2] .
  :v a :Vehicle . :b a :Bike; :wheel :front, :back .`;

test("a claim beyond the rules is entailed, refuted or left open", async () => {
  const { finding } = graph(VEHICLES);
  expect(await finding("v a Wheeled", { reasoners: "either" })).toMatchObject({
    status: "entailed",
    decidedBy: ["complete"],
    usesUniqueNames: false,
  });
  expect(await finding("v a Boat")).toMatchObject({ status: "refuted" });
  expect(await finding("v a Car")).toMatchObject({ status: "unknown", why: "silent" });
  expect(await finding("stranger a Wheeled")).toMatchObject({ status: "unknown" });
});

test("a proof that needs unique names says so, and yields to sameAs", async () => {
  const { finding } = graph(VEHICLES);
  expect(await finding("b wheel spare")).toMatchObject({ status: "refuted", usesUniqueNames: true });
  expect(await finding("b wheel spare", { uniqueNames: false })).toMatchObject({ status: "unknown" });
  expect(await graph(`${VEHICLES} :front owl:sameAs :back .`).finding("b wheel spare")).toMatchObject({
    status: "unknown",
  });
});

test("a sole value is proved only where no other is possible", async () => {
  const { finding } = graph(
    ":P rdfs:subClassOf [owl:onProperty :age; owl:cardinality 1] . :x a :P; :age 4 . :y :age 4 .",
  );
  const four = `"4"^^${XSD}integer`;
  expect(await finding(`x age ${four}`, { sole: true })).toMatchObject({
    status: "entailed",
    certificate: { goal: { kind: "sole" } },
  });
  expect(await finding(`y age ${four}`, { sole: true })).toMatchObject({ status: "unknown" });
});

// A small graph is searched for conflicts beforehand. In a large one they are met around each claim.
test.each([0, 21_000])(
  "a contradiction grounds nothing and spares other claims, with %i more statements",
  async (size) => {
    const padding = Array.from({ length: size }, (_, index) => `:item${index} :number ${index} .`).join("\n");
    const { finding } = graph(`${VEHICLES} :ferry a :Vehicle, :Boat . ${padding}`);
    const tainted = await finding("ferry a Wheeled");
    expect(tainted).toMatchObject({
      status: "unknown",
      why: "partial",
      notes: [expect.stringContaining("contradict")],
    });
    expect(await finding("ferry a Planet")).toMatchObject({ status: "unknown" });
    expect(await finding("v a Wheeled")).toMatchObject({ status: "entailed" });
  },
);

test("claims that are each possible can clash, and leave no trace", async () => {
  const { check, finding } = graph(VEHICLES);
  const { joint } = await check([statement("x a Vehicle"), statement("y a Boat"), statement("x a Boat")]);
  expect(joint).toMatchObject({ status: "inconsistent", statements: [0, 2] });
  expect(await finding("x a Wheeled")).toMatchObject({ status: "unknown" });
});

test("a crowded neighbourhood is sampled, and the answer says so", async () => {
  const crowd = Array.from({ length: 5000 }, (_, index) => `:v :wheel :w${index} .`).join("\n");
  const { finding } = graph(VEHICLES + crowd);
  expect(await finding("v a Car")).toMatchObject({ status: "entailed", usesUniqueNames: true });
  expect(await finding("v a Planet")).toMatchObject({ status: "unknown", why: "partial" });
});

test("facts about the individuals that the schema names are consulted", async () => {
  const { finding } =
    graph(`:Claret rdfs:subClassOf [owl:onProperty :from; owl:someValuesFrom [owl:oneOf (:medoc :graves)]] .
    :medoc a :French . :graves a :French . [owl:onProperty :from; owl:someValuesFrom :French] rdfs:subClassOf :Import . :w a :Claret .`);
  expect(await finding("w a Import")).toMatchObject({ status: "entailed" });
});

import { writeFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { checkCertificate } from "../../vm/certificate/check.ts";
import { find, openFiles, openTurtle, PREFIXES, question, triple } from "./support.ts";

const pick = (...words) => fc.constantFrom(...words);
const [thing, kind, link] = [pick(":a", ":b", ":c", ":d", ":e"), pick(":A", ":B", ":C", ":D"), pick(":p", ":q", ":r")];
const words = (...parts) =>
  fc.tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part))).map((all) => all.join(" "));
const on = (...rest) => words("[ a owl:Restriction ; owl:onProperty", link, ";", ...rest, "]");

const fact = fc.oneof(words(thing, link, thing), words(thing, link, thing), words(thing, "a", kind));
const simpleAxiom = fc.oneof(
  words(kind, pick("rdfs:subClassOf", "owl:equivalentClass", "owl:disjointWith"), kind),
  words(link, pick("rdfs:subPropertyOf", "owl:inverseOf"), link),
  words(link, pick("rdfs:domain", "rdfs:range"), kind),
  words(link, "a", pick("owl:SymmetricProperty", "owl:FunctionalProperty", "owl:InverseFunctionalProperty")),
  words(on("owl:someValuesFrom", kind), "rdfs:subClassOf", kind),
  words(
    kind,
    "rdfs:subClassOf",
    fc.oneof(on("owl:allValuesFrom", kind), on("owl:hasValue", thing), on("owl:maxCardinality 1")),
  ),
  words("[ a owl:Class ; owl:intersectionOf (", kind, kind, ") ] rdfs:subClassOf", kind),
);
const axiom = fc.oneof(
  { weight: 3, arbitrary: simpleAxiom },
  words(link, "a owl:TransitiveProperty"),
  words(link, "owl:propertyChainAxiom (", link, link, ")"),
);
const edited = fc.oneof(
  { weight: 8, arbitrary: fact },
  words(thing, "owl:sameAs", thing),
  words(kind, "rdfs:subClassOf", kind),
);
const turtle = (statements) => statements.map((statement) => `${statement} .\n`).join("");

async function contents(knowledge) {
  const { edges } = await knowledge.match({}, 100_000);
  return edges.map(({ triple, stated }) => `${triple.join(" ")} ${stated}`).toSorted();
}

test("an edited graph, brought up to date, is the graph that is reasoned over afresh", async () => {
  const origins = [];
  const versions = fc.array(fc.array(edited, { maxLength: 3 }), { minLength: 3, maxLength: 3 });
  await fc.assert(
    fc.asyncProperty(
      fc.array(axiom, { maxLength: 6 }),
      fc.array(edited, { minLength: 5, maxLength: 10 }),
      versions,
      async (schema, facts, edits) => {
        const live = openTurtle(turtle([...schema, ...facts]));
        await live.summary();
        for (const [round, added] of edits.entries()) {
          facts = [...facts.slice(1 + (round % 2)), ...added];
          const text = `${PREFIXES} ${turtle([...schema, ...facts])}`;
          writeFileSync(live.paths[0], text);
          await setTimeout(3);
          const [now, summary] = [await contents(live), await live.summary()];
          // Another name keeps the fresh graph from being mapped from the cache.
          const fresh = openFiles({ [`fresh-${origins.push(summary.origin)}.ttl`]: text });
          expect(now).toEqual(await contents(fresh));
          expect([summary.digest, summary.conflicts > 0]).toEqual([
            (await fresh.summary()).digest,
            (await fresh.summary()).conflicts > 0,
          ]);
          const inferred = (await live.match({}, 1000)).edges.filter(({ stated }) => !stated);
          const { findings } = await live.check(inferred, { uniqueNames: false });
          for (const { certificate, status } of findings) {
            expect(status === "contested" || checkCertificate(certificate, summary.digest).valid).toBe(true);
          }
          await fresh.close();
        }
        await live.close();
      },
    ),
    { seed: 5, numRuns: Number(process.env.GRAPH_RUNS ?? 60) },
  );
  expect(origins.filter((origin) => origin === "update").length).toBeGreaterThan(origins.length / 2);
});

test("within OWL 2 RL, the two reasoners give one answer", async () => {
  const declared = [":p", ":q", ":r"].map((name) => `${name} a owl:ObjectProperty`);
  const statuses = new Set();
  await fc.assert(
    fc.asyncProperty(
      fc.array(simpleAxiom, { maxLength: 6 }),
      fc.array(fact, { maxLength: 6 }),
      fc.array(fact, { maxLength: 4 }),
      async (schema, facts, claims) => {
        const knowledge = openTurtle(turtle([...declared, ...schema, ...facts]));
        const [sketch, complete] = await Promise.all(
          ["sketch", "complete"].map((mode) => question(knowledge.paths, "consistency", { mode })),
        );
        expect(sketch.answer).toBe(complete.answer);
        for (const claim of sketch.answer ? claims : []) {
          const { status } = await find(knowledge, claim, { reasoners: "sketch", uniqueNames: false });
          const { findings } = await knowledge.check([{ triple: triple(claim) }], {
            reasoners: "complete",
            uniqueNames: false,
          });
          expect(findings[0].status, claim).toBe(status);
          statuses.add(status);
        }
        await knowledge.close();
      },
    ),
    { seed: 7, numRuns: Number(process.env.GRAPH_RUNS ?? 100) },
  );
  expect([...statuses].toSorted()).toEqual(["entailed", "refuted", "unknown"]);
});

test("the checker refuses arbitrary values, and damaged certificates, without throwing", async () => {
  const graph = openTurtle(":p a owl:TransitiveProperty . :a :p :b . :b :p :c .");
  const { certificate } = await find(graph, ":a :p :c");
  const field = pick("version", "digest", "size", "goal", "premises", "steps");
  await fc.assert(
    fc.property(fc.jsonValue(), field, (value, name) => {
      fc.pre(JSON.stringify(value) !== JSON.stringify(certificate[name]));
      expect(checkCertificate(value).valid).toBe(false);
      expect(checkCertificate({ ...certificate, [name]: value }, certificate.digest).valid).toBe(false);
    }),
    { seed: 11, numRuns: 500 },
  );
  expect(checkCertificate(certificate, "0".repeat(64))).toMatchObject({
    reason: expect.stringContaining("another graph"),
  });
  expect(checkCertificate({ ...certificate, version: 2 })).toMatchObject({ reason: expect.stringContaining("newer") });
});

test.each([1, 2, 15, 16, 17, 33, 100])("every statement of a graph of %i has a path to its digest", async (size) => {
  const claims = Array.from({ length: size }, (_, at) => `:a :p ${at}`);
  const { findings, digest } = await openTurtle(turtle(claims)).check(
    claims.map((claim) => ({ triple: triple(claim) })),
  );
  for (const { certificate } of findings) {
    const [premise] = certificate.premises;
    expect(checkCertificate(certificate, digest).valid).toBe(true);
    expect(checkCertificate({ ...certificate, premises: [{ ...premise, index: premise.index + 1 }] }).valid).toBe(
      false,
    );
  }
});

test("whatever two literals the reasoner takes to be the same or different, the checker does too", async () => {
  const number = words(pick("0", "-0", "1", "+1", "1.0", "01", "1e0", "0.1", "0.10000000000000001", "-1", "300", "x"));
  const numeric = pick("xsd:integer", "xsd:decimal", "xsd:double", "xsd:float", "xsd:byte", "xsd:boolean", ":unit");
  const value = fc.oneof(
    { weight: 4, arbitrary: fc.tuple(number, numeric).map(([text, type]) => `"${text}"^^${type}`) },
    pick('"1"', '"1"@en', '"one"@en', '"One"@de', '"true"^^xsd:boolean', '"2020"^^xsd:gYear', '"2021"^^xsd:gYear'),
    pick('"2020-01-01"^^xsd:date', '"2020-01-01Z"^^xsd:date', '"2020-01-02"^^xsd:date'),
  );
  await fc.assert(
    fc.asyncProperty(value, value, numeric, async (one, other, range) => {
      const stated = `:p a owl:FunctionalProperty . :a :p ${one} .`;
      await find(openTurtle(stated), `:a :p ${other}`, { reasoners: "sketch" });
      for (const graph of [`${stated} :a :p ${other} .`, `${stated} :p rdfs:range ${range} .`]) {
        const { certificate } = await question(openTurtle(graph).paths, "consistency", { mode: "sketch" });
        if (certificate) expect(checkCertificate(certificate)).toEqual({ valid: true });
      }
    }),
    { seed: 13, numRuns: Number(process.env.GRAPH_RUNS ?? 150) },
  );
});

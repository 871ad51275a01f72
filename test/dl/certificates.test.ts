import * as fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { disagreements, opinionOf } from "../../bench/dl/agreement.ts";
import { forgeries } from "../../bench/dl/forgeries.ts";
import { randomProblem } from "../../bench/dl/random.ts";
import { checkCertificate } from "../../vm/certificate/check.ts";
import { checkRefutation } from "../../vm/certificate/dl/check.ts";
import { OWL, RDF, RDF_TYPE, RDFS } from "../../vm/knowledge/terms.ts";
import { reasoner } from "./support.ts";

const opinions = [];
beforeAll(async () => {
  for (let seed = 0; seed < 96; seed++) {
    opinions.push(
      await Promise.all(["complete", "sketch"].map((mode) => opinionOf(reasoner, randomProblem(seed), mode))),
    );
  }
});
const certificates = () => opinions.flatMap(([complete]) => complete.certificates);

test("on random ontologies, sketch never disagrees with complete", () => {
  expect(opinions.flatMap(([complete, sketch]) => disagreements(complete, sketch))).toEqual([]);
  expect(opinions.filter(([complete]) => complete.consistent === null)).toEqual([]);
});

test("their refutations are accepted, and rejected once falsified", () => {
  expect(certificates().length).toBeGreaterThan(30);
  expect(certificates().filter((certificate) => !checkCertificate(certificate).valid)).toEqual([]);
  expect(
    certificates()
      .flatMap((certificate) => forgeries(certificate, 10))
      .filter(({ accepted }) => accepted),
  ).toEqual([]);
});

test("no rearrangement of a refutation's steps proves that a graph with no premises is inconsistent", () => {
  const rules = [
    "boolean",
    "atMost",
    "witness",
    "bounded",
    "value",
    "loop",
    "equality",
    "data",
    "builtin",
    "hypothesis",
    "distinct",
  ];
  for (const { refutation } of certificates()) {
    const [first] = refutation.cases;
    const accepted = [];
    const isValid = (steps) =>
      checkRefutation({
        premises: [],
        goal: { kind: "inconsistent" },
        distinct: [],
        refutation: { ...refutation, cases: [{ ...first, steps }] },
      });
    // Whatever clauses some rule lets through, together they must stay satisfiable.
    for (const [, clause] of first.steps.slice(0, 25)) {
      for (const variant of [clause, clause.slice(1), clause.slice(0, -1)]) {
        const rule = rules.find((rule) => !/does not follow/.test(isValid([[rule, variant]]).reason));
        if (rule) accepted.push([rule, variant]);
      }
    }
    expect(isValid([...accepted, ...accepted, ...accepted]).reason).toContain("reach no contradiction");
  }
});

const membership = {
  premises: [
    ["a", RDF_TYPE, "A"],
    ["A", `${RDFS}subClassOf`, "B"],
  ],
  goal: { kind: "holds", triple: ["a", RDF_TYPE, "B"] },
  distinct: [],
  refutation: {
    version: 1,
    objectProperties: [],
    cases: [
      {
        axioms: [0, 1],
        concepts: [
          ["name", "A"],
          ["name", "B"],
        ],
        terms: ["a"],
        atoms: [
          ["has", 1, 1],
          ["has", 1, 2],
        ],
        steps: [
          ["hypothesis", [-2]],
          ["axiom", [1], 0],
          ["axiom", [-1, 2], 1],
        ],
      },
    ],
  },
};
const reasonWith = (changes, inRefutation = {}) =>
  checkRefutation({ ...membership, refutation: { ...membership.refutation, ...inRefutation }, ...changes }).reason;

test("a refutation proves its own goal and no other", () => {
  expect(checkRefutation(membership)).toEqual({ valid: true });
  expect(reasonWith({ goal: { kind: "holds", triple: ["b", RDF_TYPE, "B"] } })).toContain("hypothesis");
  expect(reasonWith({ goal: { ...membership.goal, kind: "fails" } })).toContain("hypothesis");
  expect(reasonWith({ goal: { kind: "entails", triples: [membership.goal.triple, ["a", RDF_TYPE, "C"]] } })).toContain(
    "2 cases",
  );
  expect(reasonWith({}, { version: 2 })).toContain("version 2");
});

test("a claim is never proved by having nothing to prove", () => {
  expect(reasonWith({ goal: { kind: "holds", triple: ["a", RDF_TYPE, `${OWL}Class`] } }, { cases: [] })).toContain(
    "not a logical",
  );
  expect(reasonWith({ goal: { kind: "holds", triple: ["a", `${RDFS}label`, '"b"'] } }, { cases: [] })).toContain(
    "1 cases",
  );
});

test("anything at all is answered without throwing", async () => {
  const [first] = membership.refutation.cases;
  await fc.assert(
    fc.property(fc.constantFrom(...Object.keys(first)), fc.jsonValue(), (field, junk) => {
      expect(reasonWith({}, { cases: [{ ...first, [field]: junk }] })).toContain("not valid");
    }),
    { seed: 1 },
  );
});

test("a data value is not counted among the things that a nominal bounds", () => {
  const premises = [
    [`${OWL}Thing`, `${RDFS}subClassOf`, "_:only"],
    ["_:only", `${OWL}oneOf`, "_:list"],
    ["_:list", `${RDF}first`, "a"],
    ["_:list", `${RDF}rest`, `${RDF}nil`],
    ["a", RDF_TYPE, "_:two"],
    ["_:two", `${OWL}onProperty`, "p"],
    ["_:two", `${OWL}minCardinality`, '"2"'],
  ];
  const twoValues = {
    axioms: [0, 4],
    concepts: [
      ["and", []],
      ["atMost", 1, "p", 1],
      ["one", "a"],
    ],
    terms: ["a", ["witness", 1, 2, 0], ["witness", 1, 2, 1]],
    atoms: [
      ["has", 1, 2],
      ["has", 2, 3],
      ["has", 3, 3],
      ["same", 2, 3],
    ],
    steps: [
      ["axiom", [-1], 1],
      ["axiom", [2], 0],
      ["axiom", [3], 0],
      ["witness", [1, -4]],
      ["equality", [-2, -3, 4]],
    ],
  };
  const refutation = { version: 1, objectProperties: ["p"], cases: [twoValues] };
  const check = (...more) =>
    checkRefutation({ premises: [...premises, ...more], goal: { kind: "inconsistent" }, distinct: [], refutation });
  expect(check().reason).toContain("step 1");
  expect(check(["p", RDF_TYPE, `${OWL}ObjectProperty`])).toEqual({ valid: true });
});

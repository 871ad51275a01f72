import { expect, test } from "vitest";
import { EX, functional, isConsistent, reasoner } from "./support.ts";

const OWL_XML = `<?xml version="1.0"?>
<!DOCTYPE Ontology [ <!ENTITY ex "${EX}"> ]>
<Ontology xmlns="http://www.w3.org/2002/07/owl#">
<DisjointClasses><Class IRI="&ex;A"/><Class IRI="&ex;B"/></DisjointClasses>
<ClassAssertion><Class IRI="&ex;A"/><NamedIndividual IRI="&ex;a"/></ClassAssertion>
<ClassAssertion><Class IRI="&ex;B"/><NamedIndividual IRI="&ex;a"/></ClassAssertion>
</Ontology>`;

test("OWL/XML has its entities expanded and its axioms cited by line", async () => {
  const { conflicts } = await reasoner.consistency({ "graph.owx": OWL_XML });
  expect(conflicts[0].statements.map(({ line }) => line).sort()).toEqual([4, 5, 6]);
});

test("OWL/XML that is cut short is refused", async () => {
  await expect(reasoner.consistency({ "graph.owx": OWL_XML.replace("</Ontology>", "") })).rejects.toThrow(
    "ends before",
  );
});

test("an error in functional syntax names its line", async () => {
  await expect(isConsistent("SubClassOf(:A :B)\nSubClassOf(:A)")).rejects.toThrow(/graph\.ofn\D+4\b/);
});

test("functional syntax may nest 64 deep, and no more", async () => {
  const nested = (depth) => ({
    "graph.ofn": functional(`SubClassOf(:A ${"ObjectComplementOf(".repeat(depth - 2)}:B${")".repeat(depth - 2)})`),
  });
  expect(await isConsistent(nested(64))).toBe(true);
  await expect(isConsistent(nested(65))).rejects.toThrow("nested more than 64");
});

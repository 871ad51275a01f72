import { type Case, type ConceptEntry, entry, type NameEntry, reject, type TermEntry } from "./format.ts";
import type { Concept, Element, Literal, Logic } from "./logic.ts";

/** Interns a case's tables, and returns its atoms. */
export function literalsOf(logic: Logic, tables: Pick<Case, "concepts" | "terms" | "atoms">): Literal[] {
  const concepts: Concept[] = [];
  const elements: Element[] = [];
  const concept = (number: number) => Math.sign(number) * entry(concepts, Math.abs(number) - 1, "a concept");
  const element = (number: number) => entry(elements, number - 1, "a term");
  const text = (value: unknown) => (typeof value === "string" ? value : reject("a name is not text"));
  const named = (name: NameEntry) => logic.named(Number.isSafeInteger(name) && Number(name) >= 0 ? name : text(name));

  function conceptOf(row: ConceptEntry): Concept {
    switch (row[0]) {
      case "name":
        return logic.concept({ kind: "name", iri: text(row[1]) });
      case "and":
        return logic.and(row[1].map(concept));
      case "atMost":
        return logic.atMost(row[1], text(row[2]), concept(row[3]));
      case "one":
        return logic.one(named(row[1]));
      case "loop":
        return logic.loop(text(row[1]));
      case "facet":
        return logic.concept({ kind: "facet", datatype: text(row[1]), facet: text(row[2]), limit: text(row[3]) });
      default:
        return reject("a concept is of no known kind");
    }
  }

  function elementOf(row: TermEntry): Element {
    if (typeof row !== "object") return named(row);
    const [kind, of, number, index] = row;
    const restriction = concept(number);
    const shape = logic.shape(restriction);
    const count = shape.kind === "atMost" && restriction > 0 ? shape.count : -1;
    const size = kind === "witness" ? count + 1 : kind === "bounded" ? count : 0;
    if (!Number.isInteger(index) || index < 0 || index >= size)
      reject("a term is not one that its restriction provides");
    return logic.anonymous({ kind, of: element(of), restriction, index });
  }

  for (const row of tables.concepts) concepts.push(conceptOf(row));
  for (const row of tables.terms) elements.push(elementOf(row));
  return tables.atoms.map((row) => {
    if (row[0] === "has") return logic.has(element(row[1]), concept(row[2]));
    if (row[0] === "edge") return logic.edge(text(row[2]), element(row[1]), element(row[3]));
    return row[0] === "same" ? logic.same(element(row[1]), element(row[2])) : reject("an atom is of no known kind");
  });
}

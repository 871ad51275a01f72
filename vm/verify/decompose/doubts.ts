import type { Link, Thing } from "../../knowledge/contract.ts";
import type { Term } from "../../knowledge/terms.ts";
import { type Node, WITHIN } from "../english/syntax.ts";
import type { Said } from "./assertion.ts";
import type { Reading } from "./grammar-reader.ts";
import { locates, sameKind } from "./kinds.ts";
import type { Scene } from "./scene.ts";

/** Whether a thing is of the kind that takes this side of a property. */
export function suits(term: Term, property: string, asObject: boolean, scene: Scene): boolean {
  const thing = scene.things.get(term);
  if (!thing) return false;
  const info = scene.glossary.property(property);
  const classes = (asObject ? info?.ranges : info?.domains)?.filter((iri) => scene.glossary.class(iri)) ?? [];
  return (
    scene.values(term, property, asObject).length > 0 ||
    (classes.length > 0 && classes.every((iri) => thing.types.includes(iri)))
  );
}

/** A bearer's label, with something that tells it from others of its name. */
export function tellApart(term: Term, scene: Scene): string {
  const thing = scene.things.get(term);
  const longest = thing?.names.find((name) => name.startsWith(thing.label) && name !== thing.label);
  return longest ?? `${scene.label(term)} <${term}>`;
}

/** A name on its own means the thing that needs no qualifier: "Mercury", and not "Mercury (band)". */
export function isQualifiedName(thing: Thing): boolean {
  return thing.names.some((name) => name.startsWith(`${thing.label} (`));
}

/** Other bearers of a name, for which the claim would come out otherwise, and which nothing in it rules out. */
export function rivalBearers(reading: Reading, scene: Scene): { node: Node; terms: Term[] } | undefined {
  const chosen = new Map(reading.chosen.flatMap((said) => said.bearers));
  for (const [node, term] of chosen) {
    const [candidates, thing] = [node.mention?.candidates ?? [], scene.things.get(term)];
    if (candidates.length < 2 || !thing) continue;
    const fit = candidates.find((candidate) => candidate.term === term)?.fit;
    const uses = reading.chosen.filter((said) => said.bearers.some(([each]) => each === node));
    const rivals = candidates.filter((candidate) => {
      const rival = scene.things.get(candidate.term);
      if (
        !rival ||
        rival === thing ||
        (candidate.fit !== fit && candidate.fit !== "exact") ||
        scene.properties(term, rival.term).some((iri) => iri.endsWith("#sameAs"))
      )
        return false;
      if (isQualifiedName(rival) && !isQualifiedName(thing)) return false;
      const holdsFor = (said: Said): boolean =>
        reading.offered.some(
          (other) =>
            other.route === said.route &&
            other.expected &&
            other.bearers.some(([n, t]) => n === node && t === rival.term),
        );
      const failing = uses.filter((said) => Boolean(said.expected) !== holdsFor(said));
      // One difference is what is being claimed; a second, or a noun, tells which bearer is meant.
      if (failing.length !== 1 || (failing[0].kind === "type" && uses.length > 1) || failing[0].kind === "description")
        return false;
      const [{ triple, kind }] = failing;
      if (kind === "type") return false;
      const asObject = triple[0] !== term;
      const isSingle = scene.glossary
        .property(triple[1])
        ?.characteristics.includes(asObject ? "inverseFunctional" : "functional");
      if (!suits(rival.term, triple[1], asObject, scene)) return false;
      return (
        isSingle ||
        (candidate.fit === "exact" && fit === "exact" && !asObject && thing.types.length > 0) ||
        (thing.types.length > 0 && sameKind(thing, rival) && !suitsOnlyByContext(triple, asObject, scene))
      );
    });
    if (rivals.length > 0) return { node, terms: [term, ...rivals.map((rival) => rival.term)] };
  }
  return undefined;
}

/** In "the capital of France is Paris", France settles which Paris is meant, as it has only one capital. */
function suitsOnlyByContext(triple: Said["triple"], asObject: boolean, scene: Scene): boolean {
  return (
    asObject &&
    scene.values(triple[0], triple[1]).length === 1 &&
    Boolean(scene.glossary.property(triple[1])?.characteristics.includes("functional"))
  );
}

/** A place that the text puts inside another, where the graph gives reason to doubt it. */
export function misplaced(reading: Reading, scene: Scene): { inner: Term; outer: Term } | undefined {
  const bearers = new Map(reading.chosen.flatMap((said) => said.bearers));
  for (const said of reading.chosen) {
    for (const { arc, option } of said.route.steps) {
      const { contains, role } = arc.options[option];
      const [inner, outer] = [contains && bearers.get(contains), bearers.get(arc.dependent)];
      if (!inner || !outer || role === WITHIN || scene.properties(inner, outer).length > 0) continue;
      const links =
        scene.things.get(inner)?.links.filter((link) => !link.incoming && locates(link.property, scene)) ?? [];
      const isOne = ({ property }: Link): boolean =>
        Boolean(scene.glossary.property(property)?.characteristics.includes("functional")) ||
        scene.glossary.label(property) === "country";
      if (links.some((link) => isOne(link) && suits(outer, link.property, true, scene))) return { inner, outer };
    }
  }
  return undefined;
}

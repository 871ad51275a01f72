import type { Thing } from "../../knowledge/contract.ts";
import { isLiteral, type Term } from "../../knowledge/terms.ts";
import { type Arc, type Item, type Node, SAME } from "../english/syntax.ts";
import { negationOn, type Said } from "./assertion.ts";
import type { Need } from "./cover.ts";
import type { Reading } from "./grammar-reader.ts";
import type { Scene } from "./scene.ts";
import { knownOf } from "./values.ts";

function isArc(need: Need): need is Arc {
  return "options" in need;
}

/** Whether a thing is of the kind that takes this side of a property. */
function suits(term: Term, property: string, asObject: boolean, scene: Scene): boolean {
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

function sameKind(first: Thing, second: Thing): boolean {
  return first.types.length === second.types.length && first.types.every((iri) => second.types.includes(iri));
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
      // "Ajax" alone is not "Ajax (amateurs)".
      const isQualified = (each: Thing): boolean => each.names.some((name) => name.startsWith(`${each.label} (`));
      if (isQualified(rival) && !isQualified(thing)) return false;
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

/** A nearer antecedent that a pronoun or an unsaid subject more naturally has, and of which the words are not true. */
export function rivalAntecedent(reading: Reading, scene: Scene): { said: Said; rival: Term } | undefined {
  for (const said of reading.chosen) {
    const step = said.route.steps.find(
      ({ arc, option }) =>
        option > 0 && arc.options[option].role === SAME && (arc.dependent.kind === "pointer" || arc.optional),
    );
    if (!step || !said.wording || !said.expected) continue;
    const towardsEnd = step.node !== step.arc.dependent;
    const head = towardsEnd ? said.route.end : said.route.start;
    const term = said.bearers.find(([node]) => node === head)?.[1];
    if (term === undefined) continue;
    const asObject = said.triple[0] !== term;
    const other = said.route.start === head ? said.route.end : said.route.start;
    // Another thing that is said through the same pronoun may rule the nearer one out.
    const shared = reading.chosen.filter(
      (each) => each.wording && each.route.steps.some(({ arc }) => arc === step.arc),
    );
    for (const { head: nearer } of step.arc.options.slice(0, step.option)) {
      const rival =
        nearer === other
          ? undefined
          : nearer.mention?.candidates.find(
              (candidate) =>
                candidate.term !== term &&
                shared.every((each) => suits(candidate.term, each.triple[1], each.triple[0] !== term, scene)),
            );
      const [subject, object] = asObject ? [said.triple[0], rival?.term] : [rival?.term, said.triple[2]];
      if (rival && !scene.properties(subject as Term, object as Term).includes(said.triple[1]))
        return { said, rival: rival.term };
    }
  }
  return undefined;
}

/** Whether words that were not understood hang on an assertion, and may change what it says: "until 1990". */
export function isQualified(said: Said, reading: Reading): boolean {
  const { route } = said;
  const inner = [...route.stops, ...route.folded, ...(route.end.mention ? [] : [route.end])];
  const isEvent = said.kind === "value" && Boolean(knownOf(said.checks[0]?.triple[2] ?? "")?.period);
  const spans = [route.start, route.end, ...inner].flatMap((node): Item[] =>
    node.mention ? [node.mention] : node.words,
  );
  const [from, to] = [Math.min(...spans.map((span) => span.start)), Math.max(...spans.map((span) => span.end))];
  return reading.unmet.some((need) => {
    if (!isArc(need))
      return reading.parse.strays.includes(need)
        ? need.start > from - 12 && need.end < to + 12
        : inner.some((node) => node.words.includes(need as never) && !isOnlyNaming(node, said));
    const { dependent, options } = need;
    const isTime = dependent.mention?.when !== undefined || dependent.kind === "noun";
    return options.some(({ head, role, beside }) => {
      if (beside || role === SAME || role === "SUBJECT") return false;
      if (inner.includes(head)) return !isEvent || isTime;
      return (
        (head === route.start || head === route.end) &&
        (head.mention?.quantity
          ? dependent.kind !== "pointer"
          : dependent.mention?.when !== undefined && !isEvent && role !== "COMPOUND")
      );
    });
  });
}

/** A noun such as "the book" that refers to the subject, and whose sort does not bear on what is said of it. */
function isOnlyNaming(node: Node, said: Said): boolean {
  return (
    node.kind === "noun" &&
    node.words.length === 1 &&
    negationOn(said.route).length === 0 &&
    !said.explained.includes(node.words[0]) &&
    said.route.stops.length > 1
  );
}

/** Whether the graph's disproving the triple disproves the words, which may say less than the triple does. */
export function isEquivalent(said: Said, scene: Scene): boolean {
  if (said.force !== "given") return said.force === "same";
  const [, property, object] = said.triple;
  if (said.kind !== "edge" && !isLiteral(object)) return true;
  if (said.kind === "value")
    return (
      said.objectText !== undefined ||
      [...scene.things.keys()].some((holder) => scene.properties(holder, object).includes(property))
    );
  return suits(object, property, true, scene) && suits(said.triple[0], property, false, scene);
}

/** Whether an assertion was read surely enough for its disproof to be held against the claim. */
export function isSureReading(said: Said, reading: Reading, scene: Scene): boolean {
  const { route } = said;
  if (route.weight < 0.75 || isQualified(said, reading)) return false;
  if (
    said.bearers.some(
      ([node, term]) =>
        node.mention?.crowded || node.mention?.candidates.find((each) => each.term === term)?.fit === "adjective",
    )
  )
    return false;
  // What was once so may differ from what the graph says now. A date, a birthplace or a kind does not change.
  const isLasting =
    said.kind === "type" ||
    said.wording?.shape === "place" ||
    said.wording?.shape === "date" ||
    Boolean(knownOf(said.checks[0]?.triple[2] ?? "")?.period);
  const isPast = [...route.stops, ...route.folded].some(
    (node) => node.past && (node.kind !== "verb" || !/ed\b/.test(said.wording?.name ?? "")),
  );
  if (isPast && !isLasting && !(said.expected && negationOn(route).length > 0)) return false;
  return said.expected === true || isEquivalent(said, scene);
}

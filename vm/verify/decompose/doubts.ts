import type { Link, Thing } from "../../knowledge/contract.ts";
import { isLiteral, type Term } from "../../knowledge/terms.ts";
import { type Arc, type Candidate, type Item, type Node, SAME, WITHIN } from "../english/syntax.ts";
import { negationOn, type Said } from "./assertion.ts";
import type { Need } from "./cover.ts";
import type { Reading } from "./grammar-reader.ts";
import type { Scene } from "./scene.ts";
import { knownOf } from "./values.ts";

const EVENTS = "found create write direct build debut discover invent design compose paint manufacture".split(" ");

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

/** A name on its own means the thing that needs no qualifier: "Mercury", and not "Mercury (band)". */
function isQualifiedName(thing: Thing): boolean {
  return thing.names.some((name) => name.startsWith(`${thing.label} (`));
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

/** A place that the text puts inside another, where the graph gives reason to doubt it. */
export function misplaced(reading: Reading, scene: Scene): { inner: Term; outer: Term } | undefined {
  const bearers = new Map(reading.chosen.flatMap((said) => said.bearers));
  const locates = (property: string): boolean =>
    scene.glossary
      .wordings(property)
      .some(({ cues }) => cues.get("")?.some((cue) => cue.subjectFirst && cue.links?.includes(WITHIN)));
  for (const said of reading.chosen) {
    for (const { arc, option } of said.route.steps) {
      const { contains, role } = arc.options[option];
      const [inner, outer] = [contains && bearers.get(contains), bearers.get(arc.dependent)];
      if (!inner || !outer || role === WITHIN || scene.properties(inner, outer).length > 0) continue;
      const links = scene.things.get(inner)?.links.filter((link) => !link.incoming && locates(link.property)) ?? [];
      const isOne = ({ property }: Link): boolean =>
        Boolean(scene.glossary.property(property)?.characteristics.includes("functional")) ||
        scene.glossary.label(property) === "country";
      if (links.some((link) => isOne(link) && suits(outer, link.property, true, scene))) return { inner, outer };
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
  const supported = new Set(
    reading.chosen.flatMap((other) =>
      other === said || other.expected !== undefined ? other.route.steps.map((step) => step.arc) : [],
    ),
  );
  const doubtful = reading.chosen
    .flatMap((other) => other.route.steps.map((step) => step.arc))
    .filter((arc) => !arc.optional && !supported.has(arc));
  // "Greater Lyon" is not Lyon.
  const renames = (word: Item): boolean =>
    [route.start, route.end].some(
      ({ mention }) => mention && (word.end + 1 === mention.start || mention.end + 1 === word.start),
    );
  if (
    reading.parse.nodes.some(
      (node) =>
        node.kind === "noun" &&
        !node.definite &&
        node.words.some((word) => reading.unmet.includes(word) && renames(word)),
    )
  )
    return true;
  const unread = reading.parse.arcs.filter(
    (arc) =>
      !arc.optional &&
      !inner.includes(arc.dependent) &&
      arc.dependent.kind === "noun" &&
      arc.dependent.words.some((word) => reading.unmet.includes(word)),
  );
  return [...reading.unmet, ...doubtful, ...unread].some((need) => {
    if (!isArc(need))
      return reading.parse.strays.includes(need)
        ? need.start > from - 12 && need.end < to + 12
        : inner.some((node) => node.words.includes(need as never) && !isOnlyNaming(node, said));
    const { dependent, options } = need;
    if (inner.includes(dependent) && dependent.kind === "noun" && options.every(({ beside }) => !beside)) return true;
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

/** Things of the wrong kind for a relation are more often a misreading than a falsehood, unless nothing else is said. */
function isMisfit({ kind, triple, route }: Said, reading: Reading, scene: Scene): boolean {
  const isAll =
    reading.unmet.length === 0 && reading.chosen.length === 1 && !reading.unusual && route.stops.length <= 1;
  return kind === "edge" && !isAll && !suits(triple[0], triple[1], false, scene);
}

/** The words may be about another bearer of the name, or another measure that has this very value. */
function mayMeanAnother(said: Said, reading: Reading, scene: Scene): boolean {
  const [node, term] = said.bearers[0];
  const thing = scene.things.get(term);
  const isSettled = reading.chosen.some(
    (other) => other.expected && other.kind !== "type" && other.bearers.some(([each]) => each === node),
  );
  const fit = node.mention?.candidates.find((candidate) => candidate.term === term)?.fit;
  const isUnread = (candidate: Candidate): boolean => {
    const rival = scene.things.get(candidate.term);
    const isAlike =
      rival &&
      thing &&
      rival !== thing &&
      candidate.fit === fit &&
      sameKind(rival, thing) &&
      !(isQualifiedName(rival) && !isQualifiedName(thing));
    return (
      Boolean(isAlike) &&
      !reading.offered.some(
        (other) =>
          other.route === said.route &&
          other.expected === said.expected &&
          other.chance > 0.8 &&
          other.bearers[0][1] === candidate.term,
      )
    );
  };
  if (!isSettled && node.mention?.candidates.some(isUnread)) return true;
  const value = (node === said.route.start ? said.route.end : said.route.start).mention;
  if (said.force === "same" || !value?.quantity) return false;
  return Boolean(
    thing?.links.some((link) =>
      link.values.some((each) => knownOf(each.term)?.amount?.equals(value.quantity?.amount ?? 0)),
    ),
  );
}

/** Whether an assertion was read surely enough for its disproof to be held against the claim. */
export function isSureReading(said: Said, reading: Reading, scene: Scene): boolean {
  const { route } = said;
  const [subject, property] = said.triple;
  const holders = reading.parse.nodes
    .flatMap((node) => node.mention?.candidates ?? [])
    .filter(({ term }) => scene.values(term, property).length > 0);
  // A far antecedent is sure only if nothing else that is named could be meant.
  if (
    route.weight < (holders.length > 0 && holders.every(({ term }) => term === subject) ? 0.5 : 0.75) ||
    isQualified(said, reading)
  )
    return false;
  if (!said.expected && (isMisfit(said, reading, scene) || mayMeanAnother(said, reading, scene))) return false;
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
    EVENTS.some((verb) => said.wording?.cues.has(verb)) ||
    Boolean(knownOf(said.checks[0]?.triple[2] ?? "")?.period);
  const isPast = [...route.stops, ...route.folded].some((node) => node.past);
  if (isPast && !isLasting && !(said.expected && negationOn(route).length > 0)) return false;
  return said.expected === true || isEquivalent(said, scene);
}

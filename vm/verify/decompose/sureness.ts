import type { Link } from "../../knowledge/contract.ts";
import { isLiteral, type Term } from "../../knowledge/terms.ts";
import { placeNamed } from "../english/name-words.ts";
import type { Arc, Candidate, Node, Word } from "../english/syntax.ts";
import { squash } from "../english/tokens.ts";
import { negationOn, type Said, valueNode } from "./assertion.ts";
import { isQualifiedName, suits } from "./doubts.ts";
import { hasEnded, speaksOfNow } from "./endings.ts";
import { isGendered } from "./genders.ts";
import type { Reading } from "./grammar-reader.ts";
import { kindsOf, locates, sameKind } from "./kinds.ts";
import { ACTS, mayBeSum } from "./overreach.ts";
import { isAdjusted, isDated, isQualified, mayBeOthers } from "./qualifiers.ts";
import type { Step } from "./routes.ts";
import type { Scene } from "./scene.ts";
import { isNarrowed } from "./sides.ts";
import { knownOf, valueHolds } from "./values.ts";

const ONCE = /^(born|die|found|establish|complete|build|discover)$/;

/** Whether the graph's disproving the triple disproves the words, which may say less than the triple does. */
function isEquivalent(said: Said, scene: Scene): boolean {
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
      rival.links.some(({ property }) => !scene.glossary.property(property)?.naming) &&
      candidate.fit === fit &&
      sameKind(rival, thing) &&
      !(isQualifiedName(rival) && !isQualifiedName(thing));
    return (
      Boolean(isAlike) &&
      !reading.offered.some(
        (other) =>
          other.route === said.route &&
          other.expected === said.expected &&
          (other.prior ?? 1) >= (said.prior ?? 1) &&
          other.bearers[0][1] === candidate.term,
      )
    );
  };
  if (!isSettled && node.mention?.candidates.some(isUnread)) return true;
  const value = valueNode(said).mention;
  if (!value?.quantity) return false;
  // "The price" may be the list price or the sale price.
  const isTelling = ({ nounLemma }: Word): boolean => Boolean(said.wording?.name.includes(`${nounLemma} `));
  const isAkin = (property: string): boolean =>
    said.force !== "same" ||
    scene.glossary
      .wordings(property)
      .some(
        ({ name }) =>
          (name.endsWith(` ${said.wording?.head.words[0]}`) && !said.explained.some((word) => isTelling(word))) ||
          (/\bof\b/.test(name) &&
            said.explained.every((word) => name.startsWith(word.folded) || word.verb > word.noun)),
      );
  const isAsClaimed = (term: Term, property: string): boolean => {
    const [known, [wording]] = [knownOf(term), scene.glossary.wordings(property)];
    if (!known?.amount) return false;
    const isRival = wording?.head.words[0] === said.wording?.head.words[0];
    return (
      known.amount.equals(value.quantity?.amount ?? 0) || (isRival && valueHolds(value, known, wording?.unit) === true)
    );
  };
  return Boolean(
    thing?.links.some(
      (link) =>
        link.property !== said.triple[1] &&
        isAkin(link.property) &&
        link.values.some(({ term }) => isAsClaimed(term, link.property)),
    ),
  );
}

/** "A and B were born in C and D" may give one to each. */
function mayBePaired({ route }: Said, { parse }: Reading): boolean {
  const isListed = ({ arc, option }: Step): boolean =>
    (Boolean(arc.options[option].beside) && !arc.options[option].contains) ||
    parse.arcs.some(({ options }) => options.some(({ beside, contains }) => beside === arc && !contains));
  const [first, last] = [route.steps[0], route.steps[route.steps.length - 1]];
  return (
    first !== last && /^(SUBJECT|of)$/.test(first.arc.options[first.option].role) && isListed(first) && isListed(last)
  );
}

/** To be born in Oslo is to be born in Norway, though the graph may not know where Oslo is. */
function mayContain({ kind, triple, wording }: Said, scene: Scene): boolean {
  const isLand = (term: Term): boolean =>
    ["country", "state", "region"].some((noun) => kindsOf(term, scene).has(noun)) ||
    Boolean(placeNamed(squash(scene.label(term)), scene.glossary.dictionary)?.adjectives.length);
  const actual = scene.values(triple[0], triple[1]);
  const holdsActual = ({ incoming, property, values }: Link): boolean =>
    incoming && locates(property, scene) && values.some((each) => actual.some(({ term }) => term === each.term));
  if (kind === "edge" && scene.things.get(triple[2])?.links.some(holdsActual)) return true;
  const isPlace = wording?.shape === "place" || /headquarter|location|office|residence/.test(wording?.name ?? "");
  return kind === "edge" && isPlace && isLand(triple[2]) && !actual.some(({ term }) => isLand(term));
}

/** Whether an assertion was read surely enough for its disproof to be held against the claim. */
export function isSureReading(said: Said, reading: Reading, scene: Scene): boolean {
  const { route } = said;
  if (route.steps.some(({ arc, option }) => option > 0 && arc.options[option].role === "of")) return false;
  if ([...route.stops, ...route.folded, route.end].some((node) => node.possible)) return false;
  const [subject, property] = said.triple;
  // "Two of the launches" is not their number.
  const isPart = ({ arc, option }: Step): boolean =>
    arc.options[option].role === "of" && Boolean(arc.options[option].head.mention?.quantity);
  // A second figure for what another has just been right about is more likely about something else.
  const isSecond = (other: Said): boolean =>
    other.expected === true &&
    other.kind === "value" &&
    other.triple[0] === subject &&
    other.triple[1] === property &&
    (said.force !== "same" || other.explained.some((word) => said.explained.includes(word)));
  // A claim that has the true text in it is more likely misread than false.
  const truth = said.kind === "value" && !said.objectText ? said.checks[0]?.triple[2] : undefined;
  const hasTruth = ({ mention }: Node): boolean => Boolean(mention?.candidates.some(({ term }) => term === truth));
  if (said.expected === false && reading.unmet.length > 0 && reading.parse.nodes.some(hasTruth)) return false;
  if (!said.expected && (route.steps.some(isPart) || reading.chosen.some(isSecond))) return false;
  if (!said.expected && (isAdjusted(said, reading) || mayBeOthers(said, reading))) return false;
  if (!said.expected && (mayBeSum(said, reading) || mayBePaired(said, reading) || mayContain(said, scene)))
    return false;
  // Not to have written it "with Ada", or "in 1948", is not to deny having written it.
  const isDate = ({ dependent, options }: Arc): boolean =>
    dependent.mention?.when !== undefined &&
    options.some(({ head }) => route.stops.includes(head)) &&
    !reading.chosen.some((other) => other.expected && valueNode(other) === dependent);
  if (said.expected && said.kind === "edge" && (isNarrowed(route, reading.parse) || reading.parse.arcs.some(isDate)))
    return false;
  // The graph's spouse need not be a husband.
  if (
    said.expected &&
    said.explained.some(({ nounLemma }) => isGendered(nounLemma) && !said.wording?.name.includes(nounLemma))
  )
    return false;
  // A thing is born once, but may start or be released in one place after another.
  if (
    isDated(said) &&
    !route.stops.some(({ words }) => ONCE.test(words.at(-1)?.verbLemma ?? "")) &&
    isNarrowed(route, reading.parse)
  )
    return false;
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
    [...ACTS].some((verb) => said.wording?.cues.has(verb)) ||
    isDated(said);
  const isPast = [...route.stops, ...route.folded, route.end].some((node) => node.past);
  if (isPast && !isLasting && !(said.expected && negationOn(route).length > 0)) return false;
  if (!said.expected) return isEquivalent(said, scene);
  // One born in Cardiff may yet not be from there, and the dead are not married now.
  const isLoose =
    said.force === "implied" && route.joints.some(({ role }) => /^(from|OWNER|COMPOUND|with)$/.test(role));
  const isOver = speaksOfNow(reading) && (hasEnded(subject, scene) || route.stops.some(({ isOngoing }) => isOngoing));
  return said.kind !== "edge" || !(isLoose || isOver);
}

import { isLiteral, type Term } from "../../knowledge/terms.ts";
import { placeNamed } from "../english/name-words.ts";
import { SORTS } from "../english/sorts.ts";
import { type Arc, type Candidate, type Item, type Node, SAME, type Word } from "../english/syntax.ts";
import { squash } from "../english/tokens.ts";
import { negationOn, type Said } from "./assertion.ts";
import type { Need } from "./cover.ts";
import { isQualifiedName, suits } from "./doubts.ts";
import type { Reading } from "./grammar-reader.ts";
import { kindsOf, sameKind } from "./kinds.ts";
import { isStranger } from "./obstacles.ts";
import { ACTS, hasEnded, isDifference, isGendered, mayBeSum, speaksOfNow, valueNode } from "./overreach.ts";
import type { Step } from "./routes.ts";
import type { Scene } from "./scene.ts";
import { isNarrowed } from "./sides.ts";
import { knownOf, valueHolds } from "./values.ts";

const ADJUSTING = /^(including|excluding|without|after|before|left|remaining|more|less|extra)$/;
const ONCE = /^(born|die|found|establish|complete|build|discover)$/;

/** Its value is a date, and not a number that has four digits. */
function isDated({ kind, checks, wording, route }: Said): boolean {
  const known = kind === "value" ? knownOf(checks[0]?.triple[2] ?? "") : undefined;
  const saysWhen = route.joints.some(
    ({ role }, i) => role === "in" && (i === 0 ? route.start : route.end).mention?.when,
  );
  return Boolean(known?.period) && (!known?.amount || wording?.shape === "date" || saysWhen);
}

function isArc(need: Need): need is Arc {
  return "options" in need;
}

/** Whether words that were not understood hang on an assertion, and may change what it says: "until 1990". */
function isQualified(said: Said, reading: Reading): boolean {
  const { route } = said;
  const inner = [...route.stops, ...route.folded, ...(route.end.mention ? [] : [route.end])];
  const isEvent = isDated(said);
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
    reading.parse.nodes.some((node) =>
      node.mention
        ? isStranger(node.mention) && node !== route.start && node !== route.end && renames(node.mention)
        : node.kind === "noun" &&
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
    SORTS.has(node.words[0].nounLemma) &&
    negationOn(said.route).length === 0 &&
    !said.explained.includes(node.words[0]) &&
    said.route.stops.length > 1
  );
}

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
  const value = (node === said.route.start ? said.route.end : said.route.start).mention;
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
  return kind === "edge" && wording?.shape === "place" && isLand(triple[2]) && !actual.some(({ term }) => isLand(term));
}

/** "€338 with shipping" and "18,000 left" are other figures than the graph's, and "by March" is not "in March". */
function isAdjusted(said: Said, reading: Reading): boolean {
  const { items, unmet } = reading;
  const value = valueNode(said);
  const isBy = ({ arc, option }: Step): boolean => arc.dependent === value && arc.options[option].role === "by";
  if (value.mention?.when && said.route.steps.some(isBy)) return true;
  if (!value.mention?.quantity || isDated(said)) return false;
  const at = items.indexOf(value.mention);
  const isFigure = (item: Item | undefined): boolean => item?.kind === "mention" && item.quantity !== undefined;
  // "300 to 400", "2 kg 400 g" and "149 dollars and 99 cents" are each one figure.
  const isEnd = (side: number): boolean =>
    /^(to|or|-|–)$/.test(items[at + side]?.folded) && isFigure(items[at + 2 * side]);
  const isSplit = isFigure(items[at + 1]) || isFigure(items[at - 1]) || /^(cents|pence)$/.test(items[at + 3]?.folded);
  if (isEnd(1) || isEnd(-1) || isSplit || isDifference(said, reading)) return true;
  const rest = items.slice(at + 1);
  const end = rest.findIndex(({ kind, folded }) => kind === "mark" || /^(and|but|while|which|who)$/.test(folded));
  return rest
    .slice(0, end < 0 ? undefined : end)
    .some(
      ({ folded }, i, all) =>
        ADJUSTING.test(folded) ||
        (/^(with|to)$/.test(folded) && all.slice(i).every(({ kind }) => kind === "word")) ||
        (i === 0 && unmet.includes(all[0])),
    );
}

/** In "comes with a bag that weighs 200 g", the weight is the bag's, though the graph knows no bag. */
function mayBeOthers({ route }: Said, { unmet, chosen }: Reading): boolean {
  const isPredicate = (node: Node): boolean =>
    chosen.some((other) => other.expected && !other.wording && other.route.end === node);
  const isOther = (node: Node): boolean =>
    node.mention
      ? isStranger(node.mention) || unmet.includes(node.mention)
      : node.kind === "noun" && !isPredicate(node);
  const isLoose = route.stops.some(({ kind, words }) => kind === "verb" && words.at(-1)?.form === "ing");
  // What hangs on a past job may be of that time.
  const isThen = chosen.some(({ wording }) => wording?.past && /employer|company/.test(wording.name));
  const skips = ({ arc, option }: Step): boolean => {
    const { role, beside, remote } = arc.options[option];
    const { pronoun, mention } = arc.dependent;
    if (beside || arc.optional || pronoun || mention || (role !== SAME && role !== "with")) return false;
    return (isLoose ? arc.options.toSpliced(option, 1) : arc.options.slice(0, option)).some(
      (each) => isOther(each.head) || (remote && !each.remote),
    );
  };
  const isUnreadSubject = (node: Node): boolean =>
    node.kind === "noun" && node.words.some((word) => unmet.includes(word) && !SORTS.has(word.nounLemma));
  return isThen || route.steps.some(skips) || route.stops.some(isUnreadSubject);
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

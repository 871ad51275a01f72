import { SORTS } from "../english/sorts.ts";
import { type Arc, type Item, type Node, SAME } from "../english/syntax.ts";
import { negationOn, type Said, valueNode } from "./assertion.ts";
import type { Need } from "./cover.ts";
import type { Reading } from "./grammar-reader.ts";
import { isStranger } from "./obstacles.ts";
import { isDifference } from "./overreach.ts";
import type { Step } from "./routes.ts";
import { knownOf } from "./values.ts";

const ADJUSTING = /^(including|excluding|without|after|before|left|remaining|more|less|extra)$/;

/** Its value is a date, and not a number that has four digits. */
export function isDated({ kind, checks, wording, route }: Said): boolean {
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
export function isQualified(said: Said, reading: Reading): boolean {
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

/** "€338 with shipping" and "18,000 left" are other figures than the graph's, and "by March" is not "in March". */
export function isAdjusted(said: Said, reading: Reading): boolean {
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
export function mayBeOthers({ route }: Said, { unmet, chosen }: Reading): boolean {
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
  // In "started at a salary of 120,000", the salary goes with a verb that was not understood.
  const leavesVerb = ({ arc, option }: Step): boolean =>
    arc.options[option].role === "at" &&
    arc.options
      .slice(0, option)
      .some(({ head }) => head.kind === "verb" && head.words.some((word) => unmet.includes(word)));
  return isThen || route.steps.some(leavesVerb) || route.steps.some(skips) || route.stops.some(isUnreadSubject);
}

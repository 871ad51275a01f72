import type { Link } from "../../knowledge/contract.ts";
import type { Term } from "../../knowledge/terms.ts";
import type { Said } from "./assertion.ts";
import { NEITHER, type RouteMatcher, said, type Way, type Worded } from "./route-matcher.ts";
import { isMeasure, type Known, knownOf, literalFor, valueHolds } from "./values.ts";

/** Relations whose 1200 is never a year. */
const AMOUNTS = /amount|total|price|cost|balance|salary|revenue|count\b|number ?of/i;

/** A figure of the graph that a route may be about. */
interface Comparison {
  readonly property: string;
  readonly term: Term;
  /** Whether the claimed figure is true of it. */
  readonly holds: boolean | undefined;
}

function compare({ mention }: Way, { property, values }: Link, { scene }: RouteMatcher): Comparison {
  const figures = values.filter(({ term }) => isMeasure(term));
  const [wording] = scene.glossary.wordings(property);
  // Version 2.10 comes after 2.9, and is not 2.1.
  const isVersion = wording?.head.words[0] === "version";
  const answers = figures.map(({ term }) => {
    const known = knownOf(term) as Known;
    return isVersion && (mention.text.includes(".") || known.text.includes("."))
      ? mention.text === known.text || undefined
      : valueHolds(mention, known, wording?.unit);
  });
  const holds = answers.includes(true) || (answers.every((each) => each === false) ? false : undefined);
  return { property, term: figures[Math.max(0, answers.indexOf(true))].term, holds };
}

function wordedAs(way: Way, { property, term, holds }: Comparison, matcher: RouteMatcher): Worded | undefined {
  const { route, mention } = way;
  const known = knownOf(term) as Known;
  const link = (way.holder === route.start ? route.joints.at(-1) : route.joints[0])?.role ?? "";
  const isDate =
    known.period &&
    !(known.amount && AMOUNTS.test(matcher.scene.glossary.label(property))) &&
    (!known.amount ||
      !mention.quantity ||
      // A revenue of 1200 is no year, whatever it looks like.
      (link === "in" && (holds || route.stops.some(({ kind }) => kind === "verb"))) ||
      matcher.phrase(route)?.limit ||
      matcher.scene.glossary.wordings(property).some(({ shape }) => shape === "date"));
  // In "its population in 1990", the year is not the population.
  const isWhen = mention.when && (!mention.quantity || /^(in|on|during)$/.test(link));
  if ((!isDate && isWhen) || (!known.amount && mention.quantity?.unit)) return undefined;
  return matcher.word(way, property, isDate ? "date" : "number");
}

function comparisonsFor(way: Way, matcher: RouteMatcher): Comparison[] {
  const phrase = matcher.phrase(way.route);
  const links = phrase ? matcher.figuresFor(way.thing, phrase.bare ? ["", ...phrase.lemmas] : phrase.lemmas) : [];
  // What a thing "costs" is its price, and not its cost to the seller.
  const isNamed = ({ property }: Link, noun: string): boolean =>
    matcher.scene.glossary.wordings(property)[0]?.head.words[0] === noun;
  const meansPrice =
    way.route.stops.some(({ kind, words }) => kind === "verb" && words.at(-1)?.verbLemma === "cost") &&
    !way.route.stops.some(({ kind }) => kind === "noun") &&
    links.some((link) => isNamed(link, "price"));
  return links.filter((link) => !(meansPrice && isNamed(link, "cost"))).map((link) => compare(way, link, matcher));
}

function assertionOf(way: Way, { property, term, holds }: Comparison, worded: Worded): Said {
  const { thing, mention } = way;
  const triple = [thing.term, property, term] as const;
  const checks = holds === undefined ? [] : [{ triple, sole: !holds }];
  const claimed = holds ? triple : ([thing.term, property, literalFor(mention)] as const);
  return said(way, { kind: "value", triple: claimed, objectText: mention.text, expected: holds, checks }, worded);
}

/** Whether the words are more nearly a rival's: "cost" is not the price of what has a cost of its own. */
function fitsBetter([rival]: Worded, [own]: Worded, isNoun: boolean): boolean {
  return (
    rival.explained.length >= own.explained.length &&
    (rival.chance > own.chance
      ? isNoun && rival.unsaid <= own.unsaid
      : rival.chance === own.chance && rival.unsaid < own.unsaid)
  );
}

/** The figures of the holder that the route may state, and that are as claimed. */
export function supportedFigures(way: Way, matcher: RouteMatcher, found: Said[]): void {
  const comparisons = comparisonsFor(way, matcher);
  for (const comparison of comparisons) {
    const worded = comparison.holds && wordedAs(way, comparison, matcher);
    if (!worded) continue;
    const outbids = (other: Comparison): boolean => {
      const rival = other.holds === false && !knownOf(other.term)?.period && wordedAs(way, other, matcher);
      return rival
        ? fitsBetter(
            rival,
            worded,
            way.route.stops.some(({ kind }) => kind === "noun"),
          )
        : false;
    };
    if (!comparisons.some(outbids)) found.push(assertionOf(way, comparison, worded));
  }
}

/** Those that are otherwise, or that the holder lacks. */
export function unsupportedFigures(way: Way, matcher: RouteMatcher, found: Said[]): void {
  const { route, thing, mention } = way;
  for (const comparison of comparisonsFor(way, matcher)) {
    const worded = !comparison.holds && wordedAs(way, comparison, matcher);
    if (worded) found.push(assertionOf(way, comparison, worded));
  }
  for (const property of matcher.distant(route, false)) {
    const isLacking = matcher.scene.values(thing.term, property).length === 0;
    const worded = isLacking && matcher.word(way, property, mention.when ? "date" : "number");
    if (!worded) continue;
    const triple = [thing.term, property, literalFor(mention)] as const;
    found.push(
      said(way, { kind: "value", triple, objectText: mention.text, expected: undefined, checks: [] }, worded, NEITHER),
    );
  }
}

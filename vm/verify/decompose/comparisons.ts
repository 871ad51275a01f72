import type { Statement, Thing } from "../../knowledge/contract.ts";
import { isLiteral, literal, OWL, XSD } from "../../knowledge/terms.ts";
import { COMPARATIVES } from "../english/comparatives.ts";
import { daysOf } from "../english/dates.ts";
import { type Node, SAME, type Word } from "../english/syntax.ts";
import { convert } from "../english/units.ts";
import type { Said } from "./assertion.ts";
import { matchPhrase } from "./match.ts";
import { bagOf, phraseOf } from "./phrase.ts";
import type { Route } from "./routes.ts";
import type { Scene } from "./scene.ts";
import { type Known, knownOf } from "./values.ts";

const MAX_COUNTED = 16;
const RANKS = /\b(rank|ranking|position|seed|priority|place|placing)$/;

function thingsOf(node: Node, scene: Scene): Thing[] {
  return node.mention?.candidates.flatMap(({ term }) => scene.things.get(term) ?? []) ?? [];
}

function order(first: Known, second: Known): number | undefined {
  if (first.amount && second.amount) {
    const amount =
      first.unit && second.unit
        ? convert(first.amount, first.unit, second.unit)
        : first.datatype === second.datatype || !(first.unit ?? second.unit)
          ? first.amount
          : undefined;
    return amount?.compare(second.amount);
  }
  if (!first.period || !second.period) return undefined;
  const [[from, to], [start, end]] = [daysOf(first.period), daysOf(second.period)];
  return to < start ? -1 : from > end ? 1 : from === to && start === end ? 0 : undefined;
}

/** "A year after" and "the day before" say more than which came first. */
function saysHowMuch({ stops }: Route): boolean {
  return stops.some(({ kind, words }) => kind === "noun" && /^(year|month|week|day|decade)s?$/.test(words[0]?.folded));
}

/** In "is older than Ben but younger than Cara", it is not Ben who is younger. */
function followsOtherComparison({ steps }: Route): boolean {
  return steps.some(
    ({ arc, option }) =>
      option === 0 && arc.options[0].role === SAME && arc.options.some(({ role }) => role === "than"),
  );
}

function isNamedBy(words: readonly Word[], name: string): boolean {
  return words.some(({ plural, nounLemma }) => plural && name.endsWith(nounLemma));
}

/** "The Nile is longer than the Rhine", "Germany has a larger population than France". */
export function comparisonsOn(route: Route, scene: Scene): Said[] {
  const pivot = route.joints.find(({ role }) => role === "than" || role === "before" || role === "after");
  if (!pivot || route.joints.some((joint) => joint !== pivot && !/^([A-Z]+|of|in)$/.test(joint.role))) return [];
  const words = [...route.stops, ...route.folded].flatMap((node) => node.words);
  const degrees = words.filter((word) => COMPARATIVES.has(word.folded));
  const comparative = COMPARATIVES.get(pivot.role === "than" ? degrees[0]?.folded : pivot.role);
  if (!comparative || degrees.length !== (pivot.role === "than" ? 1 : 0)) return [];
  if (saysHowMuch(route) || followsOtherComparison(route)) return [];
  const [left, right] = pivot.forward ? [route.start, route.end] : [route.end, route.start];
  const rest = words.filter((word) => word !== degrees[0]);
  const named = (measure: string): Word[] => [...rest, { ...degrees[0], lemmas: [measure] }];
  // To be older is to have the earlier birth.
  const readings = [
    { words: rest, more: comparative.more },
    ...comparative.measures.map((measure) => ({ words: named(measure), more: comparative.more })),
  ];
  if (comparative.measures.includes("age")) readings.push({ words: named("birth"), more: !comparative.more });
  const isAboutTime = /^(before|after|earlier|later)$/.test(degrees[0]?.folded ?? pivot.role);
  const found: Said[] = [];
  for (const first of thingsOf(left, scene)) {
    for (const second of thingsOf(right, scene)) {
      for (const { property, incoming, values } of first.links) {
        const others = scene.values(second.term, property);
        const [a, b] = [values, others].map((list) =>
          !incoming && list.length === 1 ? knownOf(list[0].term) : undefined,
        );
        const sign = a && b ? order(a, b) : undefined;
        if (sign === undefined || (isAboutTime && !a?.period)) continue;
        for (const wording of scene.glossary.wordings(property)) {
          // The higher rank may be the lower number, and more ratings are not a higher rating.
          const isCount = /^(more|fewer)$/.test(degrees[0]?.folded) && rest.some(({ plural }) => plural);
          if (RANKS.test(wording.name) || (isCount && wording.isSingular && isNamedBy(rest, wording.name))) continue;
          for (const reading of comparative.measures.length > 0
            ? readings.slice(comparative.measures[0] === "high" ? 0 : 1)
            : readings) {
            const match = matchPhrase(bagOf(route, reading.words, []), wording, true, "number");
            if (!match || match.explained.length < reading.words.length) continue;
            const expected = reading.more ? sign > 0 : sign < 0;
            const checks = [
              [first.term, property, values[0].term] as const,
              [second.term, property, others[0].term] as const,
            ].map((triple) => ({ triple, sole: !expected }));
            const objectText = `${reading.more ? "more" : "less"} than that of ${second.label}`;
            found.push({
              ...match,
              kind: "comparison",
              triple: checks[0].triple,
              objectText,
              expected,
              checks,
              route,
              wording,
              bearers: [
                [left, first.term],
                [right, second.term],
              ],
              explained: words,
              referents: [],
            });
          }
        }
      }
    }
  }
  return found;
}

/** "France borders at least 3 countries". A graph can show that there are so many, but never that there are no more. */
export function countsOn(route: Route, scene: Scene): Said[] {
  const atStart = route.end.mention?.quantity !== undefined;
  const [holder, number] = atStart ? [route.start, route.end] : [route.end, route.start];
  const quantity = number.mention?.quantity;
  const noun = route.stops.at(atStart ? -1 : 0);
  if (
    !quantity ||
    quantity.unit ||
    quantity.amount.d !== 1n ||
    noun?.kind !== "noun" ||
    route.joints.at(atStart ? -1 : 0)?.role !== SAME
  )
    return [];
  if (
    !/^(exactly|more|atLeast|less|atMost)$/.test(quantity.bound) ||
    quantity.amount.gt(MAX_COUNTED) ||
    quantity.amount.s < 0
  )
    return [];
  const phrase = phraseOf(route);
  if (!phrase) return [];
  const isLower = quantity.bound === "more" || quantity.bound === "atLeast";
  const needed = Math.max(
    1,
    quantity.amount.valueOf() + (quantity.bound === "atLeast" || quantity.bound === "less" ? 0 : 1),
  );
  const found: Said[] = [];
  for (const thing of thingsOf(holder, scene)) {
    for (const { property, incoming, values } of thing.links) {
      const info = scene.glossary.property(property);
      const members = values
        .filter(({ term }) => !isLiteral(term))
        .slice(0, needed)
        .map(({ term }) => term);
      for (const wording of members.length > 0 ? scene.glossary.wordings(property) : []) {
        const match = matchPhrase(phrase, wording, atStart !== incoming, "name");
        const isClass = scene.glossary
          .classesNamed(noun.words.map((word) => word.folded))
          .some(({ iri }) => (incoming ? info?.domains : info?.ranges)?.includes(iri));
        if (!match || !(isClass || noun.words.every((word) => match.explained.includes(word)))) continue;
        const edges = members.map(
          (term): Statement => ({ triple: incoming ? [term, property, thing.term] : [thing.term, property, term] }),
        );
        const apart = members.flatMap((term, i) =>
          members.slice(0, i).map((other): Statement => ({ triple: [other, `${OWL}sameAs`, term], negated: true })),
        );
        const enough = members.length >= needed;
        const triple = [thing.term, property, literal(quantity.amount.toString(), `${XSD}integer`)] as const;
        found.push({
          ...match,
          kind: "count",
          triple,
          objectText: `${number.mention?.text} in number`,
          expected: enough ? isLower : undefined,
          checks: enough ? [...edges, ...apart] : [],
          force: isLower ? match.force : "same",
          route,
          wording,
          bearers: [[holder, thing.term]],
          explained: [...match.explained, ...noun.words],
          referents: [],
        });
      }
    }
  }
  return found;
}

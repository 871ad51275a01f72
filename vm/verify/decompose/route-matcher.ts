import type { Link, Thing } from "../../knowledge/contract.ts";
import { ASPECTS } from "../english/grammar-words.ts";
import { COMPOUND, type Mention, type Node, type Parse } from "../english/syntax.ts";
import type { Assertion, Said } from "./assertion.ts";
import { type Match, matchPhrase, type ValueKind } from "./match.ts";
import { type Phrase, phraseOf } from "./phrase.ts";
import type { Route } from "./routes.ts";
import type { Scene } from "./scene.ts";
import { isNarrowed, sidesOf } from "./sides.ts";
import { isMeasure } from "./values.ts";
import { isInward, listsPartsOf } from "./wholes.ts";
import type { Wording } from "./wording.ts";

/** A route, with one end taken as the holder of a relation and one bearer of its name chosen. */
export interface Way {
  readonly route: Route;
  readonly holder: Node;
  readonly thing: Thing;
  readonly value: Node;
  readonly mention: Mention;
}

export type Core = Omit<Assertion, "force" | "chance">;
export type Worded = readonly [Match, Wording];

/** A relation is less likely meant if only the value is known to take part in it, and less so if neither is. */
export const [VALUE_ONLY, NEITHER] = [0.82, 0.7];
const MAX_DISTANT_PROPERTIES = 6;

/** Holds the routes of one parse against the wordings of relations. */
export class RouteMatcher {
  readonly scene: Scene;
  readonly #parse: Parse;
  readonly #phrases = new Map<Route, Phrase | undefined>();

  constructor(parse: Parse, scene: Scene) {
    this.#parse = parse;
    this.scene = scene;
  }

  ways(route: Route): Way[] {
    const ways: Way[] = [];
    for (const holder of [route.start, route.end]) {
      const value = holder === route.start ? route.end : route.start;
      for (const { term } of (holder.mention as Mention).candidates) {
        const thing = this.scene.things.get(term);
        if (thing) ways.push({ route, holder, thing, value, mention: value.mention as Mention });
      }
    }
    return ways;
  }

  linksFor(thing: Thing, words: readonly string[]): Link[] {
    return thing.links.filter(({ property }) => this.scene.glossary.isWordedBy(property, words));
  }

  /** Its numbers and dates that the words may be about, by the senses for its kind too: a painting's year. */
  figuresFor(thing: Thing, words: readonly string[]): Link[] {
    const { glossary } = this.scene;
    const isWorded = ({ cues }: Wording): boolean => words.some((word) => cues.has(word));
    return thing.links.filter(
      ({ property, incoming, values }) =>
        !incoming &&
        values.some(({ term }) => isMeasure(term)) &&
        (glossary.isWordedBy(property, words) || glossary.wordingsFor(property, thing).some(isWorded)),
    );
  }

  phrase(route: Route): Phrase | undefined {
    if (this.#phrases.has(route)) return this.#phrases.get(route);
    const whole = phraseOf(route, sidesOf(route, this.#parse));
    const isPhase = route.stops.some(({ words }) => words.length > 1 && ASPECTS.has(words[0].verbLemma));
    const isDated = Boolean(route.start.mention?.when ?? route.end.mention?.when);
    const phrase = (whole?.limit || (isPhase && isDated)) && isNarrowed(route, this.#parse) ? undefined : whole;
    this.#phrases.set(route, phrase);
    return phrase;
  }

  /** Whether a name describes a noun, as "pending" does in "pending payment". */
  isModified(noun: Node): boolean {
    return this.#parse.arcs.some(({ options }) => options[0]?.head === noun && options[0].role === COMPOUND);
  }

  word({ route, holder, thing }: Way, property: string, kind: ValueKind): Worded | undefined {
    const phrase = this.phrase(route);
    return phrase && this.best(phrase, thing, property, holder === route.start, kind);
  }

  best(phrase: Phrase, thing: Thing, property: string, atStart: boolean, kind: ValueKind): Worded | undefined {
    let best: Worded | undefined;
    for (const wording of this.scene.glossary.wordingsFor(property, thing)) {
      const match = matchPhrase(phrase, wording, atStart, kind);
      if (match?.cue && isInward(match.cue) && listsPartsOf(thing, wording, this.scene.glossary)) continue;
      if (match && (!best || match.chance > best[0].chance)) best = [match, wording];
    }
    return best;
  }

  /** Properties from all over the graph whose names resemble a word on the route. */
  distant(route: Route, linksThings: boolean): string[] {
    const found: string[] = [];
    for (const word of route.weight < 0.9 ? [] : route.stops.flatMap((node) => node.words)) {
      for (const property of this.scene.glossary.propertiesLike(word.lemmas.at(-1) as string)) {
        if ((property.linksThings === linksThings || property.uses === 0) && found.length < MAX_DISTANT_PROPERTIES)
          found.push(property.iri);
      }
    }
    return found;
  }
}

export function said(
  { route, holder, thing, value }: Omit<Way, "mention">,
  core: Core,
  [match, wording]: Worded,
  prior = 1,
): Said {
  const { kind, triple, objectText, expected, checks } = core;
  const { force, chance, explained, absorbed, referents } = match;
  const bearers: Said["bearers"] =
    kind === "edge"
      ? [
          [holder, thing.term],
          [value, triple[2]],
        ]
      : [[holder, thing.term]];
  return {
    kind,
    triple,
    objectText,
    expected,
    checks,
    force,
    chance,
    prior,
    route,
    wording,
    bearers,
    explained,
    absorbed,
    referents,
  };
}

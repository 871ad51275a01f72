import { distance } from "fastest-levenshtein";
import type { Link, Thing } from "../../knowledge/contract.ts";
import { isLiteral, literal, type Triple, XSD } from "../../knowledge/terms.ts";
import { ASPECTS } from "../english/grammar-words.ts";
import { COMPOUND, type Mention, type Node, type Parse, SUBJECT } from "../english/syntax.ts";
import { squash } from "../english/tokens.ts";
import type { Assertion, Said } from "./assertion.ts";
import { type Match, matchPhrase, type ValueKind } from "./match.ts";
import { bagOf, type Phrase, phraseOf } from "./phrase.ts";
import type { Route } from "./routes.ts";
import type { Scene } from "./scene.ts";
import { sidesOf } from "./sides.ts";
import { type Known, knownOf, literalFor, valueHolds } from "./values.ts";
import type { Wording } from "./wording.ts";

/** A route, with one end taken as the holder of a relation and one bearer of its name chosen. */
interface Way {
  readonly route: Route;
  readonly holder: Node;
  readonly thing: Thing;
  readonly value: Node;
  readonly mention: Mention;
}

type Core = Omit<Assertion, "force" | "chance">;
type Worded = readonly [Match, Wording];

const MAX_DISTANT_PROPERTIES = 6;
/** A relation is less likely meant if only the value is known to take part in it, and less so if neither is. */
const [VALUE_ONLY, NEITHER] = [0.82, 0.7];

/** Whether two texts are plainly different values, and not two spellings of one. */
function isOtherText(claimed: string, known: string): boolean {
  const [a, b] = [squash(claimed), squash(known)];
  if (a.includes(b) || b.includes(a)) return false;
  const isCode = (text: string): boolean => !/\p{Ll}/u.test(text);
  if (isCode(claimed) && isCode(known)) return true;
  const initials = (text: string): string => squash(text.match(/(?<!\p{L})\p{Lu}/gu)?.join("") ?? "");
  return initials(known) !== a && initials(claimed) !== b && distance(a, b) > Math.max(a.length, b.length) / 3;
}

function isMeasure(term: string): boolean {
  const known = isLiteral(term) ? knownOf(term) : undefined;
  return (known?.amount ?? known?.period) !== undefined;
}

function edge(triple: Triple, expected: true | undefined): Core {
  return { kind: "edge", triple, expected, checks: [{ triple }] };
}

/** Finds the relations that routes between two mentions may state. */
export class RelationFinder {
  readonly #scene: Scene;
  readonly #parse: Parse;
  readonly #phrases = new Map<Route, Phrase | undefined>();

  constructor(parse: Parse, scene: Scene) {
    this.#parse = parse;
    this.#scene = scene;
  }

  /** What the route may say that the graph says too. */
  supported(route: Route, found: Said[]): void {
    for (const way of this.#ways(route)) {
      const { thing, mention } = way;
      for (const { term } of mention.candidates) {
        for (const property of this.#scene.properties(thing.term, term)) {
          const worded = isLiteral(term)
            ? (this.#word(way, property, "text") ?? this.#alias(way, property) ?? this.#figure(way, property))
            : this.#word(way, property, "name");
          if (!worded || worded[0].fewest > this.#scene.values(thing.term, property).length) continue;
          const core = edge([thing.term, property, term], true);
          found.push(said(way, core, worded));
          // A noun that could help to word this relation may have work of its own: "from Skane, a part of Sweden".
          const plain = worded[0].absorbed.length > 0 && phraseOf(route);
          const unaided =
            plain && this.#best(plain, thing, property, way.holder === route.start, isLiteral(term) ? "text" : "name");
          if (unaided) found.push(said(way, core, unaided));
        }
      }
      if (mention.quantity ?? mention.when) this.#measures(way, true, found);
    }
  }

  /** What the route may say that the graph does not. */
  unsupported(route: Route, found: Said[]): void {
    if (!this.#phrase(route)) return;
    for (const way of this.#ways(route)) {
      if (!(way.mention.quantity ?? way.mention.when)) {
        this.#texts(way, found);
        this.#edges(way, found);
        continue;
      }
      this.#measures(way, false, found);
      for (const property of this.#distant(route, false)) {
        const worded =
          this.#scene.values(way.thing.term, property).length === 0 &&
          this.#word(way, property, way.mention.when ? "date" : "number");
        if (!worded) continue;
        const triple = [way.thing.term, property, literalFor(way.mention)] as const;
        found.push(
          said(
            way,
            { kind: "value", triple, objectText: way.mention.text, expected: undefined, checks: [] },
            worded,
            NEITHER,
          ),
        );
      }
    }
  }

  /** "The tent is discontinued", where the graph has a yes or no. */
  flags(route: Route, found: Said[]): void {
    if (route.stops.length > 0 || !/^(SAME|SUBJECT|OWNER|in|on)$/.test(route.joints[0].role)) return;
    for (const { term } of route.start.mention?.candidates ?? []) {
      const thing = this.#scene.things.get(term);
      for (const { property, values } of thing
        ? this.#linksFor(
            thing,
            route.end.words.flatMap((word) => word.lemmas),
          )
        : []) {
        const truth = values.length === 1 && isLiteral(values[0].term) ? knownOf(values[0].term)?.truth : undefined;
        const worded =
          truth !== undefined &&
          thing &&
          this.#best(bagOf(route, route.end.words, route.folded), thing, property, true, "number");
        if (!worded || !thing) continue;
        const isSingle = this.#scene.glossary.property(property)?.characteristics.includes("functional");
        const core: Core = {
          kind: "value",
          triple: [term, property, literal("true", `${XSD}boolean`)],
          expected: truth,
          checks: [{ triple: [term, property, values[0].term], sole: !truth && isSingle }],
        };
        found.push({ ...said({ route, holder: route.start, thing, value: route.end }, core, worded), referents: [] });
      }
    }
  }

  #edges(way: Way, found: Said[]): void {
    const { thing, route } = way;
    const phrase = this.#phrase(route) as Phrase;
    const words = phrase.bare ? ["", ...phrase.lemmas] : phrase.lemmas;
    for (const { term } of way.mention.candidates) {
      const other = this.#scene.things.get(term);
      if (!other) continue;
      const tried = new Set(this.#scene.properties(thing.term, term));
      const attempt = (property: string, prior: number): void => {
        const worded = !tried.has(property) && this.#word(way, property, "name");
        tried.add(property);
        if (worded) found.push(said(way, edge([thing.term, property, term], undefined), worded, prior));
      };
      const before = found.length;
      for (const link of this.#linksFor(thing, words))
        if (!link.incoming && link.values.some((each) => !isLiteral(each.term))) attempt(link.property, 1);
      for (const link of this.#linksFor(other, words)) if (link.incoming) attempt(link.property, VALUE_ONLY);
      if (found.length === before) for (const property of this.#distant(route, true)) attempt(property, NEITHER);
    }
  }

  #texts(way: Way, found: Said[]): void {
    const { thing, mention } = way;
    const phrase = this.#phrase(way.route) as Phrase;
    for (const { property, incoming, values } of this.#linksFor(
      thing,
      phrase.bare ? ["", ...phrase.lemmas] : phrase.lemmas,
    )) {
      if (
        incoming ||
        !values.every(({ term }) => isLiteral(term) && !isMeasure(term)) ||
        /#(label|altLabel|prefLabel|comment)$/.test(property)
      )
        continue;
      const term = mention.candidates.find((candidate) => isLiteral(candidate.term))?.term ?? literal(mention.text);
      const worded = !this.#scene.properties(thing.term, term).includes(property) && this.#word(way, property, "text");
      if (!worded) continue;
      // A name in front of the relation's noun says which kind is meant, and not what the value is.
      const isValue = !way.route.steps.some(
        ({ arc }) => arc.dependent === way.value && arc.options[0].role === COMPOUND,
      );
      const differs = isValue && values.every((each) => isOtherText(mention.text, each.label));
      const checks = differs ? [{ triple: [thing.term, property, values[0].term] as const, sole: true }] : [];
      found.push(
        said(
          way,
          { kind: "value", triple: [thing.term, property, term], expected: differs ? false : undefined, checks },
          worded,
        ),
      );
    }
  }

  #measures(way: Way, holding: boolean, found: Said[]): void {
    const { route, thing, mention } = way;
    const phrase = this.#phrase(route);
    const link = (way.holder === route.start ? route.joints.at(-1) : route.joints[0])?.role ?? "";
    for (const { property, incoming, values } of phrase
      ? this.#linksFor(thing, phrase.bare ? ["", ...phrase.lemmas] : phrase.lemmas)
      : []) {
      const comparable = incoming ? [] : values.filter(({ term }) => isMeasure(term));
      if (comparable.length === 0) continue;
      const wordings = this.#scene.glossary.wordings(property);
      const answers = comparable.map(({ term }) => valueHolds(mention, knownOf(term) as Known, wordings[0]?.unit));
      if (answers.includes(true) !== holding) continue;
      const decisive = comparable[Math.max(0, answers.indexOf(true))].term;
      const known = knownOf(decisive) as Known;
      const isDate =
        known.period &&
        (!known.amount ||
          !mention.quantity ||
          link === "in" ||
          phrase?.limit ||
          wordings.some(({ shape }) => shape === "date"));
      // In "its population in 1990", the year is not the population.
      if (
        (!isDate && mention.when && (!mention.quantity || /^(in|on|during)$/.test(link))) ||
        (!known.amount && mention.quantity?.unit)
      )
        continue;
      const worded = this.#word(way, property, isDate ? "date" : "number");
      if (!worded) continue;
      const expected = holding ? true : answers.every((each) => each === false) ? false : undefined;
      const triple = [thing.term, property, decisive] as const;
      const checks = expected === undefined ? [] : [{ triple, sole: !expected }];
      found.push(
        said(
          way,
          {
            kind: "value",
            triple: holding ? triple : [thing.term, property, literalFor(mention)],
            objectText: mention.text,
            expected,
            checks,
          },
          worded,
        ),
      );
    }
  }

  #ways(route: Route): Way[] {
    const ways: Way[] = [];
    for (const holder of [route.start, route.end]) {
      const value = holder === route.start ? route.end : route.start;
      for (const { term } of (holder.mention as Mention).candidates) {
        const thing = this.#scene.things.get(term);
        if (thing) ways.push({ route, holder, thing, value, mention: value.mention as Mention });
      }
    }
    return ways;
  }

  #linksFor(thing: Thing, words: readonly string[]): Link[] {
    return thing.links.filter(({ property }) => this.#scene.glossary.isWordedBy(property, words));
  }

  #phrase(route: Route): Phrase | undefined {
    if (this.#phrases.has(route)) return this.#phrases.get(route);
    const whole = phraseOf(route, sidesOf(route, this.#parse));
    const isPhase = route.stops.some(({ words }) => words.length > 1 && ASPECTS.has(words[0].verbLemma));
    const isDated = Boolean(route.start.mention?.when ?? route.end.mention?.when);
    const phrase = (whole?.limit || (isPhase && isDated)) && this.#isNarrowed(route) ? undefined : whole;
    this.#phrases.set(route, phrase);
    return phrase;
  }

  /** To play for a club from 1990 is not to play from 1990. */
  #isNarrowed({ stops, steps }: Route): boolean {
    return this.#parse.arcs.some(
      (arc) =>
        arc.dependent.mention?.candidates.length &&
        !arc.dependent.mention.when &&
        !steps.some((step) => step.arc === arc) &&
        arc.options.some(
          ({ head, role }) => head.kind === "verb" && stops.includes(head) && role !== "by" && role !== SUBJECT,
        ),
    );
  }

  #word({ route, holder, thing }: Way, property: string, kind: ValueKind): Worded | undefined {
    const phrase = this.#phrase(route);
    return phrase && this.#best(phrase, thing, property, holder === route.start, kind);
  }

  /** A text such as "46:12" or "1952-1958" is said as a figure is. */
  #figure(way: Way, property: string): Worded | undefined {
    const { text } = way.mention;
    if (!/^[$€£]?\d/.test(text) || /\p{Lu}\p{Ll}{3}/u.test(text)) return undefined;
    return this.#word(way, property, /^\d{4}\b/.test(text) ? "date" : "number");
  }

  /** If Ada is also known as the Countess, then the Countess is known as Ada. */
  #alias({ route, holder, thing }: Way, property: string): Worded | undefined {
    const phrase = route.stops.length === 1 && route.stops[0].words.at(-1)?.folded === "known" && this.#phrase(route);
    const isMutual = phrase && route.joints.some(({ role }) => role === "as");
    return isMutual ? this.#best(phrase, thing, property, holder !== route.start, "text") : undefined;
  }

  #best(phrase: Phrase, thing: Thing, property: string, atStart: boolean, kind: ValueKind): Worded | undefined {
    let best: Worded | undefined;
    for (const wording of this.#scene.glossary.wordingsFor(property, thing)) {
      const match = matchPhrase(phrase, wording, atStart, kind);
      if (match && (!best || match.chance > best[0].chance)) best = [match, wording];
    }
    return best;
  }

  /** Properties from all over the graph whose names resemble a word on the route. */
  #distant(route: Route, linksThings: boolean): string[] {
    const found: string[] = [];
    for (const word of route.weight < 0.9 ? [] : route.stops.flatMap((node) => node.words)) {
      for (const property of this.#scene.glossary.propertiesLike(word.lemmas.at(-1) as string)) {
        if ((property.linksThings === linksThings || property.uses === 0) && found.length < MAX_DISTANT_PROPERTIES)
          found.push(property.iri);
      }
    }
    return found;
  }
}

function said(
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

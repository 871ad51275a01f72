import { distance } from "fastest-levenshtein";
import { isLiteral, literal, type Triple, XSD } from "../../knowledge/terms.ts";
import { COMPOUND, type Parse } from "../english/syntax.ts";
import { squash } from "../english/tokens.ts";
import type { Said } from "./assertion.ts";
import { supportedFigures, unsupportedFigures } from "./measured.ts";
import { bagOf, type Phrase, phraseOf } from "./phrase.ts";
import { type Core, NEITHER, RouteMatcher, said, VALUE_ONLY, type Way, type Worded } from "./route-matcher.ts";
import type { Route } from "./routes.ts";
import type { Scene } from "./scene.ts";
import { isMeasure, knownOf } from "./values.ts";

/** Whether two texts are plainly different values, and not two spellings of one. */
function isOtherText(claimed: string, known: string): boolean {
  const [a, b] = [squash(claimed), squash(known)];
  if (a.includes(b) || b.includes(a)) return false;
  const isCode = (text: string): boolean => !/\p{Ll}/u.test(text);
  if (isCode(claimed) && isCode(known)) return true;
  const initials = (text: string): string => squash(text.match(/(?<!\p{L})\p{Lu}/gu)?.join("") ?? "");
  return initials(known) !== a && initials(claimed) !== b && distance(a, b) > Math.max(a.length, b.length) / 3;
}

function edge(triple: Triple, expected: true | undefined): Core {
  return { kind: "edge", triple, expected, checks: [{ triple }] };
}

/** Finds the relations that routes between two mentions may state. */
export class RelationFinder {
  readonly #scene: Scene;
  readonly #matcher: RouteMatcher;

  constructor(parse: Parse, scene: Scene) {
    this.#matcher = new RouteMatcher(parse, scene);
    this.#scene = scene;
  }

  /** What the route may say that the graph says too. */
  supported(route: Route, found: Said[]): void {
    for (const way of this.#matcher.ways(route)) {
      const { thing, mention } = way;
      for (const { term } of mention.candidates) {
        for (const property of this.#scene.properties(thing.term, term)) {
          const worded = isLiteral(term)
            ? (this.#matcher.word(way, property, "text") ?? this.#alias(way, property) ?? this.#figure(way, property))
            : this.#matcher.word(way, property, "name");
          if (!worded || worded[0].fewest > this.#scene.values(thing.term, property).length) continue;
          const core = edge([thing.term, property, term], true);
          found.push(said(way, core, worded));
          // A noun that could help to word this relation may have work of its own: "from Skane, a part of Sweden".
          const plain = worded[0].absorbed.length > 0 && phraseOf(route);
          const unaided =
            plain &&
            this.#matcher.best(plain, thing, property, way.holder === route.start, isLiteral(term) ? "text" : "name");
          if (unaided) found.push(said(way, core, unaided));
        }
      }
      if (mention.quantity ?? mention.when) supportedFigures(way, this.#matcher, found);
    }
  }

  /** What the route may say that the graph does not. */
  unsupported(route: Route, found: Said[]): void {
    if (!this.#matcher.phrase(route)) return;
    for (const way of this.#matcher.ways(route)) {
      if (way.mention.quantity ?? way.mention.when) unsupportedFigures(way, this.#matcher, found);
      else {
        this.#texts(way, found);
        this.#edges(way, found);
      }
    }
  }

  /** "The tent is discontinued", where the graph has a yes or no. */
  flags(route: Route, found: Said[]): void {
    if (
      route.stops.length > 0 ||
      this.#matcher.isModified(route.end) ||
      !/^(SAME|SUBJECT|OWNER|in|on)$/.test(route.joints[0].role)
    )
      return;
    for (const { term } of route.start.mention?.candidates ?? []) {
      const thing = this.#scene.things.get(term);
      for (const { property, values } of thing
        ? this.#matcher.linksFor(
            thing,
            route.end.words.flatMap((word) => word.lemmas),
          )
        : []) {
        const truth = values.length === 1 && isLiteral(values[0].term) ? knownOf(values[0].term)?.truth : undefined;
        const worded =
          truth !== undefined &&
          thing &&
          this.#matcher.best(bagOf(route, route.end.words, route.folded), thing, property, true, "number");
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
    const phrase = this.#matcher.phrase(route) as Phrase;
    const words = phrase.bare ? ["", ...phrase.lemmas] : phrase.lemmas;
    for (const { term } of way.mention.candidates) {
      const other = this.#scene.things.get(term);
      if (!other) continue;
      const tried = new Set(this.#scene.properties(thing.term, term));
      const attempt = (property: string, prior: number): void => {
        const worded = !tried.has(property) && this.#matcher.word(way, property, "name");
        tried.add(property);
        if (worded) found.push(said(way, edge([thing.term, property, term], undefined), worded, prior));
      };
      const before = found.length;
      for (const link of this.#matcher.linksFor(thing, words))
        if (!link.incoming && link.values.some((each) => !isLiteral(each.term))) attempt(link.property, 1);
      for (const link of this.#matcher.linksFor(other, words)) if (link.incoming) attempt(link.property, VALUE_ONLY);
      if (found.length === before)
        for (const property of this.#matcher.distant(route, true)) attempt(property, NEITHER);
    }
  }

  #texts(way: Way, found: Said[]): void {
    const { thing, mention } = way;
    const phrase = this.#matcher.phrase(way.route) as Phrase;
    for (const { property, incoming, values } of this.#matcher.linksFor(
      thing,
      phrase.bare ? ["", ...phrase.lemmas] : phrase.lemmas,
    )) {
      if (
        incoming ||
        !values.every(({ term }) => isLiteral(term) && !isMeasure(term) && knownOf(term)?.truth === undefined) ||
        /#(label|altLabel|prefLabel|comment)$/.test(property)
      )
        continue;
      const term = mention.candidates.find((candidate) => isLiteral(candidate.term))?.term ?? literal(mention.text);
      const worded =
        !this.#scene.properties(thing.term, term).includes(property) && this.#matcher.word(way, property, "text");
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

  /** A text such as "46:12" or "1952-1958" is said as a figure is. */
  #figure(way: Way, property: string): Worded | undefined {
    const { text } = way.mention;
    if (!/^[$€£]?\d/.test(text) || /\p{Lu}\p{Ll}{3}/u.test(text)) return undefined;
    return this.#matcher.word(way, property, /^\d{4}\b/.test(text) ? "date" : "number");
  }

  /** If Ada is also known as the Countess, then the Countess is known as Ada. */
  #alias({ route, holder, thing }: Way, property: string): Worded | undefined {
    const phrase =
      route.stops.length === 1 && route.stops[0].words.at(-1)?.folded === "known" && this.#matcher.phrase(route);
    const isMutual = phrase && route.joints.some(({ role }) => role === "as");
    const worded = isMutual ? this.#matcher.best(phrase, thing, property, holder !== route.start, "text") : undefined;
    return worded?.[1].past ? undefined : worded;
  }
}

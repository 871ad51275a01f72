import { distance } from "fastest-levenshtein";
import type { Thing, Value } from "../../knowledge/contract.ts";
import { isLiteral, literal, XSD } from "../../knowledge/terms.ts";
import { COMPOUND, type Mention, type Node, OWNER, type Parse, SAME, WITHIN } from "../english/syntax.ts";
import { squash } from "../english/tokens.ts";
import type { Assertion, Said } from "./assertion.ts";
import { type Match, matchRoute } from "./match.ts";
import type { Route } from "./routes.ts";
import type { Scene } from "./scene.ts";
import { knownOf, literalFor, valueHolds } from "./values.ts";
import type { Wording } from "./wording.ts";

type ValueKind = Parameters<typeof matchRoute>[3];
const MAX_DISTANT_PROPERTIES = 12;

/** Finds the relations that routes between two mentions may state. */
export class RelationFinder {
  readonly #scene: Scene;
  readonly #parse: Parse;
  readonly #sides = new Map<Route, Node[]>();

  constructor(parse: Parse, scene: Scene) {
    this.#parse = parse;
    this.#scene = scene;
  }

  /** What the route may say that the graph says too. */
  supported(route: Route): Said[] {
    const found: Said[] = [];
    this.#eachWay(route, (holder, value, thing, atStart) => {
      const mention = value.mention as Mention;
      for (const { term } of mention.candidates) {
        for (const property of this.#scene.properties(thing.term, term)) {
          const triple = [thing.term, property, term] as const;
          const core = { kind: "edge", triple, expected: true, checks: [{ triple }] } as const;
          this.#say(
            found,
            route,
            core,
            [
              [holder, thing.term],
              [value, term],
            ],
            atStart,
            isLiteral(term) ? "text" : "name",
          );
        }
      }
      if (mention.quantity ?? mention.when) this.#measures(found, route, holder, mention, thing, atStart, true);
    });
    return found;
  }

  /** What the route may say that the graph does not. */
  unsupported(route: Route): Said[] {
    const found: Said[] = [];
    this.#eachWay(route, (holder, value, thing, atStart) => {
      const mention = value.mention as Mention;
      const isValue = Boolean(mention.quantity ?? mention.when);
      if (isValue) this.#measures(found, route, holder, mention, thing, atStart, false);
      const objects = mention.candidates.filter(({ term }) => !isLiteral(term));
      const own = thing.links.filter((link) => !link.incoming);
      if (!isValue) {
        for (const { property, values } of own) {
          if (
            /#(label|altLabel|prefLabel|comment)$/.test(property) ||
            !values.every(({ term }) => isLiteral(term) && !knownOf(term)?.amount && !knownOf(term)?.period)
          )
            continue;
          const term = mention.candidates.find((candidate) => isLiteral(candidate.term))?.term ?? literal(mention.text);
          if (this.#scene.properties(thing.term, term).includes(property)) continue;
          const triple = [thing.term, property, term] as const;
          const differs = values.every((each) => isOtherText(mention.text, each.label));
          const checks = differs ? [{ triple: [thing.term, property, values[0].term] as const, sole: true }] : [];
          this.#say(
            found,
            route,
            { kind: "value", triple, expected: differs ? false : undefined, checks },
            [[holder, thing.term]],
            atStart,
            "text",
          );
        }
      }
      for (const { term } of isValue ? [] : objects) {
        const theirs = this.#scene.things.get(term)?.links.filter((link) => link.incoming) ?? [];
        const near = new Set(
          [...own.filter((link) => link.values.some((each) => !isLiteral(each.term))), ...theirs].map(
            (link) => link.property,
          ),
        );
        const stated = this.#scene.properties(thing.term, term);
        for (const property of new Set([...near, ...this.#distant(route, true)])) {
          if (stated.includes(property)) continue;
          const triple = [thing.term, property, term] as const;
          const core = { kind: "edge", triple, expected: undefined, checks: [{ triple }] } as const;
          this.#say(
            found,
            route,
            core,
            [
              [holder, thing.term],
              [value, term],
            ],
            atStart,
            "name",
            own.some((link) => link.property === property) ? 1 : near.has(property) ? 0.82 : 0.7,
          );
        }
      }
      for (const property of isValue ? this.#distant(route, false) : []) {
        if (own.some((link) => link.property === property)) continue;
        const core = {
          kind: "value",
          triple: [thing.term, property, literalFor(mention)],
          objectText: mention.text,
          expected: undefined,
          checks: [],
        } as const;
        this.#say(found, route, core, [[holder, thing.term]], atStart, mention.when ? "date" : "number", 0.7);
      }
    });
    return found;
  }

  /** Phrases that hang off a route and name nothing. */
  sidesOf(route: Route): Node[] {
    let sides = this.#sides.get(route);
    if (!sides) {
      const onRoute = [route.start, ...route.steps.map((step) => step.node)];
      sides = [];
      for (const { dependent, options, optional } of this.#parse.arcs) {
        if (optional || dependent.kind !== "noun" || onRoute.includes(dependent)) continue;
        if (
          options.some(
            ({ head, role }) => (onRoute.includes(head) || sides?.includes(head)) && isAside(role, dependent),
          )
        )
          sides.push(dependent);
      }
      this.#sides.set(route, sides);
    }
    return sides;
  }

  #eachWay(route: Route, visit: (holder: Node, value: Node, thing: Thing, atStart: boolean) => void): void {
    for (const [holder, value] of [
      [route.start, route.end],
      [route.end, route.start],
    ]) {
      for (const { term } of holder.mention?.candidates ?? []) {
        const thing = this.#scene.things.get(term);
        if (thing) visit(holder, value, thing, holder === route.start);
      }
    }
  }

  #say(
    found: Said[],
    route: Route,
    core: Omit<Assertion, "force" | "chance">,
    bearers: Said["bearers"],
    atStart: boolean,
    kind: ValueKind,
    discount = 1,
  ): void {
    let best: [Match, Wording] | undefined;
    for (const wording of this.#scene.glossary.wordings(core.triple[1])) {
      const match = matchRoute(route, wording, atStart, kind, this.sidesOf(route));
      if (match && (!best || match.chance > best[0].chance)) best = [match, wording];
    }
    if (!best) return;
    const [{ force, chance, explained, absorbed, referents }, wording] = best;
    const { kind: said, triple, objectText, expected, checks } = core;
    found.push({
      kind: said,
      triple,
      objectText,
      expected,
      checks,
      force,
      chance: chance * discount,
      route,
      wording,
      bearers,
      explained,
      absorbed,
      referents,
    });
  }

  #measures(
    found: Said[],
    route: Route,
    holder: Node,
    mention: Mention,
    thing: Thing,
    atStart: boolean,
    holding: boolean,
  ): void {
    const link = (atStart ? route.joints.at(-1) : route.joints[0])?.role ?? "";
    for (const { property, incoming, values } of thing.links) {
      const comparable = incoming
        ? []
        : values.filter(({ term }) => isLiteral(term) && (knownOf(term)?.amount ?? knownOf(term)?.period));
      if (comparable.length === 0) continue;
      const wordings = this.#scene.glossary.wordings(property);
      const answer = ({ term }: Value): boolean | undefined =>
        valueHolds(mention, knownOf(term) as never, wordings[0]?.unit);
      const answers = comparable.map(answer);
      if (answers.includes(true) !== holding) continue;
      const decisive = comparable[Math.max(0, answers.indexOf(true))].term;
      const known = knownOf(decisive);
      const isDate =
        Boolean(known?.period) &&
        (!known?.amount || !mention.quantity || link === "in" || wordings.some(({ shape }) => shape === "date"));
      // In "its population in 1990", the year is not the population.
      if (
        (!isDate && mention.when && (!mention.quantity || /^(in|on|during)$/.test(link))) ||
        (!known?.amount && mention.quantity?.unit)
      )
        continue;
      const expected = holding ? true : answers.every((each) => each === false) ? false : undefined;
      const triple = [thing.term, property, decisive] as const;
      const checks = expected === undefined ? [] : [{ triple, sole: !expected }];
      const core = {
        kind: "value",
        triple: holding ? triple : ([thing.term, property, literalFor(mention)] as const),
        objectText: mention.text,
        expected,
        checks,
      } as const;
      this.#say(found, route, core, [[holder, thing.term]], atStart, isDate ? "date" : "number");
    }
  }

  /** Properties from all over the graph whose names resemble a word on the route. */
  #distant(route: Route, linksThings: boolean): string[] {
    const lemmas = route.stops.flatMap((node) => node.words.flatMap((word) => word.lemmas));
    const properties = lemmas.flatMap((lemma) => this.#scene.glossary.propertiesLike(lemma));
    return properties
      .filter((property) => property.linksThings === linksThings || property.uses === 0)
      .slice(0, MAX_DISTANT_PROPERTIES)
      .map(({ iri }) => iri);
  }

  /** "The tent is discontinued", where the graph has a yes or no. */
  flags(route: Route): Said[] {
    const found: Said[] = [];
    if (route.stops.length > 0) return found;
    for (const { term } of route.start.mention?.candidates ?? []) {
      for (const { property, values } of this.#scene.things.get(term)?.links ?? []) {
        const truth = values.length === 1 ? knownOf(values[0].term)?.truth : undefined;
        if (truth === undefined || !/^(SAME|SUBJECT|OWNER|in|on)$/.test(route.joints[0].role)) continue;
        const core = {
          kind: "value",
          triple: [term, property, literal("true", `${XSD}boolean`)],
          expected: truth,
          checks: [{ triple: [term, property, values[0].term], sole: !truth }],
        } as const;
        const said: Said[] = [];
        this.#say(said, flattened(route, [route.end]), core, [[route.start, term]], true, "number");
        found.push(...said.map((each) => ({ ...each, route, referents: [] })));
      }
    }
    return found;
  }
}

/** A route whose words are taken as a bag, for a relation in which their order plays no part. */
export function flattened(route: Route, nodes: readonly Node[], words = nodes.flatMap((node) => node.words)): Route {
  const joints = [
    { role: OWNER, forward: false },
    { role: "of", forward: true },
  ];
  return { ...route, stops: [{ ...nodes[0], kind: "noun", definite: false, words }], joints, folded: route.folded };
}

function isAside(role: string, noun: Node): boolean {
  if (role === "above") return noun.words.some((word) => word.folded === "sea");
  return /^(SAME|OBJECT|in|of|as|for|at|on|with)$/.test(role) || role === COMPOUND || role === SAME || role === WITHIN;
}

/** Whether two texts are plainly different values, and not two spellings of one. */
function isOtherText(claimed: string, known: string): boolean {
  const [a, b] = [squash(claimed), squash(known)];
  if (a.includes(b) || b.includes(a)) return false;
  const isCode = (text: string): boolean => !/\p{Ll}/u.test(text);
  if (isCode(claimed) && isCode(known)) return true;
  const initials = (text: string): string => squash(text.match(/(?<!\p{L})\p{Lu}/gu)?.join("") ?? "");
  return initials(known) !== a && initials(claimed) !== b && distance(a, b) > Math.max(a.length, b.length) / 3;
}

import type { Edge, Thing, Value } from "../../knowledge/contract.ts";
import { literalOf, type Term } from "../../knowledge/terms.ts";
import type { Glossary } from "./glossary.ts";

interface Neighbourhood {
  readonly out: Map<Term, string[]>;
  readonly into: Map<Term, string[]>;
  /** No link's values were cut short. */
  readonly isWhole: boolean;
}

const neighbourhoods = new WeakMap<Thing, Neighbourhood>();
const NONE: readonly never[] = [];

function neighbourhood(thing: Thing): Neighbourhood {
  let found = neighbourhoods.get(thing);
  if (!found) {
    const isWhole = thing.links.every((link) => link.count <= link.values.length);
    found = { out: new Map(), into: new Map(), isWhole };
    for (const { property, incoming, values } of thing.links) {
      const side = incoming ? found.into : found.out;
      for (const { term } of values) side.set(term, [...(side.get(term) ?? []), property]);
    }
    neighbourhoods.set(thing, found);
  }
  return found;
}

/** The part of the graph around the things that a claim names. */
export class Scene {
  readonly glossary: Glossary;
  readonly things: Map<Term, Thing>;
  readonly #edges = new Map<Term, Edge[]>();
  #relations: { things: number; properties: string[] } | undefined;

  constructor(glossary: Glossary, things: ReadonlyMap<Term, Thing>, edges: readonly Edge[]) {
    this.glossary = glossary;
    this.things = new Map(things);
    for (const edge of edges) {
      const from = this.#edges.get(edge.triple[0]);
      if (from) from.push(edge);
      else this.#edges.set(edge.triple[0], [edge]);
    }
  }

  /** The properties that lead from one term to another. */
  properties(subject: Term, object: Term): readonly string[] {
    const from = this.things.get(subject);
    const near = from && neighbourhood(from);
    const seen = near?.out.get(object) ?? NONE;
    return near?.isWhole ? seen : this.#withUnlisted(seen, subject, object);
  }

  #withUnlisted(seen: readonly string[], subject: Term, object: Term): readonly string[] {
    const to = this.things.get(object);
    const surveyed =
      this.#edges.get(subject)?.flatMap(({ triple }) => (triple[2] === object ? [triple[1]] : [])) ?? NONE;
    const entering = (to && neighbourhood(to).into.get(subject)) ?? NONE;
    return seen.length + surveyed.length + entering.length === 0
      ? NONE
      : [...new Set([...seen, ...surveyed, ...entering])];
  }

  /** The properties that the things take part in. */
  relations(): readonly string[] {
    if (this.#relations?.things !== this.things.size) {
      const properties = new Set<string>();
      for (const { links } of this.things.values()) for (const { property } of links) properties.add(property);
      this.#relations = { things: this.things.size, properties: [...properties] };
    }
    return this.#relations.properties;
  }

  /** Those of them that one of some words may help to say. */
  relationsWordedBy(words: readonly string[]): string[] {
    return this.relations().filter((property) => this.glossary.isWordedBy(property, words));
  }

  joined(first: Term, second: Term): boolean {
    return this.properties(first, second).length > 0 || this.properties(second, first).length > 0;
  }

  values(term: Term, property: string, incoming = false): readonly Value[] {
    return (
      this.things.get(term)?.links.find((link) => link.property === property && link.incoming === incoming)?.values ??
      NONE
    );
  }

  label(term: Term): string {
    const known = this.things.get(term)?.label ?? literalOf(term)?.text;
    if (known !== undefined) return known;
    if (this.glossary.class(term) || this.glossary.property(term)) return this.glossary.label(term);
    for (const thing of this.things.values()) {
      for (const link of thing.links) for (const value of link.values) if (value.term === term) return value.label;
    }
    return this.glossary.label(term);
  }

  /** The names of the relations between two things, in either direction. */
  ties(first: Term, second: Term): string[] {
    return [...this.properties(first, second), ...this.properties(second, first)].map((iri) =>
      this.glossary.label(iri),
    );
  }
}

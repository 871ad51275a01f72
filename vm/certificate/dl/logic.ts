import { isBlank, isLiteral } from "../../knowledge/terms.ts";
import { reject } from "./format.ts";
import { type Value, valueIn } from "./values.ts";

/** Concepts and atoms are interned, so equal ones have equal numbers. Negating the number negates the meaning. */
export type Concept = number;
export type Literal = number;
export type Role = string;

export type Shape =
  | { readonly kind: "name"; readonly iri: string }
  | { readonly kind: "and"; readonly parts: readonly Concept[] }
  | { readonly kind: "atMost"; readonly count: number; readonly role: Role; readonly filler: Concept }
  | { readonly kind: "one"; readonly element: Element }
  | { readonly kind: "loop"; readonly role: Role }
  | { readonly kind: "facet"; readonly datatype: string; readonly facet: string; readonly limit: string };

export interface Element {
  readonly id: number;
  /** An IRI or a blank node. */
  readonly term?: string;
  readonly value?: Value;
  readonly fresh?: number;
  readonly origin?: Origin;
}

export interface Origin {
  readonly kind: "witness" | "bounded";
  readonly of: Element;
  readonly restriction: Concept;
  readonly index: number;
}

export type Atom =
  | { readonly kind: "has"; readonly ends: readonly [Element]; readonly concept: Concept }
  | { readonly kind: "edge"; readonly ends: readonly [Element, Element]; readonly role: Role }
  | { readonly kind: "same"; readonly ends: readonly [Element, Element] };

export function inverse(role: Role): Role {
  return role.startsWith("^") ? role.slice(1) : `^${role}`;
}

export function hasIri(element: Element): boolean {
  return element.term !== undefined && !isBlank(element.term);
}

class Pool<T> {
  private readonly items: T[] = [];
  private readonly numbers = new Map<string, number>();

  intern(key: string, make: (number: number) => T): number {
    if (!this.numbers.has(key)) this.numbers.set(key, this.items.push(make(this.items.length + 1)));
    return this.numbers.get(key) as number;
  }

  get(number: number): T {
    return this.items[Math.abs(number) - 1];
  }
}

/** Unions, quantifiers and cardinalities are all written with "and", "at most" and negation. */
export class Logic {
  private readonly shapes = new Pool<Shape>();
  private readonly elements = new Pool<Element>();
  private readonly atoms = new Pool<Atom>();
  readonly top: Concept = this.and([]);

  shape(concept: Concept): Shape {
    return this.shapes.get(concept);
  }

  atom(literal: Literal): Atom {
    return this.atoms.get(literal);
  }

  concept(shape: Shape): Concept {
    return this.shapes.intern(shape.kind === "one" ? `${shape.element.id}` : JSON.stringify(shape), () => shape);
  }

  and(concepts: readonly Concept[]): Concept {
    const parts = [...new Set(concepts)].sort((a, b) => a - b);
    return parts.length === 1 ? parts[0] : this.concept({ kind: "and", parts });
  }

  or(concepts: readonly Concept[]): Concept {
    return -this.and(concepts.map((concept) => -concept));
  }

  atMost(count: number, role: Role, filler: Concept): Concept {
    if (!Number.isSafeInteger(count) || count < 0) reject("a cardinality is not a whole number");
    return this.concept({ kind: "atMost", count, role, filler });
  }

  some(role: Role, filler: Concept): Concept {
    return -this.atMost(0, role, filler);
  }

  one(element: Element): Concept {
    return this.concept({ kind: "one", element });
  }

  loop(role: Role): Concept {
    return this.concept({ kind: "loop", role: role.replace(/^\^/, "") });
  }

  private element(key: string, fields: Omit<Element, "id">): Element {
    return this.elements.get(this.elements.intern(key, (id) => ({ id, ...fields })));
  }

  /** Literals with one value are one element. */
  named(name: string | number): Element {
    if (typeof name === "number") return this.element(`fresh ${name}`, { fresh: name });
    if (!isLiteral(name)) return this.element(`term ${name}`, { term: name });
    const value = valueIn(name);
    return this.element(`value ${value.key}`, { value });
  }

  anonymous(origin: Origin): Element {
    return this.element(`${origin.kind} ${origin.of.id} ${origin.restriction} ${origin.index}`, { origin });
  }

  has(element: Element, signed: Concept): Literal {
    const concept = Math.abs(signed);
    return (
      Math.sign(signed) *
      this.atoms.intern(`${element.id}:${concept}`, () => ({ kind: "has", ends: [element], concept }))
    );
  }

  edge(role: Role, from: Element, to: Element): Literal {
    if (role.startsWith("^")) return this.edge(inverse(role), to, from);
    return this.atoms.intern(`${from.id}>${to.id} ${role}`, () => ({ kind: "edge", ends: [from, to], role }));
  }

  same(one: Element, other: Element): Literal {
    if (one.id > other.id) return this.same(other, one);
    return this.atoms.intern(`${one.id}=${other.id}`, () => ({ kind: "same", ends: [one, other] }));
  }
}

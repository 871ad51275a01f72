import type { Concept, Element, Literal, Logic, Role, Shape } from "./logic.ts";

export interface Membership {
  readonly element: Element;
  readonly concept: Concept;
  readonly shape: Shape;
}

/** What would be true if a clause were false. A rule accepts the clause by finding this impossible. */
export class Denial {
  readonly logic: Logic;
  readonly literals: ReadonlySet<Literal>;
  readonly elements: readonly Element[];
  readonly memberships: readonly Membership[];
  private readonly evaluated = new Map<Literal, boolean>();

  constructor(logic: Logic, clause: readonly Literal[]) {
    this.logic = logic;
    this.literals = new Set(clause.map((literal) => -literal));
    this.elements = [...new Set(clause.flatMap((literal) => logic.atom(literal).ends))];
    this.memberships = clause.flatMap((literal) => {
      const atom = logic.atom(literal);
      if (atom.kind !== "has") return [];
      return { element: atom.ends[0], concept: -Math.sign(literal) * atom.concept, shape: logic.shape(atom.concept) };
    });
  }

  /** Outright, or by the meaning of "and" and "not". */
  holds(element: Element, concept: Concept): boolean {
    const literal = this.logic.has(element, concept);
    const shape = this.logic.shape(concept);
    if (this.literals.has(literal)) return true;
    if (shape.kind !== "and") return false;
    const result =
      this.evaluated.get(literal) ??
      (concept > 0
        ? shape.parts.every((part) => this.holds(element, part))
        : shape.parts.some((part) => this.holds(element, -part)));
    this.evaluated.set(literal, result);
    return result;
  }

  linked(role: Role, from: Element, to: Element): boolean {
    return this.literals.has(this.logic.edge(role, from, to));
  }

  unlinked(role: Role, from: Element, to: Element): boolean {
    return this.literals.has(-this.logic.edge(role, from, to));
  }

  differ(one: Element, other: Element): boolean {
    return this.literals.has(-this.logic.same(one, other));
  }

  allDiffer(elements: readonly Element[]): boolean {
    return elements.every((one, at) => elements.slice(0, at).every((other) => this.differ(one, other)));
  }

  neighbours(from: Element, role: Role, filler: Concept = this.logic.top): Element[] {
    return this.elements.filter((to) => this.linked(role, from, to) && this.holds(to, filler));
  }

  /** The pairs that it says are the same. */
  equalities(): (readonly [Element, Element])[] {
    return [...this.literals].flatMap((literal) => {
      const atom = this.logic.atom(literal);
      return literal > 0 && atom.kind === "same" ? [atom.ends] : [];
    });
  }
}

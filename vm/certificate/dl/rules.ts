import { type Statement, word } from "./axioms.ts";
import { violatesDatatypes } from "./counting.ts";
import type { Denial } from "./denial.ts";
import { UNIVERSAL_ROLE } from "./goal.ts";
import type { Concept, Element, Literal, Logic } from "./logic.ts";

/** Class axioms speak of things, never of data values, and keys only of things with an IRI. */
export interface Sorts {
  isThing(element: Element): boolean;
  isNamed(element: Element): boolean;
}

/** The clauses that are valid whatever the graph says. Each rule tells whether a clause's denial is impossible. */
export const LOGICAL_RULES = new Map<string, (denial: Denial, sorts: Sorts) => boolean>([
  ["boolean", (denial) => denial.memberships.some(({ element, concept }) => denial.holds(element, -concept))],
  ["atMost", exceedsBound],
  ["witness", deniesWitness],
  ["bounded", escapesBound],
  ["value", deniesValue],
  ["loop", deniesLoop],
  ["equality", breaksEquality],
  ["data", violatesDatatypes],
  ["builtin", deniesBuiltIn],
]);

function exceedsBound(denial: Denial): boolean {
  return denial.memberships.some(({ element, concept, shape }) => {
    if (shape.kind !== "atMost" || concept < 0) return false;
    const counted = denial.neighbours(element, shape.role, shape.filler);
    return counted.length > shape.count && denial.allDiffer(counted.slice(0, shape.count + 1));
  });
}

function deniesWitness(denial: Denial): boolean {
  return denial.elements.some((witness) => {
    if (witness.origin?.kind !== "witness") return false;
    const { of, restriction } = witness.origin;
    const shape = denial.logic.shape(restriction);
    if (shape.kind !== "atMost" || !denial.holds(of, -restriction)) return false;
    const isSibling = ({ origin }: Element) =>
      origin?.kind === "witness" && origin.of === of && origin.restriction === restriction;
    const coincide = denial.equalities().some(([one, other]) => one !== other && isSibling(one) && isSibling(other));
    return coincide || denial.unlinked(shape.role, of, witness) || denial.holds(witness, -shape.filler);
  });
}

function escapesBound(denial: Denial): boolean {
  return denial.memberships.some(({ element, concept, shape }) => {
    if (shape.kind !== "atMost" || concept < 0) return false;
    const places = denial.elements.filter(
      ({ origin }) => origin?.kind === "bounded" && origin.of === element && origin.restriction === concept,
    );
    const outside = (neighbour: Element) => places.every((place) => denial.differ(neighbour, place));
    return places.length === shape.count && denial.neighbours(element, shape.role, shape.filler).some(outside);
  });
}

function deniesValue(denial: Denial): boolean {
  return denial.memberships.some(({ element, concept, shape }) => {
    if (shape.kind !== "atMost" || concept > 0 || shape.filler < 0) return false;
    const filler = denial.logic.shape(shape.filler);
    return filler.kind === "one" && denial.unlinked(shape.role, element, filler.element);
  });
}

function deniesLoop(denial: Denial): boolean {
  return denial.memberships.some(
    ({ element, concept, shape }) =>
      shape.kind === "loop" &&
      denial.literals.has(-Math.sign(concept) * denial.logic.edge(shape.role, element, element)),
  );
}

/** Replaces equals by equals, and looks for something that is both true and false. */
function breaksEquality({ logic, literals }: Denial): boolean {
  const parents = new Map<Element, Element>();
  const leader = (element: Element): Element =>
    parents.has(element) ? leader(parents.get(element) as Element) : element;
  const rewritten = (literal: Literal): Literal => {
    const atom = logic.atom(literal);
    const [one, other] = atom.ends.map(leader);
    const sign = Math.sign(literal);
    if (atom.kind !== "has")
      return sign * (atom.kind === "same" ? logic.same(one, other) : logic.edge(atom.role, one, other));
    const shape = logic.shape(atom.concept);
    return sign * (shape.kind === "one" ? logic.same(one, leader(shape.element)) : logic.has(one, atom.concept));
  };
  for (const literal of literals) {
    const { kind, ends } = logic.atom(rewritten(literal));
    if (literal > 0 && kind === "same" && ends[0] !== ends[1]) parents.set(ends[0], ends[1]);
  }
  const all = new Set([...literals].map(rewritten));
  return [...all].some((literal) => {
    const { kind, ends } = logic.atom(literal);
    return all.has(-literal) || (literal < 0 && kind === "same" && ends[0] === ends[1]);
  });
}

function deniesBuiltIn({ logic, literals, memberships }: Denial, sorts: Sorts): boolean {
  const isEmpty = (role: string) => /^owl:bottom(Object|Data)Property$/.test(word(role.replace(/^\^/, "")));
  const lacksUniversalEdge = (literal: Literal) => {
    const atom = logic.atom(literal);
    return literal < 0 && atom.kind === "edge" && atom.role === UNIVERSAL_ROLE && atom.ends.every(sorts.isThing);
  };
  return (
    [...literals].some(lacksUniversalEdge) ||
    memberships.some(({ concept, shape }) => concept < 0 && shape.kind === "atMost" && isEmpty(shape.role))
  );
}

/** Whether a class expression would hold of a data value, which is in no class and has no edges. */
function coversData(logic: Logic, concept: Concept): boolean {
  const shape = logic.shape(concept);
  const positively =
    shape.kind === "and" ? shape.parts.every((part) => coversData(logic, part)) : shape.kind === "atMost";
  return positively === concept > 0;
}

/** Whether a statement of the graph rules the denial out. */
export function violates(denial: Denial, statement: Statement, sorts: Sorts): boolean {
  const { elements } = denial;
  switch (statement.kind) {
    case "sub": {
      const { sub, sup, aboutData } = statement;
      const applies = (one: Element) =>
        aboutData || sorts.isThing(one) || !coversData(denial.logic, sub) || coversData(denial.logic, sup);
      return elements.some((one) => denial.holds(one, sub) && denial.holds(one, -sup) && applies(one));
    }
    case "chain":
      return elements.some((start) => {
        const step = (reached: Element[], role: string) => [
          ...new Set(reached.flatMap((from) => denial.neighbours(from, role))),
        ];
        return (
          statement.path.length > 0 &&
          statement.path.reduce(step, [start]).some((end) => denial.unlinked(statement.sup, start, end))
        );
      });
    case "apart":
      return elements.some((from) =>
        denial.neighbours(from, statement.roles[0]).some((to) => denial.linked(statement.roles[1], from, to)),
      );
    case "key": {
      const members = elements.filter(
        (element) => sorts.isNamed(element) && sorts.isThing(element) && denial.holds(element, statement.concept),
      );
      const counts = (value: Element) => sorts.isNamed(value) || value.value !== undefined;
      const share = (one: Element, other: Element) => (role: string) =>
        denial.neighbours(one, role).some((value) => counts(value) && denial.linked(role, other, value));
      return members.some((one) =>
        members.some((other) => denial.differ(one, other) && statement.roles.every(share(one, other))),
      );
    }
    case "member":
      return denial.holds(statement.ends[0], -statement.concept);
    case "edge":
      return denial.unlinked(statement.role, ...statement.ends);
    case "same":
      return denial.differ(statement.ends[0], statement.ends[1]);
    case "different":
      return denial.equalities().some(([one, other]) => {
        const [first, last] = [statement.ends.indexOf(one), statement.ends.lastIndexOf(other)];
        return first >= 0 && last >= 0 && first !== last;
      });
  }
}

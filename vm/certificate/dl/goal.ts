import type { Triple } from "../../knowledge/terms.ts";
import { Axioms, type Fact, pairs, type Statement, word } from "./axioms.ts";
import { reject } from "./format.ts";
import { type Concept, type Element, hasIri, inverse, type Literal, type Logic, type Role } from "./logic.ts";

export type RefutationGoal =
  | { readonly kind: "holds" | "fails" | "sole"; readonly triple: Triple }
  | { readonly kind: "entails"; readonly triples: readonly Triple[] }
  | { readonly kind: "inconsistent" };

/** One way in which the goal could be false. */
export interface Hypothesis {
  readonly literals: readonly Literal[];
  /** The roles that lead to its arbitrary elements, by number. An element that none leads to is a thing. */
  readonly reachedBy?: readonly (Role | undefined)[];
  /** Its arbitrary things have IRIs, so keys apply to them. */
  readonly named?: boolean;
}

export const UNIVERSAL_ROLE = "http://www.w3.org/2002/07/owl#topObjectProperty";

const BUILT_IN_ANNOTATION =
  /^(rdfs:(label|comment|seeAlso|isDefinedBy)|owl:(imports|versionIRI|versionInfo|deprecated|priorVersion|backwardCompatibleWith|incompatibleWith|annotated(Source|Property|Target)))$/;

/** Every one of these must be refuted, in this order. */
export function hypothesesAgainst(logic: Logic, goal: RefutationGoal, premises: Axioms): Hypothesis[] {
  if (goal.kind === "inconsistent") return [{ literals: [] }];
  const against = (statement: Statement) => counterexamples(logic, statement);
  if (goal.kind === "entails") return conclusion(logic, goal.triples, premises).flatMap(against);
  const statements = new Axioms(logic, [goal.triple]).statementsOf(goal.triple);
  const claim = statements[0] ?? reject("the claim is not a logical statement");
  if (goal.kind === "holds") return statements.flatMap(against);
  if (goal.kind === "fails" && "ends" in claim) return [{ literals: [literalOf(logic, claim)] }];
  if (goal.kind !== "sole" || claim.kind !== "edge") return reject("a claim of this form cannot be checked");
  const concept = logic.atMost(0, claim.role, -logic.one(claim.ends[1]));
  return [...against(claim), ...against({ kind: "member", ends: [claim.ends[0]], concept })];
}

function literalOf(logic: Logic, fact: Fact): Literal {
  if (fact.kind === "member") return logic.has(fact.ends[0], fact.concept);
  if (fact.kind === "edge") return logic.edge(fact.role, ...fact.ends);
  return logic.same(fact.ends[0], fact.ends[1]) * (fact.kind === "same" ? 1 : -1);
}

function counterexamples(logic: Logic, statement: Statement): Hypothesis[] {
  const fresh = (index: number) => logic.named(index);
  const unlinked = (role: Role, from: Element, to: Element) => logic.has(from, -logic.some(role, logic.one(to)));
  switch (statement.kind) {
    case "sub":
      if (statement.aboutData) reject("a datatype definition cannot be a conclusion");
      return [{ literals: [logic.has(fresh(0), statement.sub), logic.has(fresh(0), -statement.sup)] }];
    case "chain": {
      const { path, sup } = statement;
      const edges = path.map((role, index) => logic.edge(role, fresh(index), fresh(index + 1)));
      return [{ literals: [...edges, unlinked(sup, fresh(0), fresh(path.length))], reachedBy: [undefined, ...path] }];
    }
    case "apart":
      return [
        {
          literals: statement.roles.map((role) => logic.edge(role, fresh(0), fresh(1))),
          reachedBy: [undefined, statement.roles[0]],
        },
      ];
    case "key": {
      const { concept, roles } = statement;
      const alike = [fresh(0), fresh(1)].flatMap((twin) => [
        logic.has(twin, concept),
        ...roles.map((role, index) => logic.edge(role, twin, fresh(index + 2))),
      ]);
      return [
        {
          literals: [logic.has(fresh(0), -logic.one(fresh(1))), ...alike],
          reachedBy: [undefined, undefined, ...roles],
          named: true,
        },
      ];
    }
    case "member":
      return [{ literals: [logic.has(statement.ends[0], -statement.concept)] }];
    case "edge":
      return [{ literals: [unlinked(statement.role, ...statement.ends)] }];
    case "same":
      return [{ literals: [logic.has(statement.ends[0], -logic.one(statement.ends[1]))] }];
    case "different":
      return pairs(statement.ends).map((pair) => ({ literals: [logic.same(...pair)] }));
  }
}

function conclusion(logic: Logic, triples: readonly Triple[], premises: Axioms): Statement[] {
  const axioms = new Axioms(logic, triples);
  const declared = (term: string, ...types: string[]) =>
    axioms.declares(term, ...types) || premises.declares(term, ...types);
  const annotates = (term: string) =>
    BUILT_IN_ANNOTATION.test(word(term)) ||
    (declared(term, "owl:AnnotationProperty", "owl:OntologyProperty") &&
      !declared(term, "owl:ObjectProperty", "owl:DatatypeProperty"));
  const isLogical = ([subject, property, object]: Triple) => {
    if (["rdfs:domain", "rdfs:range"].includes(word(property))) return !annotates(subject);
    if (word(property) === "owl:equivalentProperty") return !annotates(subject) || !annotates(object);
    return !annotates(word(property) === "rdfs:subPropertyOf" ? object : property);
  };
  const statements = triples.filter(isLogical).flatMap((triple) => axioms.statementsOf(triple));
  const open = new Set(
    statements.filter((statement): statement is Fact => "ends" in statement && statement.ends.some(isUnknown)),
  );
  return [...statements.filter((statement) => !open.has(statement as Fact)), ...rolledUp(logic, open)];
}

function isUnknown(element: Element): boolean {
  return element.term !== undefined && !hasIri(element);
}

/** A conclusion's blank nodes say that something exists, so each tree of them is one class expression. */
function rolledUp(logic: Logic, open: Set<Fact>): Statement[] {
  const entered = new Set<Element>();
  const leadingTo = (role: Role, node: Element): Concept => {
    if (!isUnknown(node)) return logic.some(role, logic.one(node));
    if (entered.has(node)) reject("the conclusion's blank nodes do not form a tree");
    entered.add(node);
    const parts = [];
    for (const fact of open) {
      if (!fact.ends.includes(node)) continue;
      open.delete(fact);
      if (fact.kind === "member") parts.push(fact.concept);
      else if (fact.kind !== "edge") reject("the conclusion equates or separates blank nodes");
      else
        parts.push(
          fact.ends[0] === node ? leadingTo(fact.role, fact.ends[1]) : leadingTo(inverse(fact.role), fact.ends[0]),
        );
    }
    return logic.some(role, logic.and(parts));
  };
  const trees: Statement[] = [];
  for (const fact of open) {
    const [root] = fact.ends;
    if (fact.kind === "edge" && !isUnknown(root)) {
      open.delete(fact);
      trees.push({ kind: "member", ends: [root], concept: leadingTo(fact.role, fact.ends[1]) });
    } else {
      trees.push({ kind: "member", ends: [logic.named(0)], concept: leadingTo(UNIVERSAL_ROLE, root) });
    }
  }
  return open.size === 0 ? trees : reject("the conclusion equates or separates blank nodes");
}

import { isBlank, isLiteral, literalOf, OWL, RDF, RDFS, type Triple, XSD } from "../../knowledge/terms.ts";
import { reject } from "./format.ts";
import { type Concept, type Element, inverse, type Logic, type Role } from "./logic.ts";
import { rangeOf } from "./ranges.ts";

export type Fact =
  | { readonly kind: "member"; readonly ends: readonly [Element]; readonly concept: Concept }
  | { readonly kind: "edge"; readonly ends: readonly [Element, Element]; readonly role: Role }
  | { readonly kind: "same" | "different"; readonly ends: readonly Element[] };

export type Statement =
  | Fact
  | { readonly kind: "sub"; readonly sub: Concept; readonly sup: Concept; readonly aboutData?: boolean }
  | { readonly kind: "chain"; readonly path: readonly Role[]; readonly sup: Role }
  | { readonly kind: "apart"; readonly roles: readonly [Role, Role] }
  | { readonly kind: "key"; readonly concept: Concept; readonly roles: readonly Role[] };

const words = (prefix: string, names: string): string[] => names.split(" ").map((name) => `${prefix}:${name}`);

const CONSTRUCTORS = words(
  "owl",
  "intersectionOf unionOf complementOf datatypeComplementOf oneOf withRestrictions someValuesFrom allValuesFrom hasValue hasSelf minCardinality maxCardinality cardinality minQualifiedCardinality maxQualifiedCardinality qualifiedCardinality",
);
const PARTS = [
  ...words("rdf", "first rest"),
  ...words(
    "owl",
    "onProperty onClass onDataRange onDatatype members distinctMembers sourceIndividual assertionProperty targetIndividual targetValue",
  ),
];
const DECLARATIONS = [
  ...words("rdf", "List Property"),
  ...words("rdfs", "Class Datatype"),
  ...words(
    "owl",
    "Class Restriction DataRange ObjectProperty DatatypeProperty AnnotationProperty OntologyProperty NamedIndividual Ontology Axiom Annotation DeprecatedClass DeprecatedProperty",
  ),
];

/** Reserved names get their usual prefix. Anything else is bracketed, so that it cannot be mistaken for one. */
export function word(term: string): string {
  for (const [prefix, namespace] of [
    ["owl", OWL],
    ["rdf", RDF],
    ["rdfs", RDFS],
    ["xsd", XSD],
  ]) {
    if (term.startsWith(namespace)) return `${prefix}:${term.slice(namespace.length)}`;
  }
  return `<${term}>`;
}

export function pairs<T>(items: readonly T[]): [T, T][] {
  return items.flatMap((one, at) => items.slice(at + 1).map((other): [T, T] => [one, other]));
}

const sub = (sub: Concept, sup: Concept, aboutData?: boolean): Statement => ({ kind: "sub", sub, sup, aboutData });
const chain = (path: Role[], sup: Role): Statement => ({ kind: "chain", path, sup });
const disjoint = (classes: Concept[]): Statement[] => pairs(classes).map(([one, other]) => sub(one, -other));
const apart = (roles: Role[]): Statement[] => pairs(roles).map((pair) => ({ kind: "apart", roles: pair }));

/** Reads OWL 2 axioms from a set of triples, following the OWL 2 mapping to RDF graphs. */
export class Axioms {
  private readonly logic: Logic;
  private readonly bySubject: Map<string, Triple[]>;
  private readonly expressions = new Map<string, Concept | undefined>();

  constructor(logic: Logic, triples: readonly Triple[]) {
    this.logic = logic;
    this.bySubject = Map.groupBy(triples, ([subject]) => subject);
  }

  declares(term: string, ...types: string[]): boolean {
    return this.about(term).some(([, key, value]) => word(key) === "rdf:type" && types.includes(word(value)));
  }

  /** Declarations and the parts of expressions state nothing by themselves. */
  statementsOf(triple: Triple): Statement[] {
    const { logic } = this;
    const [subject, property, object] = triple;
    const key = word(property);
    const typed = [
      "owl:NegativePropertyAssertion",
      "owl:AllDifferent",
      "owl:AllDisjointClasses",
      "owl:AllDisjointProperties",
    ];
    if (/^owl:(sourceIndividual|members|distinctMembers)$/.test(key) && !this.declares(subject, ...typed))
      reject(`the axiom ${subject} has no type`);
    const facet = key.startsWith("xsd:") || key === "rdf:langRange";
    if (PARTS.includes(key) || (isBlank(subject) && (facet || key === "owl:inverseOf" || CONSTRUCTORS.includes(key))))
      return [];
    const equivalent = (other: Concept, aboutData?: boolean) => [
      sub(this.concept(subject), other, aboutData),
      sub(other, this.concept(subject), aboutData),
    ];
    if (CONSTRUCTORS.includes(key)) return equivalent(this.constructed(triple));
    const interchangeable = (other: Role) => [chain([this.role(subject)], other), chain([other], this.role(subject))];
    switch (key) {
      case "rdf:type":
        return this.typing(subject, object);
      case "rdfs:subClassOf":
        return [sub(this.concept(subject), this.concept(object))];
      case "owl:equivalentClass":
        return equivalent(
          this.concept(object),
          this.declares(subject, "rdfs:Datatype") || this.isRange(this.concept(object)),
        );
      case "owl:disjointWith":
        return disjoint([this.concept(subject), this.concept(object)]);
      case "owl:disjointUnionOf":
        return [...equivalent(logic.or(this.concepts(object))), ...disjoint(this.concepts(object))];
      case "rdfs:domain":
        return [sub(logic.some(this.role(subject), logic.top), this.concept(object))];
      case "rdfs:range":
        return [sub(logic.top, logic.atMost(0, this.role(subject), -this.concept(object)))];
      case "rdfs:subPropertyOf":
        return /^owl:top(Object|Data)Property$/.test(word(object))
          ? []
          : [chain([this.role(subject)], this.role(object))];
      case "owl:equivalentProperty":
        return interchangeable(this.role(object));
      case "owl:inverseOf":
        return interchangeable(inverse(this.role(object)));
      case "owl:propertyDisjointWith":
        return apart([this.role(subject), this.role(object)]);
      case "owl:propertyChainAxiom":
        return [chain(this.roles(object), this.role(subject))];
      case "owl:hasKey":
        return [{ kind: "key", concept: this.concept(subject), roles: this.roles(object) }];
      case "owl:sameAs":
      case "owl:differentFrom":
        return [
          { kind: key === "owl:sameAs" ? "same" : "different", ends: [logic.named(subject), logic.named(object)] },
        ];
      default:
        return [{ kind: "edge", role: this.role(property), ends: [logic.named(subject), logic.named(object)] }];
    }
  }

  private typing(subject: string, type: string): Statement[] {
    const { logic } = this;
    if (DECLARATIONS.includes(word(type))) return [];
    const members = () => this.part(subject, "owl:members", "owl:distinctMembers");
    const role = () => this.role(subject);
    switch (word(type)) {
      case "owl:AllDisjointClasses":
        return disjoint(this.concepts(members()));
      case "owl:AllDisjointProperties":
        return apart(this.roles(members()));
      case "owl:AllDifferent":
        return [{ kind: "different", ends: this.list(members()).map((member) => logic.named(member)) }];
      case "owl:NegativePropertyAssertion": {
        const target = logic.one(logic.named(this.part(subject, "owl:targetIndividual", "owl:targetValue")));
        const concept = -logic.some(this.role(this.part(subject, "owl:assertionProperty")), target);
        return [{ kind: "member", ends: [logic.named(this.part(subject, "owl:sourceIndividual"))], concept }];
      }
      case "owl:FunctionalProperty":
        return [sub(logic.top, logic.atMost(1, role(), logic.top))];
      case "owl:InverseFunctionalProperty":
        return [sub(logic.top, logic.atMost(1, inverse(role()), logic.top))];
      case "owl:ReflexiveProperty":
        return [sub(logic.top, logic.loop(role()))];
      case "owl:IrreflexiveProperty":
        return [sub(logic.loop(role()), -logic.top)];
      case "owl:SymmetricProperty":
        return [chain([inverse(role())], role())];
      case "owl:AsymmetricProperty":
        return apart([role(), inverse(role())]);
      case "owl:TransitiveProperty":
        return [chain([role(), role()], role())];
      default:
        return [{ kind: "member", ends: [logic.named(subject)], concept: this.concept(type) }];
    }
  }

  private about(node: string): readonly Triple[] {
    return this.bySubject.get(node) ?? [];
  }

  private sole(node: string, fits: (triple: Triple) => boolean): Triple {
    const found = this.about(node).filter(fits);
    return found.length === 1 ? found[0] : reject(`the expression ${node} lacks a part, or has one twice`);
  }

  private part(node: string, ...keys: string[]): string {
    return this.sole(node, ([, key]) => keys.includes(word(key)))[2];
  }

  private list(head: string): string[] {
    const items = [];
    for (let node = head; word(node) !== "rdf:nil"; node = this.part(node, "rdf:rest")) {
      if (items.push(this.part(node, "rdf:first")) > this.bySubject.size) reject(`the list ${head} is circular`);
    }
    return items;
  }

  private roles(head: string): Role[] {
    return this.list(head).map((item) => this.role(item));
  }

  private concepts(head: string): Concept[] {
    return this.list(head).map((item) => this.concept(item));
  }

  private role(term: string): Role {
    const property = isBlank(term) ? this.part(term, "owl:inverseOf") : term;
    if (isBlank(property) || isLiteral(property) || property.startsWith("^")) reject(`${term} is not a property`);
    return isBlank(term) ? inverse(property) : property;
  }

  private concept(term: string): Concept {
    if (["owl:Thing", "rdfs:Resource", "rdfs:Literal"].includes(word(term))) return this.logic.top;
    if (word(term) === "owl:Nothing") return -this.logic.top;
    if (!isBlank(term)) return this.logic.concept({ kind: "name", iri: term });
    if (!this.expressions.has(term)) {
      this.expressions.set(term, undefined);
      this.expressions.set(term, this.constructed(this.sole(term, ([, key]) => CONSTRUCTORS.includes(word(key)))));
    }
    return this.expressions.get(term) ?? reject(`the expression ${term} contains itself`);
  }

  private isRange(concept: Concept): boolean {
    const shape = this.logic.shape(concept);
    if (shape.kind === "and") return shape.parts.length > 0 && this.isRange(shape.parts[0]);
    if (shape.kind === "name") return word(shape.iri).startsWith("xsd:") || rangeOf(shape.iri) !== undefined;
    return shape.kind === "facet" || (shape.kind === "one" && shape.element.value !== undefined);
  }

  private constructed([node, property, value]: Triple): Concept {
    const { logic } = this;
    const key = word(property);
    if (key === "owl:intersectionOf") return logic.and(this.concepts(value));
    if (key === "owl:unionOf") return logic.or(this.concepts(value));
    if (key === "owl:complementOf" || key === "owl:datatypeComplementOf") return -this.concept(value);
    if (key === "owl:oneOf") return logic.or(this.list(value).map((member) => logic.one(logic.named(member))));
    if (key === "owl:withRestrictions") {
      const datatype = this.part(node, "owl:onDatatype");
      const facets = this.list(value).map((item) => this.sole(item, ([, , limit]) => isLiteral(limit)));
      const parts = facets.map(([, facet, limit]) => logic.concept({ kind: "facet", datatype, facet, limit }));
      return parts.length > 0 ? logic.and(parts) : this.concept(datatype);
    }
    const role = this.role(this.part(node, "owl:onProperty"));
    const text = literalOf(value)?.text.trim() ?? "";
    if (key === "owl:someValuesFrom") return logic.some(role, this.concept(value));
    if (key === "owl:allValuesFrom") return logic.atMost(0, role, -this.concept(value));
    if (key === "owl:hasValue") return logic.some(role, logic.one(logic.named(value)));
    if (key === "owl:hasSelf")
      return ["true", "1"].includes(text) ? logic.loop(role) : reject("owl:hasSelf is not true");
    const count = /^\+?\d+$/.test(text) ? Number(text) : reject(`${value} is not a cardinality`);
    const filler = /qualified/i.test(key) ? this.concept(this.part(node, "owl:onClass", "owl:onDataRange")) : logic.top;
    const least = count === 0 ? logic.top : -logic.atMost(count - 1, role, filler);
    const most = logic.atMost(count, role, filler);
    return key.startsWith("owl:min") ? least : key.startsWith("owl:max") ? most : logic.and([least, most]);
  }
}

import type { Fetched, Vocabulary } from "../../../../vm/knowledge/contract.ts";
import { isBlank, literalOf, OWL, RDF, RDF_TYPE, RDFS, type Triple } from "../../../../vm/knowledge/terms.ts";
import { type Endpoint, type Reply, values } from "./client.ts";

const MAX_SCHEMA = 200_000;
const MAX_VOCABULARY = 50_000;

const inSpace = (space: string, names: string) => names.split(/\s+/).map((name) => `${space}${name}`);

const AXIOM_PROPERTIES = [
  ...inSpace(RDF, "first rest"),
  ...inSpace(RDFS, "subClassOf subPropertyOf domain range"),
  ...inSpace(
    OWL,
    `equivalentClass equivalentProperty inverseOf disjointWith propertyDisjointWith complementOf intersectionOf
    unionOf disjointUnionOf oneOf propertyChainAxiom hasKey members distinctMembers onProperty onClass onDataRange
    someValuesFrom allValuesFrom hasValue hasSelf minCardinality maxCardinality cardinality minQualifiedCardinality
    maxQualifiedCardinality qualifiedCardinality sourceIndividual assertionProperty targetIndividual targetValue
    onDatatype datatypeComplementOf withRestrictions`,
  ),
];
const NAMED_KINDS = [
  ...inSpace(OWL, "Class ObjectProperty DatatypeProperty AnnotationProperty"),
  `${RDFS}Class`,
  `${RDF}Property`,
];
const AXIOM_KINDS = [
  ...NAMED_KINDS,
  `${RDFS}Datatype`,
  ...inSpace(
    OWL,
    `Restriction FunctionalProperty InverseFunctionalProperty SymmetricProperty AsymmetricProperty TransitiveProperty
    ReflexiveProperty IrreflexiveProperty AllDifferent AllDisjointClasses AllDisjointProperties NegativePropertyAssertion`,
  ),
];
const WORDING = [`${RDFS}label`, ...inSpace("http://www.w3.org/2004/02/skos/core#", "prefLabel altLabel")];

/** A blank node's label means something only within one reply, so all axioms come in one. */
const AXIOMS = `{ ${values("p", AXIOM_PROPERTIES)} ?s ?p ?o }
  UNION { ${values("o", AXIOM_KINDS)} ?s a ?o BIND(<${RDF_TYPE}> AS ?p) }
  UNION { ?r <${OWL}onProperty> ?any . ?s a ?r BIND(?r AS ?o) BIND(<${RDF_TYPE}> AS ?p) }
  UNION { ?list <${RDF}first> ?s . ?s ?p ?o FILTER(isBlank(?s) && isLiteral(?o)) }`;

/** One statement for each property and kind of value, and for each class. */
const USAGE = `{ SELECT ?p (SAMPLE(?value) AS ?o) (COUNT(*) AS ?uses) WHERE {
    ?thing ?p ?value FILTER(!isBlank(?value))
    BIND(IF(isLiteral(?value), STR(DATATYPE(?value)), IF(?p = <${RDF_TYPE}>, STR(?value), "")) AS ?kind)
  } GROUP BY ?p ?kind }`;

export interface Schema {
  readonly axioms: readonly Triple[];
  /** Made-up statements that show which properties and classes are in use. They are never part of a proof. */
  readonly samples: readonly Triple[];
  /** How often each property and class is used. */
  readonly uses: ReadonlyMap<string, number>;
  readonly records: readonly Fetched[];
}

export function triplesOf({ rows }: Reply): Triple[] {
  return rows.flatMap(({ s, p, o }): Triple[] => (s && p && o ? [[s, p, o]] : []));
}

export async function fetchSchema(endpoint: Endpoint): Promise<Schema> {
  const [axioms, usage] = await Promise.all([
    endpoint.all("the schema", AXIOMS, MAX_SCHEMA),
    endpoint.all("the properties in use", USAGE, MAX_VOCABULARY),
  ]);
  const samples: Triple[] = [];
  const uses = new Map<string, number>();
  for (const [number, { p, o, uses: count = "" }] of usage.rows.entries()) {
    const term = p === RDF_TYPE ? o : p;
    if (!p || !o || !term || (term !== `${RDFS}label` && term.startsWith("http://www.w3.org/") && !WORDING.includes(p)))
      continue;
    samples.push([`_:sample${number}`, p, o]);
    uses.set(term, (uses.get(term) ?? 0) + Number(literalOf(count)?.text));
  }
  const declared = triplesOf(axioms).flatMap(([s]) => (isBlank(s) ? [] : [s]));
  const terms = new Set([...declared, ...uses.keys()]);
  const wording = `${values("s", terms)} ${values("p", WORDING)} ?s ?p ?o`;
  const labels = await endpoint.all("the schema's labels", wording, MAX_SCHEMA);
  return {
    axioms: [...triplesOf(axioms), ...triplesOf(labels)],
    samples,
    uses,
    records: [axioms.record, labels.record],
  };
}

/** The properties along which a conclusion can travel further than one edge. */
export function farReaching({ axioms }: Schema, { properties }: Vocabulary): string[] {
  const chained = axioms.some(([, p]) => p === `${OWL}propertyChainAxiom`);
  const listed = new Set(axioms.flatMap(([, p, o]) => (chained && p === `${RDF}first` ? [o] : [])));
  const reaching = new Set<string>();
  for (let before = -1; reaching.size > before; ) {
    before = reaching.size;
    for (const { iri, characteristics, parents, inverses } of properties) {
      const isOwn = characteristics.includes("transitive") || listed.has(iri);
      if (isOwn || [...parents, ...inverses].some((other) => reaching.has(other))) reaching.add(iri);
    }
  }
  return [...reaching];
}

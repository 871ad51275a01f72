/** Small, dense OWL 2 DL ontologies in functional syntax, each on one line, with conclusions to try. */
export interface Problem {
  readonly flavour: Flavour;
  readonly ontology: string;
  readonly conclusions: readonly string[];
}

/** Each stresses another part of a reasoner. */
export const FLAVOURS = ["existential", "horn", "rules", "boolean", "counting", "nominal", "data", "mixed"] as const;
type Flavour = (typeof FLAVOURS)[number];
type Maker = () => string;

const CLASSES = [":A", ":B", ":C", ":D", ":E"];
const THINGS = [":a", ":b", ":c"];
/** Chains may imply only `:t` and `:u`, in that order, which keeps the role hierarchy regular. */
const SIMPLE = [":r", ":s", ":f"];
const COMPLEX = [":t", ":u"];
const DATA = [":p", ":q"];
const LITERALS = [
  '"0"^^xsd:integer',
  '"1"^^xsd:integer',
  '"2"^^xsd:int',
  '"1.0"^^xsd:decimal',
  '"1.5"^^xsd:decimal',
  '"true"^^xsd:boolean',
  '"x"',
];
const DATATYPES = [
  "xsd:integer",
  "xsd:decimal",
  "xsd:nonNegativeInteger",
  "xsd:nonPositiveInteger",
  "xsd:boolean",
  "xsd:string",
];

function document(axioms: readonly string[]): string {
  const declared = Object.entries({
    Class: CLASSES,
    NamedIndividual: THINGS,
    ObjectProperty: [...SIMPLE, ...COMPLEX],
    DataProperty: DATA,
  });
  const declarations = declared.flatMap(([kind, names]) => names.map((name) => `Declaration(${kind}(${name}))`));
  const prefixes =
    "Prefix(:=<http://example.org/random#>) Prefix(owl:=<http://www.w3.org/2002/07/owl#>) Prefix(xsd:=<http://www.w3.org/2001/XMLSchema#>)";
  return `${prefixes} Ontology(${[...declarations, ...axioms].join(" ")})`;
}

export function randomProblem(seed: number): Problem {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const below = (limit: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const pick = <T>(options: readonly T[]) => options[below(options.length)];
  const any = (...makers: Maker[]) => pick(makers)();
  const two = (make: Maker) => {
    const found = new Set<string>();
    while (found.size < 2) found.add(make());
    return [...found].join(" ");
  };
  const flavour = FLAVOURS[seed % FLAVOURS.length];
  const when = (flavours: string, ...makers: Maker[]) =>
    flavour === "mixed" || flavours.includes(flavour) ? makers : [];

  const [name, thing, literal, data] = [CLASSES, THINGS, LITERALS, DATA].map((options) => () => pick(options));
  const turned = (property: string) =>
    flavour !== "existential" && below(3) === 0 ? `ObjectInverseOf(${property})` : property;
  const simple = () => turned(pick(/counting|nominal/.test(flavour) ? SIMPLE.slice(0, 2) : SIMPLE));
  const role = () => (below(4) === 0 ? turned(pick(COMPLEX)) : simple());
  // No unions or intersections of data ranges: HermiT misjudges some of them.
  const range = (): string =>
    any(
      () => pick(DATATYPES),
      () => pick(DATATYPES),
      () => `DataOneOf(${two(literal)})`,
      () => `DataComplementOf(${pick(DATATYPES)})`,
      () =>
        `DatatypeRestriction(xsd:integer xsd:minInclusive "${below(2)}"^^xsd:integer xsd:maxExclusive "${1 + below(3)}"^^xsd:integer)`,
    );

  /** The Horn flavours allow less on the left of an inclusion than on the right. */
  function concept(depth: number, left = false): string {
    if (depth === 0 || below(4) === 0) return name();
    const inner = () => concept(depth - 1, left);
    const filler = () => (below(4) === 0 ? "owl:Thing" : inner());
    const bound = () => pick(["Min", "Max", "Max", "Exact"]);
    const some = () => `ObjectSomeValuesFrom(${role()} ${filler()})`;
    const all = () => `ObjectAllValuesFrom(${role()} ${inner()})`;
    return any(
      () => `ObjectIntersectionOf(${two(inner)})`,
      ...(flavour === "rules" && !left ? [] : [some, some]),
      ...when(left ? "" : "horn rules", all),
      ...when(
        "boolean counting nominal data",
        all,
        () => `ObjectUnionOf(${two(inner)})`,
        () => `ObjectComplementOf(${inner()})`,
      ),
      ...when(
        "counting nominal",
        ...Array<Maker>(2).fill(() => `Object${bound()}Cardinality(${1 + below(2)} ${simple()} ${filler()})`),
      ),
      ...when("nominal rules", () => `ObjectHasValue(${role()} ${thing()})`),
      ...when("nominal", () => `ObjectOneOf(${any(thing, () => two(thing))})`),
      ...when("", () => `ObjectHasSelf(${simple()})`),
      ...when(
        "data",
        () => `DataSomeValuesFrom(${data()} ${range()})`,
        () => `DataAllValuesFrom(${data()} ${range()})`,
        () => `DataHasValue(${data()} ${literal()})`,
        () => `Data${bound()}Cardinality(${1 + below(3)} ${data()} ${range()})`,
      ),
    );
  }

  const inclusion = () => `SubClassOf(${concept(below(3), true)} ${concept(2)})`;
  const membership = () => `ClassAssertion(${concept(below(3))} ${thing()})`;
  const edge = () => `ObjectPropertyAssertion(${pick([...SIMPLE, ...COMPLEX])} ${thing()} ${thing()})`;
  const told = () => `SubClassOf(${name()} ${concept(2)})`;
  const definition = () => `EquivalentClasses(${name()} ObjectIntersectionOf(${two(() => concept(1, true))}))`;
  const aboutRoles = () =>
    any(
      () => `SubObjectPropertyOf(${simple()} ${role()})`,
      () => `SubObjectPropertyOf(${turned(":t")} :u)`,
      () => `TransitiveObjectProperty(${pick(COMPLEX)})`,
      () =>
        `SubObjectPropertyOf(ObjectPropertyChain(${pick([`${simple()} ${simple()}`, `:t ${simple()}`, `${simple()} :t`])}) :t)`,
      () =>
        `SubObjectPropertyOf(ObjectPropertyChain(${pick([`${turned(":t")} ${simple()}`, ":u :t", `${simple()} :u`])}) :u)`,
      () => `ObjectProperty${pick(["Domain", "Range"])}(${role()} ${name()})`,
      ...when("horn rules counting nominal", ...Array<Maker>(3).fill(() => `FunctionalObjectProperty(${simple()})`)),
      ...when("horn rules boolean", () => `SymmetricObjectProperty(${role()})`),
      ...when(
        "",
        () => `${pick(["Reflexive", "Irreflexive", "Asymmetric"])}ObjectProperty(${simple()})`,
        () => `DisjointObjectProperties(${two(simple)})`,
      ),
      ...when(
        "data",
        () => `FunctionalDataProperty(${data()})`,
        () => `SubDataPropertyOf(${two(data)})`,
        () => `DataPropertyRange(${data()} ${range()})`,
      ),
    );
  const aboutThings = () =>
    any(
      membership,
      edge,
      ...when(
        "rules counting nominal",
        edge,
        () => `${pick(["SameIndividual", "DifferentIndividuals"])}(${two(thing)})`,
      ),
      ...when("rules nominal", () => `Negative${edge()}`),
      ...when(
        "data",
        () => `DataPropertyAssertion(${data()} ${thing()} ${literal()})`,
        () => `HasKey(${name()} () (${data()}))`,
      ),
    );
  const axiom = () =>
    any(
      inclusion,
      inclusion,
      told,
      told,
      flavour === "rules" ? aboutThings : definition,
      aboutRoles,
      aboutRoles,
      aboutThings,
      aboutThings,
    );
  const axioms = Array.from({ length: 5 + below(12) }, axiom);
  if (below(2) === 0) axioms.push(`DisjointClasses(${two(name)})`);
  const conclusions = [`ClassAssertion(${name()} ${thing()})`, any(membership, edge), told(), inclusion()];
  return { flavour, ontology: document(axioms), conclusions: conclusions.map((conclusion) => document([conclusion])) };
}

/** What `graph classify --json` prints. */
export interface Taxonomy {
  readonly classes: readonly { iri: string; equivalents: readonly string[]; parents: readonly string[] }[];
  readonly unsatisfiable: readonly string[];
}

const THING = "http://www.w3.org/2002/07/owl#Thing";
const NOTHING = "http://www.w3.org/2002/07/owl#Nothing";

/** Every "sub super" pair that a taxonomy implies, and "class unsatisfiable" for each empty class, sorted. */
export function subsumptions({ classes, unsatisfiable }: Taxonomy): string[] {
  const above = new Map(classes.map(({ iri, equivalents, parents }) => [iri, [...equivalents, ...parents]]));
  const pairs = classes.flatMap(({ iri }) => {
    const reached = new Set([iri]);
    for (const known of reached) for (const next of above.get(known) ?? []) reached.add(next);
    return [...reached].filter((other) => other !== iri && other !== THING).map((other) => `${iri} ${other}`);
  });
  return [...pairs, ...unsatisfiable.map((iri) => `${iri} unsatisfiable`)].sort();
}

/** Reads a class hierarchy as HermiT prints it. */
export function printedByHermit(text: string): Taxonomy {
  const prefixes = new Map([...text.matchAll(/Prefix\((\w*):=<(.*?)>\)/g)].map(([, name, iri]) => [name, iri]));
  prefixes.set("owl", THING.replace("Thing", ""));
  const expand = (name: string) =>
    name.startsWith("<") ? name.slice(1, -1) : name.replace(/^(\w*):/, (_, prefix) => prefixes.get(prefix) ?? "");
  const axioms = (kind: string) =>
    [...text.matchAll(new RegExp(`\\b${kind}\\( (.*?) \\)`, "g"))].map(([, names]) => names.split(" ").map(expand));
  const groups = axioms("EquivalentClasses");
  const groupOf = (iri: string) => groups.find((group) => group.includes(iri)) ?? [iri];
  const parents = Map.groupBy(axioms("SubClassOf"), ([sub]) => groupOf(sub)[0]);
  const classes = [...parents].flatMap(([first, edges]) =>
    groupOf(first).map((iri) => ({
      iri,
      equivalents: groupOf(first).filter((other) => other !== iri),
      parents: edges.flatMap(([, parent]) => groupOf(parent)).filter((parent) => parent !== THING),
    })),
  );
  const unsatisfiable = groupOf(NOTHING).filter((iri) => iri !== NOTHING);
  return { classes: classes.filter(({ iri }) => !groupOf(NOTHING).includes(iri)), unsatisfiable };
}

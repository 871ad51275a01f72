import type { Knowledge, PropertyInfo, Thing } from "../../knowledge/contract.ts";
import { isLiteral, literal, RDF_TYPE, type Term, XSD } from "../../knowledge/terms.ts";
import type { OfferedTriple } from "../contract.ts";
import { valuesIn } from "../english/items.ts";
import { squash, tokenise, wordsOf } from "../english/tokens.ts";
import type { Obstacle } from "../layer.ts";
import type { Assertion } from "./assertion.ts";
import type { Scene } from "./scene.ts";
import { knownOf, literalFor, valueHolds } from "./values.ts";

export interface Offered {
  readonly assertion: Assertion;
  readonly negated: boolean;
}

const EXACT = { force: "same", chance: 1 } as const;

function unbracketed(name: string): string {
  return name.trim().replace(/^<(.*)>$/, "$1");
}

async function thingsNamed(name: string, knowledge: Knowledge, scene: Scene): Promise<Thing[]> {
  const [bearers] = await knowledge.lookUp([name]);
  const whole = bearers.filter(({ kind }) => kind !== "short");
  const terms = (whole.length > 0 ? whole : bearers).map(({ term }) => term);
  const things = (
    await knowledge.things(terms.length === 0 && /^[a-z][\w+.-]*:\S+$/i.test(name) ? [name] : terms)
  ).filter((thing) => thing !== undefined);
  for (const thing of things) scene.things.set(thing.term, thing);
  return things;
}

function propertiesNamed(name: string, scene: Scene): PropertyInfo[] {
  const exact = scene.glossary.property(name);
  if (exact) return [exact];
  const key = squash(name.replace(/^\w+:(?!\/)/, ""));
  const names = (property: PropertyInfo): string[] => [
    ...property.labels,
    ...scene.glossary.wordings(property.iri).map((wording) => wording.name),
  ];
  const words = wordsOf(name.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " "));
  const similar = new Set(words.flatMap((word) => scene.glossary.propertiesLike(word)));
  return [...similar].filter((property) => names(property).some((label) => squash(label) === key));
}

function literalAssertion(subject: Thing, property: string, written: string, scene: Scene): Assertion {
  const [first] = valuesIn(written, tokenise(written));
  const mention = first?.text === written ? first : undefined;
  const unit = scene.glossary.wordings(property)[0]?.unit;
  const values = scene.values(subject.term, property).filter(({ term }) => isLiteral(term));
  const answers = values.map(({ term }) => {
    const known = knownOf(term);
    if (known?.text.toLowerCase() === written.toLowerCase()) return true;
    if (known?.truth !== undefined)
      return /^(true|yes|false|no)$/i.test(written) ? known.truth === /^(true|yes)$/i.test(written) : undefined;
    if (known?.amount ?? known?.period) return mention && valueHolds(mention, known, unit);
    return squash(known?.text ?? "") === squash(written) ? undefined : false;
  });
  const holds = answers.includes(true);
  const claimed = [
    subject.term,
    property,
    mention ? literalFor(mention) : literal(written, /^(true|false)$/.test(written) ? `${XSD}boolean` : undefined),
  ] as const;
  if (!holds && !(answers.length > 0 && answers.every((answer) => answer === false)))
    return { ...EXACT, kind: "value", triple: claimed, objectText: written, expected: undefined, checks: [] };
  const triple = [subject.term, property, values[Math.max(0, answers.indexOf(true))].term] as const;
  return {
    ...EXACT,
    kind: "value",
    triple: holds ? triple : claimed,
    objectText: written,
    expected: holds,
    checks: [{ triple, sole: !holds }],
  };
}

function edgeAssertion(subject: Term, property: string, object: Term, stated: boolean): Assertion {
  const triple = [subject, property, object] as const;
  return {
    ...EXACT,
    kind: property === RDF_TYPE ? "type" : "edge",
    triple,
    expected: stated || undefined,
    checks: [{ triple }],
  };
}

/** A caller's triple in the graph's terms. Its names must be the graph's own: nothing is read as English. */
export async function resolveOffered(
  offered: OfferedTriple,
  knowledge: Knowledge,
  scene: Scene,
): Promise<Offered | Obstacle> {
  const [subjectName, predicate, objectName] = [offered.subject, offered.predicate, String(offered.object)].map(
    unbracketed,
  );
  const missing = (what: string, name: string): Obstacle => ({
    unknown: "no-such-thing",
    reason: `The graph has no ${what} named "${name}".`,
  });
  const subjects = await thingsNamed(subjectName, knowledge, scene);
  if (subjects.length === 0) return missing("thing", subjectName);
  const fits = (thing: Thing, classes: readonly string[]): boolean =>
    classes.every((iri) => thing.types.includes(iri) || !scene.glossary.class(iri));
  const prefer = <T>(list: T[], test: (each: T) => boolean): T[] => (list.some(test) ? list.filter(test) : list);
  const properties = prefer(propertiesNamed(predicate, scene), ({ iri }) =>
    subjects.some(({ term }) => scene.values(term, iri).length > 0),
  );
  const options: Assertion[] = [];
  if (
    predicate === RDF_TYPE ||
    /^rdf:type$/.test(predicate) ||
    (properties.length === 0 && /^(a|type|is an?)$/i.test(predicate))
  ) {
    const info = scene.glossary.class(objectName) ?? scene.glossary.classesNamed(wordsOf(objectName))[0];
    if (!info) return missing("class", objectName);
    options.push(
      ...subjects.map((thing) => edgeAssertion(thing.term, RDF_TYPE, info.iri, thing.types.includes(info.iri))),
    );
  } else if (properties.length === 0) return missing("relation", predicate);
  for (const property of properties) {
    const objects =
      property.linksThings || property.datatypes.length === 0
        ? prefer(await thingsNamed(objectName, knowledge, scene), (thing) => fits(thing, property.ranges))
        : [];
    if (objects.length === 0 && property.datatypes.length === 0) return missing("thing", objectName);
    for (const subject of prefer(subjects, (thing) => fits(thing, property.domains))) {
      const asText =
        property.datatypes.length > 0 ? literalAssertion(subject, property.iri, objectName, scene) : undefined;
      if (asText && (asText.expected || objects.length === 0)) options.push(asText);
      else
        options.push(
          ...objects.map(({ term }) =>
            edgeAssertion(
              subject.term,
              property.iri,
              term,
              scene.properties(subject.term, term).includes(property.iri),
            ),
          ),
        );
    }
  }
  if (options.length === 1 || options.every((option) => option.expected === true))
    return { assertion: options[0], negated: offered.negated ?? false };
  const readings = options.slice(0, 8).map(({ triple }) => triple.map((term) => `<${term}>`).join(" "));
  return {
    unknown: "ambiguous",
    reason: `"${subjectName} · ${predicate} · ${objectName}" has several readings: give IRIs in place of names.`,
    readings,
  };
}

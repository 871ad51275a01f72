import { literal, OWL, RDF_TYPE, type Triple } from "../../../../vm/knowledge/terms.ts";
import { type Endpoint, TooMany, values } from "./client.ts";
import { triplesOf } from "./schema.ts";

const MAX_DIRECTORY = 100_000;
const MAX_WORDS = 200;
const MAX_NAME_WORDS = 8;
const MAX_BEARERS = 10_000;

/** Every thing and its names, if the endpoint has few enough. They are then found as loosely as in a file. */
export async function fetchDirectory(endpoint: Endpoint, naming: readonly string[]): Promise<Triple[] | undefined> {
  const pattern = `{ ${values("p", naming)} ?s ?p ?o FILTER(isIRI(?s)) } UNION {
    { SELECT DISTINCT ?s WHERE { { ?s ?any ?value } UNION { ?thing ?any ?s } FILTER(isIRI(?s)) } }
    BIND(<${RDF_TYPE}> AS ?p) BIND(<${OWL}NamedIndividual> AS ?o) }`;
  // An endpoint too large to list, or that will not list so much, is asked for each claim's names instead.
  return endpoint.all("the list of names", pattern, MAX_DIRECTORY).then(triplesOf, () => undefined);
}

/** The statements that name a thing by some run of a text's words: as written, or in the usual letter cases. */
export async function fetchNamed(
  endpoint: Endpoint,
  naming: readonly string[],
  texts: readonly string[],
): Promise<Triple[]> {
  const spellings = new Set<string>();
  for (const text of texts) {
    const words = [...text.matchAll(/[\p{L}\p{M}\p{N}]+/gu)];
    if (words.length > MAX_WORDS) throw new TooMany(`a claim for a large endpoint has at most ${MAX_WORDS} words`);
    for (const [place, first] of words.entries()) {
      for (const last of words.slice(place, place + MAX_NAME_WORDS)) {
        const run = text.slice(first.index, last.index + last[0].length);
        const lower = run.toLowerCase();
        spellings
          .add(run)
          .add(lower)
          .add(lower.replace(/(?<![\p{L}\p{M}'’])\p{L}/gu, (letter) => letter.toUpperCase()));
      }
    }
  }
  const names = [...spellings].flatMap((name) => [literal(name), `"${name}"@en`]);
  const pattern = `${values("o", names)} ${values("p", naming)} ?s ?p ?o FILTER(isIRI(?s))`;
  return triplesOf(await endpoint.all("the names in the claim", pattern, MAX_BEARERS));
}

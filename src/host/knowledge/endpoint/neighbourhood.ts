import type { Fetched } from "../../../../vm/knowledge/contract.ts";
import { isBlank, isLiteral, OWL, RDF_TYPE, type Term, type Triple } from "../../../../vm/knowledge/terms.ts";
import { Refusal } from "../../../../vm/refusal.ts";
import { type Endpoint, TooMany, values } from "./client.ts";
import { isSafeIri } from "./results.ts";
import { triplesOf } from "./schema.ts";

const MAX_ROWS = 50_000;
/** A thing with more incoming edges by one property is a hub, and only one of those is fetched. */
const MAX_INCOMING = 500;
const MAX_HOPS = 16;
const MAX_FOLLOWED = 5000;
const MAX_WIDENED = 50;
const SAME_AS = `${OWL}sameAs`;

export interface Reach {
  readonly naming: readonly string[];
  /** Transitive and chained properties. */
  readonly followed: readonly string[];
  /** A shared value of one of these may make two things the same. */
  readonly identifying: readonly string[];
}

/** The part of an endpoint's graph around some things. Statements about blank nodes cannot be asked for, and are left out. */
export class Neighbourhood {
  readonly records: Fetched[] = [];
  /** Some edges were not fetched, on purpose, so that silence here is not the graph's. */
  partial = false;
  readonly #endpoint: Endpoint;
  readonly #reach: Reach;
  readonly #triples = new Map<string, Triple>();
  readonly #centres = new Set<Term>();
  readonly #described = new Set<Term>();
  #widened = false;

  constructor(endpoint: Endpoint, reach: Reach) {
    this.#endpoint = endpoint;
    this.#reach = reach;
  }

  /** In one order whatever the endpoint's, so that the same statements have the same digest. */
  get triples(): Triple[] {
    return [...this.#triples.keys()].sort().map((key) => this.#triples.get(key) as Triple);
  }

  /** Fetches all that is said of these things, and of any that are the same. False if it had them already. */
  async centreOn(terms: Iterable<Term>): Promise<boolean> {
    const known = this.#centres.size;
    for (let next = this.#unseen(terms, this.#centres), hops = 0; next.length > 0; hops++) {
      if (hops === MAX_HOPS || this.#centres.size > MAX_FOLLOWED) {
        throw new Refusal(`${this.#endpoint.name} makes too many things the same as those in the claim`, 3);
      }
      const [outgoing, incoming] = await Promise.all([
        this.#fetch("what is said of the claim's things", `${values("s", next)} ?s ?p ?o`),
        this.#incoming(next),
      ]);
      const edges = [...outgoing, ...incoming];
      const [twins] = await Promise.all([this.#twins(outgoing), this.#describe(edges)]);
      const same = edges.flatMap(([s, p, o]) => (p === SAME_AS ? [s, o] : []));
      next = this.#unseen([...same, ...twins], this.#centres);
    }
    return this.#centres.size > known;
  }

  /** Centres on the neighbours too, once, if they are few. */
  async widen(): Promise<boolean> {
    if (this.#widened || this.#described.size > MAX_WIDENED) return false;
    this.#widened = true;
    return this.centreOn([...this.#described]);
  }

  #unseen(terms: Iterable<Term>, seen: Set<Term>): Term[] {
    return [...terms].filter((term) => isSafeIri(term) && !seen.has(term) && seen.add(term));
  }

  async #fetch(purpose: string, pattern: string): Promise<Triple[]> {
    const reply = await this.#endpoint.all(purpose, `${pattern} FILTER(!isBlank(?s) && !isBlank(?o))`, MAX_ROWS);
    this.records.push(reply.record);
    const triples = triplesOf(reply);
    for (const triple of triples) this.#triples.set(triple.join("\n"), triple);
    return triples;
  }

  async #incoming(things: readonly Term[]): Promise<Triple[]> {
    const purpose = "what points at the claim's things";
    const pattern = `${values("o", things)} ?s ?p ?o`;
    const groups = `{ SELECT ?p ?o (SAMPLE(?from) AS ?s) (COUNT(*) AS ?edges) WHERE {
      ${values("o", things)} ?from ?p ?o FILTER(!isBlank(?from)) } GROUP BY ?p ?o } FILTER(?edges > ${MAX_INCOMING})`;
    const hubs = (await this.#fetch(purpose, groups)).filter(([, p]) => p !== SAME_AS);
    this.partial ||= hubs.length > 0;
    const skipped = hubs.map(([, p, o]) => `FILTER(!(?p = <${p}> && ?o = <${o}>))`);
    return [...hubs, ...(await this.#fetch(purpose, `${pattern} ${skipped.join(" ")}`))];
  }

  /** Things that share an identifying value with these. */
  async #twins(outgoing: readonly Triple[]): Promise<Term[]> {
    const shared = outgoing.filter(([, p]) => this.#reach.identifying.includes(p));
    if (shared.length === 0) return [];
    const pattern = `${values("centre", new Set(shared.map(([s]) => s)))} ${values("p", new Set(shared.map(([, p]) => p)))}
      ?centre ?p ?o . ?s ?p ?o FILTER(?s != ?centre)`;
    return (await this.#fetch("things with the same keys", pattern)).map(([s]) => s);
  }

  /** The names and classes of the things at the edges' ends, and the paths that lead on from them. */
  async #describe(edges: readonly Triple[]): Promise<void> {
    const { naming, followed } = this.#reach;
    const ends = (triples: readonly Triple[]) =>
      triples.flatMap(([s, p, o]) => (p === RDF_TYPE || isLiteral(o) || isBlank(o) ? [s] : [s, o]));
    const properties = values("p", new Set([RDF_TYPE, SAME_AS, ...naming, ...followed]));
    let next = this.#unseen(ends(edges), this.#described);
    for (let hops = 0; next.length > 0 && hops < MAX_HOPS; hops++) {
      const onward = followed.length > 0 ? `UNION { ${values("o", next)} ${values("p", followed)} ?s ?p ?o }` : "";
      const own = `{ ${values("s", next)} ${properties} ?s ?p ?o }`;
      const found = await this.#fetch("their neighbours", `${own} ${onward}`).catch((error) => {
        if (!(error instanceof TooMany) || onward === "") throw error;
        this.partial = true;
        return this.#fetch("their neighbours", own);
      });
      next = this.#unseen(ends(found.filter(([, p]) => followed.includes(p))), this.#described);
      if (this.#described.size > MAX_FOLLOWED) break;
    }
    this.partial ||= next.length > 0;
  }
}

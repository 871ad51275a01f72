import { randomUUID } from "node:crypto";
import type {
  Bearer,
  Checked,
  CheckOptions,
  Finding,
  GraphSummary,
  Knowledge,
  Matches,
  Pattern,
  Statement,
  Survey,
  Thing,
  Value,
  Vocabulary,
} from "../../../../vm/knowledge/contract.ts";
import { OWL, RDF, RDF_TYPE, type Term, type Triple } from "../../../../vm/knowledge/terms.ts";
import { Refusal } from "../../../../vm/refusal.ts";
import { isUrl } from "../../places.ts";
import { type Connection, connect, filesSpec, type KnowledgeOptions } from "../connection.ts";
import { LocalKnowledge } from "../local.ts";
import { Endpoint, values } from "./client.ts";
import { fetchDirectory, fetchNamed } from "./names.ts";
import { Neighbourhood, type Reach } from "./neighbourhood.ts";
import { farReaching, fetchSchema, type Schema, triplesOf } from "./schema.ts";

/** The schema and the list of names are fetched again after this long. Facts are fetched for each claim. */
const SCHEMA_LIFE_MS = 60_000;
const NEARBY_ONLY = "only the statements around the claim were fetched from the endpoint";
const MAX_ROUNDS = 6;
const MAX_MATCHES = 50_000;

interface Standing {
  readonly schema: Schema;
  readonly summary: GraphSummary;
  readonly vocabulary: Vocabulary;
  readonly reach: Reach;
  readonly directory: readonly Triple[] | undefined;
}

/** A SPARQL endpoint, with any files. What a question touches is fetched, and reasoned over in the sidecar. */
export class EndpointKnowledge implements Knowledge {
  readonly #sources: readonly string[];
  readonly #options: KnowledgeOptions;
  readonly #held: Connection;
  #client: Endpoint | undefined;
  #standing: Promise<Standing> | undefined;
  #expires = 0;
  #holding: { readonly of: Standing; readonly done: Promise<unknown> } | undefined;

  constructor(sources: readonly string[], options: KnowledgeOptions) {
    this.#sources = sources;
    this.#options = options;
    this.#held = connect({ held: randomUUID() }, options);
  }

  get #endpoint(): Endpoint {
    const [address, ...more] = this.#sources.filter(isUrl);
    if (more.length > 0) throw new Refusal("a graph may have only one SPARQL endpoint");
    this.#client ??= new Endpoint(address, this.#options.endpointTimeoutMs);
    return this.#client;
  }

  #spec(...parts: (readonly Triple[])[]): object {
    const files = this.#sources.filter((source) => !isUrl(source));
    const { sources, table } = filesSpec(files, this.#options);
    return { inline: [{ name: this.#endpoint.name, triples: parts.flat() }], sources, table };
  }

  #over(...parts: (readonly Triple[])[]): Connection {
    return connect(this.#spec(...parts), this.#options);
  }

  #stand(): Promise<Standing> {
    if (!this.#standing || performance.now() > this.#expires) {
      this.#expires = performance.now() + SCHEMA_LIFE_MS;
      this.#standing = this.#fetchStanding();
      this.#standing.catch(() => {
        this.#expires = 0;
      });
    }
    return this.#standing;
  }

  async #fetchStanding(): Promise<Standing> {
    const schema = await fetchSchema(this.#endpoint);
    const { value: summary } = await this.#over(schema.axioms)<GraphSummary>("summary");
    const { value: sampled } = await this.#over(schema.axioms, schema.samples)<Vocabulary>("vocabulary");
    const { uses, axioms } = schema;
    const properties = sampled.properties.map((own) => ({ ...own, uses: Math.max(own.uses, uses.get(own.iri) ?? 0) }));
    const classes = sampled.classes.map((own) => ({ ...own, instances: uses.get(own.iri) ?? own.instances }));
    const vocabulary = { digest: summary.digest, classes, properties };
    const hasKeys = axioms.some(([, p]) => p === `${OWL}hasKey`);
    const keyed = new Set(axioms.flatMap(([, p, o]) => (hasKeys && p === `${RDF}first` ? [o] : [])));
    const identifying = properties.filter(
      (own) => own.characteristics.includes("inverseFunctional") || keyed.has(own.iri),
    );
    const reach = {
      naming: properties.filter(({ naming }) => naming).map(({ iri }) => iri),
      followed: farReaching(schema, vocabulary),
      identifying: identifying.map(({ iri }) => iri),
    };
    return { schema, summary, vocabulary, reach, directory: await fetchDirectory(this.#endpoint, reach.naming) };
  }

  /** Asks the sidecar about the names that these texts may hold. */
  async #byName<Result>(texts: readonly string[], method: string, argument: unknown): Promise<Result> {
    const standing = await this.#stand();
    const { schema, directory, reach } = standing;
    // These keep classes and properties from being taken for things.
    const samples = schema.samples.filter(([, p]) => !reach.naming.includes(p));
    if (!directory) {
      const named = await fetchNamed(this.#endpoint, reach.naming, texts);
      return (await this.#over(schema.axioms, samples, named)<Result>(method, argument)).value;
    }
    const ask = async () => {
      if (this.#holding?.of !== standing) {
        this.#holding = {
          of: standing,
          done: this.#held("hold", this.#spec(schema.axioms, samples, directory)),
        };
      }
      await this.#holding.done;
      return (await this.#held<Result>(method, argument)).value;
    };
    // A sidecar that was started again holds nothing.
    return ask().catch(() => {
      this.#holding = undefined;
      return ask();
    });
  }

  async #around(terms: Iterable<Term>): Promise<Connection> {
    const { schema, reach } = await this.#stand();
    const near = new Neighbourhood(this.#endpoint, reach);
    await near.centreOn(terms);
    return this.#over(schema.axioms, near.triples);
  }

  async summary(): Promise<GraphSummary> {
    return (await this.#stand()).summary;
  }

  async vocabulary(): Promise<Vocabulary> {
    return (await this.#stand()).vocabulary;
  }

  lookUp(names: readonly string[]): Promise<Bearer[][]> {
    return this.#byName(names, "lookUp", names);
  }

  suggest(name: string): Promise<Value[]> {
    return this.#byName([name], "suggest", name);
  }

  async survey(text: string): Promise<Survey> {
    const { mentions, truncated } = await this.#byName<Survey>([text], "survey", text);
    const terms = [...new Set(mentions.flatMap(({ bearers }) => bearers.map(({ term }) => term)))];
    const near = await this.#around(terms);
    const [{ digest, value: found }, { value: among }] = await Promise.all([
      near<(Thing | null)[]>("things", terms),
      near<Matches>("among", terms),
    ]);
    const things = new Map(
      terms.map((term, at) => [term, found[at] ?? { term, label: term, names: [], types: [], links: [] }]),
    );
    return { digest, mentions, things, edges: among.edges, truncated: truncated || among.truncated };
  }

  async things(terms: readonly Term[]): Promise<(Thing | undefined)[]> {
    const { value } = await (await this.#around(terms))<(Thing | null)[]>("things", terms);
    return value.map((thing) => thing ?? undefined);
  }

  async match(pattern: Pattern, limit: number): Promise<Matches> {
    const { subject, property, object } = pattern;
    const { schema, reach } = await this.#stand();
    const near = new Neighbourhood(this.#endpoint, reach);
    const isCentred = await near.centreOn([subject ?? (property === RDF_TYPE ? "" : (object ?? ""))]);
    const bound = Object.entries({ p: property, o: object }).flatMap(([name, term]) =>
      term ? [values(name, [term])] : [],
    );
    const stated = `{ SELECT * WHERE { ${bound.join(" ")} ?s ?p ?o } LIMIT ${Math.min(limit, MAX_MATCHES)} }`;
    const triples = isCentred ? near.triples : triplesOf(await this.#endpoint.all("a pattern", stated, MAX_MATCHES));
    const found = await new LocalKnowledge(this.#over(schema.axioms, triples)).match(pattern, limit);
    // Without a centre only stated triples were asked for, and what is inferred from others is missing.
    return { ...found, truncated: found.truncated || near.partial || !isCentred };
  }

  async check(statements: readonly Statement[], options: CheckOptions = {}): Promise<Checked> {
    try {
      return await this.#check(statements, options);
    } catch (error) {
      if (!(error instanceof Refusal) || error.exitCode !== 3) throw error;
      const open: Finding = {
        status: "unknown",
        why: "partial",
        notes: [error.message],
        decidedBy: [],
        evidence: [],
        usesUniqueNames: false,
      };
      const joint = { status: "unknown", statements: [], accepted: [], evidence: [] } as const;
      return { digest: "", findings: statements.map(() => open), joint };
    }
  }

  /** A verdict stands only once all that is said of each thing in its proof has been fetched. */
  async #check(statements: readonly Statement[], options: CheckOptions): Promise<Checked> {
    const { schema, reach } = await this.#stand();
    const thingsIn = ([s, p, o]: Triple) => (p === RDF_TYPE ? [s] : [s, o]);
    const near = new Neighbourhood(this.#endpoint, reach);
    await near.centreOn([...statements, ...(options.accepted ?? [])].flatMap(({ triple }) => thingsIn(triple)));
    for (let round = 0; round < MAX_ROUNDS; round++) {
      const checked = await new LocalKnowledge(this.#over(schema.axioms, near.triples)).check(statements, options);
      const evidence = [...checked.findings, checked.joint].flatMap((found) => found.evidence);
      if (await near.centreOn(evidence.flatMap(({ triple, axiom }) => (axiom ? [] : thingsIn(triple))))) continue;
      if (checked.findings.some(({ why }) => why === "silent") && (await near.widen())) continue;
      const findings = checked.findings.map((found): Finding => {
        if (found.why !== "silent") return found;
        const note = near.partial ? "some edges of a thing with very many were not fetched" : NEARBY_ONLY;
        return { ...found, why: near.partial ? "partial" : "silent", notes: [...found.notes, note] };
      });
      return { ...checked, findings, fetched: [...schema.records, ...near.records] };
    }
    throw new Refusal(`the proof reaches too far into ${this.#endpoint.name}`, 3);
  }

  async close(): Promise<void> {
    if (this.#holding) await this.#held("close").catch(() => {});
  }
}

import type { AgentState, Entry } from "./contract.ts";

/** JSON's escapes are all Turtle's too. */
function literal(text: string): string {
  return JSON.stringify(text.toWellFormed());
}

/** Writes the ledger as PROV-O in Turtle. Each entry is an activity, and each value or other body an entity. */
export class ProvWriter {
  readonly #base: string;
  readonly #actors = new Set<string>();
  /** The entry of each living agent's last value. */
  readonly #values = new Map<string, number>();

  constructor(publicKey: string) {
    this.#base = `urn:tardygrada:${publicKey}:`;
  }

  prefixes(): string {
    return `@prefix prov: <http://www.w3.org/ns/prov#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix tardy: <urn:tardygrada:vocabulary:> .
@prefix entry: <${this.#base}entry:> .
@prefix content: <${this.#base}content:> .
`;
  }

  /** Entries must come in order. */
  describe({ seq, time, kind, program, subject, actor, digest, body }: Entry): string {
    const who = this.#iri("actor", actor);
    const when = `"${new Date(time).toISOString()}"^^xsd:dateTime`;
    const lines = [
      `entry:${seq} a prov:Activity ; tardy:kind ${literal(kind)} ; tardy:program ${literal(program)} ;`,
      `  tardy:subject ${literal(subject)} ; tardy:digest ${literal(digest)} ;`,
      `  prov:endedAtTime ${when} ; prov:wasAssociatedWith ${who} .`,
    ];
    if (!this.#actors.has(actor)) lines.push(`${who} a prov:Agent ; rdfs:label ${literal(actor)} .`);
    this.#actors.add(actor);

    const holder = this.#iri("agent", program, subject);
    const setsValue = kind === "birth" || kind === "change";
    const previous = setsValue || kind === "death" ? this.#values.get(holder) : undefined;
    if (previous) lines.push(`content:${previous} prov:wasInvalidatedBy entry:${seq} .`);
    if (kind === "death") {
      this.#values.delete(holder);
    } else {
      const text = setsValue ? (body as AgentState | undefined)?.value : JSON.stringify(body);
      lines.push(
        `content:${seq} a prov:Entity ; prov:wasGeneratedBy entry:${seq} ; prov:wasAttributedTo ${who} ;`,
        `  prov:generatedAtTime ${when} ; ${text === undefined ? "tardy:erased true" : `prov:value ${literal(text)}`} .`,
      );
    }
    if (setsValue) {
      lines.push(`content:${seq} prov:specializationOf ${holder} .`);
      if (previous) lines.push(`content:${seq} prov:wasRevisionOf content:${previous} .`);
      else lines.push(`${holder} a prov:Entity ; rdfs:label ${literal(subject)} .`);
      this.#values.set(holder, seq);
    }
    return `\n${lines.join("\n")}\n`;
  }

  #iri(kind: string, ...names: string[]): string {
    return `<${this.#base}${kind}:${names.map(encodeURIComponent).join(":")}>`;
  }
}

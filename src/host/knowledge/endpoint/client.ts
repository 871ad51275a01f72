import { hash } from "node:crypto";
import type { Fetched } from "../../../../vm/knowledge/contract.ts";
import { literalOf, type Term, XSD } from "../../../../vm/knowledge/terms.ts";
import { messageOf, Refusal } from "../../../../vm/refusal.ts";
import { bytesUpTo } from "../../bytes.ts";
import { isSafeIri, type SparqlResults, termOf } from "./results.ts";

const MAX_REPLY_BYTES = 128 << 20;
const MAX_CONCURRENT = 8;
/** With these headers, servers admit that a reply is only a part. */
const PARTIAL_HEADERS = ["x-sparql-maxrows", "x-sql-state"];

export type Row = Readonly<Record<string, Term | undefined>>;

export interface Reply {
  readonly rows: readonly Row[];
  readonly record: Fetched;
}

/** The reply is whole, but there are more rows than were wanted. */
export class TooMany extends Refusal {
  constructor(message: string) {
    super(message, 3);
  }
}

/** A term as a query writes it. This is the only way in which text reaches a query. */
export function written(term: Term): string {
  const literal = literalOf(term);
  if (!literal) {
    if (!isSafeIri(term)) throw new Refusal("a term of the claim cannot be written in a SPARQL query", 3);
    return `<${term}>`;
  }
  // Some servers undo \uXXXX before they parse, so no backslash is left that could start one.
  const text = literal.text
    .toWellFormed()
    .replace(/[\\\p{Cc}]/gu, " ")
    .replaceAll('"', '\\"');
  if (literal.language) return `"${text}"@${literal.language.replace(/[^a-z\d-]/gi, "")}`;
  return literal.datatype === `${XSD}string` ? `"${text}"` : `"${text}"^^${written(literal.datatype)}`;
}

export function values(variable: string, terms: Iterable<Term>): string {
  return `VALUES ?${variable} { ${[...terms].map(written).join(" ")} }`;
}

export class Endpoint {
  /** The address without its password or query string, for evidence and messages. */
  readonly name: string;
  readonly #url: URL;
  readonly #headers: Record<string, string> = { accept: "application/sparql-results+json" };
  readonly #timeoutMs: number;
  readonly #waiting: (() => void)[] = [];
  #running = 0;

  constructor(address: string, timeoutMs = 10_000) {
    if (!URL.canParse(address)) throw new Refusal("the SPARQL endpoint's address is not a URL");
    const url = new URL(address);
    if (url.username) {
      const credentials = `${decodeURIComponent(url.username)}:${decodeURIComponent(url.password)}`;
      this.#headers.authorization = `Basic ${Buffer.from(credentials).toString("base64")}`;
      url.username = url.password = "";
    }
    this.name = `${url.origin}${url.pathname}`;
    this.#url = url;
    this.#timeoutMs = timeoutMs;
  }

  /**
   * All the solutions of a pattern, or else a `Refusal`. Many servers cut a reply short without a word, so the same
   * query also asks how many solutions there are.
   */
  async all(purpose: string, pattern: string, limit: number): Promise<Reply> {
    const counted = `SELECT (COUNT(*) AS ?total) WHERE { { SELECT * WHERE { ${pattern} } LIMIT ${limit + 1} } }`;
    const listed = `SELECT * WHERE { ${pattern} } LIMIT ${limit + 1}`;
    const body = await this.#post(`SELECT * WHERE { { ${counted} } UNION { ${listed} } }`);
    const bindings = this.#bindings(body);
    const rows = bindings.filter((row) => row.total === undefined);
    const total = Number(bindings.find((row) => row.total)?.total?.value);
    if (total > limit) throw new TooMany(`${this.name} has more than ${limit} rows for ${purpose}`);
    if (total !== rows.length) throw this.#fault(`cut its reply short, at ${rows.length} rows of ${purpose}`);
    return {
      rows: rows.map((row) => Object.fromEntries(Object.entries(row).map(([name, term]) => [name, termOf(term)]))),
      record: { endpoint: this.name, at: new Date().toISOString(), purpose, rows: total, sha256: hash("sha256", body) },
    };
  }

  #fault(cause: string): Refusal {
    return new Refusal(`the endpoint ${this.name} ${cause}`, 3);
  }

  #bindings(body: Buffer) {
    try {
      const bindings = (JSON.parse(body.toString()) as SparqlResults).results?.bindings;
      if (Array.isArray(bindings) && bindings.every((row) => typeof row === "object" && row)) return bindings;
    } catch {}
    throw this.#fault("did not send whole SPARQL JSON results; a graph file must be saved to disk first");
  }

  async #post(query: string): Promise<Buffer> {
    if (++this.#running > MAX_CONCURRENT) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    try {
      const response = await fetch(this.#url, {
        method: "POST",
        headers: this.#headers,
        body: new URLSearchParams({ query }),
        // A redirect could lead to a host that the user never named.
        redirect: "manual",
        signal: AbortSignal.timeout(this.#timeoutMs),
      });
      return await this.#read(response);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      if ((error as Error).name === "TimeoutError") throw this.#fault(`took over ${this.#timeoutMs / 1000} s`);
      throw this.#fault(`could not be read: ${messageOf((error as Error).cause ?? error)}`);
    } finally {
      this.#running--;
      this.#waiting.shift()?.();
    }
  }

  async #read({ status, headers, body }: Response): Promise<Buffer> {
    const isPaged = /rel="?next/.test(headers.get("link") ?? "") || PARTIAL_HEADERS.some((name) => headers.has(name));
    if (status !== 200 || isPaged) {
      await body?.cancel();
      throw this.#fault(status === 200 || status === 206 ? "sent only part of its reply" : `answered HTTP ${status}`);
    }
    const reply = await bytesUpTo(body, MAX_REPLY_BYTES);
    if (!reply) throw this.#fault(`sent more than the limit of ${MAX_REPLY_BYTES >> 20} MB`);
    return reply;
  }
}

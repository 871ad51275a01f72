import { literal, type Term } from "../../../../vm/knowledge/terms.ts";

export interface SparqlTerm {
  readonly type: string;
  readonly value: string;
  readonly datatype?: string;
  readonly "xml:lang"?: string;
}

/** The SPARQL 1.1 JSON results format. */
export interface SparqlResults {
  readonly head?: { readonly vars?: string[] };
  readonly results?: { readonly bindings?: Record<string, SparqlTerm | undefined>[] };
  readonly boolean?: boolean;
}

/** What SPARQL's grammar allows between angle brackets, less the backslash that some servers unescape first. */
export function isSafeIri(iri: string): boolean {
  return /^[a-z][\w+.-]*:[^\p{Cc} <>"{}|^`\\]*$/iu.test(iri) && iri.isWellFormed();
}

/** Undefined for what no graph of ours can hold, such as a quoted triple or a broken IRI. */
export function termOf(term: SparqlTerm | undefined): Term | undefined {
  if (typeof term?.value !== "string") return undefined;
  const { type, value, datatype, "xml:lang": language } = term;
  if (type === "uri") return isSafeIri(value) ? value : undefined;
  if (type === "bnode") return `_:e${encodeURIComponent(value.toWellFormed())}`;
  if (type !== "literal" && type !== "typed-literal") return undefined;
  if (language) return /^[a-z\d-]+$/i.test(language) ? `"${value}"@${language.toLowerCase()}` : undefined;
  return datatype === undefined || isSafeIri(datatype) ? literal(value, datatype) : undefined;
}

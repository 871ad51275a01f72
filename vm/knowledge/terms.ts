/**
 * An RDF term as one string, with no escapes: an IRI as it is, a blank node as `_:label`, and a literal as
 * `"text"`, `"text"@language` or `"text"^^datatypeIri`. A literal's text ends at the term's last quote.
 */
export type Term = string;
export type Triple = readonly [subject: Term, property: Term, object: Term];

export const RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
export const RDFS = "http://www.w3.org/2000/01/rdf-schema#";
export const OWL = "http://www.w3.org/2002/07/owl#";
export const XSD = "http://www.w3.org/2001/XMLSchema#";
export const RDF_TYPE = `${RDF}type`;

export interface Literal {
  readonly text: string;
  readonly datatype: string;
  readonly language?: string;
}

export function isLiteral(term: Term): boolean {
  return term.startsWith('"');
}

export function isBlank(term: Term): boolean {
  return term.startsWith("_:");
}

export function literal(text: string, datatype = `${XSD}string`): Term {
  return datatype === `${XSD}string` ? `"${text}"` : `"${text}"^^${datatype}`;
}

export function literalOf(term: Term): Literal | undefined {
  if (!isLiteral(term)) return undefined;
  const close = term.lastIndexOf('"');
  const text = term.slice(1, close);
  const suffix = term.slice(close + 1);
  if (suffix.startsWith("@")) return { text, datatype: `${RDF}langString`, language: suffix.slice(1) };
  return { text, datatype: suffix.slice(2) || `${XSD}string` };
}

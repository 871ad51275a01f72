import type { Certificate } from "../certificate/format.ts";
import type { Term, Triple } from "./terms.ts";

export type { Certificate, Term, Triple };

/**
 * A user's graphs and tables, reasoned over. Calls made in the same tick share one write to the reasoner, so run a
 * batch's claims concurrently. Unreadable input rejects with a `Refusal`; a reasoner or endpoint that is down, slow or
 * cut off rejects with a `Refusal` whose exit code is 3, which means unknown.
 */
export interface Knowledge {
  /** The same object is returned until the graph changes. */
  summary(): Promise<GraphSummary>;
  /** The same object is returned until the graph changes. */
  vocabulary(): Promise<Vocabulary>;
  /** Finds every name in a text, the things that bear them, and the edges among those things. */
  survey(text: string): Promise<Survey>;
  /** The bearers of each whole name. */
  lookUp(names: readonly string[]): Promise<Bearer[][]>;
  /** Up to 20 things whose names contain all of these words, shortest name first. */
  suggest(name: string): Promise<Value[]>;
  /** Undefined for a term that the graph never mentions. Each object is kept, and returned again, while it is recent. */
  things(terms: readonly Term[]): Promise<(Thing | undefined)[]>;
  /** Stated and inferred triples that fit a pattern. */
  match(pattern: Pattern, limit: number): Promise<Matches>;
  /** Tries statements as a hypothesis, each alone and then all together. It leaves no trace. */
  check(statements: readonly Statement[], options?: CheckOptions): Promise<Checked>;
  close(): Promise<void>;
}

export interface GraphSummary {
  /** In hex: the Merkle root of the source statements, which certificates are checked against. */
  readonly digest: string;
  readonly sources: readonly string[];
  /** The absolute path of every file that it was made from, with imports and catalogs. */
  readonly paths?: readonly string[];
  readonly statements: number;
  readonly inferred: number;
  /** Contradictions that the sketch reasoner found in the graph itself. */
  readonly conflicts: number;
  /** Whether it was reasoned over afresh, brought up to date after an edit, or mapped from the cache. */
  readonly origin?: "files" | "update" | "cache";
  /** Missing imports, columns read as text, and the like. */
  readonly warnings: readonly string[];
}

export interface Vocabulary {
  readonly digest: string;
  readonly classes: readonly ClassInfo[];
  readonly properties: readonly PropertyInfo[];
}

export interface ClassInfo {
  readonly iri: string;
  /** Labels and aliases first, then the IRI's local name in words: `hasCity` gives "has city". Never empty. */
  readonly labels: readonly string[];
  /** Every named superclass, direct or not. */
  readonly parents: readonly string[];
  readonly instances: number;
}

export type Characteristic =
  "functional" | "inverseFunctional" | "symmetric" | "asymmetric" | "transitive" | "reflexive" | "irreflexive";

export interface PropertyInfo {
  readonly iri: string;
  readonly labels: readonly string[];
  readonly parents: readonly string[];
  readonly inverses: readonly string[];
  /** Named classes that every subject, or object, belongs to. A range may be a datatype. */
  readonly domains: readonly string[];
  readonly ranges: readonly string[];
  readonly characteristics: readonly Characteristic[];
  /** As a table's header or cells wrote it, such as "kg" or "€". A unit may instead be a value's datatype. */
  readonly unit?: string;
  readonly comment?: string;
  /** Its values are names of the subject, as `rdfs:label`'s are. */
  readonly naming: boolean;
  readonly uses: number;
  /** Seen in a sample of its uses: the datatypes of literal objects, and whether any object is a thing. */
  readonly datatypes: readonly string[];
  readonly linksThings: boolean;
}

/** Where a name came from, best first. "short" drops a qualifier, as in "Georgetown, Texas" or "Harcourt (publisher)". */
export type NameKind = "label" | "alias" | "iri" | "short";

export interface Bearer {
  readonly term: Term;
  readonly kind: NameKind;
}

/** Whole words of the text that are a name, whatever their case, accents and punctuation. Mentions may overlap. */
export interface Mention {
  /** Offsets for `text.slice`. They run from the first letter or digit to the last. */
  readonly start: number;
  readonly end: number;
  readonly bearers: readonly Bearer[];
  /** The name has more bearers than are listed. */
  readonly truncated: boolean;
}

export interface Survey {
  readonly digest: string;
  /** Names of individuals. Classes and properties are in the vocabulary. */
  readonly mentions: readonly Mention[];
  /** Every bearer of every mention. */
  readonly things: ReadonlyMap<Term, Thing>;
  /** Every stated or inferred edge from one of those things to another. */
  readonly edges: readonly Edge[];
  /** Some mentions or edges were left out, as the text names too many things. */
  readonly truncated: boolean;
}

export interface Edge {
  readonly triple: Triple;
  /** False if it was inferred. */
  readonly stated: boolean;
}

export interface Value {
  readonly term: Term;
  /** A thing's best name, or a literal's text. */
  readonly label: string;
}

/** A thing's edges by one property in one direction. */
export interface Link {
  readonly property: string;
  /** The thing is the object, and the values are subjects. */
  readonly incoming: boolean;
  readonly values: readonly (Value & { readonly stated: boolean })[];
  /** More than `values.length` when the list was cut short; `match` gives the rest. */
  readonly count: number;
}

export interface Thing extends Value {
  readonly names: readonly string[];
  /** Named classes, stated and inferred. */
  readonly types: readonly string[];
  /** Stated and inferred edges to literals and named things, but for `rdf:type`. */
  readonly links: readonly Link[];
}

export interface Pattern {
  readonly subject?: Term;
  readonly property?: Term;
  readonly object?: Term;
}

export interface Matches {
  readonly edges: readonly Edge[];
  readonly truncated: boolean;
}

/**
 * A triple that is claimed. Its terms need not be in the graph. Literals are compared by value: numbers with numbers,
 * dates with dates, years with years, and numbers of any other one datatype, such as a unit, with each other.
 */
export interface Statement {
  readonly triple: Triple;
  readonly negated?: boolean;
  /** Also claims that no other object is possible, which a comparison needs before it can be contradicted. */
  readonly sole?: boolean;
}

export type Reasoner = "sketch" | "complete";

export interface CheckOptions {
  /** Differently named things are different unless the graph says otherwise. Default: true. */
  readonly uniqueNames?: boolean;
  /** "either" (the default) takes the first proof; "both" wants one from each; "sketch" is for quick probes. */
  readonly reasoners?: Reasoner | "either" | "both";
  /** Statements already accepted. They count towards `joint` only, and never help to prove a statement. */
  readonly accepted?: readonly Statement[];
  /** Default: true. */
  readonly certificates?: boolean;
  /** For the whole call. Default: 2,000. */
  readonly budgetMs?: number;
}

/** A source statement. */
export interface Evidence {
  readonly triple: Triple;
  /** The triple in words, by labels. */
  readonly text: string;
  /** It is part of the schema, not a statement about things. */
  readonly axiom: boolean;
  readonly file: string;
  readonly line?: number;
}

export interface Finding {
  /** "contested": its proof rests on statements that are part of a contradiction in the graph. */
  readonly status: "entailed" | "refuted" | "unknown" | "contested";
  readonly decidedBy: readonly Reasoner[];
  readonly evidence: readonly Evidence[];
  /** When contested: a minimal set of source statements that cannot all be true. */
  readonly conflict?: readonly Evidence[];
  /** The proof takes two names to be different things. */
  readonly usesUniqueNames: boolean;
  /** Its goal is "fails" for a refuted statement or an entailed negation; otherwise "holds" or "sole". */
  readonly certificate?: Certificate;
  /** When unknown: the graph does not decide it, the budget ran out, or only part of the graph could be seen. */
  readonly why?: "silent" | "timeout" | "partial";
  /** What was ignored or cut short on the way to this answer. */
  readonly notes: readonly string[];
}

export interface Joint {
  readonly status: "consistent" | "inconsistent" | "unknown";
  /** When inconsistent: the indexes of the statements and accepted statements that clash, and the graph's part. */
  readonly statements: readonly number[];
  readonly accepted: readonly number[];
  readonly evidence: readonly Evidence[];
}

export interface Checked {
  readonly digest: string;
  /** One for each statement. */
  readonly findings: readonly Finding[];
  readonly joint: Joint;
  /** What endpoints returned. The digest is then of those statements, and so differs from one call to the next. */
  readonly fetched?: readonly Fetched[];
}

/** One reply of a SPARQL endpoint. */
export interface Fetched {
  readonly endpoint: string;
  readonly at: string;
  readonly purpose: string;
  readonly rows: number;
  /** Of the reply's bytes. */
  readonly sha256: string;
}

/** How tables become graphs. A column is named by its header, or as `file:header` for one table only. */
export interface TableOptions {
  /** The column that names each row. */
  readonly keys?: readonly string[];
  /** Columns with one value for each thing, beyond those of numbers, dates and yes/no. */
  readonly single?: readonly string[];
  /** Settles dates such as 01/02/2024 where the column itself does not. */
  readonly dates?: "dmy" | "mdy";
  /** Settles numbers such as 1.234 where the column itself does not. */
  readonly decimal?: "point" | "comma";
}

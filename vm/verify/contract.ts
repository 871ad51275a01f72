import type { Strength } from "../../src/bytecode/levels.ts";
import type { Semantics } from "../../src/bytecode/semantics/index.ts";

export const LAYERS = [
  "decompose",
  "ground",
  "consistency",
  "score",
  "protocol",
  "certify",
  "cross-check",
  "work",
] as const;
export type LayerName = (typeof LAYERS)[number];

export const LIMITS = { characters: 2000, triples: 64, namesInSentence: 40 } as const;

export interface LayerReport {
  readonly layer: LayerName;
  /** `not-applicable`: nothing to check. `skipped`: switched off. `not-run`: an earlier layer stopped the claim. */
  readonly status: "pass" | "fail" | "not-applicable" | "skipped" | "not-run";
  readonly confidence?: number;
  readonly detail?: string;
}

/** A triple as a caller writes it: each part is a name from the graph, an IRI, or (the object) a value. */
export interface OfferedTriple {
  readonly subject: string;
  readonly predicate: string;
  readonly object: string | number | boolean;
  readonly negated?: boolean;
}

/** One thing that a claim says, in the graph's own terms. */
export interface ClaimTriple {
  /** In N-Triples notation, as are the predicate and the object. */
  readonly subject: string;
  readonly predicate: string;
  readonly object: string;
  readonly negated?: boolean;
  /** It stands for a comparison, count or bound that `text` gives, and is not itself what is claimed. */
  readonly derived?: boolean;
  /** The same in words, as in `France · capital · Paris`. */
  readonly text: string;
  readonly status: "proved" | "disproved" | "open";
}

/** A statement or axiom of the graph that a verdict rests on. */
export interface Evidence {
  readonly subject: string;
  readonly predicate: string;
  readonly object: string;
  readonly text: string;
  /** The subject, the relation and the object, each in words. */
  readonly labels?: readonly string[];
  readonly axiom?: boolean;
  /** The file and line. */
  readonly source?: string;
}

export type UnknownKind =
  | "unreadable"
  | "no-such-thing"
  | "silent"
  | "ambiguous"
  | "out-of-time"
  | "not-an-assertion"
  | "below-threshold"
  | "rejected";

/** Plain JSON throughout. */
export interface Verdict {
  readonly id?: string | number;
  readonly claim: string;
  readonly verdict: "grounded" | "unknown" | "contradicted";
  readonly strength: Strength;
  /** In the verdict: the minimum over the layers that ran. Zero when unknown. */
  readonly confidence: number;
  readonly failed_layer: LayerName | null;
  readonly reason: string;
  readonly triples: readonly ClaimTriple[];
  readonly evidence: readonly Evidence[];
  readonly layers: readonly LayerReport[];
  readonly unknown?: UnknownKind;
  /** The readings that disagree, when a name has several bearers. */
  readonly readings?: readonly string[];
  /** Sentences about the things named that the graph supports. Each would be grounded as it stands. */
  readonly suggestions?: readonly string[];
  /** Names of accepted Facts that the claim conflicts with. */
  readonly conflicts?: readonly string[];
  /** What the reasoners ignored or cut short. */
  readonly notes?: readonly string[];
  /** Absent for arithmetic and when there is no graph. */
  readonly graph_digest?: string;
  /** What a SPARQL endpoint returned, which is what the digest is of. */
  readonly fetched?: unknown;
  /** What `checkCertificate` accepted, one for each triple that was proved or disproved. */
  readonly certificates?: readonly unknown[];
}

/** A Fact that the agent already holds: its name, and the `triples` of its verdict. */
export interface AcceptedFact {
  readonly name: string;
  readonly triples: readonly ClaimTriple[];
}

/** How the claim arrived. */
export interface Exchange {
  /** What has happened to the slot so far, ending with this submission. It must match `ask (submit)+`, then `freeze`. */
  readonly steps?: readonly ("ask" | "submit" | "freeze")[];
  /** Breaches of a declared protocol, each as a sentence. An empty list means that one was followed. */
  readonly violations?: readonly string[];
}

/** The VM's own log, as the last layer sees it. */
export interface WorkLog {
  /** Why the log does not back this citation (a path, URL or command), or undefined if it does. */
  objectionTo(citation: string): string | undefined | Promise<string | undefined>;
}

export interface Source {
  readonly name: string;
  /** From 0 to 1: how far the source is trusted. The default is 1. */
  readonly reliability?: number;
}

export interface VerifyRequest {
  readonly id?: string | number;
  /** English or arithmetic. It may be empty when `triples` are given. */
  readonly claim: string;
  readonly triples?: readonly OfferedTriple[];
  /** The text is a literal of the program. Such a claim is Axiomatic under `pipeline.skip_for_literals`. */
  readonly literal?: boolean;
  readonly accepted?: readonly AcceptedFact[];
  readonly exchange?: Exchange;
  readonly citations?: readonly string[];
  readonly log?: WorkLog;
  /** An identified source makes a claim on which the graph is silent Attested instead of Hypothetical. */
  readonly source?: Source;
  /** The question of the slot being filled. The claim must speak to it. */
  readonly question?: string;
  /** Text that came just before, in which a pronoun may find its antecedent. It is not itself checked. */
  readonly context?: string;
  /** False leaves out `suggestions`. */
  readonly advise?: boolean;
}

export interface VocabularyEntry {
  readonly name: string;
  readonly iri: string;
  readonly kind: "relation" | "class";
  readonly statements: number;
  readonly notes: readonly string[];
}

export interface Verifier {
  /** Throws a `Refusal` only for a request past the limits. */
  verify(request: VerifyRequest, semantics: Semantics): Promise<Verdict>;
  /** The graph's relations and classes, most used first. */
  vocabulary(): Promise<readonly VocabularyEntry[]>;
  /** What the graph says of the things with this name, as sentences. */
  about(name: string): Promise<readonly string[]>;
}

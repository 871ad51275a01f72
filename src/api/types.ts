// What the package promises of the executable's JSON. It stands alone, so that users need no other types.

export interface Statement {
  /** In N-Triples notation, as are the predicate and the object. */
  readonly subject: string;
  readonly predicate: string;
  readonly object: string;
  /** The same in words. */
  readonly text: string;
}

export interface Verdict {
  readonly id?: string | number;
  readonly claim: string;
  readonly verdict: "grounded" | "unknown" | "contradicted";
  readonly strength: "Axiomatic" | "Proven" | "Evidenced" | "Attested" | "Hypothetical" | "Contested" | "Refuted";
  readonly confidence: number;
  readonly failed_layer: string | null;
  readonly reason: string;
  /** What the claim was read as. */
  readonly triples: readonly Statement[];
  /** What the verdict rests on. */
  readonly evidence: readonly Statement[];
  readonly layers: readonly { readonly layer: string; readonly status: string; readonly detail?: string }[];
}

export interface ReceiptReport {
  readonly result: "valid" | "invalid" | "untrusted";
  readonly checks: readonly { readonly check: string; readonly status: string; readonly detail?: string }[];
  /** The ledger entry that the receipt proves. */
  readonly entry?: { readonly kind: string; readonly subject: string; readonly body?: unknown };
}

export interface VerifyOptions {
  /** Files, or SPARQL endpoints. */
  readonly graphs?: readonly string[];
  /** A folder or a postgres:// URL. */
  readonly store?: string;
}

export interface CompileOptions {
  readonly output: string;
  /** A standalone server (the default), the same as a bundle for Claude Desktop, or bytecode for `serve` and `ask`. */
  readonly format?: "executable" | "mcpb" | "bytecode";
  readonly graphs?: readonly string[];
  /** What the program may do: everything of the kind, or only what is named. */
  readonly allow?: Partial<Record<"run" | "read" | "net", true | readonly string[]>>;
}
